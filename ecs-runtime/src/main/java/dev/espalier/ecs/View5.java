package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over five types. */
@Opaque
@NullUnmarked
public final class View5<A, B, C, D, E> extends View<View5<A, B, C, D, E>, Cursor.Of5<A, B, C, D, E>> {
    View5(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's components. */
    public void each(Visitor.Of5<? super A, ? super B, ? super C, ? super D, ? super E> action) {
        visit(false, action);
    }

    /** Visits each entity with its components. */
    public void each(Visitor.Of6<? super Entity, ? super A, ? super B, ? super C, ? super D, ? super E> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(
            Collection<Entity> entities,
            Visitor.Of6<? super Entity, ? super A, ? super B, ? super C, ? super D, ? super E> action) {
        among(entities).each(action);
    }

    @Override
    View5<A, B, C, D, E> with(ViewSpec changed) {
        return new View5<>(changed);
    }

    @Override
    Cursor.Of5<A, B, C, D, E> newCursor() {
        return new Cursor.Of5<>(spec);
    }
}
