package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.ecs.internal.core.binding.StoredValueNavigator;
import dev.espalier.ecs.internal.feature.relations.RelationPairs;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges three versions of one entry, or of a file's head. Null is a value that is absent. */
final class ValueMerger {
    /** The base of a merge that has none. It equals no value of a file, so every difference is a conflict. */
    static final Value UNKNOWN = new Value.Ref("\0unknown");

    /** The components that are added with their first item and removed with their last. */
    private static final Set<String> COLLECTIONS = Set.of(RelationPairs.NAME, "ComponentsDisabled");

    final Schema schema;
    final List<MergeConflict> conflicts = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    /** Whether the items that it merges are groups of tile rules. */
    boolean inRuleGroup;

    private final @Nullable String entity;
    private final MergeSide winner;
    private boolean plain;

    /** The component that the walk is in, as ours has it, with its key and the length of its path. */
    private record Inside(String key, TypeDef type, Value value, int depth) {}

    private @Nullable Inside inside;

    /** Where the sides conflict, the result has the winner's value. */
    ValueMerger(Schema schema, @Nullable String entity, MergeSide winner) {
        this.schema = schema;
        this.entity = entity;
        this.winner = winner;
    }

    /** Returns a merger for list items. They have no stable path, so no path is treated specially. */
    static ValueMerger ofItems(Schema schema, MergeSide winner) {
        ValueMerger merge = new ValueMerger(schema, null, winner);
        merge.plain = true;
        return merge;
    }

    Value.Struct whole(@Nullable Value base, Value.Struct ours, Value.Struct theirs) {
        Value.Struct old = base instanceof Value.Struct struct ? struct : SceneTree.NOTHING;
        Value merged = merge(
                FieldPath.root(),
                base instanceof Value.Struct ? JsonComment.into(old, List.of()) : base,
                JsonComment.into(ours, List.of()),
                JsonComment.into(theirs, List.of()));
        return JsonComment.into(Objects.requireNonNull(merged).asStruct(), CommentMerger.merge(old, ours, theirs));
    }

    @Nullable
    Value merge(FieldPath path, @Nullable Value base, @Nullable Value ours, @Nullable Value theirs) {
        if (isSame(ours, theirs) || isSame(base, theirs)) {
            return ours;
        }
        if (isSame(base, ours)) {
            return theirs;
        }
        Value.Struct wrapper = Stream.of(ours, theirs, base)
                .filter(it -> it instanceof Value.Struct struct && struct.has(ValueTrees.KIND))
                .map(Value::asStruct)
                .findFirst()
                .orElse(null);
        if (wrapper != null && Stream.of(base, ours, theirs).anyMatch(ValueMerger::isBareCollection)) {
            // A collection names its class only where its order would otherwise be lost, so that is no change of class.
            UnaryOperator<@Nullable Value> wrap =
                    it -> it != null && isBareCollection(it) ? wrapper.with(ValueTrees.BARE, it) : it;
            return merge(path, wrap.apply(base), wrap.apply(ours), wrap.apply(theirs));
        }
        List<String> keys = plain ? List.of() : keys(path);
        boolean container = isContainer(keys);
        Value one = ours == null && container ? SceneTree.NOTHING : ours;
        Value other = theirs == null && container ? SceneTree.NOTHING : theirs;
        if (one instanceof Value.Struct mine
                && other instanceof Value.Struct yours
                && ValueTrees.areAlike(mine, yours)) {
            Value from = base != null
                            && (UNKNOWN.equals(base)
                                    || (base instanceof Value.Struct old && ValueTrees.areAlike(old, mine)))
                    ? base
                    : SceneTree.NOTHING;
            if (from instanceof Value.Struct old && !plain && isReorderedTwice(path, old, mine, yours)) {
                return clash(
                        MergeConflict.VALUE,
                        path,
                        base,
                        inOrderOf(path, old, mine, yours),
                        inOrderOf(path, old, yours, mine));
            }
            Value merged = isComponent(keys) ? component(path, from, mine, yours) : fields(path, from, mine, yours);
            return container && isEmpty(merged) && (ours == null || theirs == null) ? null : merged;
        }
        Value list = UNKNOWN.equals(base) ? null : list(path, keys, base, ours, theirs);
        return list != null ? list : clash(MergeConflict.VALUE, path, base, ours, theirs);
    }

