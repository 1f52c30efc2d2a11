package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.FrameLoop;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.access.bodies.BodyTransaction;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Takes another engine's world back to a snapshot, by the edits that a user would make. Each part that is refused is left
 * as it is, and reported. The engine numbers its own entities, so one that has been destroyed comes back under a new
 * handle. On the world's thread.
 */
final class ForeignWorldRestorer {
    /** An entity that cannot come back takes those with it that refer to it, which needs another pass each time. */
    private static final int MAX_PASSES = 8;

    private final WorldAccess world;
    private final TickSnapshot target;
    private final OpaqueRestoreCheck opaque;
    private final long[] recorded;
    private final Map<Long, Long> rebuilt = new LinkedHashMap<>();

    /** Why an entity, a component or a field was refused, by its recorded handle and its place. */
    private final Map<Place, String> refusals = new HashMap<>();

    private @Nullable String listenerFailure;

    private record Place(long entity, String part) {}

    /** Receives a component that differs from its recording. A null stands for none. */
    private interface ComponentDifference {
        void at(long recordedEntity, String type, @Nullable Value now, @Nullable Value wanted);
    }

    ForeignWorldRestorer(WorldAccess world, TickSnapshot target, OpaqueRestoreCheck opaque) {
        this.world = world;
        this.target = target;
        this.opaque = opaque;
        recorded = target.handles();
    }

    /** The game's listeners hear of it all at once, at the end. */
    void restore(TickSnapshot present) {
        try {
            BodyTransaction.run(world, bodies -> {
                rebuildDestroyed();
                restoreHierarchy(present);
                eachDifference(present, false, this::restoreComponent);
                destroyNewer(present);
            });
        } catch (EcsException e) {
            if (e.reason() != EcsException.Reason.GAME_FAILED) {
                throw e;
            }
            listenerFailure = "A listener threw " + Objects.requireNonNullElse(e.getCause(), e);
        }
        world.tombstones().expireAll();
        ((FrameLoop) world.loop()).setTick(target.tick());
    }

    private void rebuildDestroyed() {
        List<Long> waiting = new ArrayList<>(LongStream.of(recorded)
                .filter(entity -> entity != HandleBits.NONE && !world.entities().isAlive(entity))
                .boxed()
                .toList());
        for (int pass = 0; pass < MAX_PASSES && !waiting.isEmpty(); pass++) {
            try {
                BodyTransaction.run(world, bodies -> rebuild(waiting));
                return;
            } catch (CancellationException someRefused) {
                rebuilt.clear();
                waiting.removeIf(entity -> refusals.containsKey(new Place(entity, "")));
            }
        }
    }

    /** Makes all of these entities, or none. */
    private void rebuild(List<Long> entities) {
        boolean whole = true;
        for (long entity : entities) {
            whole &= attempt(new Place(entity, ""), () -> {
                PatchResult made = PatchApplier.apply(world, List.of(Edit.create("new", null, null, ValueTrees.EMPTY)));
                rebuilt.put(
                        entity,
                        HandleBits.parse(Objects.requireNonNull(made.created().get("new"))));
            });
        }
        for (long entity : rebuilt.keySet()) {
            whole &= attempt(new Place(entity, ""), () -> {
                for (String key : target.keys(TickSnapshot.POOL, target)) {
                    int cell = target.table(key).cellOf(HandleBits.index(entity));
                    if (cell >= 0) {
                        add(
                                entity,
                                key.substring(TickSnapshot.POOL.length()),
                                relinked(target.table(key).value(cell)));
                    }
                }
            });
        }
        if (!whole) {
            throw new CancellationException();
        }
    }

