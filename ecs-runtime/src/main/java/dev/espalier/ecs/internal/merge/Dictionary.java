package dev.espalier.ecs.internal.merge;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.Rewriter;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Layers;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.reflect.internal.drift.Reach;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.kinds.MapOrder;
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
final class Dictionary {
    static final Schema STANDARD = LocalWorld.of(ArchiveFiles.newWorld()).schema();

    final Schema schema;

    private final Schema declared;

    /** Takes out the defaults that conforming gives to opaque fields; null if no type has such a field. */
    private final @Nullable Rewriter placeholders;

    private boolean metUndeclared;

    /** A key of one version, resolved against these types. */
    private record Word(String key, @Nullable Kind own, Kind.@Nullable Named common, boolean layer) {}

    /** The declared types take precedence, then those of the other versions that they lack, then the standard ones. */
    Dictionary(Schema declared, List<SceneTree> versions) {
        this.declared = declared;
        Schema all = declared;
        for (SceneTree version : versions) {
            all = Contents.merged(all, declaredBy(version.head()));
        }
        schema = Contents.merged(all, STANDARD);
        placeholders = all.types().stream()
                        .flatMap(type -> type.fields().stream())
                        .anyMatch(field -> Kinds.isOpaque(field.kind()))
                ? withoutPlaceholders(schema)
                : null;
    }

    static Rewriter withoutPlaceholders(Schema schema) {
        return new Rewriter(schema) {
            @Override
            protected Value reference(String target) {
                return new Value.Ref(target);
            }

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
        TypeDef type = schema.find(Item.typeOf(key));
        return type != null ? type : TypeDef.untyped(Item.typeOf(key));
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
                                && MapOrder.isSpelledAlike(
                                        entry, other.entries().get(id))
                        ? otherRead.entries().get(id)
                        : null);
    }

    /** {@code ready} returns the substitute for an entry that need not be read, and null for any other. */
    SceneTree read(SceneTree tree, BiFunction<String, Value.Struct, Value.@Nullable Struct> ready) {
        Schema own = declaredBy(tree.head());
        Map<String, Word> words = new HashMap<>();
        Function<String, Word> word = key -> words.computeIfAbsent(key, first -> word(own, key));
        Map<String, Value.Struct> entries =
                new LinkedHashMap<>(2 * tree.entries().size());
        tree.entries().forEach((id, entry) -> {
            Value.Struct known = ready.apply(id, entry);
            entries.put(id, known != null ? known : entry(entry, own, word));
        });
        return new SceneTree(components(tree.head(), SceneTree.GLOBALS, own, word), entries);
    }

    private Word word(Schema own, String key) {
        TypeDef theirs = own.find(Item.typeOf(key));
        // A declared type may have moved to another package, but an undeclared a.Foo is not b.Foo.
        TypeDef type = schema.find(theirs == null ? Item.typeOf(key) : Contents.keyIn(schema, theirs.name()));
        metUndeclared |= type == null || !type.equals(declared.find(type.name()));
        return type == null
                ? new Word(key, null, null, false)
                : new Word(
                        schema.nameOf(type) + key.substring(Item.typeOf(key).length()),
                        theirs == null || theirs.equals(type) ? null : new Kind.Named(theirs.name()),
                        new Kind.Named(type.name()),
                        Layers.isLayer(type));
    }

    private Value.Struct entry(Value.Struct entry, Schema own, Function<String, Word> word) {
        Value.Struct read = components(entry, SceneTree.COMPONENTS, own, word);
        if (SceneTree.text(entry, SceneTree.PREFAB) == null) {
            return read;
        }
        return Overrides.eachPart(read, part -> {
            Value.Struct.Builder fields = Value.struct();
            SceneTree.part(part, Overrides.FIELDS)
                    .fields()
                    .forEach((key, byPath) ->
                            fields.put(word.apply(key).key(), overriddenFields(word.apply(key), byPath)));
            return SceneTree.withFilled(
                    components(part, SceneTree.COMPONENTS, own, word), Overrides.FIELDS, fields.build());
        });
    }

    /** Gives overridden fields their current names, and likewise any constant that one is set to. */
    private Value overriddenFields(Word word, Value byPath) {
        TypeDef type = word.common() == null ? null : schema.find(word.common().type());
        if (type == null || !(byPath instanceof Value.Struct given)) {
            return byPath;
        }
        Value.Struct.Builder read = Value.struct();
        given.fields().forEach((path, value) -> {
            String present = new Dialect(schema)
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

    private Value.Struct components(Value.Struct holder, String key, Schema own, Function<String, Word> words) {
        Value.Struct.Builder read = Value.struct();
        SceneTree.part(holder, key).fields().forEach((written, value) -> {
            Word word = words.apply(written);
            Value fitted = word.own() == null ? value : own.conform(word.own(), value, misfit -> {});
            fitted = word.common() == null ? fitted : schema.conform(word.common(), fitted, misfit -> {});
            fitted = placeholders == null ? fitted : placeholders.component(typeIn(schema, word.key()), fitted);
            read.put(word.key(), word.layer() ? withCanonicalCells(fitted) : fitted);
        });
        // A saved file reads as it is written, and a copy of each entry would only create garbage.
        Value.Struct all = read.build();
        return !all.fields().isEmpty() && MapOrder.isSpelledAlike(all, holder.get(key))
                ? holder
                : SceneTree.withFilled(holder, key, all);
    }

    private static Value withCanonicalCells(Value layer) {
        try {
            return layer.asStruct()
                    .with(
                            Layers.FIELD,
                            Cells.fromValue(layer.asStruct().get(Layers.FIELD)).toValue());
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
            for (Value part : SceneTree.part(entry, Overrides.KEY).fields().values()) {
                if (part instanceof Value.Struct its && entry.has(SceneTree.PREFAB)) {
                    keys.addAll(
                            SceneTree.part(its, SceneTree.COMPONENTS).fields().keySet());
                    SceneTree.part(its, Overrides.FIELDS).fields().entrySet().stream()
                            .filter(type -> !type.getValue().isNull())
                            .forEach(type -> keys.add(type.getKey()));
                }
            }
        }
        // The side that the file does not hold may be the only one to use a type.
        for (Conflict conflict : tree.conflicts()) {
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
        Value types = Schema.of(Reach.from(
                        schema,
                        roots,
                        type -> narrow.apply(Objects.requireNonNullElse(schema.find(type.name()), type))))
                .toValue();
        return new SceneTree(SceneTree.withFilled(tree.head(), SceneTree.TYPES, types), tree.entries());
    }
}