    /** In a component with a type, the order of keys is that of an ordered map, since all others have been sorted. */
    private boolean isSame(@Nullable Value one, @Nullable Value other) {
        return MapOrder.isEqualInOrder(one, other)
                || (Objects.equals(one, other)
                        && (!(one instanceof Value.Struct)
                                && (inside == null || inside.type().form() == TypeDef.Form.UNTYPED)));
    }

    private static boolean isBareCollection(@Nullable Value value) {
        return value instanceof Value.Items
                || (value instanceof Value.Struct map && !map.has(ValueTrees.TYPE) && ValueTrees.areAlike(map, map));
    }

    private boolean isReorderedTwice(FieldPath path, Value.Struct base, Value.Struct ours, Value.Struct theirs) {
        Inside at = inside;
        if (at == null || !isPermuted(base, ours) || !isPermuted(base, theirs) || !isPermuted(ours, theirs)) {
            return false;
        }
        FieldPath inner =
                new FieldPath(path.steps().subList(at.depth(), path.steps().size()));
        StoredValueNavigator values = new StoredValueNavigator(schema, (holder, key) -> at.value());
        return MapOrder.isOrdered(
                schema, values.locate(null, at.type().name(), inner).kind(), ours);
    }

    /** Whether the keys that both have are in another order. */
    private static boolean isPermuted(Value.Struct one, Value.Struct other) {
        return !one.fields().keySet().stream()
                .filter(other::has)
                .toList()
                .equals(other.fields().keySet().stream().filter(one::has).toList());
    }

    /** A map merged in the order of one side, and with that side's value wherever they conflict. */
    private Value inOrderOf(FieldPath path, Value base, Value.Struct own, Value.Struct other) {
        return ofItems(schema, MergeSide.OURS).fields(path, base, own, other);
    }

    /** Records a conflict, and returns the winner's value. */
    @Nullable
    Value clash(String kind, FieldPath path, @Nullable Value base, @Nullable Value ours, @Nullable Value theirs) {
        conflicts.add(MergeConflict.of(kind, entity, path, base, ours, theirs));
        return winner == MergeSide.OURS ? ours : theirs;
    }

    Value.Struct fields(FieldPath path, Value base, Value.Struct ours, Value.Struct theirs) {
        Map<String, Value> old = base instanceof Value.Struct struct ? struct.fields() : Map.of();
        Value.Struct.Builder out = Value.struct();
        for (String key : OrderMerger.merge(
                List.copyOf(old.keySet()),
                List.copyOf(ours.fields().keySet()),
                List.copyOf(theirs.fields().keySet()),
                any -> true)) {
            SceneTree.putUnlessAbsent(
                    out,
                    key,
                    merge(
                            path.key(key),
                            UNKNOWN.equals(base) ? base : old.get(key),
                            ours.fields().get(key),
                            theirs.fields().get(key)));
        }
        return out.build();
    }

    private Value component(FieldPath path, Value base, Value.Struct ours, Value.Struct theirs) {
        String key = keys(path).get(path.steps().size() - 1);
        TypeDef type = MergeSchema.typeIn(schema, key);
        inside = new Inside(key, type, ours, path.steps().size());
        Value.Struct layer = LayerCells.isLayer(type) ? LayerMerger.merge(this, path, base, ours, theirs) : null;
        Value merged = layer != null ? layer : fields(path, base, ours, theirs);
        inside = null;
        // Sets and maps are sorted again.
        return MergeSchema.withoutPlaceholders(schema)
                .component(type, schema.conform(new Kind.Named(type.name()), merged, misfit -> {}));
    }

    /** Returns null for a list whose items have no identity, which is merged as a single value. */
    private @Nullable Value list(
            FieldPath path, List<String> keys, @Nullable Value base, @Nullable Value ours, @Nullable Value theirs) {
        boolean optional = inside != null && COLLECTIONS.contains(inside.key());
        boolean rules = inRuleGroup && path.equals(FieldPath.root().key("rules"));
        if ((keys.isEmpty() && !rules)
                || Stream.of(ours, theirs).anyMatch(it -> !(it instanceof Value.Items || (it == null && optional)))) {
            return null;
        }
        ListMerger.Identity identity = rules ? ListMerger.Identity.ID : identity(path, keys);
        if (identity == null) {
            return null;
        }
        ListMerger lists = new ListMerger(schema, identity, base, ours, theirs);
        Value mine = lists.merge(MergeSide.OURS);
        Value yours = lists.merge(MergeSide.THEIRS);
        return mine == null || mine.equals(yours) ? mine : clash(MergeConflict.VALUE, path, base, mine, yours);
    }

