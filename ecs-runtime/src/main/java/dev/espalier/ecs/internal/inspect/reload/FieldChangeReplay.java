package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.FieldChangeApplier;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.patch.StoreEditBuilder;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a {@link SceneChangeReplay} that turns changes inside components into edits. */
final class FieldChangeReplay extends ReferenceRewriter {
    private final WorldAccess world;
    private final @Nullable SceneContents before;
    private final SceneContents after;
    private final Map<String, String> targets;
    private final List<Edit> edits;
    private final Set<String> warnings;
    /** By entity and component, what it will be once the edits so far are made. */
    private final Map<List<String>, Value> planned = new HashMap<>();
    /** By id and component, the file's value with the world's references. */
    private final Map<List<String>, Value> linked = new HashMap<>();

    /** The ids and components that have changed and go into the {@link StoreEditBuilder}. */
    private final Set<List<String>> stored = new HashSet<>();

    /** By id, a handle for a holder of shared objects that the game has destroyed. */
    private final Map<String, String> destroyed = new HashMap<>();

    FieldChangeReplay(
            WorldAccess world,
            @Nullable SceneContents before,
            SceneContents after,
            Map<String, String> targets,
            List<Edit> edits,
            Set<String> warnings) {
        super(after.schema());
        this.world = world;
        this.after = after;
        this.before = before;
        this.targets = targets;
        this.edits = edits;
        this.warnings = warnings;
    }

    @Override
    protected Value reference(String id) {
        String target = targets.get(id);
        return target == null ? Value.ofNull() : new Value.Ref(target);
    }

    @Override
    protected Value holder(String id) {
        return before == null ? reference(id) : new Value.Ref(entityOf(id));
    }

    private String entityOf(String id) {
        String target = targets.get(id);
        return target != null
                ? target
                : destroyed.computeIfAbsent(
                        id, first -> HandleBits.text(HandleBits.dead(HandleBits.of(destroyed.size(), 1))));
    }

    /** Whether a changed component is left to {@link #finish}, since it has shared objects or the like. */
    boolean isStored(String id, String key) {
        boolean needed = before != null
                && (stored.contains(List.of(id, key))
                        || StoreEditBuilder.isNeeded(key, valueIn(before, id, key), valueIn(after, id, key)));
        if (needed) {
            stored.add(List.of(id, key));
        }
        return needed;
    }

    private static @Nullable Value valueIn(SceneContents side, String id, String key) {
        EntityContents item = side.item(id);
        return item == null ? null : item.components().get(key);
    }

    /** Adds the edit for those components. It also has the others that lead to shared objects, by which it finds them. */
    void finish() {
        SceneContents old = before;
        if (old == null || stored.isEmpty()) {
            return;
        }
        Set<List<String>> places = new LinkedHashSet<>();
        for (SceneContents side : List.of(old, after)) {
            Stream.concat(Stream.of(side.globals()), side.entities().values().stream())
                    .forEach(item -> item.components().forEach((key, value) -> {
                        List<String> place = List.of(item.id(), key);
                        if (stored.contains(place)
                                || key.equals(SharedObjects.NAME)
                                || ValueTrees.holdsShared(value)
                                || isHeld(item, key)) {
                            places.add(place);
                        }
                    }));
        }
        StoreEditBuilder edit = new StoreEditBuilder();
        for (List<String> place : places) {
            String id = place.get(0);
            String key = place.get(1);
            Value was = valueIn(old, id, key);
            Value now = valueIn(after, id, key);
            // What this world does not take from the file, or has been given by another edit, stays as it is.
            boolean taken = stored.contains(place) || key.equals(SharedObjects.NAME) || now == null;
            TypeDef type = Objects.requireNonNullElseGet(
                    after.schema().find(EntityContents.typeOf(key)), () -> TypeDef.untyped(EntityContents.typeOf(key)));
            was = taken ? was : now;
            edit.add(
                    entityOf(id),
                    key,
                    was == null ? null : component(type, was),
                    now == null ? null : component(type, now));
        }
        edits.add(edit.toEdit());
    }

    /** Whether other objects hold this component. */
    private static boolean isHeld(EntityContents item, String key) {
        return SharedObjects.entriesOf(item.components().getOrDefault(SharedObjects.NAME, Value.ofNull()))
                .values()
                .stream()
                .anyMatch(entry -> SharedObjects.isAlias(entry)
                        && entry.asStruct().get(ValueTrees.COMPONENT).asText().equals(key));
    }

