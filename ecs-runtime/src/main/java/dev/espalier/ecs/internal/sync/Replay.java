package dev.espalier.ecs.internal.sync;

import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.catalog.Backstage;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Applies the changes between two versions of a file to a world that may have changed too, as one patch. Everything
 * else stays as it is, and a change to something that the world has destroyed is skipped. On the world's thread.
 */
public final class Replay {
    private static final int BYTES_A_SIBLING = 64;
    private static final Value.Struct NOTHING = Value.struct().build();

    /**
     * One copy of the file in the world.
     *
     * @param name for the origins of new entities
     * @param handles its live entities, by id
     * @param parent where its roots go
     */
    public record Instance(String name, @Nullable URI source, Map<String, Long> handles, long parent) {}

    private final WorldAccess world;
    private final List<Edit> unnamings = new ArrayList<>();
    private final List<Edit> edits = new ArrayList<>();
    private final List<Edit> removals = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<String, Origin> origins = new LinkedHashMap<>();
    private final Map<@Nullable String, List<String>> children = new HashMap<>();

    public Replay(WorldAccess world) {
        this.world = world;
    }

    /** Applies changes to a world that holds just one file, such as an open one. */
    public static PatchResult inFile(WorldAccess world, @Nullable URI source, Contents after, List<Change> changes) {
        Replay replay = new Replay(world);
        replay.add(new Instance("", source, Contents.handlesOf(world), Handles.NONE), after, changes);
        return replay.apply();
    }

    /** Plans the changes that lead to {@code after}, for one instance. */
    public void add(Instance instance, Contents after, List<Change> changes) {
        add(instance, null, after, changes);
    }

    /** The same, given what the changes start from, by which a game finds its shared objects. */
    public void add(Instance instance, @Nullable Contents before, Contents after, List<Change> changes) {
        declare(after, changes);
        Map<String, String> targets = new HashMap<>();
        instance.handles().forEach((id, handle) -> targets.put(id, Handles.text(handle)));
        targets.put(Item.GLOBALS, Edit.GLOBALS);
        // Entities first, since a component may refer to one that comes later.
        for (Change change : changes) {
            if (change instanceof Change.Added added && !targets.containsKey(added.id())) {
                create(instance, targets, added, after);
            } else if (change instanceof Change.Moved moved) {
                move(instance, targets, moved, after);
            }
        }
        FieldReplay fields = new FieldReplay(
                world, Backstage.servesGame(world.registry()) ? before : null, after, targets, edits, warnings);
        Set<Long> survivors = new HashSet<>();
        instance.handles().forEach((id, handle) -> {
            if (after.item(id) != null) {
                survivors.add(handle);
            }
        });
        for (Change change : changes) {
            String entity = targets.get(change.id());
            if (change instanceof Change.OfComponent inside
                    && inside.component().equals(SharedObjects.NAME)
                    && fields.isStored(change.id(), inside.component())) {
                continue;
            }
            if (entity == null) {
                if (!(change instanceof Change.Removed || change instanceof Change.Added)) {
                    warnings.add(after.path(change.id()) + " is no longer in the world, so it was not changed");
                }
            } else if (change instanceof Change.Added added && entity.startsWith("$")) {
                added.item().components().forEach((key, value) -> fields.put(added.id(), entity, key, value));
            } else if (change instanceof Change.OfComponent inside) {
                fields.change(entity, inside);
            } else if (change instanceof Change.Renamed renamed) {
                freeName(entity);
                edits.add(Edit.rename(entity, renamed.after()));
            } else if (change instanceof Change.Removed) {
                destroy(entity, survivors);
            }
        }
        fields.finish();
    }

    private void declare(Contents after, List<Change> changes) {
        List<TypeDef> used = changes.stream()
                .flatMap(change -> change instanceof Change.Added added
                        ? added.item().components().keySet().stream()
                        : Stream.ofNullable(change instanceof Change.ComponentAdded added ? added.component() : null))
                .map(Item::typeOf)
                .distinct()
                .map(name -> Objects.requireNonNullElseGet(after.schema().find(name), () -> TypeDef.untyped(name)))
                .collect(Collectors.toCollection(ArrayList::new));
        used.addAll(Types.reachable(after.schema(), used));
        NamedClasses named = new NamedClasses(after.schema());
        for (Change change : changes) {
            if (change instanceof Change.Added added) {
                added.item().components().values().forEach(named::add);
            } else if (change instanceof Change.ComponentAdded added) {
                named.add(added.value());
            } else if (change instanceof Change.FieldChanged field && field.after() != null) {
                named.add(field.after());
            }
        }
        used.addAll(Types.reachable(after.schema(), named.types()));
        used.removeIf(type -> world.schema().find(type.name()) != null);
        if (!used.isEmpty()) {
            world.declare(used);
        }
    }

