package dev.espalier.ecs.internal.feature.prefabs.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.objects.LiveObjectMatcher;
import dev.espalier.ecs.internal.archive.objects.StoredFormReader;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.InstanceParts;
import dev.espalier.ecs.internal.feature.prefabs.OverrideFinder;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverlay;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.ecs.internal.feature.prefabs.PrefabRootChange;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.feature.prefabs.SharedOverrides;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A prefab instance in a world. It changes nothing itself but returns edits, so every operation can be undone. */
public final class LiveInstance {
    private final InstanceFinder instances;
    private final long root;
    private final PrefabLink link;
    private final Map<Long, String> adopted;
    private final WorldPartSource source;
    private final InstanceParts parts;

    /** @param adopted added entities that count as parts, with the ids that they get in the prefab */
    LiveInstance(InstanceFinder instances, long root, PrefabLink link, Map<Long, String> adopted) {
        this.instances = instances;
        this.root = root;
        this.link = link;
        this.adopted = adopted;
        this.source = adopted.isEmpty() ? instances.source : new WorldPartSource(instances.world, adopted);
        Set<String> known = link.template().ids();
        this.parts = new InstanceParts(
                source, root, link.template().root(), id -> known.contains(id) || adopted.containsValue(id));
    }

    public long root() {
        return root;
    }

    public PrefabLink link() {
        return link;
    }

    public InstanceParts parts() {
        return parts;
    }

    public boolean isLoaded() {
        return parts.entities().values().stream().noneMatch(instances.unloaded::has);
    }

    public ComponentNormalizer normalizer() {
        return instances.normalizer(link.base());
    }

    /** The prefab's file, where that is known. */
    public @Nullable URI file(@Nullable URI scene) {
        URI holder = link.isFile() ? instances.fileOf(root, scene) : null;
        return holder == null ? null : FileLinks.restore("./" + link.path(), holder);
    }

    public LiveInstance adopting(Map<Long, String> ids) {
        return new LiveInstance(instances, root, link, ids);
    }

    Function<String, Value> keys() {
        return parts.keys(source::exists);
    }

    InstanceParts.State state() {
        LongFunction<Map<String, Value>> stored = stored();
        return parts.read(normalizer(), keys(), stored);
    }

    /** The parts' components as a file would hold them, with the template's names for shared objects. */
    private LongFunction<Map<String, Value>> stored() {
        WorldAccess world = instances.world;
        Map<Long, Map<String, Value>> all = StoredFormReader.read(
                world,
                parts.entities().values(),
                isInGame() ? LiveObjectMatcher.match(world, link, parts.entities()) : Map.of());
        if (link.isFile()) {
            all.values().forEach(components -> components.replaceAll((type, value) -> withDeadMarkers(value)));
        }
        return entity -> all.getOrDefault(entity, Map.of());
    }

    /** A reference that was dead in the prefab's file already is written as it is there. */
    private static Value withDeadMarkers(Value value) {
        return ValueTrees.mapRefs(value, ref -> {
            long handle = HandleBits.parse(ref.target());
            return HandleBits.original(handle) == handle ? ref : ValueTrees.deadEntity(handle);
        });
    }

    private boolean isInGame() {
        return RegistryInternals.servesGame(instances.world.registry());
    }

    public OverrideFinder differences() {
        InstanceParts.State state = state();
        return new OverrideFinder(normalizer(), link, state, keys(), UnaryOperator.identity());
    }

    /** The entities that were added directly under a part, of those that a filter selects. */
    public List<Long> added(OverrideFilter choice) {
        List<Long> found = new ArrayList<>();
        parts.entities()
                .forEach((id, part) -> Arrays.stream(source.children(part))
                        .filter(child -> !parts.contains(child) && choice.matchesAddedUnder(id))
                        .forEach(found::add));
        return found;
    }

    /** Reverts some overrides. Entities that were added are destroyed. */
    public List<Edit> revert(OverrideFilter choice) {
        OverrideFinder differences = differences();
        List<PrefabOverride> kept = new ArrayList<>();
        for (PrefabOverride change : differences.changes()) {
            if (!choice.matches(change, link.template().root())) {
                kept.add(change);
            } else if (change.kind() == Kind.COMPONENT && !choice.path().isRoot()) {
                kept.add(withInheritedField(change, choice, differences.base().get(change.part())));
            }
        }
        List<Edit> edits = become(link, SharedOverrides.withTheirObjects(kept, differences.changes()));
        added(choice).forEach(entity -> edits.add(Edit.destroySubtree(HandleBits.text(entity))));
        return edits;
    }

    private static PrefabOverride withInheritedField(
            PrefabOverride whole, OverrideFilter choice, @Nullable PrefabNode base) {
        Value inherited = base == null ? null : base.components().get(whole.component());
        try {
            return inherited == null
                    ? whole
                    : whole.withValue(
                            choice.path().set(whole.value(), choice.path().get(inherited)));
        } catch (ValueException nothingToInherit) {
            return whole;
        }
    }

