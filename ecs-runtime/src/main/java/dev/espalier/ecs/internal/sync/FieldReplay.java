package dev.espalier.ecs.internal.sync;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Fields;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The part of a {@link Replay} that turns changes inside components into edits. */
final class FieldReplay extends Rewriter {
    private final WorldAccess world;
    private final Contents after;
    private final Map<String, String> targets;
    private final List<Edit> edits;
    private final Set<String> warnings;
    /** By entity and component, what it will be once the edits so far are made. */
    private final Map<List<String>, Value> planned = new HashMap<>();
    /** By id and component, the file's value with the world's references. */
    private final Map<List<String>, Value> linked = new HashMap<>();

    FieldReplay(
            WorldAccess world, Contents after, Map<String, String> targets, List<Edit> edits, Set<String> warnings) {
        super(after.schema());
        this.world = world;
        this.after = after;
        this.targets = targets;
        this.edits = edits;
        this.warnings = warnings;
    }

    @Override
    protected Value reference(String id) {
        String target = targets.get(id);
        return target == null ? Value.ofNull() : new Value.Ref(target);
    }

    void put(String id, String entity, String key, Value value) {
        TypeDef type = typeOf(key);
        edits.add(Edit.put(entity, nameOf(key), declaredPart(id, type, component(type, value))));
    }

    void change(String entity, Change.OfComponent change) {
        String key = change.component();
        if (change instanceof Change.ComponentAdded added) {
            put(change.id(), entity, key, added.value());
            return;
        }
        long handle = Lookup.entityOrGlobals(world, entity);
        PoolAccess pool = world.poolsOf(handle).stream()
                .filter(each -> Contents.keyOf(each).equals(key))
                .findFirst()
                .orElse(null);
        if (pool == null) {
            if (!(change instanceof Change.ComponentRemoved)) {
                warn(change.id(), "no longer has its " + nameOf(key) + ", so that was not changed");
            }
        } else if (change instanceof Change.Painted painted) {
            edits.add(Edit.paint(entity, nameOf(key), painted.cells()));
        } else if (change instanceof Change.FieldChanged field) {
            set(entity, planned.computeIfAbsent(List.of(entity, key), absent -> pool.read(handle)), field);
        } else {
            edits.add(Edit.remove(entity, nameOf(key)));
        }
    }

    private void set(String entity, Value whole, Change.FieldChanged change) {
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
        Value next = Fields.with(whole, path, part);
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
        return type.form() == TypeDef.Form.STRUCT && type.field(field) == null;
    }

    private void warnOfField(String id, TypeDef type, String field) {
        warn(id, "has " + type.shortName() + "." + field + ", which that type lacks, so it was left out");
    }

    private void warn(String id, String what) {
        warnings.add(after.path(id) + " " + what);
    }

    private TypeDef typeOf(String key) {
        return Lookup.type(world.schema(), Item.typeOf(key));
    }

    private String nameOf(String key) {
        return world.schema().nameOf(typeOf(key))
                + key.substring(Item.typeOf(key).length());
    }
}
