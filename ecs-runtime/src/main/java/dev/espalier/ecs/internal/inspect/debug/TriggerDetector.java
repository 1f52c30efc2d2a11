package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger.Kind;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Detects the changes that have fired a breakpoint trigger since the last check. */
final class TriggerDetector {
    /** One system may change a million entities; the rest are only counted. */
    static final int MAX_PER_LOOK = 20;
    /** Reporting a removed component's last value needs a copy of every component, so only small pools get it. */
    private static final int MAX_COPIED = 200;

    private final WorldAccess world;
    private final Kind kind;
    private final @Nullable FieldLocation location;
    private final @Nullable StandingQuery query;
    private final @Nullable ShadowCopy shadow;
    private final @Nullable QueryMatchTracker matches;
    private final ShadowCopy.Sink onDifference = this::differs;
    private final QueryMatchTracker.Sink onEntry;
    private final List<DetectedChange> found = new ArrayList<>();
    private int count;
    private boolean fresh;

    TriggerDetector(WorldAccess world, BreakpointTrigger trigger, long @Nullable [] pinned) {
        this.world = world;
        kind = trigger.kind();
        location = trigger.location();
        query = trigger.query();
        if (location == null) {
            shadow = kind == Kind.MATCHED ? null : ShadowCopy.ofEntities(world, pinned);
        } else {
            PoolAccess pool = location.pool(world);
            if (kind == Kind.CHANGED) {
                location.requireComparable(world.schema());
            }
            if (pool == null) {
                location.requireComponent(world);
            }
            boolean few = pinned != null || (pool != null && pool.size() <= MAX_COPIED);
            shadow = kind == Kind.CHANGED
                    ? ShadowCopy.ofChanges(world, location, pinned)
                    : kind == Kind.REMOVED && few
                            ? ShadowCopy.ofValues(world, location, pinned)
                            : ShadowCopy.ofPresence(world, location, pinned);
        }
        matches = query != null && (kind == Kind.MATCHED || looksBack()) ? new QueryMatchTracker(world, query) : null;
        onEntry = kind == Kind.MATCHED ? this::note : (entity, input, old, now) -> {};
    }

    /** Compares the world with the last check, and returns how often the trigger fired. */
    int look() {
        found.clear();
        count = 0;
        fresh = false;
        if (shadow != null) {
            shadow.scan(onDifference);
        }
        if (matches != null) {
            matches.update(onEntry);
        }
        return count;
    }

    /** The first few changes that the last check found. */
    List<DetectedChange> found() {
        return found;
    }

    /** Whether the trigger is about a removal, for which only the query's earlier result can be tested. */
    private boolean looksBack() {
        return kind == Kind.REMOVED || kind == Kind.DESTROYED;
    }

    private void differs(long entity, @Nullable Value old, @Nullable Value now) {
        boolean wanted = kind == Kind.CHANGED ? old != null && now != null : looksBack() ? now == null : old == null;
        if (!wanted || !counts(entity)) {
            return;
        }
        if (kind == Kind.CHANGED) {
            note(entity, location, old, now);
        } else if (count++ < MAX_PER_LOOK) {
            found.add(addedOrRemoved(entity, old));
        }
    }

    private DetectedChange addedOrRemoved(long entity, @Nullable Value old) {
        if (location == null) {
            String name = old instanceof Value.Text last ? last.value() : nameOf(entity);
            return new DetectedChange(kind, entity, name, null, null, null);
        }
        Value now = kind == Kind.ADDED ? location.read(Objects.requireNonNull(location.pool(world)), entity) : null;
        return new DetectedChange(
                kind, entity, nameOf(entity), location, old == null || old.isNull() ? null : old, now);
    }

    private boolean counts(long entity) {
        if (matches != null) {
            return matches.contains(entity);
        }
        if (query != null && !fresh) {
            fresh = true;
            query.refresh();
        }
        return query == null || query.matches(entity);
    }

    private void note(long entity, @Nullable FieldLocation place, @Nullable Value old, @Nullable Value now) {
        if (count++ < MAX_PER_LOOK) {
            found.add(new DetectedChange(kind, entity, nameOf(entity), place, old, now));
        }
    }

    private @Nullable String nameOf(long entity) {
        return entity != WorldAccess.GLOBALS && world.entities().isAlive(entity)
                ? world.tree().name(entity)
                : null;
    }
}
