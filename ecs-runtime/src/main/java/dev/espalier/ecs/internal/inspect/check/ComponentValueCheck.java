package dev.espalier.ecs.internal.inspect.check;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.archive.objects.SharedValueResolver;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.migration.RenameCheck;
import dev.espalier.reflect.internal.migration.TypeEvolution;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks components against what their types declare. Of an object it reads only the fields that can be wrong. */
final class ComponentValueCheck {
    enum Fault {
        DANGLING,
        RANGE,
        MISFIT
    }

    interface Sink {
        void problem(Fault fault, FieldPath path, String message);

        /** A path to a file, and for a link to another level the id of its entity. */
        void asset(FieldPath path, String link, @Nullable String id);
    }

    private final Schema schema;
    private final LongPredicate alive;
    private final SharedValueResolver shared;
    private final Map<String, PrefabLink.Base> bases = new HashMap<>();
    private final Map<String, List<FieldDef>> watched = new HashMap<>();

    /** How many values that carry their own shared objects the walk is in. */
    private int standalone;

    ComponentValueCheck(Schema schema, LongPredicate alive, SharedValueResolver shared) {
        this.shared = shared;
        this.schema = schema;
        this.alive = alive;
    }

    /** Whether anything can be wrong in a pool. */
    boolean concerns(PoolAccess pool) {
        return isReadWhole(pool) || !watchedFields(pool.type()).isEmpty();
    }

    private static boolean isReadWhole(PoolAccess pool) {
        return pool.javaType() == null || pool.type().form() != TypeDef.Form.STRUCT;
    }

    void run(PoolAccess pool, long entity, Sink sink) {
        try {
            PrefabLink link = pool.type().name().equals(TypeNames.PREFAB_INSTANCE)
                    ? PrefabLink.of(pool.read(entity), bases)
                    : null;
            // An instance's own prefab is an asset path, which the client looks for.
            if (link != null && link.template().incomplete() && !link.template().isPlaceholder()) {
                sink.problem(
                        Fault.DANGLING,
                        FieldPath.root(),
                        "lacks a prefab that is nested in " + link.path() + ", so a game refuses this scene");
            }
            if (isReadWhole(pool)) {
                Kind kind = new Kind.Named(pool.type().name());
                Value value = pool.read(entity);
                schema.conform(kind, value, misfit -> sink.problem(Fault.MISFIT, misfit.path(), misfit.problem()));
                walk(kind, null, value, FieldPath.root(), sink);
            } else {
                for (FieldDef field : watchedFields(pool.type())) {
                    FieldPath path = FieldPath.root().key(field.name());
                    walk(field.kind(), field, pool.read(entity, path), path, sink);
                }
            }
        } catch (RuntimeException | LinkageError | StackOverflowError | AssertionError e) {
            sink.problem(Fault.MISFIT, FieldPath.root(), "cannot be read: " + e);
        }
    }

    private List<FieldDef> watchedFields(TypeDef type) {
        return watched.computeIfAbsent(
                type.name(),
                absent -> type.fields().stream()
                        .filter(field ->
                                !(LayerCells.isLayer(type) && field.name().equals(LayerCells.FIELD)))
                        .filter(field -> canBeWrong(field, new HashSet<>()))
                        .toList());
    }

    private boolean canBeWrong(FieldDef field, Set<String> seen) {
        return field.min().isPresent()
                || field.max().isPresent()
                || field.isAssetPath()
                || canBeWrong(field.kind(), seen);
    }

    private boolean canBeWrong(Kind kind, Set<String> seen) {
        if (kind instanceof Kind.Named named) {
            TypeDef type = seen.add(named.type()) ? schema.find(named.type()) : null;
            return type != null
                    && ((type.form() == TypeDef.Form.VALUE && canBeWrong(type.kind(), seen))
                            || type.fields().stream().anyMatch(field -> canBeWrong(field, seen))
                            || type.isOpen()
                            || Stream.concat(type.cases().stream(), type.subtypes().stream())
                                    .anyMatch(name -> canBeWrong(new Kind.Named(name), seen)));
        }
        return kind == Kind.Scalar.ENTITY
                || kind == Kind.Scalar.ANY
                || KindQueries.innerKinds(kind).stream().anyMatch(inner -> canBeWrong(inner, seen));
    }

