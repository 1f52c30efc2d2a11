package dev.espalier.ecs.internal.core.world.front;

import dev.espalier.ecs.Cursor;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.FilterTerm;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.internal.access.InternalMembers;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** The internal parts of a {@link World} and of what it hands out. */
public final class WorldInternals {
    private static final Function<World, LocalWorld> LOCAL = InternalMembers.getter(World.class, LocalWorld.class);
    private static final Function<View<?, ?>, LocalWorld> VIEWED = InternalMembers.getter(View.class, LocalWorld.class);
    private static final Function<View<?, ?>, ViewMatcher> MATCHER =
            InternalMembers.getter(View.class, ViewMatcher.class);
    private static final Function<View<?, ?>, Cursor> NEW_CURSOR = InternalMembers.getter(View.class, Cursor.class);
    private static final BiConsumer<Cursor, ViewScan> OPEN = InternalMembers.setter(Cursor.class, ViewScan.class);
    private static final Function<Pool<?>, ComponentStore> STORE =
            InternalMembers.getter(Pool.class, ComponentStore.class);
    private static final BiConsumer<Pool<?>, Supplier<?>> SPARES = InternalMembers.setter(Pool.class, Supplier.class);
    private static final Function<FilterTerm, Filter> FILTER = InternalMembers.getter(FilterTerm.class, Filter.class);

    private WorldInternals() {}

    /** The world that these parts belong to. */
    public static World world(LocalWorld inside) {
        return Objects.requireNonNull(inside.extensions().find(World.class));
    }

    public static LocalWorld inside(World world) {
        return LOCAL.apply(world);
    }

    public static LocalWorld inside(View<?, ?> view) {
        return VIEWED.apply(view);
    }

    public static ComponentStore store(World world, Class<?> type) {
        return STORE.apply(world.pool(type));
    }

    /** Makes a pool take the objects for new components from a supplier, which gives null when it has none. */
    public static void reuseFrom(Pool<?> pool, Supplier<?> spares) {
        SPARES.accept(pool, spares);
    }

    public static ViewMatcher matcher(View<?, ?> view) {
        return MATCHER.apply(view);
    }

    /** A cursor of the view's own type over a share of its matches. */
    @SuppressWarnings("unchecked") // The view makes it.
    public static <K extends Cursor> K cursor(View<?, K> view, ViewScan share) {
        Cursor cursor = NEW_CURSOR.apply(view);
        OPEN.accept(cursor, share);
        return (K) cursor;
    }

    public static Filter filter(FilterTerm term) {
        return FILTER.apply(term);
    }
}
