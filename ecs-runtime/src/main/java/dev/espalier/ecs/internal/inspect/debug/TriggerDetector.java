package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger.Kind;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.internal.inspect.query.StandingQuery;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Detects the changes that have fired a breakpoint trigger since the last check. */
final class TriggerDetector extends ChangeDetector {
    /** Reporting a removed component's last value needs a copy of every component, so only small pools get it. */
    private static final int MAX_COPIED = 200;

    private final WorldAccess world;
    private final Kind kind;
    private final @Nullable FieldLocation location;
    private final @Nullable StandingQuery query;
    private final @Nullable ShadowCopy shadow;
    private final @Nullable QueryMatchTracker matches;
    private boolean fresh;

    TriggerDetector(Context context, int maxListed, BreakpointTrigger trigger, long @Nullable [] pinned) {
        super(context, maxListed);
        world = context.world();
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
        try {
            if (shadow != null) {
                shadow.reportTo(this, this::differs);
            }
            if (matches != null) {
                matches.reportTo(this, kind == Kind.MATCHED ? this::note : (entity, input, old, now) -> {});
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    void compare(boolean edit) {
        expire();
        if (shadow != null) {
            shadow.scan(edit);
        }
        if (matches != null) {
            matches.update(edit);
        }
    }

    @Override
    void setSource(Source now, @Nullable Throwable earlier) {
        super.setSource(now, earlier);
        if (now == Source.STORE) {
            expire();
        }
    }

    private void expire() {
        fresh = false;
        if (matches != null) {
            matches.expire();
        }
    }

    @Override
    void close() {
        super.close();
        if (shadow != null) {
            shadow.close();
        }
        if (matches != null) {
            matches.close();
        }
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
        } else if (count()) {
            listAddedOrRemoved(entity, old);
        }
    }

    private void listAddedOrRemoved(long entity, @Nullable Value old) {
        if (location == null) {
            String name = old instanceof Value.Text last ? last.value() : nameOf(entity);
            list(kind, placeOf(entity, name, null), null, null);
            return;
        }
        Value now = kind == Kind.ADDED ? location.read(Objects.requireNonNull(location.pool(world)), entity) : null;
        list(kind, placeOf(entity, nameOf(entity), location), old == null || old.isNull() ? null : old, now);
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
        if (count()) {
            list(kind, placeOf(entity, nameOf(entity), place), old, now);
        }
    }

    private static DetectedChange.Place placeOf(long entity, @Nullable String name, @Nullable FieldLocation field) {
        return new DetectedChange.Place(
                entity, name, field == null ? null : field.component(), field == null ? null : field.path());
    }

    private @Nullable String nameOf(long entity) {
        return entity != WorldAccess.GLOBALS && world.entities().isAlive(entity)
                ? world.tree().name(entity)
                : null;
    }
}