    /** The field's range, and its being an asset path, also hold for the items of a list. */
    private void walk(Kind kind, @Nullable FieldDef field, Value value, FieldPath path, Sink sink) {
        if (kind instanceof Kind.OptionalOf optional) {
            walk(optional.inner(), field, value, path, sink);
        } else if (value instanceof Value.Ref ref) {
            if (!alive.test(HandleBits.parse(ref.target()))) {
                sink.problem(Fault.DANGLING, path, "refers to an entity that is gone");
            }
        } else if (value instanceof Value.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                Value item = list.items().get(i);
                if (kind instanceof Kind.MapOf map
                        && item instanceof Value.Items pair
                        && pair.items().size() == 2) {
                    walk(map.key(), null, pair.items().get(0), path.index(i).index(0), sink);
                    walk(map.value(), null, pair.items().get(1), path.index(i).index(1), sink);
                } else {
                    walk(KindQueries.ofItem(schema, kind), field, item, path.index(i), sink);
                }
            }
        } else if (LinkTarget.isLink(value)) {
            LinkTarget target = LinkTarget.of(value);
            if (target != null) {
                sink.asset(path, target.file(), target.id());
            } else if (schema.bare(kind) != Kind.Scalar.ENTITY) {
                sink.problem(Fault.DANGLING, path, "is not " + LinkTarget.EXPECTED);
            }
        } else if (value instanceof Value.Struct struct) {
            struct(kind, struct, path, sink);
        } else if (field != null && value instanceof Num) {
            range(kind, field, value, path, sink);
        } else if (field != null
                && field.isAssetPath()
                && value instanceof Value.Text link
                && !link.value().isEmpty()) {
            sink.asset(path, link.value(), null);
        }
    }

    private void struct(Kind kind, Value.Struct struct, FieldPath path, Sink sink) {
        if (struct.has(ValueTrees.SHARED)) {
            if (standalone == 0 && shared.valueOf(struct) == null) {
                sink.problem(
                        Fault.DANGLING,
                        path,
                        "refers to the shared object " + struct.get(ValueTrees.SHARED) + ", which is gone");
            }
            return;
        }
        TypeDef type = schema.structOf(kind, struct);
        Kind others = kind instanceof Kind.MapOf map && !struct.has(ValueTrees.TYPE) ? map.value() : Kind.Scalar.ANY;
        if (type != null
                && struct.fields().keySet().stream().anyMatch(key -> type.field(key) == null && !key.startsWith("$"))) {
            var unused = new RenameCheck(schema, List.of(new TypeEvolution(type, type)))
                    .apply(struct.without(ValueTrees.TYPE), rename -> {
                        // Objects that are nested further in are checked separately.
                        if (rename.path().steps().size() == 1) {
                            sink.problem(Fault.MISFIT, path.then(rename.path()), rename.problem());
                        }
                    });
        }
        int own = struct.has(ValueTrees.OBJECTS) ? 1 : 0;
        standalone += own;
        struct.fields().forEach((key, part) -> {
            FieldDef field = type == null ? null : type.field(key);
            walk(field == null ? others : field.kind(), field, part, path.key(key), sink);
        });
        standalone -= own;
    }

    private static void range(Kind kind, FieldDef field, Value value, FieldPath path, Sink sink) {
        double number = Double.parseDouble(value.toString());
        double min = field.min().orElse(Double.NEGATIVE_INFINITY);
        double max = field.max().orElse(Double.POSITIVE_INFINITY);
        // A float's limit of 0.1 differs slightly from the double 0.1.
        boolean single = kind == Kind.Scalar.FLOAT;
        if (single ? (float) number < (float) min : number < min) {
            sink.problem(Fault.RANGE, path, "is " + value + ", below its least value, " + plain(min));
        } else if (single ? (float) number > (float) max : number > max) {
            sink.problem(Fault.RANGE, path, "is " + value + ", above its greatest value, " + plain(max));
        }
    }

    private static String plain(double limit) {
        return BigDecimal.valueOf(limit).stripTrailingZeros().toPlainString();
    }
}