    void put(String id, String entity, String key, Value value) {
        if (isStored(id, key)) {
            return;
        }
        TypeDef type = typeOf(key);
        edits.add(Edit.put(entity, nameOf(key), declaredPart(id, type, component(type, value))));
    }

    void change(String entity, EntityChange.OfComponent change) {
        String key = change.component();
        if (change instanceof EntityChange.ComponentAdded added) {
            put(change.id(), entity, key, added.value());
            return;
        }
        long handle = WorldLookup.entityOrGlobals(world, entity);
        PoolAccess pool = world.poolsOf(handle).stream()
                .filter(each -> SceneContents.keyOf(each).equals(key))
                .findFirst()
                .orElse(null);
        if (pool == null) {
            if (!(change instanceof EntityChange.ComponentRemoved)) {
                warn(change.id(), "no longer has its " + nameOf(key) + ", so that was not changed");
            }
        } else if (change instanceof EntityChange.Painted painted) {
            edits.add(Edit.paint(entity, nameOf(key), painted.cells()));
        } else if (change instanceof EntityChange.FieldChanged field) {
            if (!isStored(change.id(), key)) {
                set(entity, planned.computeIfAbsent(List.of(entity, key), absent -> pool.read(handle)), field);
            }
        } else {
            edits.add(Edit.remove(entity, nameOf(key)));
        }
    }

    private void set(String entity, Value whole, EntityChange.FieldChanged change) {
        String key = change.component();
        TypeDef type = typeOf(key);
        FieldPath path = change.path();
        if (!path.isRoot() && path.steps().get(0) instanceof FieldPath.Key field && lacks(type, field.name())) {
            if (change.after() != null) {
                warnOfField(change.id(), type, field.name());
            }
            return;
        }
        Value part = change.after() == null ? null : path.get(inFile(change.id(), key, type));
        Value next = FieldChangeApplier.with(whole, path, part);
        if (next == null) {
            warn(change.id(), "no longer has " + nameOf(key) + "." + path + ", so that was not changed");
            return;
        }
        planned.put(List.of(entity, key), next);
        FieldPath written = part == null ? path.prefix(path.steps().size() - 1) : path;
        // A read-only field is closed to the inspector, but a file sets it as any other.
        edits.add(
                isReadOnly(type, whole, written)
                        ? Edit.put(entity, nameOf(key), declaredPart(change.id(), type, next))
                        : Edit.set(entity, nameOf(key), written, written.get(next)));
    }

    /** References are found by their declared kinds, so the whole component is walked and not just the part. */
    private Value inFile(String id, String key, TypeDef type) {
        return linked.computeIfAbsent(
                List.of(id, key),
                absent -> component(
                        type,
                        Objects.requireNonNull(Objects.requireNonNull(after.item(id))
                                .components()
                                .get(key))));
    }

    private boolean isReadOnly(TypeDef type, Value whole, FieldPath path) {
        try {
            return world.schema().placeOf(new Kind.Named(type.name()), whole, path).fields().stream()
                    .anyMatch(FieldDef::isReadOnly);
        } catch (ValueException leftToThePatch) {
            return false;
        }
    }

    /** A load passes over fields that a type lacks, and a patch would refuse them. */
    private Value declaredPart(String id, TypeDef type, Value value) {
        if (!(value instanceof Value.Struct all)) {
            return value;
        }
        Value.Struct kept = all;
        for (String field : all.fields().keySet()) {
            if (lacks(type, field)) {
                warnOfField(id, type, field);
                kept = kept.without(field);
            }
        }
        return kept;
    }

    private static boolean lacks(TypeDef type, String field) {
        return type.form() == TypeDef.Form.STRUCT && type.field(field) == null && !field.startsWith("$");
    }

    private void warnOfField(String id, TypeDef type, String field) {
        warn(id, "has " + type.shortName() + "." + field + ", which that type lacks, so it was left out");
    }

    private void warn(String id, String what) {
        warnings.add(after.path(id) + " " + what);
    }

    private TypeDef typeOf(String key) {
        return WorldLookup.type(world.schema(), EntityContents.typeOf(key));
    }

    private String nameOf(String key) {
        return world.schema().nameOf(typeOf(key))
                + key.substring(EntityContents.typeOf(key).length());
    }
}
