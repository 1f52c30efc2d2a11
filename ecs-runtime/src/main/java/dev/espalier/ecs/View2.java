package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over two types. */
@Opaque
@NullUnmarked
public final class View2<A, B> extends View<View2<A, B>, Cursor.Of2<A, B>> {
    View2(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's components. */
    public void each(BiConsumer<? super A, ? super B> action) {
        visit(false, action);
    }

    /** Visits each entity with its components. */
    public void each(Visitor.Of3<? super Entity, ? super A, ? super B> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(Collection<Entity> entities, Visitor.Of3<? super Entity, ? super A, ? super B> action) {
        among(entities).each(action);
    }

    @Override
    View2<A, B> with(ViewSpec changed) {
        return new View2<>(changed);
    }

    @Override
    Cursor.Of2<A, B> newCursor() {
        return new Cursor.Of2<>(spec);
    }
}
