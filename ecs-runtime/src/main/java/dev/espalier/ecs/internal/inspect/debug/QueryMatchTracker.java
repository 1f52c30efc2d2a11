package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tracks the entities that match a query. Where it can, it tests only those whose inputs have changed. */
final class QueryMatchTracker {
    /** Receives each entity that has started to match, with the input that changed if one did. */
    @FunctionalInterface
    interface Sink {
        void entered(long entity, @Nullable FieldLocation location, @Nullable Value old, @Nullable Value now);
    }

    private final StandingQuery query;
    private final boolean followsInputs;
    private final List<Input> inputs = new ArrayList<>();
    private final BitSet members = new BitSet();
    private long[] handles = {};
    private Sink sink = (entity, location, old, now) -> {};
    private boolean fresh;

    QueryMatchTracker(WorldAccess world, StandingQuery query) {
        this.query = query;
        followsInputs = query.followsInputs();
        // Fields come first, because their old and new values tell more than the addition of a component does.
        query.inputs().stream()
                .sorted(Comparator.comparing(location -> location.path().isEmpty()))
                .forEach(location -> inputs.add(new Input(world, location)));
        testAll();
    }

    /** Whether the entity matched at the last update. */
    boolean contains(long entity) {
        int at = place(entity);
        return at >= 0 && at < handles.length && handles[at] == entity;
    }

    /** From now on, entries go to this sink, some of them between updates. */
    void reportTo(ChangeDetector owner, Sink entries) {
        sink = entries;
        inputs.forEach(input -> input.shadow.reportTo(owner, input));
    }

    /** The world may have changed since the query was last bound to it. */
    void expire() {
        fresh = false;
    }

    void close() {
        inputs.forEach(input -> input.shadow.close());
    }

    void update(boolean whole) {
        HeapBudget.charge((long) Long.BYTES * handles.length);
        for (int i = 0; i < inputs.size(); i++) {
            inputs.get(i).shadow.scan(whole);
        }
        if (!followsInputs) {
            testAll();
        }
    }

    private void testAll() {
        long[] pinned = query.pinned();
        if (pinned != null) {
            for (long entity : pinned) {
                test(entity, null, null, null);
            }
            return;
        }
        refresh();
        for (int at = members.nextSetBit(0); at >= 0; at = members.nextSetBit(at + 1)) {
            test(handles[at], null, null, null);
        }
        for (long entity = query.candidate(0);
                entity != HandleBits.NONE;
                entity = query.candidate(HandleBits.index(entity) + 1)) {
            if (!contains(entity)) {
                test(entity, null, null, null);
            }
        }
    }

    private void refresh() {
        if (!fresh) {
            fresh = true;
            query.refresh();
        }
    }

    private void test(long entity, @Nullable FieldLocation location, @Nullable Value old, @Nullable Value now) {
        refresh();
        boolean matches = query.matches(entity);
        if (matches == contains(entity)) {
            return;
        }
        int at = place(entity);
        if (at >= handles.length) {
            int size = Math.max(at + 1, handles.length + handles.length / 2);
            HeapBudget.charge((long) Long.BYTES * (size - handles.length));
            handles = Arrays.copyOf(handles, size);
        }
        handles[at] = matches ? entity : HandleBits.NONE;
        members.set(at, matches);
        if (matches) {
            sink.entered(entity, location, old, now);
        }
    }

    private int place(long entity) {
        long[] pinned = query.pinned();
        if (pinned == null) {
            return HandleBits.index(entity);
        }
        int at = pinned.length - 1;
        while (at >= 0 && pinned[at] != entity) {
            at--;
        }
        return at;
    }

    private final class Input implements ShadowCopy.Sink {
        private final FieldLocation location;
        private final boolean valued;
        private final ShadowCopy shadow;

        Input(WorldAccess world, FieldLocation location) {
            this.location = location;
            valued = query.testsValue(location);
            shadow = valued
                    ? ShadowCopy.ofValues(world, location, query.pinned())
                    : ShadowCopy.ofPresence(world, location, query.pinned());
        }

        @Override
        public void differs(long entity, @Nullable Value old, @Nullable Value now) {
            test(entity, location, valued ? old : null, valued ? now : null);
        }
    }
}
