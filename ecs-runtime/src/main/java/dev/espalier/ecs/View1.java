package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.NullUnmarked;

/** A {@link View} over one type. */
@Opaque
@NullUnmarked
public final class View1<A> extends View<View1<A>, Cursor.Of1<A>> {
    View1(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity's component. */
    public void each(Consumer<? super A> action) {
        visit(false, action);
    }

    /** Visits each entity with its component. */
    public void each(BiConsumer<? super Entity, ? super A> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(Collection<Entity> entities, BiConsumer<? super Entity, ? super A> action) {
        among(entities).each(action);
    }

    @Override
    View1<A> with(ViewSpec changed) {
        return new View1<>(changed);
    }

    @Override
    Cursor.Of1<A> newCursor() {
        return new Cursor.Of1<>(spec);
    }
}
