package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Carries an instance over to a prefab that has another root now, or in which a nested prefab has. An instance keeps
 * its name and its place, and every other override and each reference stays with its part.
 */
public final class PrefabRootChange {
    /**
     * The key of a scene's instance, and of its root's origin, for the inner id that the root had when it was saved.
     */
    public static final String KEY = "prefabRoot";

    /** The same for the nested instances that the scene mentions, by their inner ids. */
    public static final String NESTED_KEY = "nestedRoots";

    /**
     * One root, as inner ids.
     *
     * @param before the former id of the part that is now the root
     * @param former the current id of the part that was the root, if it still exists
     * @param holder whether that was generated to hold several roots
     */
    private record Move(String root, String before, String former, boolean holder) {}

    private final PrefabTemplate template;
    private final String savedRoot;
    private final List<Move> nested = new ArrayList<>();

    /** The saved roots are those that the instance was made for. */
    public PrefabRootChange(PrefabTemplate template, String savedRoot, Map<String, String> savedNested) {
        this.template = template;
        this.savedRoot = savedRoot;
        template.nestedRoots().forEach((id, root) -> {
            String saved = savedNested.getOrDefault(id, root);
            nested.add(new Move(id, id + "/" + root, saved.equals(root) ? id : id + "/" + saved, isHolder(saved)));
        });
    }

    private static boolean isHolder(String id) {
        return id.chars().allMatch(c -> c == '~');
    }

    /** Ignores anything that is not in the form that {@link #writeRoots} writes. */
    public static Map<String, String> readRoots(Value stored) {
        Map<String, String> roots = new TreeMap<>();
        PreMigrationValues.struct(stored).fields().forEach((id, root) -> {
            if (root instanceof Value.Text text) {
                roots.put(ValueTrees.unescapeKey(id), text.value());
            }
        });
        return roots;
    }

    public static Value writeRoots(Map<String, String> roots) {
        Value.Struct.Builder all = Value.struct();
        new TreeMap<>(roots).forEach((id, root) -> all.put(ValueTrees.escapeKey(id), root));
        return all.build();
    }

    /** By the inner id of an entity that was a root, the id of the part that it was. Only where they differ. */
    public Map<String, String> demoted() {
        Map<String, String> ids = new HashMap<>();
        nested.forEach(move -> ids.put(move.root(), move.former()));
        if (!savedRoot.equals(template.root())) {
            ids.put(template.root(), savedRoot);
        }
        ids.entrySet().removeIf(each -> each.getKey().equals(each.getValue()));
        if (!ids.isEmpty()) {
            ids.values().retainAll(template.ids());
        }
        return ids;
    }

    /** By the inner id that the root of a nested prefab would have as a part, the id that it has. */
    public Map<String, String> promoted() {
        Map<String, String> ids = new HashMap<>();
        nested.forEach(move -> ids.put(move.before(), move.root()));
        return ids;
    }

    /** The changes of one part as those of another, with the references to it. */
    public static List<PrefabOverride> renamed(List<PrefabOverride> changes, String from, String to) {
        return changes.stream()
                .sorted(Comparator.comparing(change -> change.part().equals(from)))
                .map(change -> (change.part().equals(from) ? change.withPart(to) : change)
                        .mapRefs(key -> new Value.Ref(key.equals(PrefabNode.inner(from)) ? PrefabNode.inner(to) : key)))
                .toList();
    }

    /**
     * Reassigns each change to the part that it now applies to.
     *
     * @param nodes the template's, normalized in the same way as the changes
     */
    public List<PrefabOverride> apply(
            ComponentNormalizer normalizer, Map<String, PrefabNode> nodes, List<PrefabOverride> changes) {
        List<PrefabOverride> all = new ArrayList<>(changes);
        for (Move move : nested) {
            // Removing or moving a nested instance applies to all of it.
            all.replaceAll(change ->
                    change.kind() == PrefabOverride.Kind.REMOVED_ENTITY || change.kind() == PrefabOverride.Kind.PARENT
                            ? change
                            : change.part().equals(move.root())
                                    ? change.withPart(move.former())
                                    : change.part().equals(move.before()) ? change.withPart(move.root()) : change);
            all = carry(normalizer, nodes, move, all);
        }
        if (savedRoot.equals(template.root())) {
            return all;
        }
        all.removeIf(change -> change.part().equals(template.root()) && change.kind() == PrefabOverride.Kind.PARENT);
        return carry(
                normalizer, nodes, new Move(template.root(), template.root(), savedRoot, isHolder(savedRoot)), all);
    }

    private static List<PrefabOverride> carry(
            ComponentNormalizer normalizer, Map<String, PrefabNode> nodes, Move move, List<PrefabOverride> all) {
        if (move.former().equals(move.root())) {
            return all;
        }
        if (move.holder() || nodes.containsKey(move.former())) {
            new RootPlacement(normalizer, nodes, move.former(), move.root()).place(all);
        }
        if (!nodes.containsKey(move.former())) {
            return new ArrayList<>(renamed(all, move.former(), move.root()));
        }
        for (PrefabOverride change : List.copyOf(all)) {
            boolean name =
                    change.kind() == PrefabOverride.Kind.NAME && !change.value().isNull();
            if (change.part().equals(move.former())
                    && (name || change.component().equals(TypeNames.IN_CLUSTER))) {
                all.add(change.withPart(move.root()));
                if (name) {
                    all.remove(change);
                }
            }
        }
        return all;
    }
}
