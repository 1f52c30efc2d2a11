package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.LiveObjectMatcher;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.instance.InstanceFinder;
import dev.espalier.ecs.internal.feature.prefabs.instance.LiveInstance;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.mapping.ObjectMatcher;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Brings the instances of the world's prefabs up to date once, those inside other prefabs first. */
final class PrefabRefreshPass {
    private final LocalWorld world;
    private final ComponentStore marks;
    private final ComponentStore roots;
    private final InstanceFinder instances;
    private final Map<Long, PrefabInstantiator> instantiators = new HashMap<>();
    private final List<Long> cyclic = new ArrayList<>();
    private final Map<Long, EcsException> failures = new LinkedHashMap<>();

    PrefabRefreshPass(LocalWorld world, ComponentStore marks) {
        this.world = world;
        this.marks = marks;
        this.roots = world.stores().pool(world.stores().bind(PrefabInstance.class));
        this.instances = new InstanceFinder(world);
    }

    /** The instances that were left as they are, because their prefab would contain itself. */
    List<Long> cyclic() {
        return cyclic;
    }

    /** By instance, why it could not take what its prefab has. */
    Map<Long, EcsException> failures() {
        return failures;
    }

    void run() {
        markAll();
        for (long root : handles(roots)) {
            if (world.slots().isAlive(root) && !follow(root)) {
                cyclic.add(root);
            }
        }
        markAll();
    }

    private long[] handles(ComponentStore store) {
        return Arrays.stream(store.slots()).mapToLong(world.slots()::handle).toArray();
    }

    private void markAll() {
        for (long top : WorldLookup.topmost(world.tree(), handles(marks))) {
            PrefabInstantiator.mark(world, marks, top);
        }
    }

    /** The live prefab that an entity is an instance of, or 0. */
    private long prefabOf(long root) {
        return roots.find((int) root) instanceof PrefabInstance tie
                        && tie.prefab() != null
                        && world.slots().isAlive(tie.prefab().bits())
                        && marks.has(tie.prefab().index())
                ? tie.prefab().bits()
                : HandleBits.NONE;
    }

    /** Whether an entity is in a prefab, or in that of an instance in it, however deep. */
    boolean reaches(long prefab, long entity) {
        Set<Long> seen = new HashSet<>(List.of(prefab));
        Deque<Long> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            for (long member : WorldLookup.subtrees(world.tree(), waiting.poll())) {
                if (member == entity) {
                    return true;
                }
                long nested = prefabOf(member);
                if (nested != HandleBits.NONE && seen.add(nested)) {
                    waiting.add(nested);
                }
            }
        }
        return false;
    }

    private PrefabInstantiator instantiator(long prefab) {
        PrefabInstantiator template = instantiators.get(prefab);
        if (template == null) {
            for (long member : WorldLookup.subtrees(world.tree(), prefab)) {
                if (world.slots().isAlive(member)) {
                    follow(member);
                }
            }
            PrefabInstantiator.mark(world, marks, prefab);
            template = new PrefabInstantiator(world, marks, prefab);
            instantiators.put(prefab, template);
        }
        return template;
    }

    /** Updates an instance. Returns false if a cycle prevents that. */
    private boolean follow(long root) {
        long prefab = prefabOf(root);
        if (prefab == HandleBits.NONE) {
            return true;
        }
        if (marks.has((int) root) && reaches(prefab, root)) {
            return false;
        }
        if (instantiators.containsKey(prefab) || PrefabInstantiator.isLoaded(world, prefab)) {
            PrefabInstantiator template = instantiator(prefab);
            LiveInstance instance = isCurrent(root, template.link()) ? null : instances.at(root);
            if (instance != null && instance.isLoaded()) {
                try {
                    world.atomically(() -> reshape(instance, template));
                } catch (EcsException e) {
                    // A record may reject what its overrides and the prefab make together. The other instances still
                    // follow.
                    failures.putIfAbsent(
                            root,
                            new EcsException(
                                    e.reason(),
                                    WorldLookup.describe(world.tree(), root)
                                            + " cannot follow its prefab, and stays as it was until it can: "
                                            + e.getMessage(),
                                    e));
                }
            }
        }
        return true;
    }

    private boolean isCurrent(long root, PrefabLink link) {
        PrefabInstance tie = (PrefabInstance) Objects.requireNonNull(roots.find((int) root));
        if (!link.base().text().equals(tie.base())
                || tie.links() == null
                || tie.links().size() < link.links().size()) {
            return false;
        }
        for (int i = 0; i < link.links().size(); i++) {
            if (!link.links()
                    .get(i)
                    .equals(new Value.Ref(String.valueOf(tie.links().get(i))))) {
                return false;
            }
        }
        return true;
    }

    private void reshape(LiveInstance instance, PrefabInstantiator template) {
        Map<Long, List<PoolAccess>> had = new HashMap<>();
        instance.parts().entities().values().forEach(part -> had.put(part, List.copyOf(world.poolsOf(part))));
        applyWithoutUndo(world, instance.follow(template.link()));
        Map<String, Long> parts =
                Objects.requireNonNull(instances.at(instance.root())).parts().entities();
        Map<String, Long> prefab = template.entities();
        Map<Long, Long> copies = new LinkedHashMap<>();
        parts.forEach((id, part) -> Stream.ofNullable(prefab.get(id)).forEach(original -> copies.put(original, part)));
        // An edit cannot carry an opaque object, so a newly inherited component that has one is copied afresh.
        CopyScope[] scope = {null};
        copies.forEach((original, part) -> {
            for (PoolAccess pool : world.poolsOf(part)) {
                if (!had.getOrDefault(part, List.of()).contains(pool)
                        && pool.javaType() != null
                        && pool.has(original)
                        && template.holdsOpaque(original, pool)) {
                    scope[0] = scope[0] != null ? scope[0] : scopeOf(template, parts, copies);
                    pool.putRaw(part, pool.copy(pool.raw(original), scope[0]));
                }
            }
        });
    }

    /** A copy scope that maps the prefab's shared objects to their counterparts in the instance. */
    private CopyScope scopeOf(PrefabInstantiator template, Map<String, Long> parts, Map<Long, Long> copies) {
        CopyScope scope = new CopyScope(handle -> copies.getOrDefault(handle, handle));
        Map<SharedObjects.Key, ObjectMatcher.Match> own = LiveObjectMatcher.match(world, template.link(), parts);
        LiveObjectMatcher.match(world, template.link(), template.entities()).forEach((key, original) -> {
            ObjectMatcher.Match copy = own.get(new SharedObjects.Key(scope.applyAsLong(key.holder()), key.name()));
            if (copy != null) {
                scope.put(original.object(), copy.object());
            }
        });
        return scope;
    }

    /** Applies edits as the game's own change: nothing is held for undo. */
    static void applyWithoutUndo(LocalWorld world, List<Edit> edits) {
        var result = PatchApplier.apply(world, edits);
        for (Edit undo : result.undo()) {
            if (undo.toValue().get("token") instanceof Value.Text token) {
                world.tombstones().take(token.value()).expire();
            }
        }
        // Random ids are for what an editor makes; the same game must give the same scene.
        result.created().values().forEach(entity -> world.entities().setOrigin(HandleBits.parse(entity), null));
    }
}
