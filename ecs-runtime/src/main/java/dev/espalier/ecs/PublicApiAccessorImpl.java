package dev.espalier.ecs;

import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.FilterTerm;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PublicApiAccessor;
import java.util.function.Supplier;

/** Gives the features in other packages access to the package-private parts of this package's classes. */
final class PublicApiAccessorImpl extends PublicApiAccessor {
    @Override
    public LocalWorld insideOf(Object worldOrView) {
        return worldOrView instanceof World world ? world.local() : ((View<?, ?>) worldOrView).spec.world;
    }

    @Override
    public ComponentStore storeOf(Object pool) {
        return ((Pool<?>) pool).store;
    }

    @Override
    public ViewMatcher matcherOf(Object view) {
        return ((View<?, ?>) view).matcher;
    }

    @Override
    public Object cursorOver(Object view, ViewScan share) {
        Cursor cursor = ((View<?, ?>) view).newCursor();
        cursor.open(share, false);
        return cursor;
    }

    @Override
    public Object filterOf(FilterTerm term) {
        return Filter.of(term);
    }

    @Override
    public void reuseFrom(Object pool, Supplier<?> spares) {
        ((Pool<?>) pool).spares = spares;
    }
}