    /** Refuses a component that would come back without an object that it had, since the game would fail on it. */
    private void add(long entity, String type, Value value) {
        long live = liveHandle(entity);
        // No edit takes a reference to an entity that was dead by then.
        Value usable = ValueTrees.mapRefs(value, ref -> isDeadInRecording(ref) ? Value.ofNull() : ref);
        BodyTransaction.run(world, bodies -> {
            apply(Edit.put(HandleBits.text(live), type, usable));
            PoolAccess pool = WorldLookup.poolHolding(world, live, type);
            FieldPath lost = opaque.firstLost(usable, world.modelOf(pool), pool.raw(live), pool.type());
            if (lost != null) {
                throw new EcsException(
                        EcsException.Reason.UNSUPPORTED,
                        ValueTrees.place(shortName(type), lost) + " held an object that is not recorded");
            }
        });
    }

    private boolean isDeadInRecording(Value.Ref ref) {
        long entity = HandleBits.parse(ref.target());
        return !wasRecorded(entity) && !world.entities().isAlive(entity);
    }

    private boolean wasRecorded(long entity) {
        int slot = HandleBits.index(entity);
        return entity != HandleBits.NONE && slot >= 0 && slot < recorded.length && recorded[slot] == entity;
    }

    private long liveHandle(long recordedEntity) {
        return rebuilt.getOrDefault(recordedEntity, recordedEntity);
    }

    private Value relinked(Value value) {
        return rebuilt.isEmpty()
                ? value
                : ValueTrees.mapRefs(value, ref -> {
                    Long live = rebuilt.get(HandleBits.parse(ref.target()));
                    return live == null ? ref : new Value.Ref(HandleBits.text(live));
                });
    }

    /** Only a libGDX application has a hierarchy. Each child goes behind the sibling that it followed. */
    private void restoreHierarchy(TickSnapshot present) {
        if (present.table(TickSnapshot.TREE).isSameAs(target.table(TickSnapshot.TREE))) {
            return;
        }
        HierarchyAccess tree = world.tree();
        Map<Long, Long> lastChildren = new HashMap<>();
        for (int slot : target.preorder()) {
            long entity = recorded[slot];
            long parent = target.parent(slot);
            if (!world.entities().isAlive(entity) || !world.entities().isAlive(parent)) {
                continue;
            }
            Long before = lastChildren.put(parent, entity);
            int after = before == null || tree.parent(before) != parent ? -1 : tree.indexOf(before);
            boolean moved = tree.parent(entity) != parent;
            if (moved || tree.indexOf(entity) < after) {
                Edit move = Edit.reparent(HandleBits.text(entity), HandleBits.text(parent), moved ? after + 1 : after);
                var unused = attempt(new Place(entity, "parent"), () -> apply(move));
            }
        }
    }

    private void eachDifference(TickSnapshot state, boolean withRebuilt, ComponentDifference found) {
        for (String key : target.keys(TickSnapshot.POOL, state)) {
            SnapshotTable wanted = target.table(key);
            SnapshotTable now = state.table(key);
            if (rebuilt.isEmpty() && now.isSameAs(wanted)) {
                continue;
            }
            for (int slot = 0; slot < recorded.length; slot++) {
                long live = liveHandle(recorded[slot]);
                if (world.entities().isAlive(live) && (withRebuilt || live == recorded[slot])) {
                    int cell = wanted.cellOf(slot);
                    int liveCell = now.cellOf(HandleBits.index(live));
                    Value then = cell < 0 ? null : relinked(wanted.value(cell));
                    Value value = liveCell < 0 ? null : now.value(liveCell);
                    if (!Objects.equals(then, value)) {
                        found.at(recorded[slot], key.substring(TickSnapshot.POOL.length()), value, then);
                    }
                }
            }
        }
    }

    /** A component keeps its object, and has each field written that differs. */
    private void restoreComponent(long entity, String type, @Nullable Value now, @Nullable Value wanted) {
        String handle = HandleBits.text(entity);
        if (wanted == null) {
            var unused = attempt(new Place(entity, type), () -> apply(Edit.remove(handle, type)));
        } else if (now == null) {
            var unused = attempt(new Place(entity, type), () -> add(entity, type, wanted));
        } else {
            for (FieldPath field : differingFields(now, wanted)) {
                var unused = attempt(
                        new Place(entity, ValueTrees.place(type, field)),
                        () -> apply(Edit.set(handle, type, field, field.get(wanted))));
            }
        }
    }

