package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.instance.Instance;
import dev.espalier.ecs.internal.instance.Instances;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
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

/** Brings the instances of the world's prefabs up to date once, those inside other prefabs first. */
final class Pass {
    private final LocalWorld world;
    private final Store marks;
    private final Store roots;
    private final Instances instances;
    private final Map<Long, Mould> moulds = new HashMap<>();
    private final List<Long> cyclic = new ArrayList<>();
    private final Map<Long, EcsException> failures = new LinkedHashMap<>();

    Pass(LocalWorld world, Store marks) {
        this.world = world;
        this.marks = marks;
        this.roots = world.stores().pool(world.stores().bind(PrefabInstance.class));
        this.instances = new Instances(world);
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

    private long[] handles(Store store) {
        return Arrays.stream(store.slots()).mapToLong(world.slots()::handle).toArray();
    }

    private void markAll() {
        for (long top : Lookup.topmost(world.tree(), handles(marks))) {
            Mould.mark(world, marks, top);
        }
    }

    /** The live prefab that an entity is an instance of, or 0. */
    private long prefabOf(long root) {
        return roots.find((int) root) instanceof PrefabInstance tie
                        && tie.prefab() != null
                        && world.slots().isAlive(tie.prefab().bits())
                        && marks.has(tie.prefab().index())
                ? tie.prefab().bits()
                : Handles.NONE;
    }

    /** Whether an entity is in a prefab, or in that of an instance in it, however deep. */
    boolean reaches(long prefab, long entity) {
        Set<Long> seen = new HashSet<>(List.of(prefab));
        Deque<Long> waiting = new ArrayDeque<>(seen);
        while (!waiting.isEmpty()) {
            for (long member : Lookup.subtrees(world.tree(), waiting.poll())) {
                if (member == entity) {
                    return true;
                }
                long nested = prefabOf(member);
                if (nested != Handles.NONE && seen.add(nested)) {
                    waiting.add(nested);
                }
            }
        }
        return false;
    }

    private Mould mould(long prefab) {
        Mould mould = moulds.get(prefab);
        if (mould == null) {
            for (long member : Lookup.subtrees(world.tree(), prefab)) {
                if (world.slots().isAlive(member)) {
                    follow(member);
                }
            }
            Mould.mark(world, marks, prefab);
            mould = new Mould(world, marks, prefab);
            moulds.put(prefab, mould);
        }
        return mould;
    }

    /** False if it cannot, because of a cycle. */
    private boolean follow(long root) {
        long prefab = prefabOf(root);
        if (prefab == Handles.NONE) {
            return true;
        }
        if (marks.has((int) root) && reaches(prefab, root)) {
            return false;
        }
        if (moulds.containsKey(prefab) || Mould.isLoaded(world, prefab)) {
            Mould mould = mould(prefab);
            Instance instance = isCurrent(root, mould.link()) ? null : instances.at(root);
            if (instance != null && instance.isLoaded()) {
                try {
                    world.atomically(() -> reshape(instance, mould));
                } catch (EcsException e) {
                    // A record may reject what its overrides and the prefab make together. The other instances still
                    // follow.
                    failures.putIfAbsent(
                            root,
                            new EcsException(
                                    e.reason(),
                                    Lookup.describe(world.tree(), root)
                                            + " cannot follow its prefab, and stays as it was until it can: "
                                            + e.getMessage(),
                                    e));
                }
            }
        }
        return true;
    }

    private boolean isCurrent(long root, Link link) {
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

    private void reshape(Instance instance, Mould mould) {
        List<Edit> edits = instance.follow(mould.link());
        Map<String, String> created = applyForGood(world, edits);
        Map<Long, Long> copies = new HashMap<>();
        Map<Long, Long> originals = new HashMap<>();
        Map<String, Long> prefab = mould.entities();
        Objects.requireNonNull(instances.at(instance.root())).parts().entities().forEach((id, part) -> {
            copies.put(prefab.get(id), part);
            originals.put(part, prefab.get(id));
        });
        // An edit cannot carry an opaque object, so a newly inherited component that has one is copied afresh.
        for (Edit edit : edits) {
            Value.Struct form = edit.toValue();
            if (form.has("untyped")) {
                String entity = form.get("entity").asText();
                long part = Handles.parse(created.getOrDefault(entity.substring(1), entity));
                Long original = originals.get(part);
                PoolAccess pool = Lookup.pool(world, part, form.get("component").asText());
                if (original != null && pool.has(original) && Trees.holdsOpaque(pool.read(original))) {
                    pool.putRaw(part, pool.copy(pool.raw(original), handle -> copies.getOrDefault(handle, handle)));
                }
            }
        }
    }

    /** Applies edits as the game's own change: nothing is held for undo. Returns what was created, by label. */
    static Map<String, String> applyForGood(LocalWorld world, List<Edit> edits) {
        var result = Patcher.apply(world, edits);
        for (Edit undo : result.undo()) {
            if (undo.toValue().get("token") instanceof Value.Text token) {
                world.tombstones().take(token.value()).expire();
            }
        }
        // Random ids are for what an editor makes; the same game must give the same scene.
        result.created().values().forEach(entity -> world.entities().setOrigin(Handles.parse(entity), null));
        return result.created();
    }
}
