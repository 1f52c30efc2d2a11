package dev.espalier.ecs;

import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import java.util.function.Consumer;

/** A {@link View} that gives only entities, and no components. */
@Opaque
public final class View0 extends View<View0, Cursor> {
    View0(ViewSpec spec) {
        super(spec);
    }

    /** Visits each entity. */
    public void each(Consumer<? super Entity> action) {
        visit(true, action);
    }

    /** Visits those of these entities that the view holds, in the order given. */
    public void eachOf(Collection<Entity> entities, Consumer<? super Entity> action) {
        among(entities).each(action);
    }

    @Override
    View0 with(ViewSpec changed) {
        return new View0(changed);
    }

    @Override
    Cursor newCursor() {
        return new Cursor(spec);
    }
}