    private void create(Instance instance, Map<String, String> targets, Change.Added added, Contents after) {
        Item item = added.item();
        if (lacksParent(instance, targets, item.id(), item.parent(), after)) {
            return;
        }
        String parent = parentOf(instance, targets, item.parent());
        String label = Integer.toString(origins.size());
        Origin was = item.origin();
        origins.put(
                label,
                new Origin(
                        new Origin.Load(
                                instance.name(),
                                was == null ? instance.source() : was.load().source()),
                        item.id(),
                        was == null ? NOTHING : was.extras()));
        targets.put(item.id(), "$" + label);
        int count = childrenOf(parent).size();
        int index = insert(
                "$" + label, parent, targets, added.follows(), ownRoots(instance, item.parent(), added.follows()));
        edits.add(Edit.create(label, item.name(), parent, NOTHING));
        if (index < count) {
            edits.add(Edit.reparent("$" + label, parent, index));
        }
    }

    private void move(Instance instance, Map<String, String> targets, Change.Moved moved, Contents after) {
        String entity = targets.get(moved.id());
        if (entity == null || lacksParent(instance, targets, moved.id(), moved.parent(), after)) {
            return;
        }
        childrenOf(textOf(world.tree().parent(Handles.parse(entity)))).remove(entity);
        String parent = parentOf(instance, targets, moved.parent());
        int index =
                insert(entity, parent, targets, moved.follows(), ownRoots(instance, moved.parent(), moved.follows()));
        edits.add(Edit.reparent(entity, parent, index));
    }

    /** A graft's first root is not the first of its siblings, but of its own instance. */
    private static Set<String> ownRoots(Instance instance, @Nullable String parent, @Nullable String follows) {
        return parent == null && follows == null && !instance.name().isEmpty()
                ? instance.handles().values().stream().map(Handles::text).collect(Collectors.toSet())
                : Set.of();
    }

    private int insert(
            String entity,
            @Nullable String parent,
            Map<String, String> targets,
            @Nullable String follows,
            Set<String> own) {
        List<String> siblings = childrenOf(parent);
        int index = 0;
        if (follows != null) {
            int before = siblings.lastIndexOf(targets.get(follows));
            index = before < 0 ? siblings.size() : before + 1;
        }
        while (!own.isEmpty() && index < siblings.size() && !own.contains(siblings.get(index))) {
            index++;
        }
        siblings.add(index, entity);
        return index;
    }

    /** The children that a parent will have once the edits so far are made. */
    private List<String> childrenOf(@Nullable String parent) {
        return children.computeIfAbsent(parent, absent -> {
            List<String> found = new ArrayList<>();
            if (parent == null || !parent.startsWith("$")) {
                long handle = parent == null ? Handles.NONE : Handles.parse(parent);
                TreeAccess tree = world.tree();
                HeapBudget.charge((long) BYTES_A_SIBLING * tree.childCount(handle));
                Arrays.stream(tree.children(handle, 0, tree.childCount(handle)))
                        .mapToObj(Handles::text)
                        .forEach(found::add);
            }
            return found;
        });
    }

    private boolean lacksParent(
            Instance instance, Map<String, String> targets, String id, @Nullable String parent, Contents after) {
        boolean lacks = parent == null
                ? instance.parent() != Handles.NONE && !world.entities().isAlive(instance.parent())
                : !targets.containsKey(parent);
        if (lacks) {
            warnings.add(after.path(id) + " was not placed, because its parent is no longer in the world");
        }
        return lacks;
    }

    private static @Nullable String parentOf(Instance instance, Map<String, String> targets, @Nullable String parent) {
        return parent == null ? textOf(instance.parent()) : targets.get(parent);
    }

    private static @Nullable String textOf(long handle) {
        return handle == Handles.NONE ? null : Handles.text(handle);
    }

    /** Children that the game added to an entity are destroyed with it, but never one that the file still has. */
    private void destroy(String entity, Set<Long> survivors) {
        freeName(entity);
        boolean shelters = Arrays.stream(Lookup.subtrees(world.tree(), Handles.parse(entity)))
                .anyMatch(survivors::contains);
        removals.add(shelters ? Edit.destroy(entity) : Edit.destroySubtree(entity));
    }

    /** Where siblings may not share a name, another entity may be about to take this one's. */
    private void freeName(String entity) {
        if (world.tree().hasUniqueNames()) {
            unnamings.add(Edit.rename(entity, null));
        }
    }

    /** What was skipped, and why. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Applies all that was planned, or throws and applies none of it. */
    public PatchResult apply() {
        List<Edit> all = new ArrayList<>(unnamings);
        all.addAll(edits);
        all.addAll(removals);
        PatchResult result = Patcher.apply(world, all);
        origins.forEach((label, origin) -> {
            long entity = Handles.parse(Objects.requireNonNull(result.created().get(label)));
            // One of the game's hooks may have destroyed it at once.
            if (world.entities().isAlive(entity)) {
                world.entities().setOrigin(entity, origin);
            }
        });
        return result;
    }
}
