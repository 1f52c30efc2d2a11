package dev.espalier.ecs.internal.inspect.reload;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.ecs.internal.archive.model.NamedClasses;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.TypeDef;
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
public final class SceneChangeReplay {
    private static final int BYTES_A_SIBLING = 64;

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
    private final Map<String, EntityOrigin> origins = new LinkedHashMap<>();
    private final Map<@Nullable String, List<String>> children = new HashMap<>();

    public SceneChangeReplay(WorldAccess world) {
        this.world = world;
    }

    /** Applies changes to a world that holds just one file, such as an open one. */
    public static PatchResult inFile(
            WorldAccess world, @Nullable URI source, SceneContents after, List<EntityChange> changes) {
        SceneChangeReplay replay = new SceneChangeReplay(world);
        replay.add(new Instance("", source, SceneContents.handlesOf(world), HandleBits.NONE), after, changes);
        return replay.apply();
    }

    /** Plans the changes that lead to {@code after}, for one instance. */
    public void add(Instance instance, SceneContents after, List<EntityChange> changes) {
        add(instance, null, after, changes);
    }

    /** The same, given what the changes start from, by which a game finds its shared objects. */
    public void add(
            Instance instance, @Nullable SceneContents before, SceneContents after, List<EntityChange> changes) {
        declare(after, changes);
        Map<String, String> targets = new HashMap<>();
        instance.handles().forEach((id, handle) -> targets.put(id, HandleBits.text(handle)));
        targets.put(EntityContents.GLOBALS, Edit.GLOBALS);
        // Entities first, since a component may refer to one that comes later.
        for (EntityChange change : changes) {
            if (change instanceof EntityChange.Added added && !targets.containsKey(added.id())) {
                create(instance, targets, added, after);
            } else if (change instanceof EntityChange.Moved moved) {
                move(instance, targets, moved, after);
            }
        }
        FieldChangeReplay fields = new FieldChangeReplay(
                world, RegistryInternals.servesGame(world.registry()) ? before : null, after, targets, edits, warnings);
        Set<Long> survivors = new HashSet<>();
        instance.handles().forEach((id, handle) -> {
            if (after.item(id) != null) {
                survivors.add(handle);
            }
        });
        for (EntityChange change : changes) {
            String entity = targets.get(change.id());
            if (change instanceof EntityChange.OfComponent inside
                    && inside.component().equals(SharedObjects.NAME)
                    && fields.isStored(change.id(), inside.component())) {
                continue;
            }
            if (entity == null) {
                if (!(change instanceof EntityChange.Removed || change instanceof EntityChange.Added)) {
                    warnings.add(after.path(change.id()) + " is no longer in the world, so it was not changed");
                }
            } else if (change instanceof EntityChange.Added added && entity.startsWith("$")) {
                added.item().components().forEach((key, value) -> fields.put(added.id(), entity, key, value));
            } else if (change instanceof EntityChange.OfComponent inside) {
                fields.change(entity, inside);
            } else if (change instanceof EntityChange.Renamed renamed) {
                freeName(entity);
                edits.add(Edit.rename(entity, renamed.after()));
            } else if (change instanceof EntityChange.Removed) {
                destroy(entity, survivors);
            }
        }
        fields.finish();
    }

    private void declare(SceneContents after, List<EntityChange> changes) {
        List<TypeDef> used = changes.stream()
                .flatMap(change -> change instanceof EntityChange.Added added
                        ? added.item().components().keySet().stream()
                        : Stream.ofNullable(
                                change instanceof EntityChange.ComponentAdded added ? added.component() : null))
                .map(EntityContents::typeOf)
                .distinct()
                .map(name -> Objects.requireNonNullElseGet(after.schema().find(name), () -> TypeDef.untyped(name)))
                .collect(Collectors.toCollection(ArrayList::new));
        used.addAll(ArchiveTypes.reachable(after.schema(), used));
        NamedClasses named = new NamedClasses(after.schema());
        for (EntityChange change : changes) {
            if (change instanceof EntityChange.Added added) {
                added.item().components().values().forEach(named::add);
            } else if (change instanceof EntityChange.ComponentAdded added) {
                named.add(added.value());
            } else if (change instanceof EntityChange.FieldChanged field && field.after() != null) {
                named.add(field.after());
            }
        }
        used.addAll(ArchiveTypes.reachable(after.schema(), named.types()));
        // Another engine takes no declarations. Its shared objects are real ones, and need no type for their holder.
        used.removeIf(type -> world.schema().find(type.name()) != null || !world.canHold(type));
        if (!used.isEmpty()) {
            world.declare(used);
        }
    }

