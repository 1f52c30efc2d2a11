package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.migration.ReachableTypes;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The types used to read the versions of a scene in a merge, so that a short name against a full one, {@code 1} against
 * {@code 1.0}, or a default that is written out, does not count as a difference.
 */
final class MergeSchema {
    static final Schema STANDARD =
            WorldInternals.inside(ArchiveFiles.newWorld()).schema();

    final Schema schema;

    private final Schema declared;

    /** Takes out the defaults that conforming gives to opaque fields; null if no type has such a field. */
    private final @Nullable ReferenceRewriter placeholders;

    private boolean metUndeclared;

    /** A key of one version, resolved against these types. */
    private record ResolvedKey(String key, @Nullable Kind own, Kind.@Nullable Named common, boolean layer) {}

    /** The declared types take precedence, then those of the other versions that they lack, then the standard ones. */
    MergeSchema(Schema declared, List<SceneTree> versions) {
        this.declared = declared;
        Schema all = declared;
        for (SceneTree version : versions) {
            all = SceneContents.merged(all, declaredBy(version.head()));
        }
        schema = SceneContents.merged(all, STANDARD);
        placeholders = all.types().stream()
                        .flatMap(type -> type.fields().stream())
                        .anyMatch(field -> KindQueries.isOpaque(field.kind()))
                ? withoutPlaceholders(schema)
                : null;
    }

    static ReferenceRewriter withoutPlaceholders(Schema schema) {
        return new ReferenceRewriter(schema) {

            @Override
            protected @Nullable Value opaque(@Nullable FieldDef field, Value value) {
                return isPlaceholder(field, value) ? null : value;
            }
        };
    }

    static Schema declaredBy(Value.Struct head) {
        return Schema.fromValue(SceneTree.part(head, SceneTree.TYPES));
    }

    /** The type behind a component's or a global's key. */
    static TypeDef typeIn(Schema schema, String key) {
        TypeDef type = schema.find(EntityContents.typeOf(key));
        return type != null ? type : TypeDef.untyped(EntityContents.typeOf(key));
    }

    SceneTree read(SceneTree tree) {
        return read(tree, (id, entry) -> null);
    }

    /** An entry that is as in {@code other} is taken from {@code otherRead}, which saves reading and comparing it. */
    SceneTree read(SceneTree tree, SceneTree other, SceneTree otherRead) {
        boolean sameTypes = tree.head().get(SceneTree.TYPES).equals(other.head().get(SceneTree.TYPES));
        return read(
                tree,
                (id, entry) -> sameTypes
                                && MapOrder.isEqualInOrder(
                                        entry, other.entries().get(id))
                        ? otherRead.entries().get(id)
                        : null);
    }

    /** {@code ready} returns the substitute for an entry that need not be read, and null for any other. */
    SceneTree read(SceneTree tree, BiFunction<String, Value.Struct, Value.@Nullable Struct> ready) {
        Schema own = declaredBy(tree.head());
        Map<String, ResolvedKey> words = new HashMap<>();
        Function<String, ResolvedKey> word = key -> words.computeIfAbsent(key, first -> resolveKey(own, key));
        Map<String, Value.Struct> entries =
                new LinkedHashMap<>(2 * tree.entries().size());
        tree.entries().forEach((id, entry) -> {
            Value.Struct known = ready.apply(id, entry);
            entries.put(id, known != null ? known : entry(entry, own, word));
        });
        return new SceneTree(components(tree.head(), SceneTree.GLOBALS, own, word), entries);
    }

    private ResolvedKey resolveKey(Schema own, String key) {
        TypeDef theirs = own.find(EntityContents.typeOf(key));
        // A declared type may have moved to another package, but an undeclared a.Foo is not b.Foo.
        TypeDef type =
                schema.find(theirs == null ? EntityContents.typeOf(key) : SceneContents.keyIn(schema, theirs.name()));
        metUndeclared |= type == null || !type.equals(declared.find(type.name()));
        return type == null
                ? new ResolvedKey(key, null, null, false)
                : new ResolvedKey(
                        schema.nameOf(type)
                                + key.substring(EntityContents.typeOf(key).length()),
                        theirs == null || theirs.equals(type) ? null : new Kind.Named(theirs.name()),
                        new Kind.Named(type.name()),
                        LayerCells.isLayer(type));
    }

    private Value.Struct entry(Value.Struct entry, Schema own, Function<String, ResolvedKey> word) {
        Value.Struct read = components(entry, SceneTree.COMPONENTS, own, word);
        if (SceneTree.text(entry, SceneTree.PREFAB) == null) {
            return read;
        }
        return OverrideFolding.eachPart(read, part -> {
            Value.Struct.Builder fields = Value.struct();
            SceneTree.part(part, OverrideFolding.FIELDS)
                    .fields()
                    .forEach((key, byPath) ->
                            fields.put(word.apply(key).key(), overriddenFields(word.apply(key), byPath)));
            return SceneTree.withFilled(
                    components(part, SceneTree.COMPONENTS, own, word), OverrideFolding.FIELDS, fields.build());
        });
    }