    /** Updates the instance to a newer template, and keeps every override. */
    public List<Edit> follow(PrefabLink next) {
        return become(next, differences().changes());
    }

    /** Returns the edits that make the instance match a template with these changes. */
    public List<Edit> become(PrefabLink next, List<PrefabOverride> changes) {
        return become(next, changes, Map.of());
    }

    /** The same, where some entities were made to be parts, with these ids. */
    public List<Edit> become(PrefabLink next, List<PrefabOverride> changes, Map<Long, String> made) {
        String oldRoot = link.template().root();
        String newRoot = next.template().root();
        InstanceParts now = oldRoot.equals(newRoot) && made.isEmpty() ? parts : partsUnder(newRoot, made);
        LongFunction<Map<String, Value>> stored = stored();
        ComponentNormalizer componentNormalizer = instances.normalizer(next.base());
        Function<String, Value> keys = now.keys(source::exists);
        Map<String, PrefabNode> nodes =
                componentNormalizer.nodes(next.template(), key -> next.resolve(key, keys), next::assetPath);
        String saved = savedRoot(next.template());
        List<PrefabOverride> moved = rootChange(next.template())
                .apply(
                        componentNormalizer,
                        nodes,
                        saved.equals(oldRoot) ? changes : PrefabRootChange.renamed(changes, oldRoot, saved));
        PrefabOverlay target =
                new PrefabOverlay(componentNormalizer, nodes, next.template().incomplete(), moved);
        InstanceEditPlanner reshape = new InstanceEditPlanner(
                componentNormalizer, now.entities(), now.read(componentNormalizer, keys, stored), target, isInGame());
        List<Edit> edits = new ArrayList<>(reshape.edits());
        Map<String, Long> unmarked = new HashMap<>();
        reshape.created().keySet().forEach(id -> unmarked.put(id, HandleBits.NONE));
        adopted.forEach((entity, id) -> unmarked.put(id, entity));
        target.nodes().keySet().stream()
                .filter(unmarked::containsKey)
                .forEach(id -> edits.addAll(mark(instances, reshape.entity(id), id)));
        Value value = next.holding(target.held()).toValue();
        if (!value.equals(instances.roots.read(root))) {
            edits.add(Edit.put(HandleBits.text(root), TypeNames.PREFAB_INSTANCE, value));
        }
        return edits;
    }

    /** The inner id that the root had when the instance last followed a prefab that was there. */
    private String savedRoot(PrefabTemplate next) {
        return !link.template().isPlaceholder()
                ? link.template().root()
                : extra(PrefabRootChange.KEY) instanceof Value.Text saved ? saved.value() : next.root();
    }

    private Value extra(String key) {
        EntityOrigin origin = instances.world.entities().origin(root);
        return origin == null ? Value.ofNull() : origin.extras().get(key);
    }

    PrefabRootChange rootChange(PrefabTemplate next) {
        Map<String, String> nested = PrefabRootChange.readRoots(
                link.template().incomplete() ? extra(PrefabRootChange.NESTED_KEY) : Value.ofNull());
        nested.putAll(link.template().nestedRoots());
        return new PrefabRootChange(next, savedRoot(next), nested);
    }

    /** The same entities, when the prefab has another root. A part that had its id gets one that no prefab has. */
    private InstanceParts partsUnder(String newRoot, Map<Long, String> made) {
        Map<Long, String> ids = new HashMap<>(made);
        parts.entities().forEach((id, part) -> ids.put(part, id.equals(newRoot) ? "\0" + id : id));
        Set<String> known = Set.copyOf(ids.values());
        return new InstanceParts(new WorldPartSource(instances.world, ids), root, newRoot, known::contains);
    }

    /** Makes an entity, named as in an edit, the part with this id. */
    public static List<Edit> mark(InstanceFinder instances, String entity, String id) {
        Edit put = Edit.put(entity, TypeNames.PREFAB_PART, PrefabLink.part(id));
        return instances.roots.has(HandleBits.parse(entity))
                ? List.of(Edit.remove(entity, TypeNames.PREFAB_INSTANCE), put)
                : List.of(put);
    }

    /** Returns the edits that turn the instance into plain entities. */
    public List<Edit> detach() {
        if (link.template().incomplete()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    WorldLookup.describe(instances.world.tree(), root)
                            + " would lose its content and overrides, as its prefab " + link.path()
                            + " is not whole; restore that first");
        }
        List<Edit> edits = new ArrayList<>();
        parts.entities()
                .values()
                .forEach(part -> edits.add(Edit.remove(
                        HandleBits.text(part), part == root ? TypeNames.PREFAB_INSTANCE : TypeNames.PREFAB_PART)));
        return edits;
    }
}
