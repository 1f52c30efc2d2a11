package dev.espalier.ecs.tracking;

import dev.espalier.ecs.Connection;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.Filter;
import dev.espalier.ecs.Pool;
import dev.espalier.ecs.View;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.scan.SlotCondition;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.annotation.Opaque;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Change tracking, which costs nothing for a type that has not been {@linkplain #track tracked}. Its filters combine
 * with any other by {@link Filter#and}, {@link Filter#or} and {@link Filter#negate}.
 *
 * <p>Inside a system they match what happened since that handler last returned, however long ago. Outside any, they
 * match what happened in this frame. {@link #since} names a tick instead.
 */
@Opaque
public final class Changes {
    private final World world;
    private final LocalWorld inside;
    private final @Nullable LongSupplier fromTick;

    private Changes(World world, @Nullable LongSupplier fromTick) {
        this.world = world;
        this.inside = WorldInternals.inside(world);
        this.fromTick = fromTick;
    }

    public static Changes of(World world) {
        return new Changes(world, null);
    }

    /** Starts to track these types, at up to 24 bytes an entity each. */
    public Changes track(Class<?>... types) {
        for (Class<?> type : types) {
            ChangeStampRegistry.of(inside).track(WorldInternals.store(world, type));
        }
        return this;
    }

    /** Starts to track these types, at up to 24 bytes an entity each. */
    public Changes track(Collection<? extends Class<?>> types) {
        return track(types.toArray(Class<?>[]::new));
    }

    /** Starts to track the creation of entities. */
    public Changes trackCreation() {
        ChangeStampRegistry.of(inside).trackCreation();
        return this;
    }

    /** Sets how many ticks back {@link #since} can reach; the default is 8. */
    public Changes keepTicks(int ticks) {
        if (ticks < 0) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, "cannot keep " + ticks + " ticks");
        }
        inside.clock().keepTicks(ticks);
        return this;
    }

    /** The same, with filters that match from the start of a {@linkplain World#tickCount tick}, asked for each pass. */
    public Changes since(LongSupplier tick) {
        return new Changes(world, tick);
    }

    /** Matches the entities that gained the component and still have it. */
    public Filter added(Class<?> type) {
        return filter(type, true, account -> account.added);
    }

    /** Matches the live entities that lost the component and have not got it back. */
    public Filter removed(Class<?> type) {
        return filter(type, false, account -> account.removed);
    }

    /**
     * Matches the entities whose component was replaced, amended, patched, or handed out by {@link Pool#mut} or as a
     * view's {@link View#writes write term}. Adding is not a change.
     */
    public Filter changed(Class<?> type) {
        return filter(type, true, account -> account.changed);
    }

    /** Matches the entities that were created, loaded or restored by undo. */
    public Filter created() {
        return WorldInternals.filter((viewed, reads) ->
                new After(viewed, ChangeStampRegistry.of(viewed).created(), fromTick));
    }

    /** A new tracker, which gathers what its methods then name. Their types need not be tracked. */
    public Tracker tracker() {
        return new Tracker(inside);
    }

    /** A new watcher of a view, which gathers what its methods then name. Their types need not be tracked. */
    public Watcher watcher(View<?, ?> view) {
        return new Watcher(own(view));
    }

    /**
     * Calls an action with each entity that joins a view from now on. It runs as a hook does, once the whole change is
     * complete. For one view object, an entity's enters and leaves alternate.
     */
    public Connection onEnter(View<?, ?> view, Consumer<? super Entity> action) {
        return ViewMembershipRegistry.of(own(view)).connect(true, action);
    }

    /** As {@link #onEnter}, for each entity that leaves the view. It may be dead by then. */
    public Connection onLeave(View<?, ?> view, Consumer<? super Entity> action) {
        return ViewMembershipRegistry.of(own(view)).connect(false, action);
    }

    private View<?, ?> own(View<?, ?> view) {
        if (WorldInternals.inside(view) != inside) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "this view belongs to another world; use Changes.of that world");
        }
        return view;
    }

    private Filter filter(
            Class<?> type, boolean present, Function<ChangeStampRegistry.TrackedType, ChangeStamps> which) {
        return WorldInternals.filter((viewed, reads) -> {
            ComponentStore store = WorldInternals.store(WorldInternals.world(viewed), type);
            reads.accept(store);
            SlotCondition has = new SlotCondition.Has(store, true);
            SlotCondition after =
                    new After(viewed, which.apply(ChangeStampRegistry.of(viewed).trackedType(store)), fromTick);
            return new SlotCondition.Group(true, List.of(after, present ? has : new SlotCondition.Not(has)));
        });
    }

    private static final class After implements SlotCondition {
        private final LocalWorld world;
        private final ChangeStamps stamps;
        private final @Nullable LongSupplier fromTick;
        private long baseline;

        After(LocalWorld world, ChangeStamps stamps, @Nullable LongSupplier fromTick) {
            this.world = world;
            this.stamps = stamps;
            this.fromTick = fromTick;
        }

        @Override
        public void prepare() {
            baseline =
                    fromTick == null ? world.clock().baseline() : world.clock().baselineOf(fromTick.getAsLong());
        }

        @Override
        public long word(int index) {
            return stamps.after(index, baseline);
        }

        @Override
        public long summary(int page) {
            return stamps.anyAfter(page, baseline) ? -1 : 0;
        }
    }
}