    private static List<FieldPath> differingFields(Value now, Value wanted) {
        return now instanceof Value.Struct before
                        && wanted instanceof Value.Struct after
                        && ValueTrees.areAlike(before, after)
                ? after.fields().keySet().stream()
                        .filter(key -> !before.get(key).equals(after.get(key)))
                        .map(key -> FieldPath.root().key(key))
                        .toList()
                : List.of(FieldPath.root());
    }

    private void destroyNewer(TickSnapshot present) {
        long[] newer = LongStream.of(present.handles())
                .filter(entity -> entity != HandleBits.NONE && !wasRecorded(entity))
                .toArray();
        for (long entity : WorldLookup.topmost(world.tree(), newer)) {
            var unused = attempt(new Place(entity, ""), () -> apply(Edit.destroySubtree(HandleBits.text(entity))));
        }
    }

    private void apply(Edit edit) {
        var unused = PatchApplier.apply(world, List.of(edit));
    }

    private boolean attempt(Place place, Runnable change) {
        try {
            change.run();
            return true;
        } catch (EcsException e) {
            refusals.put(
                    place,
                    e.getCause() instanceof ValueException cause ? cause.problem() : String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** By its recorded handle, each entity that was made anew. */
    Map<String, String> newHandles() {
        Map<String, String> handles = new LinkedHashMap<>();
        rebuilt.forEach((old, live) -> handles.put(HandleBits.text(old), HandleBits.text(live)));
        return handles;
    }

    /** A sentence for each way in which the restored world differs from the recording. */
    List<String> missedIn(TickSnapshot outcome) {
        List<String> missed = new ArrayList<>();
        if (listenerFailure != null) {
            missed.add(listenerFailure);
        }
        for (long entity : recorded) {
            if (entity != HandleBits.NONE && !world.entities().isAlive(liveHandle(entity))) {
                missed.add(nameIn(target, entity) + " did not come back" + why(entity, ""));
            } else if (refusals.containsKey(new Place(entity, "parent"))) {
                missed.add(nameIn(target, entity) + " is not in its recorded place" + why(entity, "parent"));
            }
        }
        Set<Long> made = new HashSet<>(rebuilt.values());
        LongStream.of(outcome.handles())
                .filter(entity -> entity != HandleBits.NONE && !wasRecorded(entity) && !made.contains(entity))
                .forEach(entity -> missed.add(nameIn(outcome, entity) + " is still there" + why(entity, "")));
        eachDifference(outcome, true, (entity, type, now, wanted) -> {
            String owner = " of " + nameIn(target, entity);
            if (now == null || wanted == null) {
                missed.add(shortName(type)
                        + owner
                        + (now == null ? " did not come back" : " is still there")
                        + why(entity, type));
            } else {
                differingFields(now, wanted)
                        .forEach(field -> missed.add(ValueTrees.place(shortName(type), field) + owner + " differs"
                                + why(entity, ValueTrees.place(type, field))));
            }
        });
        if (!rebuilt.isEmpty() && world.membershipPools().stream().anyMatch(pool -> pool.size() > 0)) {
            missed.add("Tags and groups are not recorded, so the entities that came back have none");
        }
        return missed;
    }

    private String why(long entity, String part) {
        String reason = refusals.get(new Place(entity, part));
        return reason == null ? "" : ": " + reason;
    }

    private String shortName(String type) {
        TypeDef known = world.schema().find(type);
        return known == null ? type : world.schema().nameOf(known);
    }

    private static String nameIn(TickSnapshot snapshot, long entity) {
        String name = snapshot.name(HandleBits.index(entity));
        return name == null ? HandleBits.text(entity) : name + " (" + HandleBits.text(entity) + ")";
    }
}
