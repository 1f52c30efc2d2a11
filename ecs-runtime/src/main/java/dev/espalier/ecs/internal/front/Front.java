package dev.espalier.ecs.internal.front;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.local.Openings;
import dev.espalier.ecs.internal.local.Term;
import dev.espalier.ecs.internal.scan.Matcher;
import dev.espalier.ecs.internal.scan.Scan;
import dev.espalier.ecs.internal.storage.Store;

/** Typed access to the internals of the public classes, through {@link Openings}. */
public final class Front {
    static {
        // A feature's filter may be made before any world is, and Filter installs the accessor too.
        Filter.all();
    }

    private Front() {}

    /** The world that these parts belong to. */
    public static World world(LocalWorld inside) {
        return (World) inside.owner();
    }

    public static LocalWorld inside(View<?, ?> view) {
        return Openings.get().insideOf(view);
    }

    public static Store store(World world, Class<?> type) {
        return Openings.get().storeOf(world.pool(type));
    }

    public static Matcher matcher(View<?, ?> view) {
        return Openings.get().matcherOf(view);
    }

    /** A cursor of the view's own type over a share of its matches. */
    @SuppressWarnings("unchecked") // The view makes it.
    public static <K extends Cursor> K cursor(View<?, K> view, Scan share) {
        return (K) Openings.get().cursorOver(view, share);
    }

    public static Filter filter(Term term) {
        return (Filter) Openings.get().filterOf(term);
    }
}
