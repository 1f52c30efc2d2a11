package dev.espalier.ecs.internal.instance;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.objects.LiveObjects;
import dev.espalier.ecs.internal.objects.StoredReader;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.Change.Kind;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.prefab.Differences;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.Overlay;
import dev.espalier.ecs.internal.prefab.Parts;
import dev.espalier.ecs.internal.prefab.RootChange;
import dev.espalier.ecs.internal.prefab.SharedOverrides;
import dev.espalier.ecs.internal.prefab.Template;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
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
public final class Instance {
    private final Instances instances;
    private final long root;
    private final Link link;
    private final Map<Long, String> adopted;
    private final WorldParts source;
    private final Parts parts;

    /** @param adopted added entities that count as parts, with the ids that they get in the prefab */
    Instance(Instances instances, long root, Link link, Map<Long, String> adopted) {
        this.instances = instances;
        this.root = root;
        this.link = link;
        this.adopted = adopted;
        this.source = adopted.isEmpty() ? instances.source : new WorldParts(instances.world, adopted);
        Set<String> known = link.template().ids();
        this.parts =
                new Parts(source, root, link.template().root(), id -> known.contains(id) || adopted.containsValue(id));
    }

    public long root() {
        return root;
    }

    public Link link() {
        return link;
    }

    public Parts parts() {
        return parts;
    }

    public boolean isLoaded() {
        return parts.entities().values().stream().noneMatch(instances.unloaded::has);
    }

    public Dialect dialect() {
        return instances.dialect(link.base());
    }

    /** The prefab's file, where that is known. */
    @Nullable
    URI file(@Nullable URI scene) {
        URI holder = link.isFile() ? instances.fileOf(root, scene) : null;
        return holder == null ? null : FileLinks.restore("./" + link.path(), holder);
    }

    Instance adopting(Map<Long, String> ids) {
        return new Instance(instances, root, link, ids);
    }

    Function<String, Value> keys() {
        return parts.keys(source::exists);
    }

    Parts.State state() {
        LongFunction<Map<String, Value>> stored = stored();
        return parts.read(dialect(), keys(), stored);
    }

    /** The parts' components as a file would hold them, with the template's names for shared objects. */
    private LongFunction<Map<String, Value>> stored() {
        WorldAccess world = instances.world;
        Map<Long, Map<String, Value>> all = StoredReader.read(
                world,
                parts.entities().values(),
                isInGame() ? LiveObjects.match(world, link, parts.entities()) : Map.of());
        if (link.isFile()) {
            all.values().forEach(components -> components.replaceAll((type, value) -> withDeadMarkers(value)));
        }
        return entity -> all.getOrDefault(entity, Map.of());
    }

    /** A reference that was dead in the prefab's file already is written as it is there. */
    private static Value withDeadMarkers(Value value) {
        return Trees.mapRefs(value, ref -> {
            long handle = Handles.parse(ref.target());
            return Handles.original(handle) == handle ? ref : Trees.deadEntity(handle);
        });
    }

    private boolean isInGame() {
        return Backstage.servesGame(instances.world.registry());
    }

    public Differences differences() {
        Parts.State state = state();
        return new Differences(dialect(), link, state, keys(), UnaryOperator.identity());
    }

    /** The entities that were added directly under a part, of those that a filter selects. */
    public List<Long> added(Choice choice) {
        List<Long> found = new ArrayList<>();
        parts.entities()
                .forEach((id, part) -> Arrays.stream(source.children(part))
                        .filter(child -> !parts.contains(child) && choice.takesAddedUnder(id))
                        .forEach(found::add));
        return found;
    }

    /** Reverts some overrides. Entities that were added are destroyed. */
    public List<Edit> revert(Choice choice) {
        Differences differences = differences();
        List<Change> kept = new ArrayList<>();
        for (Change change : differences.changes()) {
            if (!choice.takes(change, link.template().root())) {
                kept.add(change);
            } else if (change.kind() == Kind.COMPONENT && !choice.path().isRoot()) {
                kept.add(withInheritedField(change, choice, differences.base().get(change.part())));
            }
        }
        List<Edit> edits = become(link, SharedOverrides.withTheirObjects(kept, differences.changes()));
        added(choice).forEach(entity -> edits.add(Edit.destroySubtree(Handles.text(entity))));
        return edits;
    }

