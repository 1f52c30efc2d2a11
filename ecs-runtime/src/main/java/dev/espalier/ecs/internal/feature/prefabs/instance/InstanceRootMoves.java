package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The first step of updating instances whose prefab has a new root. An instance's root entity stays its root, so the
 * former root part gets a new entity, and the part that has become the root loses its own. References follow their
 * parts.
 */
public final class InstanceRootMoves {
    /** @param made by label, the inner ids of the entities for the parts that were roots */
    private record Move(List<PrefabOverride> changes, Map<String, String> made) {}

    private final WorldAccess world;
    private final InstanceFinder instances;
    private final Map<Long, Move> moves = new HashMap<>();
    private final List<Edit> edits = new ArrayList<>();
    /** By a handle, how an edit names the entity that takes its place. */
    private final Map<String, String> successors = new HashMap<>();

    private Map<String, String> created = Map.of();

    public InstanceRootMoves(InstanceFinder instances) {
        this.world = instances.world;
        this.instances = instances;
    }

    public void add(LiveInstance instance, PrefabTemplate next) {
        Map<String, Long> parts = new HashMap<>(instance.parts().entities());
        PrefabRootChange roots = instance.rootChange(next);
        Map<String, String> targets = new HashMap<>();
        roots.promoted().forEach((part, root) -> {
            if (promote(instance, parts.get(part), parts.get(root))) {
                targets.put(part, root);
            }
        });
        boolean promoted = promote(instance, parts.put(next.root(), instance.root()), instance.root());
        Map<String, String> made = new HashMap<>();
        roots.demoted().forEach((root, part) -> {
            Long entity = parts.get(root);
            if (entity != null) {
                made.put(demote(instance, entity, part), part);
                targets.put(root, part);
            }
        });
        if (promoted || !targets.isEmpty()) {
            // The instance's own root and the part that takes over keep their inner ids.
            if (!next.root().equals(instance.link().template().root())) {
                targets.remove(next.root());
            }
            moves.put(
                    instance.root(),
                    new Move(
                            instance.differences().changes().stream()
                                    .map(change -> retargeted(
                                            change,
                                            PrefabNode::isInner,
                                            key -> PrefabNode.inner(targets.getOrDefault(key, key))))
                                    .toList(),
                            made));
        }
    }

    /** Lets a root's entity take the place of a part's, if both are there. */
    private boolean promote(LiveInstance instance, @Nullable Long part, @Nullable Long root) {
        if (part == null || root == null || part.equals(root)) {
            return false;
        }
        replace(instance, part, HandleBits.text(root));
        return true;
    }

    /** Makes an entity for the part that a root was, and returns its label. */
    private String demote(LiveInstance instance, long root, String part) {
        String label = HandleBits.text(root) + "/" + part;
        edits.add(Edit.create(label, null, HandleBits.text(root), Value.struct().build()));
        edits.addAll(LiveInstance.mark(instances, "$" + label, part));
        replace(instance, root, "$" + label);
        return label;
    }

    private void replace(LiveInstance instance, long old, String successor) {
        Arrays.stream(instances.source.children(old))
                .filter(child -> !instance.parts().contains(child))
                .forEach(child -> edits.add(Edit.reparent(HandleBits.text(child), successor)));
        successors.put(HandleBits.text(old), successor);
    }

    /** An order lists whole instances, whichever part is their root. */
    private static PrefabOverride retargeted(
            PrefabOverride change, Predicate<String> keys, UnaryOperator<String> successor) {
        return change.kind() == PrefabOverride.Kind.ORDER
                ? change
                : change.mapRefs(key -> new Value.Ref(keys.test(key) ? successor.apply(PrefabNode.bare(key)) : key));
    }

    /** Makes the new entities and moves the references, as one patch. Reads the whole world if any has to move. */
    public PatchResult apply() {
        if (!successors.isEmpty()) {
            world.pools().forEach(pool -> pool.entities().forEach(entity -> retarget(pool, entity)));
            world.globals().forEach(global -> retarget(global, WorldAccess.GLOBALS));
        }
        PatchResult result = PatchApplier.apply(world, edits);
        successors.replaceAll((old, name) -> result.created().getOrDefault(name.substring(1), name));
        created = result.created();
        return result;
    }

    private void retarget(PoolAccess pool, long entity) {
        Value before = pool.read(entity);
        Set<FieldPath> places = new LinkedHashSet<>();
        ValueTrees.walk(before, (path, part) -> {
            if (part instanceof Value.Ref ref && successors.containsKey(ref.target())) {
                // A set or a map may be in another order afterwards, so a list is written whole.
                places.add(new FieldPath(path.steps().stream()
                        .takeWhile(FieldPath.Key.class::isInstance)
                        .toList()));
            }
        });
        if (places.isEmpty()) {
            return;
        }
        Value after =
                ValueTrees.mapRefs(before, ref -> new Value.Ref(successors.getOrDefault(ref.target(), ref.target())));
        String component = WorldLookup.nameOf(world.schema(), pool);
        Kind kind = new Kind.Named(pool.type().name());
        if (places.stream()
                .anyMatch(place -> place.isRoot()
                        || world.schema().placeOf(kind, before, place).fields().stream()
                                .anyMatch(FieldDef::isReadOnly))) {
            edits.add(Edit.put(WorldLookup.text(entity), component, after));
        } else {
            places.forEach(place -> edits.add(Edit.set(WorldLookup.text(entity), component, place, place.get(after))));
        }
    }

    /** After {@link #apply}, the edits that update an instance to its prefab; null if it had nothing to move. */
    public @Nullable List<Edit> follow(LiveInstance instance, PrefabLink next) {
        Move move = moves.get(instance.root());
        if (move == null) {
            return null;
        }
        Map<Long, String> made = new HashMap<>();
        move.made()
                .forEach((label, part) -> made.put(HandleBits.parse(Objects.requireNonNull(created.get(label))), part));
        return instance.become(
                next,
                move.changes().stream()
                        .map(change -> retargeted(
                                change,
                                PrefabNode::isOuter,
                                key -> PrefabNode.outer(successors.getOrDefault(key, key))))
                        .toList(),
                made);
    }
}
