package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.TombstoneStore.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.LiveObjectMatcher;
import dev.espalier.ecs.internal.archive.objects.ObjectUpdatePlanner;
import dev.espalier.ecs.internal.core.binding.ClassBinding;
import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.HiddenHandles;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.mapping.ObjectDecoder;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The paths that a {@link StoreEditBuilder} wrote, and the actions that restore their old objects. */
final class StoreEditWrites implements UndoTombstone {
    private final List<Trace> traces = new ArrayList<>();
    private final List<Supplier<Runnable>> places = new ArrayList<>();
    private final List<Runnable> back = new ArrayList<>();

    private StoreEditWrites() {}

    static StoreEditWrites apply(
            PatchJournal journal, PatchTargetResolver targets, ComponentEdits components, EditArguments edit) {
        WorldAccess world = journal.world();
        Map<Long, Map<String, Value>> before = version(world, targets, edit.required("before", Value::asStruct));
        Map<Long, Map<String, Value>> after = version(world, targets, edit.required("after", Value::asStruct));
        try {
            return new StoreEditWrites().write(journal, components, before, after);
        } catch (ValueException e) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "a stored value does not fit the game: " + e.getMessage(), e);
        }
    }

    private static Map<Long, Map<String, Value>> version(
            WorldAccess world, PatchTargetResolver targets, Value.Struct given) {
        Map<Long, Map<String, Value>> version = new LinkedHashMap<>();
        Schema schema = SharedObjects.declaredIn(world.schema());
        given.fields().forEach((entity, all) -> {
            Map<String, Value> components = new LinkedHashMap<>();
            all.asStruct().fields().forEach((key, value) -> {
                Value linked = ValueTrees.mapRefs(value, ref -> new Value.Ref(targets.unlabelled(ref.target())));
                Kind kind = new Kind.Named(key.split("#", 2)[0]);
                components.put(key, schema.conform(kind, linked, misfit -> {}));
            });
            version.put(
                    entity.equals(Edit.GLOBALS) ? WorldAccess.GLOBALS : HandleBits.parse(targets.unlabelled(entity)),
                    components);
        });
        return version;
    }

    /** Drops the fields that the current classes lack, which a load skips too. */
    private static Map<Long, Map<String, Value>> known(Schema schema, Map<Long, Map<String, Value>> version) {
        Map<Long, Map<String, Value>> known = new LinkedHashMap<>();
        version.forEach((entity, all) ->
                all.forEach((key, value) -> known.computeIfAbsent(entity, first -> new LinkedHashMap<>())
                        .put(key, split(schema, key, value).known())));
        return known;
    }

    private static ExtraFields split(Schema schema, String key, Value value) {
        return ExtraFields.split(schema, new Kind.Named(key.split("#", 2)[0]), value);
    }

    private StoreEditWrites write(
            PatchJournal journal,
            ComponentEdits components,
            Map<Long, Map<String, Value>> before,
            Map<Long, Map<String, Value>> after) {
        WorldAccess world = journal.world();
        Schema schema = SharedObjects.declaredIn(world.schema());
        ObjectUpdatePlanner update = new ObjectUpdatePlanner(world, known(schema, before), known(schema, after));
        List<Runnable> puts = new ArrayList<>();
        boolean[] classless = {false};
        after.forEach((entity, all) -> all.forEach((key, now) -> {
            if (key.equals(SharedObjects.NAME)
                    || !(entity == WorldAccess.GLOBALS || world.entities().isAlive(entity))) {
                return;
            }
            components.introduce(key.split("#", 2)[0], true);
            PoolAccess pool = WorldLookup.pool(world, entity, key);
            Value was = before.getOrDefault(entity, Map.of()).get(key);
            TypeModel model = LiveObjectMatcher.modelOf(world, pool);
            ExtraFields parts = split(schema, key, now);
            classless[0] |= pool.javaType() == null;
            if (was != null && pool.has(entity) && model != null) {
                ObjectUpdatePlanner.Target target =
                        new ObjectUpdatePlanner.Target(model, () -> pool.raw(entity), raw -> {
                            Value.Struct extras = pool.extras(entity);
                            pool.putRaw(entity, raw);
                            pool.setExtras(entity, extras);
                        });
                update.add(target, model.kind(), split(schema, key, was).known(), parts.known());
            } else if (was == null || (pool.has(entity) && !MapOrder.isEqualInOrder(was, now))) {
                puts.add(() -> put(journal, entity, pool, update, now, parts));
            }
        }));
        List<ObjectUpdatePlanner.Write> writes = update.writes();
        puts.forEach(Runnable::run);
        for (ObjectUpdatePlanner.Write write : writes) {
            remember(journal, write::remember);
            write.run();
        }
        if (classless[0]) {
            Runnable undo = update.keep();
            journal.onRollback(undo);
            back.add(undo);
            places.add(update::keep);
        }
        return this;
    }

    private void put(
            PatchJournal journal,
            long entity,
            PoolAccess pool,
            ObjectUpdatePlanner update,
            Value value,
            ExtraFields parts) {
        HeldComponent held = new HeldComponent(pool, value, null);
        Class<?> javaType = pool.javaType();
        if (javaType != null) {
            TypeInfo<?> type = journal.world().registry().type(javaType);
            try {
                Object raw = ClassBinding.decode(
                        type, update.sourceOf(entity, pool, parts.known()), new ObjectDecoder(update));
                Value.Struct unknown = parts.unknown().without(HiddenHandles.KEY);
                held = new HeldComponent(
                        pool,
                        HiddenHandles.restore(type, raw, parts.unknown()),
                        unknown.fields().isEmpty() ? null : unknown);
            } catch (ValueException e) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        WorldLookup.describe(
                                        journal.world().tree(),
                                        entity,
                                        pool.type().shortName(),
                                        e.path()) + ": " + e.problem(),
                        e);
            }
        }
        if (!pool.has(entity)) {
            journal.resources().permitRegrouping(entity, pool, true);
        }
        traces.add(new Trace.Written(entity, pool, FieldPath.root()));
        remember(journal, () -> {
            HeldComponent old = HeldComponent.of(pool, entity);
            return () -> old.giveTo(entity);
        });
        held.giveTo(entity);
    }

    private void remember(PatchJournal journal, Supplier<Runnable> place) {
        Runnable undo = place.get();
        places.add(place);
        back.add(undo);
        journal.onRollback(undo);
    }

    @Override
    public List<Trace> traces() {
        return traces;
    }

    @Override
    public Edit restore(PatchJournal journal) {
        StoreEditWrites redo = new StoreEditWrites();
        redo.traces.addAll(traces);
        for (int i = back.size() - 1; i >= 0; i--) {
            redo.remember(journal, places.get(i));
            back.get(i).run();
        }
        return journal.tokenFor(redo);
    }
}