    private static Change withInheritedField(Change whole, Choice choice, @Nullable Node base) {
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
    public List<Edit> follow(Link next) {
        return become(next, differences().changes());
    }

    /** Returns the edits that make the instance match a template with these changes. */
    List<Edit> become(Link next, List<Change> changes) {
        return become(next, changes, Map.of());
    }

    /** @param made entities that were made to be parts, with their ids */
    List<Edit> become(Link next, List<Change> changes, Map<Long, String> made) {
        String oldRoot = link.template().root();
        String newRoot = next.template().root();
        Parts now = oldRoot.equals(newRoot) && made.isEmpty() ? parts : partsUnder(newRoot, made);
        LongFunction<Map<String, Value>> stored = stored();
        Dialect dialect = instances.dialect(next.base());
        Function<String, Value> keys = now.keys(source::exists);
        Map<String, Node> nodes = dialect.nodes(next.template(), key -> next.resolve(key, keys), next::assetPath);
        String saved = savedRoot(next.template());
        List<Change> moved = rootChange(next.template())
                .apply(dialect, nodes, saved.equals(oldRoot) ? changes : RootChange.renamed(changes, oldRoot, saved));
        Overlay target = new Overlay(dialect, nodes, next.template().incomplete(), moved);
        Reshape reshape = new Reshape(dialect, now.entities(), now.read(dialect, keys, stored), target, isInGame());
        List<Edit> edits = new ArrayList<>(reshape.edits());
        Map<String, Long> unmarked = new HashMap<>();
        reshape.created().keySet().forEach(id -> unmarked.put(id, Handles.NONE));
        adopted.forEach((entity, id) -> unmarked.put(id, entity));
        target.nodes().keySet().stream()
                .filter(unmarked::containsKey)
                .forEach(id -> edits.addAll(mark(instances, reshape.entity(id), id)));
        Value value = next.holding(target.held()).toValue();
        if (!value.equals(instances.roots.read(root))) {
            edits.add(Edit.put(Handles.text(root), Link.INSTANCE, value));
        }
        return edits;
    }

    /** The inner id that the root had when the instance last followed a prefab that was there. */
    private String savedRoot(Template next) {
        return !link.template().isPlaceholder()
                ? link.template().root()
                : extra(RootChange.KEY) instanceof Value.Text saved ? saved.value() : next.root();
    }

    private Value extra(String key) {
        Origin origin = instances.world.entities().origin(root);
        return origin == null ? Value.ofNull() : origin.extras().get(key);
    }

    RootChange rootChange(Template next) {
        Map<String, String> nested =
                RootChange.readRoots(link.template().incomplete() ? extra(RootChange.NESTED_KEY) : Value.ofNull());
        nested.putAll(link.template().nestedRoots());
        return new RootChange(next, savedRoot(next), nested);
    }

    /** The same entities, when the prefab has another root. A part that had its id gets one that no prefab has. */
    private Parts partsUnder(String newRoot, Map<Long, String> made) {
        Map<Long, String> ids = new HashMap<>(made);
        parts.entities().forEach((id, part) -> ids.put(part, id.equals(newRoot) ? "\0" + id : id));
        Set<String> known = Set.copyOf(ids.values());
        return new Parts(new WorldParts(instances.world, ids), root, newRoot, known::contains);
    }

    /** Makes an entity, named as in an edit, the part with this id. */
    static List<Edit> mark(Instances instances, String entity, String id) {
        Edit put = Edit.put(entity, Link.PART, Link.part(id));
        return instances.roots.has(Handles.parse(entity))
                ? List.of(Edit.remove(entity, Link.INSTANCE), put)
                : List.of(put);
    }

    /** Returns the edits that turn the instance into plain entities. */
    public List<Edit> detach() {
        if (link.template().incomplete()) {
            throw new EcsException(
                    EcsException.Reason.ILLEGAL_STATE,
                    Lookup.describe(instances.world.tree(), root)
                            + " would lose its content and overrides, as its prefab " + link.path()
                            + " is not whole; restore that first");
        }
        List<Edit> edits = new ArrayList<>();
        parts.entities()
                .values()
                .forEach(part -> edits.add(Edit.remove(Handles.text(part), part == root ? Link.INSTANCE : Link.PART)));
        return edits;
    }
}
