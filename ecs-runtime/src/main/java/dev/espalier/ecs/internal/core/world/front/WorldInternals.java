package dev.espalier.ecs.internal.core.world.front;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.FilterTerm;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.PublicApiAccessor;

/** Typed access to the internals of the public classes, through {@link PublicApiAccessor}. */
public final class WorldInternals {
    static {
        // A feature's filter may be made before any world is, and Filter installs the accessor too.
        Filter.all();
    }

    private WorldInternals() {}

    /** The world that these parts belong to. */
    public static World world(LocalWorld inside) {
        return (World) inside.owner();
    }

    public static LocalWorld inside(View<?, ?> view) {
        return PublicApiAccessor.get().insideOf(view);
    }

    public static ComponentStore store(World world, Class<?> type) {
        return PublicApiAccessor.get().storeOf(world.pool(type));
    }

    public static ViewMatcher matcher(View<?, ?> view) {
        return PublicApiAccessor.get().matcherOf(view);
    }

    /** A cursor of the view's own type over a share of its matches. */
    @SuppressWarnings("unchecked") // The view makes it.
    public static <K extends Cursor> K cursor(View<?, K> view, ViewScan share) {
        return (K) PublicApiAccessor.get().cursorOver(view, share);
    }

    public static Filter filter(FilterTerm term) {
        return (Filter) PublicApiAccessor.get().filterOf(term);
    }
}
