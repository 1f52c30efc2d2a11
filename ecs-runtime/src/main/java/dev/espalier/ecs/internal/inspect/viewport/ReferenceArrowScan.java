package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.ResumablePoolScan;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.feature.relations.RelationPairs;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Copies out the references and relations between entities, reading only the fields that can hold one. */
final class ReferenceArrowScan {
    /** A larger pool is not read, because it would give too many arrows to be legible. */
    private static final int MAX_ENTITIES = 2_000;

    private static final int MAX_ARROWS = 5_000;
    private static final int MAX_DEPTH = 6;

    private record Part(long entity, TypeDef type, FieldPath path, Value value) {}

    private final List<Part> parts = new ArrayList<>();
    private final List<ReferenceArrow> arrows = new ArrayList<>();
    private final Map<PoolAccess, List<FieldPath>> fields = new LinkedHashMap<>();
    private final Map<Long, @Nullable String> sources = new HashMap<>();
    private @Nullable ResumablePoolScan scan;

    /** Continues until the deadline, and returns whether it reached the end. */
    boolean step(WorldAccess world, Schema schema, long deadline) {
        if (scan == null) {
            world.pools().stream()
                    .filter(pool -> pool.size() > 0 && pool.size() <= MAX_ENTITIES && isShown(pool.type()))
                    .forEach(pool -> fields.put(pool, fieldsOf(schema, pool.type())));
            fields.values().removeIf(List::isEmpty);
            scan = new ResumablePoolScan(List.copyOf(fields.keySet()));
        }
        return scan.step(deadline, (pool, entity) -> read(world, pool, entity));
    }

    private void read(WorldAccess world, PoolAccess pool, long entity) {
        for (FieldPath path : fields.getOrDefault(pool, List.of())) {
            try {
                Value value = pool.read(entity, path);
                parts.add(new Part(entity, pool.type(), path, value));
                if (ValueTrees.holds(value, LinkTarget::isLink)) {
                    sources.put(entity, AssetUriResolver.sourceOf(world, entity));
                }
            } catch (ValueException unreadable) {
                // The inspector panel reports the error. Here the arrow is just left out.
            }
        }
    }

    private static boolean isShown(TypeDef type) {
        return type.name().equals(TypeNames.RELATION_PAIRS) || !(type.isHidden() || LevelPools.isStandard(type));
    }

    private static List<FieldPath> fieldsOf(Schema schema, TypeDef type) {
        if (type.form() != TypeDef.Form.STRUCT || type.name().equals(TypeNames.RELATION_PAIRS)) {
            return type.name().equals(TypeNames.RELATION_PAIRS)
                            || KindQueries.mayRefer(schema, new Kind.Named(type.name()))
                    ? List.of(FieldPath.root())
                    : List.of();
        }
        return type.fields().stream()
                .filter(field -> !field.isHidden() && KindQueries.mayRefer(schema, field.kind()))
                .map(field -> FieldPath.root().key(field.name()))
                .toList();
    }

    List<ReferenceArrow> finish() {
        for (Part part : parts) {
            if (part.type.shortName().equals(RelationPairs.NAME)) {
                pairs(part.entity, part.value);
            } else {
                walk(part.entity, part.type.shortName() + (part.path.isRoot() ? "" : "." + part.path), part.value, 0);
            }
        }
        return arrows;
    }

    private void pairs(long entity, Value component) {
        if (component instanceof Value.Struct struct && struct.get("pairs") instanceof Value.Items pairs) {
            for (Value each : pairs.items()) {
                if (each instanceof Value.Struct pair) {
                    walk(
                            entity,
                            pair.get("relation") instanceof Value.Text name ? name.value() : ReferenceArrow.UNNAMED,
                            pair.get("target"),
                            0);
                }
            }
        }
    }

    private void walk(long entity, String label, Value value, int depth) {
        if (arrows.size() == MAX_ARROWS || depth > MAX_DEPTH) {
            return;
        }
        if (value instanceof Value.Ref ref) {
            long target = HandleBits.parse(ref.target());
            if (target != HandleBits.NONE && target != entity) {
                arrows.add(new ReferenceArrow(entity, target, label));
            }
        } else if (LinkTarget.of(value) != null) {
            arrows.add(new ReferenceArrow(entity, HandleBits.NONE, label, LinkTarget.of(value), sources.get(entity)));
        } else if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, part) -> walk(entity, label + "." + key, part, depth + 1));
        } else if (value instanceof Value.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                if (!(list.items().get(i) instanceof Num)) {
                    walk(entity, label + "[" + i + "]", list.items().get(i), depth + 1);
                }
            }
        }
    }
}
