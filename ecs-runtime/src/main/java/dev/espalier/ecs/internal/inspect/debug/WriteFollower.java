package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.inspect.debug.ChangeDetector.Source;
import dev.espalier.ecs.internal.inspect.objects.WatchedFields;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import java.lang.reflect.Field;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@link ShadowCopy} which of its positions to compare, from the stores that the agent reports and the
 * components that the pool gains and loses. A store is compared at once. A new component is compared at the next
 * check, since the game has yet to fill it in.
 */
final class WriteFollower {
    /** A stack takes a microsecond or two, and one system may add a million components. */
    private static final int MAX_STACKS = 1000;

    /** A slot can lose one entity and get another between two checks. {@code source} is its component at the last. */
    private record Stacks(
            Throwable first, Throwable last, @Nullable Object source) {}

    private final ChangeDetector detector;
    private final ShadowCopy shadow;
    private final PoolAccess pool;
    private final Class<?> type;
    private final @Nullable List<FieldPath.Step> steps;
    private final boolean few;
    private final StoreHooks hooks;
    private final WatchedFields fields;
    private final OwnerIndex owners = new OwnerIndex();
    private final BitSet changed = new BitSet();
    private final Map<Integer, Stacks> stacks = new HashMap<>();
    private final @Nullable Runnable stopObserving;
    private int indexing;
    private boolean plain;
    private boolean heardAll;

    /**
     * @param steps the path to the value; null if only the component's presence matters
     * @param few whether the shadow has a few pinned entities, and not the whole pool
     */
    WriteFollower(
            ChangeDetector detector,
            ShadowCopy shadow,
            PoolAccess pool,
            @Nullable List<FieldPath.Step> steps,
            boolean few) {
        this.detector = detector;
        this.shadow = shadow;
        this.pool = pool;
        this.steps = steps;
        this.few = few;
        type = Objects.requireNonNull(pool.javaType());
        hooks = detector.newHooks(!few, this::stored);
        fields = new WatchedFields(detector.context.world(), detector.context.classes(), this::note);
        stopObserving = pool.observe(this::signalled);
        plain = stopObserving != null && (steps == null || (!pool.givesCopies() && fields.along(null, type, steps)));
    }

    /** Whether nothing can have changed since the last call without this hearing of it. Call it once a check. */
    boolean hasHeardAll() {
        boolean before = heardAll;
        heardAll = plain && hooks.areComplete();
        return before && heardAll;
    }

    /** Something has changed unheard, and may do so again. {@code scan} finds all that has. */
    void distrust(Runnable scan) {
        plain = false;
        detector.setSource(Source.AUDIT, null);
        scan.run();
        detector.setSource(Source.CHECK, null);
    }

    /** Compares the positions whose components were added, replaced or removed. */
    void compareChanged() {
        HeapBudget.charge(owners.bytes());
        if (changed.isEmpty()) {
            return;
        }
        for (int at = changed.nextSetBit(0); at >= 0; at = changed.nextSetBit(at + 1)) {
            Stacks taken = stacks.get(at);
            detector.setSource(Source.CHECK, taken == null ? null : taken.first());
            shadow.forgetIfSucceeded(at);
            detector.setSource(Source.CHECK, taken == null ? null : taken.last());
            shadow.compareAt(at);
            index(at);
        }
        detector.setSource(Source.CHECK, null);
        changed.clear();
        stacks.clear();
    }

    /** Finds again which objects a position's value lies in. */
    void index(int at) {
        for (int each = few ? 0 : at; each < (few ? shadow.positions() : at + 1); each++) {
            owners.clear(each);
            long entity = shadow.holderAt(each);
            Object source = entity == HandleBits.NONE ? null : pool.source(entity);
            if (source != null) {
                indexing = each;
                owners.add(source, each);
                plain &= steps == null || fields.along(source, type, steps);
            }
        }
        if (few) {
            hooks.focus();
        }
    }

    private void note(@Nullable Object owner, Field field) {
        hooks.add(owner, field);
        if (owner != null) {
            owners.add(owner, indexing);
        }
    }

    private void signalled(int slot, boolean certain) {
        int at = shadow.positionOf(slot);
        if (at < 0) {
            return;
        }
        changed.set(at);
        if (!detector.isGameRunning()) {
            return;
        }
        Object source = certain ? null : sourceAt(at);
        Stacks earlier = stacks.get(at);
        if (certain || isReplaced(at, source, earlier)) {
            owners.clear(at);
            if (earlier != null || stacks.size() < MAX_STACKS) {
                Throwable now = new Throwable();
                stacks.put(at, new Stacks(earlier == null ? now : earlier.first(), now, source));
            }
        }
    }

    private @Nullable Object sourceAt(int at) {
        long entity = shadow.holderAt(at);
        return entity == HandleBits.NONE ? null : pool.source(entity);
    }

    private boolean isReplaced(int at, @Nullable Object source, @Nullable Stacks earlier) {
        if (source == null) {
            return owners.hasAny(at);
        }
        return earlier == null ? !owners.has(source, at) : earlier.source() != source;
    }

    private void stored(@Nullable Object owner, Field field) {
        OwnerIndex.Entry first = owner != null && detector.isGameRunning() ? owners.first(owner) : null;
        if (first != null) {
            detector.compareAtStore(() -> {
                for (OwnerIndex.Entry entry = first; entry != null; entry = entry.nextOfObject) {
                    shadow.compareAt(entry.position);
                    if (!field.getType().isPrimitive()) {
                        index(entry.position);
                    }
                }
            });
        }
    }

    void close() {
        if (stopObserving != null) {
            stopObserving.run();
        }
    }
}