    private ListMerger.@Nullable Identity identity(FieldPath path, List<String> keys) {
        String last = keys.get(keys.size() - 1);
        Inside at = inside;
        if (at == null) {
            if (entity == null && keys.size() == 3 && keys.get(0).equals(SceneTree.TYPES)) {
                return last.equals("fields") || last.equals("actions")
                        ? ListMerger.Identity.NAME
                        : ListMerger.Identity.ITSELF;
            }
            boolean ofPart = keys.size() == 3 && keys.get(0).equals(OverrideFolding.KEY);
            return entity != null && ofPart && last.equals(OverrideFolding.CHILDREN)
                    ? ListMerger.Identity.ITSELF
                    : null;
        }
        if (keys.size() == at.depth() + 1) {
            if (COLLECTIONS.contains(at.key())) {
                return at.key().equals(RelationPairs.NAME) ? ListMerger.Identity.ENDS : ListMerger.Identity.MEMBER;
            }
            if (LayerCells.is(at.type(), LayerCells.TILESET) && last.equals("pictures")) {
                return ListMerger.Identity.ID;
            }
            if (LayerCells.is(at.type(), LayerCells.TILESET_DETAILS)) {
                return switch (last) {
                    case "tiles" -> ListMerger.Identity.ID;
                    case "terrainTiles" -> ListMerger.Identity.SET_AND_ID;
                    default -> ListMerger.Identity.NAME;
                };
            }
            if (LayerCells.is(at.type(), LayerCells.TILE_RULES)) {
                return switch (last) {
                    case "groups" -> ListMerger.Identity.RULE_GROUP;
                    case "valueGroups" -> ListMerger.Identity.NAME;
                    default -> ListMerger.Identity.MEMBER;
                };
            }
            if (LayerCells.is(at.type(), LayerCells.INT_GRID) && last.equals("meanings")) {
                return ListMerger.Identity.VALUE;
            }
        }
        try {
            FieldPath inner = new FieldPath(path.steps().subList(at.depth(), keys.size()));
            Kind kind = schema.placeOf(new Kind.Named(at.type().name()), at.value(), inner)
                    .kind();
            kind = kind instanceof Kind.OptionalOf optional ? optional.inner() : kind;
            return kind instanceof Kind.SetOf
                    ? ListMerger.Identity.MEMBER
                    : kind instanceof Kind.MapOf ? ListMerger.Identity.KEY : null;
        } catch (ValueException undeclared) {
            return null;
        }
    }

    private static List<String> keys(FieldPath path) {
        return path.steps().stream().map(step -> ((FieldPath.Key) step).name()).toList();
    }

    private boolean isComponent(List<String> keys) {
        return entity == null
                ? keys.size() == 2 && keys.get(0).equals(SceneTree.GLOBALS)
                : (keys.size() == 2 || (keys.size() == 4 && keys.get(0).equals(OverrideFolding.KEY)))
                        && keys.get(keys.size() - 2).equals(SceneTree.COMPONENTS);
    }

    /** Whether an object here only groups others, so that an absent one is as good as an empty one. */
    private boolean isContainer(List<String> keys) {
        if (keys.isEmpty()) {
            return false;
        }
        if (isComponent(keys)) {
            return COLLECTIONS.contains(keys.get(keys.size() - 1));
        }
        if (entity == null) {
            return keys.size() == 1
                    && Set.of(SceneTree.GLOBALS, SceneTree.TYPES, "outside").contains(keys.get(0));
        }
        return keys.get(0).equals(OverrideFolding.KEY)
                ? keys.size() <= 2
                        || (keys.size() <= 4
                                && Set.of(OverrideFolding.FIELDS, SceneTree.COMPONENTS)
                                        .contains(keys.get(2)))
                : keys.equals(List.of(SceneTree.COMPONENTS));
    }

    private static boolean isEmpty(Value merged) {
        return merged instanceof Value.Struct struct
                && struct.fields().values().stream()
                        .allMatch(it -> it instanceof Value.Items && SceneTree.isEmptyContainer(it));
    }
}
