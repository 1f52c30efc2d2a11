package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over six types. */
@Opaque
@NullUnmarked
public final class View6<A, B, C, D, E, F> extends View<View6<A, B, C, D, E, F>, Cursor.Of6<A, B, C, D, E, F>> {
    View6(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's components. */
    public void each(Visitor.Of6<? super A, ? super B, ? super C, ? super D, ? super E, ? super F> action) {
        visit(false, action);
    }

    /** Visits each entity with its components. */
    public void each(
            Visitor.Of7<? super Entity, ? super A, ? super B, ? super C, ? super D, ? super E, ? super F> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(
            Collection<Entity> entities,
            Visitor.Of7<? super Entity, ? super A, ? super B, ? super C, ? super D, ? super E, ? super F> action) {
        among(entities).each(action);
    }

    @Override
    View6<A, B, C, D, E, F> with(ViewSpec changed) {
        return new View6<>(changed);
    }

    @Override
    Cursor.Of6<A, B, C, D, E, F> newCursor() {
        return new Cursor.Of6<>(spec);
    }
}