    private void create(Instance instance, Map<String, String> targets, EntityChange.Added added, SceneContents after) {
        EntityContents item = added.item();
        if (lacksParent(instance, targets, item.id(), item.parent(), after)) {
            return;
        }
        String parent = parentOf(instance, targets, item.parent());
        String label = Integer.toString(origins.size());
        EntityOrigin was = item.origin();
        origins.put(
                label,
                new EntityOrigin(
                        new EntityOrigin.Load(
                                instance.name(),
                                was == null ? instance.source() : was.load().source()),
                        item.id(),
                        was == null ? ValueTrees.EMPTY : was.extras()));
        targets.put(item.id(), "$" + label);
        int count = childrenOf(parent).size();
        int index = insert(
                "$" + label, parent, targets, added.follows(), ownRoots(instance, item.parent(), added.follows()));
        edits.add(Edit.create(label, item.name(), parent, ValueTrees.EMPTY));
        if (index < count) {
            edits.add(Edit.reparent("$" + label, parent, index));
        }
    }

    private void move(Instance instance, Map<String, String> targets, EntityChange.Moved moved, SceneContents after) {
        String entity = targets.get(moved.id());
        if (entity == null || lacksParent(instance, targets, moved.id(), moved.parent(), after)) {
            return;
        }
        childrenOf(textOf(world.tree().parent(HandleBits.parse(entity)))).remove(entity);
        String parent = parentOf(instance, targets, moved.parent());
        int index =
                insert(entity, parent, targets, moved.follows(), ownRoots(instance, moved.parent(), moved.follows()));
        edits.add(Edit.reparent(entity, parent, index));
    }

    /** A graft's first root is not the first of its siblings, but of its own instance. */
    private static Set<String> ownRoots(Instance instance, @Nullable String parent, @Nullable String follows) {
        return parent == null && follows == null && !instance.name().isEmpty()
                ? instance.handles().values().stream().map(HandleBits::text).collect(Collectors.toSet())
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
                long handle = parent == null ? HandleBits.NONE : HandleBits.parse(parent);
                HierarchyAccess tree = world.tree();
                HeapBudget.charge((long) BYTES_A_SIBLING * tree.childCount(handle));
                Arrays.stream(tree.children(handle, 0, tree.childCount(handle)))
                        .mapToObj(HandleBits::text)
                        .forEach(found::add);
            }
            return found;
        });
    }

    private boolean lacksParent(
            Instance instance, Map<String, String> targets, String id, @Nullable String parent, SceneContents after) {
        boolean lacks = parent == null
                ? instance.parent() != HandleBits.NONE && !world.entities().isAlive(instance.parent())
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
        return handle == HandleBits.NONE ? null : HandleBits.text(handle);
    }

    /** Children that the game added to an entity are destroyed with it, but never one that the file still has. */
    private void destroy(String entity, Set<Long> survivors) {
        freeName(entity);
        boolean shelters = Arrays.stream(WorldLookup.subtrees(world.tree(), HandleBits.parse(entity)))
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
        PatchResult result = PatchApplier.apply(world, all);
        origins.forEach((label, origin) -> {
            long entity =
                    HandleBits.parse(Objects.requireNonNull(result.created().get(label)));
            // One of the game's hooks may have destroyed it at once.
            if (world.entities().isAlive(entity)) {
                world.entities().setOrigin(entity, origin);
            }
        });
        return result;
    }
}
