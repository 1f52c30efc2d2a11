package dev.espalier.ecs.internal.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.query.Spot;
import dev.espalier.ecs.internal.query.StandingQuery;
import dev.espalier.ecs.internal.query.Trigger;
import dev.espalier.ecs.internal.query.Trigger.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Detects the changes that have fired a breakpoint trigger since the last check. */
final class Probe {
    /** One system may change a million entities; the rest are only counted. */
    static final int MOST_PER_LOOK = 20;
    /** Reporting a removed component's last value needs a copy of every component, so only small pools get it. */
    private static final int MOST_COPIED = 200;

    private final WorldAccess world;
    private final Kind kind;
    private final @Nullable Spot spot;
    private final @Nullable StandingQuery query;
    private final @Nullable Shadow shadow;
    private final @Nullable Matches matches;
    private final Shadow.Sink onDifference = this::differs;
    private final Matches.Sink onEntry;
    private final List<Change> found = new ArrayList<>();
    private int count;
    private boolean fresh;

    Probe(WorldAccess world, Trigger trigger, long @Nullable [] pinned) {
        this.world = world;
        kind = trigger.kind();
        spot = trigger.spot();
        query = trigger.query();
        if (spot == null) {
            shadow = kind == Kind.MATCHED ? null : Shadow.ofEntities(world, pinned);
        } else {
            PoolAccess pool = spot.pool(world);
            if (kind == Kind.CHANGED) {
                spot.requireComparable(world.schema());
            }
            if (pool == null) {
                spot.requireComponent(world);
            }
            boolean few = pinned != null || (pool != null && pool.size() <= MOST_COPIED);
            shadow = kind == Kind.CHANGED
                    ? Shadow.ofChanges(world, spot, pinned)
                    : kind == Kind.REMOVED && few
                            ? Shadow.ofValues(world, spot, pinned)
                            : Shadow.ofPresence(world, spot, pinned);
        }
        matches = query != null && (kind == Kind.MATCHED || looksBack()) ? new Matches(world, query) : null;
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
    List<Change> found() {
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
            note(entity, spot, old, now);
        } else if (count++ < MOST_PER_LOOK) {
            found.add(cameOrWent(entity, old));
        }
    }

    private Change cameOrWent(long entity, @Nullable Value old) {
        if (spot == null) {
            String name = old instanceof Value.Text last ? last.value() : nameOf(entity);
            return new Change(kind, entity, name, null, null, null);
        }
        Value now = kind == Kind.ADDED ? spot.read(Objects.requireNonNull(spot.pool(world)), entity) : null;
        return new Change(kind, entity, nameOf(entity), spot, old == null || old.isNull() ? null : old, now);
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

    private void note(long entity, @Nullable Spot place, @Nullable Value old, @Nullable Value now) {
        if (count++ < MOST_PER_LOOK) {
            found.add(new Change(kind, entity, nameOf(entity), place, old, now));
        }
    }

    private @Nullable String nameOf(long entity) {
        return entity != WorldAccess.GLOBALS && world.entities().isAlive(entity)
                ? world.tree().name(entity)
                : null;
    }
}
