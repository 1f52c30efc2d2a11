package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over three types. */
@Opaque
@NullUnmarked
public final class View3<A, B, C> extends View<View3<A, B, C>, Cursor.Of3<A, B, C>> {
    View3(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's components. */
    public void each(Visitor.Of3<? super A, ? super B, ? super C> action) {
        visit(false, action);
    }

    /** Visits each entity with its components. */
    public void each(Visitor.Of4<? super Entity, ? super A, ? super B, ? super C> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(
            Collection<Entity> entities, Visitor.Of4<? super Entity, ? super A, ? super B, ? super C> action) {
        among(entities).each(action);
    }

    @Override
    View3<A, B, C> with(ViewSpec changed) {
        return new View3<>(changed);
    }

    @Override
    Cursor.Of3<A, B, C> newCursor() {
        return new Cursor.Of3<>(spec);
    }
}
