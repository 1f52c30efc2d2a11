package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.objects.SharedObjectCopier;
import dev.espalier.ecs.internal.archive.objects.StoredFormReader;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.feature.clusters.EntityUnloader;
import dev.espalier.ecs.internal.feature.prefabs.ComponentNormalizer;
import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabNode;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import dev.espalier.ecs.internal.feature.prefabs.instance.WorldPartSource;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Creates instances from a snapshot of one of the world's prefabs, and holds the template that instances follow. */
final class PrefabInstantiator {
    private final LocalWorld world;
    private final long[] members;
    private final String[] ids;
    private final Map<Long, Integer> positions = new HashMap<>();
    private final List<List<ComponentStore>> stores = new ArrayList<>();
    private final PrefabLink link;
    private final Map<Long, Map<String, Value>> stored;

    /** Every entity from the prefab down must have its {@link Prefab} mark; see {@link #mark}. */
    PrefabInstantiator(LocalWorld world, ComponentStore marks, long prefab) {
        this.world = world;
        members = WorldLookup.subtrees(world.tree(), prefab);
        ids = new String[members.length];
        for (int i = 0; i < members.length; i++) {
            int slot = (int) members[i];
            positions.put(members[i], i);
            ids[i] = ((Prefab) Objects.requireNonNull(marks.find(slot))).id();
            stores.add(Arrays.stream(world.stores().pools())
                    .filter(store -> store.has(slot)
                            && !SharedObjects.is(store.binding().def())
                            && !PrefabLink.OWN_TYPES.contains(
                                    store.binding().def().name()))
                    .toList());
        }
        stored = StoredFormReader.read(world, Arrays.stream(members).boxed().toList(), Map.of());
        List<Value> links = new ArrayList<>();

        PrefabLink.Base base = PrefabLink.Base.of(
                new PrefabTemplate(nodes(PrefabLink.linkerTo(links)), PrefabTemplate.NO_TYPES, false, false));
        link = new PrefabLink("", new Value.Ref(HandleBits.text(prefab)), base, List.of(), links);
    }

    /** Gives each entity from this one down a mark with an id of its own. */
    static void mark(LocalWorld world, ComponentStore marks, long top) {
        Set<String> taken = new HashSet<>();
        List<Long> unmarked = new ArrayList<>();
        for (long member : WorldLookup.subtrees(world.tree(), top)) {
            if (!(marks.find((int) member) instanceof Prefab mark) || mark.id().isEmpty() || !taken.add(mark.id())) {
                unmarked.add(member);
            }
        }
        for (long member : unmarked) {
            // A handle is never reused, so an override of a removed part cannot apply to a new one.
            String id = HandleBits.text(member);
            while (!taken.add(id)) {
                id += "~";
            }
            marks.put((int) member, new Prefab(id));
        }
    }

    /** Whether all of a prefab is loaded, so that it can be read. */
    static boolean isLoaded(LocalWorld world, long prefab) {
        return Arrays.stream(WorldLookup.subtrees(world.tree(), prefab))
                .noneMatch(part -> EntityUnloader.isUnloaded(world, part));
    }

    PrefabLink link() {
        return link;
    }

    private List<PrefabNode> nodes(Function<String, Value> linker) {
        WorldPartSource source = new WorldPartSource(world, Map.of());

        ComponentNormalizer normalizer = new ComponentNormalizer(SharedObjects.declaredIn(world.schema()));
        Function<String, Value> keys = target -> {
            Integer at = positions.get(HandleBits.parse(target));
            if (at != null) {
                return new Value.Ref(PrefabNode.inner(ids[at]));
            }
            return source.exists(target) ? linker.apply(target) : Value.ofNull();
        };
        List<PrefabNode> nodes = new ArrayList<>();
        for (int i = 0; i < members.length; i++) {
            PrefabNode node = new PrefabNode(
                    ids[i],
                    i == 0 ? null : ids[parentOf(i)],
                    source.name(members[i]),
                    stored.getOrDefault(members[i], Map.of()));
            nodes.add(normalizer.node(node, keys, UnaryOperator.identity()));
        }
        return nodes;
    }

    private int parentOf(int position) {
        return Objects.requireNonNull(positions.get(world.tree().parent(members[position])));
    }

    /** Makes instances as new roots, or none. {@code root}, unless it is none, is the entity to make the only one of. */
    List<Entity> instantiate(int count, long root) {
        ComponentStore roots = world.stores().pool(world.stores().bind(PrefabInstance.class));
        ComponentStore parts = world.stores().pool(world.stores().bind(PrefabPart.class));
        Object tie = roots.binding().decode(link.toValue(), null);
        List<Long> made = new ArrayList<>();
        List<Entity> instances = new ArrayList<>(count);
        int mark = world.signals().hold();
        try {
            for (int n = 0; n < count; n++) {
                long[] copies = new long[members.length];
                for (int i = 0; i < copies.length; i++) {
                    copies[i] = i == 0 && root != HandleBits.NONE ? root : world.entities().create();
                    if (copies[i] != root) {
                        made.add(copies[i]);
                    }
                    (i == 0 ? roots : parts).add((int) copies[i], i == 0 ? tie : new PrefabPart(ids[i]));
                }
                fill(copies);
                instances.add(Entity.of(copies[0]));
            }
        } catch (RuntimeException e) {
            for (int i = made.size() - 1; i >= 0; i--) {
                world.entities().uncreate(made.get(i));
            }
            world.signals().discard(mark);
            throw e;
        }
        world.signals().release();
        return instances;
    }

    private void fill(long[] copies) {
        Map<Long, Long> targets = new HashMap<>();
        positions.forEach((member, at) -> targets.put(member, copies[at]));
        SharedObjectCopier objects =
                new SharedObjectCopier(world, targets, any -> true, handle -> targets.getOrDefault(handle, handle));
        for (int i = 0; i < copies.length; i++) {
            if (i > 0) {
                world.tree().move(copies[i], copies[parentOf(i)], Integer.MAX_VALUE);
            }
            String name = world.tree().name(members[i]);
            boolean taken = i == 0
                    && name != null
                    && world.tree().hasUniqueNames()
                    && world.tree().named(HandleBits.NONE, name).length > 0;
            if (name != null && !taken) {
                world.tree().rename(copies[i], name);
            }
            for (ComponentStore store : stores.get(i)) {
                store.add(
                        (int) copies[i],
                        store.binding()
                                .copy(
                                        objects.prepare(
                                                Objects.requireNonNull(store.find((int) members[i])), copies[i]),
                                        objects.scope()));
                store.setExtras((int) copies[i], store.extras((int) members[i]));
            }
        }
        objects.finish((holder, table) ->
                EntityUnloader.pool(world, SharedObjects.NAME).putRaw(holder, table));
    }

    /** The prefab's own entities, by inner id. */
    Map<String, Long> entities() {
        Map<String, Long> byId = new HashMap<>();
        positions.forEach((member, at) -> byId.put(ids[at], member));
        return byId;
    }

    /** Whether one of the prefab's components has a part that its template cannot hold. */
    boolean holdsOpaque(long member, PoolAccess pool) {
        return ValueTrees.holdsOpaque(
                stored.getOrDefault(member, Map.of()).getOrDefault(pool.type().name(), Value.ofNull()));
    }
}
