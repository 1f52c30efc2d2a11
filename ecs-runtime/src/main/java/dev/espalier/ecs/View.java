package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.core.scan.ViewMatcher;
import dev.espalier.ecs.internal.core.scan.ViewScan;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.internal.access.InternalMembers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The entities that have some components, always up to date. A view is immutable and holds no entities, so make it
 * once and keep it. Iterating costs in proportion to the rarest required type and allocates nothing, unless it asks
 * for {@link Entity} objects.
 *
 * <p>Entities come in slot order, or in the order of the first required pool that is {@linkplain Pool#sort sorted}.
 * While a view is iterated, the current entity may be changed or destroyed, and new ones may be created, which that
 * pass does not visit. No other entity may gain or lose a type that the view mentions: use {@link World#deferred()}.
 *
 * @param <V> the view's own type, which adds {@code each} for its number of types
 * @param <K> its cursor's type
 */
@Opaque
public abstract sealed class View<V extends View<V, K>, K extends Cursor>
        permits View0, View1, View2, View3, View4, View5, View6 {
    static {
        InternalMembers.registerGetter(View.class, LocalWorld.class, (View<?, ?> view) -> view.spec.world);
        InternalMembers.registerGetter(View.class, ViewMatcher.class, (View<?, ?> view) -> view.matcher);
        InternalMembers.registerGetter(View.class, Cursor.class, (View<?, ?> view) -> view.newCursor());
    }

    final ViewSpec spec;
    final ViewMatcher matcher;
    private final List<K> cursors = new ArrayList<>(1);

    View(ViewSpec spec) {
        this.spec = spec;
        this.matcher = spec.matcher();
    }

    abstract V with(ViewSpec changed);

    abstract K newCursor();

    /** This view, narrowed to the entities that also pass a filter. */
    public final V where(Filter filter) {
        return with(spec.with(copy -> copy.filters.add(filter)));
    }

    /**
     * This view, with some of its types no longer required. An entity that lacks one gives null for it. That is why
     * the callbacks' parameters have no stated nullness: Kotlin would check them.
     */
    public final V optional(Class<?>... types) {
        return with(spec.with(copy -> Arrays.stream(types).map(copy::term).forEach(copy.optional::add)));
    }

    public final V optional(Collection<? extends Class<?>> types) {
        return optional(types.toArray(Class<?>[]::new));
    }

    /** This view, in the order of one of its required pools. */
    public final V drivenBy(Class<?> type) {
        return with(spec.with(copy -> copy.driver = copy.pools.of(type).store));
    }

    /** This view, with some of its types accessed for writing: where they are tracked, a visit marks them changed. */
    public final V writes(Class<?>... types) {
        return with(spec.with(copy -> Arrays.stream(types).map(copy::term).forEach(copy.written::add)));
    }

    public final V writes(Collection<? extends Class<?>> types) {
        return writes(types.toArray(Class<?>[]::new));
    }

    /** This view, with the disabled entities and components that it would skip. */
    public final V includingDisabled() {
        return with(spec.with(copy -> copy.evenDisabled = true));
    }

    public final V reversed() {
        return with(spec.with(copy -> copy.reversed = !copy.reversed));
    }

    final V among(Collection<Entity> entities) {
        return with(spec.with(
                copy -> copy.only = entities.stream().mapToLong(Entity::bits).toArray()));
    }

    /**
     * Starts a pass that keeps the loop in your code. The cursor closes itself at
     * the end; close it yourself to leave early. The view reuses it afterwards.
     */
    public final K cursor() {
        return open(true);
    }

    final void visit(boolean withEntity, Object action) {
        EachLoop.each(cursor(), spec.terms.length, withEntity, action);
    }

    private K open(boolean writing) {
        K cursor = null;
        for (int i = 0; i < cursors.size() && cursor == null; i++) {
            cursor = cursors.get(i).isOpen() ? null : cursors.get(i);
        }
        if (cursor == null) {
            cursor = newCursor();
            cursors.add(cursor);
        }
        ViewScan.Order way = spec.reversed ? ViewScan.Order.BACKWARD : ViewScan.Order.FORWARD;
        cursor.open(spec.world.scans().begin(matcher, way, spec.only, cursor.reader), writing);
        return cursor;
    }

    /** Visits entities for as long as {@code step} returns true, and says whether it reached the end. */
    public final boolean eachWhile(Predicate<? super K> step) {
        try (K cursor = cursor()) {
            while (cursor.next()) {
                if (!step.test(cursor)) {
                    return false;
                }
            }
            return true;
        }
    }

    /** Counts 64 entities at a time, without visiting them. */
    public final int count() {
        return matcher.count(Integer.MAX_VALUE);
    }

    public final boolean isEmpty() {
        return matcher.count(1) == 0;
    }

    public final boolean contains(Entity entity) {
        matcher.prepare();
        return spec.world.slots().isAlive(entity.bits()) && matcher.matches(entity.index());
    }

    /** The entity that would be visited first, or null if there is none. */
    public final @Nullable Entity first() {
        try (Cursor cursor = open(false)) {
            return cursor.next() ? cursor.entity() : null;
        }
    }

    /** The entity that would be visited last, or null if there is none. */
    public final @Nullable Entity last() {
        return reversed().first();
    }

    /** The only entity; refuses if there is none or more than one. */
    public final Entity single() {
        Entity first = first();
        if (first == null || matcher.count(2) > 1) {
            throw spec.world
                    .signals()
                    .violation(
                            first == null ? EcsException.Reason.NO_SUCH_ENTITY : EcsException.Reason.AMBIGUOUS,
                            "expected one entity in the view of " + matcher + ", found " + count()
                                    + "; use first or each");
        }
        return first;
    }

    /** The entities in visit order, in a new list, so the world may change freely while you iterate over it. */
    public final List<Entity> collect() {
        List<Entity> found = new ArrayList<>();
        try (Cursor cursor = open(false)) {
            while (cursor.next()) {
                found.add(cursor.entity());
            }
        }
        return found;
    }
}
