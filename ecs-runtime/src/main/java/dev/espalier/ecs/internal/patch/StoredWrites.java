package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.Tombstones.Trace;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.ClassBinding;
import dev.espalier.ecs.internal.binding.Extras;
import dev.espalier.ecs.internal.binding.HiddenHandles;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.objects.LiveObjects;
import dev.espalier.ecs.internal.objects.ObjectUpdate;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.kinds.MapOrder;
import dev.espalier.reflect.internal.model.Decoder;
import dev.espalier.reflect.internal.model.Model;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** The paths that a {@link StoreEdit} wrote, and the actions that restore their old objects. */
final class StoredWrites implements Remains {
    private final List<Trace> traces = new ArrayList<>();
    private final List<Supplier<Runnable>> places = new ArrayList<>();
    private final List<Runnable> back = new ArrayList<>();

    private StoredWrites() {}

    static StoredWrites apply(Journal journal, Targets targets, ComponentEdits components, EditForm edit) {
        WorldAccess world = journal.world();
        Map<Long, Map<String, Value>> before = version(world, targets, edit.required("before", Value::asStruct));
        Map<Long, Map<String, Value>> after = version(world, targets, edit.required("after", Value::asStruct));
        try {
            return new StoredWrites().write(journal, components, before, after);
        } catch (ValueException e) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "a stored value does not fit the game: " + e.getMessage(), e);
        }
    }

    private static Map<Long, Map<String, Value>> version(WorldAccess world, Targets targets, Value.Struct given) {
        Map<Long, Map<String, Value>> version = new LinkedHashMap<>();
        Schema schema = SharedObjects.declaredIn(world.schema());
        given.fields().forEach((entity, all) -> {
            Map<String, Value> components = new LinkedHashMap<>();
            all.asStruct().fields().forEach((key, value) -> {
                Value linked = Trees.mapRefs(value, ref -> new Value.Ref(targets.unlabelled(ref.target())));
                Kind kind = new Kind.Named(key.split("#", 2)[0]);
                components.put(key, schema.conform(kind, linked, misfit -> {}));
            });
            version.put(
                    entity.equals(Edit.GLOBALS) ? WorldAccess.GLOBALS : Handles.parse(targets.unlabelled(entity)),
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

    private static Extras split(Schema schema, String key, Value value) {
        return Extras.split(schema, new Kind.Named(key.split("#", 2)[0]), value);
    }

    private StoredWrites write(
            Journal journal,
            ComponentEdits components,
            Map<Long, Map<String, Value>> before,
            Map<Long, Map<String, Value>> after) {
        WorldAccess world = journal.world();
        Schema schema = SharedObjects.declaredIn(world.schema());
        ObjectUpdate update = new ObjectUpdate(world, known(schema, before), known(schema, after));
        List<Runnable> puts = new ArrayList<>();
        boolean[] classless = {false};
        after.forEach((entity, all) -> all.forEach((key, now) -> {
            if (key.equals(SharedObjects.NAME)
                    || !(entity == WorldAccess.GLOBALS || world.entities().isAlive(entity))) {
                return;
            }
            components.introduce(key.split("#", 2)[0], true);
            PoolAccess pool = Lookup.pool(world, entity, key);
            Value was = before.getOrDefault(entity, Map.of()).get(key);
            Model model = LiveObjects.modelOf(world, pool);
            Extras parts = split(schema, key, now);
            classless[0] |= pool.javaType() == null;
            if (was != null && pool.has(entity) && model != null) {
                ObjectUpdate.Target target = new ObjectUpdate.Target(model, () -> pool.raw(entity), raw -> {
                    Value.Struct extras = pool.extras(entity);
                    pool.putRaw(entity, raw);
                    pool.setExtras(entity, extras);
                });
                update.add(target, model.kind(), split(schema, key, was).known(), parts.known());
            } else if (was == null || (pool.has(entity) && !MapOrder.isSpelledAlike(was, now))) {
                puts.add(() -> put(journal, entity, pool, update, now, parts));
            }
        }));
        List<ObjectUpdate.Write> writes = update.writes();
        puts.forEach(Runnable::run);
        for (ObjectUpdate.Write write : writes) {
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

    private void put(Journal journal, long entity, PoolAccess pool, ObjectUpdate update, Value value, Extras parts) {
        Journal.Held held = new Journal.Held(pool, value, null);
        Class<?> javaType = pool.javaType();
        if (javaType != null) {
            TypeInfo<?> type = journal.world().registry().type(javaType);
            try {
                Object raw =
                        ClassBinding.decode(type, update.sourceOf(entity, pool, parts.known()), new Decoder(update));
                Value.Struct unknown = parts.unknown().without(HiddenHandles.KEY);
                held = new Journal.Held(
                        pool,
                        HiddenHandles.conceal(type, raw, parts.unknown()),
                        unknown.fields().isEmpty() ? null : unknown);
            } catch (ValueException e) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE,
                        Lookup.describe(journal.world().tree(), entity) + " "
                                + Trees.place(pool.type().shortName(), e.path()) + ": " + e.problem(),
                        e);
            }
        }
        if (!pool.has(entity)) {
            journal.resources().permitRegrouping(entity, pool, true);
        }
        traces.add(new Trace.Written(entity, pool, FieldPath.root()));
        remember(journal, () -> {
            Journal.Held old = Journal.Held.of(pool, entity);
            return () -> old.giveTo(entity);
        });
        held.giveTo(entity);
    }

    private void remember(Journal journal, Supplier<Runnable> place) {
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
    public Edit restore(Journal journal, Function<Remains, Edit> tokens) {
        StoredWrites redo = new StoredWrites();
        redo.traces.addAll(traces);
        for (int i = back.size() - 1; i >= 0; i--) {
            redo.remember(journal, places.get(i));
            back.get(i).run();
        }
        return tokens.apply(redo);
    }
}