    /** Gives overridden fields their current names, and likewise any constant that one is set to. */
    private Value overriddenFields(ResolvedKey word, Value byPath) {
        TypeDef type = word.common() == null ? null : schema.find(word.common().type());
        if (type == null || !(byPath instanceof Value.Struct given)) {
            return byPath;
        }
        Value.Struct.Builder read = Value.struct();
        given.fields().forEach((path, value) -> {
            String present = new ComponentNormalizer(schema)
                    .present(type.name(), FieldPath.parse(path))
                    .toString();
            FieldDef field = type.field(present);
            Value known = field != null && value instanceof Value.Text && field.kind() instanceof Kind.Named
                    ? schema.conform(field.kind(), value, misfit -> {})
                    : value;
            read.put(given.has(present) ? path : present, known);
        });
        return read.build();
    }

    private Value.Struct components(Value.Struct holder, String key, Schema own, Function<String, ResolvedKey> words) {
        Value.Struct.Builder read = Value.struct();
        SceneTree.part(holder, key).fields().forEach((written, value) -> {
            ResolvedKey word = words.apply(written);
            Value fitted = word.own() == null ? value : own.conform(word.own(), value, misfit -> {});
            fitted = word.common() == null ? fitted : schema.conform(word.common(), fitted, misfit -> {});
            fitted = placeholders == null ? fitted : placeholders.component(typeIn(schema, word.key()), fitted);
            read.put(word.key(), word.layer() ? withCanonicalCells(fitted) : fitted);
        });
        // A saved file reads as it is written, and a copy of each entry would only create garbage.
        Value.Struct all = read.build();
        return !all.fields().isEmpty() && MapOrder.isEqualInOrder(all, holder.get(key))
                ? holder
                : SceneTree.withFilled(holder, key, all);
    }

    private static Value withCanonicalCells(Value layer) {
        try {
            return layer.asStruct()
                    .with(
                            LayerCells.FIELD,
                            Cells.fromValue(layer.asStruct().get(LayerCells.FIELD))
                                    .toValue());
        } catch (ValueException notCells) {
            return layer;
        }
    }

    /** A tree made of what was {@link #read}, with its types: the declared ones, and any other that it uses. */
    SceneTree declaring(SceneTree tree) {
        Set<String> keys = new HashSet<>(
                SceneTree.part(tree.head(), SceneTree.GLOBALS).fields().keySet());
        for (Value.Struct entry : metUndeclared ? tree.entries().values() : List.<Value.Struct>of()) {
            keys.addAll(SceneTree.part(entry, SceneTree.COMPONENTS).fields().keySet());
            for (Value part :
                    SceneTree.part(entry, OverrideFolding.KEY).fields().values()) {
                if (part instanceof Value.Struct its && entry.has(SceneTree.PREFAB)) {
                    keys.addAll(
                            SceneTree.part(its, SceneTree.COMPONENTS).fields().keySet());
                    SceneTree.part(its, OverrideFolding.FIELDS).fields().entrySet().stream()
                            .filter(type -> !type.getValue().isNull())
                            .forEach(type -> keys.add(type.getKey()));
                }
            }
        }
        // The side that the file does not hold may be the only one to use a type.
        for (MergeConflict conflict : tree.conflicts()) {
            String path = Objects.requireNonNullElse(SceneTree.text(conflict.stored(), "path"), "");
            schema.types().stream()
                    .map(schema::nameOf)
                    .filter(name -> path.endsWith("." + name) || path.endsWith("[\"" + name + "\"]"))
                    .forEach(keys::add);
        }
        List<TypeDef> roots = new ArrayList<>(declared.types());
        keys.forEach(key -> roots.add(typeIn(schema, key)));
        NamedClasses named = tree.namedClasses(schema);
        roots.addAll(named.types());
        UnaryOperator<TypeDef> narrow = type -> {
            TypeDef own = declared.find(type.name());
            return type.withSubtypes(type.subtypes().stream()
                    .filter(name -> named.contains(name)
                            || (own != null && own.subtypes().contains(name)))
                    .toList());
        };
        Value types = Schema.of(ReachableTypes.from(
                        schema,
                        roots,
                        type -> narrow.apply(Objects.requireNonNullElse(schema.find(type.name()), type))))
                .toValue();
        return new SceneTree(SceneTree.withFilled(tree.head(), SceneTree.TYPES, types), tree.entries());
    }
}
