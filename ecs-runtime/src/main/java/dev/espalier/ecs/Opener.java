package dev.espalier.ecs;

import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Openings;
import dev.espalier.ecs.internal.local.Term;
import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.scan.Scan;
import dev.espalier.ecs.internal.storage.Store;
import java.util.function.Supplier;

/** Gives the features in other packages access to the package-private parts of this package's classes. */
final class Opener extends Openings {
    @Override
    public LocalWorld insideOf(Object worldOrView) {
        return worldOrView instanceof World world ? world.local() : ((View<?, ?>) worldOrView).spec.world;
    }

    @Override
    public Store storeOf(Object pool) {
        return ((Pool<?>) pool).store;
    }

    @Override
    public Matcher matcherOf(Object view) {
        return ((View<?, ?>) view).matcher;
    }

    @Override
    public Object cursorOver(Object view, Scan share) {
        Cursor cursor = ((View<?, ?>) view).newCursor();
        cursor.open(share, false);
        return cursor;
    }

    @Override
    public Object filterOf(Term term) {
        return Filter.of(term);
    }

    @Override
    public void reuseFrom(Object pool, Supplier<?> spares) {
        ((Pool<?>) pool).spares = spares;
    }
}
