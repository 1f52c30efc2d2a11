package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Merges lists whose items can be recognised, item by item. */
final class ListMerger {
    /** What identifies two items as versions of the same item. */
    enum Identity {
        ITSELF,
        /** As {@link #ITSELF}, in a set, whose order means nothing. */
        MEMBER,
        /** The first of a map's pair. */
        KEY,
        /** A relation and its target. */
        ENDS,
        /** A terrain set and a tile of it. */
        SET_AND_ID,
        /** As {@link #ID}, for a group of tile rules, whose rules are merged one by one too. */
        RULE_GROUP,
        NAME,
        ID,
        VALUE;

        String of(Value item) {
            Value.Struct fields = item instanceof Value.Struct it ? it : SceneTree.NOTHING;
            return switch (this) {
                case ITSELF, MEMBER -> item.toString();
                case KEY ->
                    SceneTree.items(item).stream().findFirst().orElse(item).toString();
                case ENDS -> fields.get("relation") + " " + fields.get("target");
                case SET_AND_ID -> fields.get("set") + " " + fields.get("id");
                case RULE_GROUP -> ID.of(item);
                case NAME, ID, VALUE ->
                    fields.get(name().toLowerCase(Locale.ROOT)).toString();
            };
        }
    }

    private final Schema schema;
    private final Identity identity;
    private final Map<String, Value> base;
    private final Map<String, Value> ours;
    private final Map<String, Value> theirs;
    private boolean repeats;

    ListMerger(Schema schema, Identity identity, @Nullable Value base, @Nullable Value ours, @Nullable Value theirs) {
        this.schema = schema;
        this.identity = identity;
        this.base = index(base);
        this.ours = index(ours);
        this.theirs = index(theirs);
    }

    private Map<String, Value> index(@Nullable Value list) {
        Map<String, Value> byKey = new LinkedHashMap<>();
        SceneTree.items(list).forEach(item -> repeats |= byKey.put(identity.of(item), item) != null);
        return byKey;
    }

    /** The merged list, with the winner's choice wherever the sides clash; null if the items cannot be told apart. */
    @Nullable
    Value merge(MergeSide winner) {
        if (repeats) {
            return null;
        }
        Map<String, Value> won = winner == MergeSide.OURS ? ours : theirs;
        Map<String, Value> lost = winner == MergeSide.OURS ? theirs : ours;
        ValueMerger items = ValueMerger.ofItems(schema, winner);
        items.inRuleGroup = identity == Identity.RULE_GROUP;
        Set<Value> contested = identity == Identity.ENDS ? retargeted() : Set.of();
        List<String> order = OrderMerger.merge(
                List.copyOf(base.keySet()), List.copyOf(won.keySet()), List.copyOf(lost.keySet()), any -> true);
        List<Value> merged = new ArrayList<>();
        for (String key : order) {
            Value item = items.merge(FieldPath.root(), base.get(key), ours.get(key), theirs.get(key));
            if (item != null && (won.containsKey(key) || !contested.contains(relation(item)))) {
                merged.add(item);
            }
        }
        if (identity == Identity.MEMBER) {
            merged.sort(ValueTrees::compare);
        }
        return Value.items(merged);
    }

    /**
     * The relations in which both sides replaced a target with another. Neither side intended to keep both new targets.
     */
    private Set<Value> retargeted() {
        Set<Value> found = relations(base, key -> !ours.containsKey(key) && !theirs.containsKey(key));
        found.retainAll(relations(ours, key -> !base.containsKey(key) && !theirs.containsKey(key)));
        found.retainAll(relations(theirs, key -> !base.containsKey(key) && !ours.containsKey(key)));
        return found;
    }

    private static Set<Value> relations(Map<String, Value> pairs, Predicate<String> wanted) {
        return pairs.entrySet().stream()
                .filter(pair -> wanted.test(pair.getKey()))
                .map(pair -> relation(pair.getValue()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Value relation(Value pair) {
        return pair instanceof Value.Struct struct ? struct.get("relation") : pair;
    }
}
