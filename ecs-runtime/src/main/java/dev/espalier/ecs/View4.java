package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over four types. */
@Opaque
@NullUnmarked
public final class View4<A, B, C, D> extends View<View4<A, B, C, D>, Cursor.Of4<A, B, C, D>> {
    View4(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's components. */
    public void each(Visitor.Of4<? super A, ? super B, ? super C, ? super D> action) {
        visit(false, action);
    }

    /** Visits each entity with its components. */
    public void each(Visitor.Of5<? super Entity, ? super A, ? super B, ? super C, ? super D> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(
            Collection<Entity> entities,
            Visitor.Of5<? super Entity, ? super A, ? super B, ? super C, ? super D> action) {
        among(entities).each(action);
    }

    @Override
    View4<A, B, C, D> with(ViewSpec changed) {
        return new View4<>(changed);
    }

    @Override
    Cursor.Of4<A, B, C, D> newCursor() {
        return new Cursor.Of4<>(spec);
    }
}
