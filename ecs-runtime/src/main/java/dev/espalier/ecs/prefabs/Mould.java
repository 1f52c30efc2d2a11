package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.access.Lookup;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.cluster.Unloading;
import dev.espalier.ecs.internal.instance.WorldParts;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.objects.SharedObjectCopier;
import dev.espalier.ecs.internal.objects.StoredReader;
import dev.espalier.ecs.internal.prefab.Dialect;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.prefab.Node;
import dev.espalier.ecs.internal.prefab.Template;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.Trees;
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
final class Mould {
    private final LocalWorld world;
    private final long[] members;
    private final String[] ids;
    private final Map<Long, Integer> positions = new HashMap<>();
    private final List<List<Store>> stores = new ArrayList<>();
    private final Link link;
    private final Map<Long, Map<String, Value>> stored;

    /** Every entity from the prefab down must have its {@link Prefab} mark; see {@link #mark}. */
    Mould(LocalWorld world, Store marks, long prefab) {
        this.world = world;
        members = Lookup.subtrees(world.tree(), prefab);
        ids = new String[members.length];
        for (int i = 0; i < members.length; i++) {
            int slot = (int) members[i];
            positions.put(members[i], i);
            ids[i] = ((Prefab) Objects.requireNonNull(marks.find(slot))).id();
            stores.add(Arrays.stream(world.stores().pools())
                    .filter(store -> store.has(slot)
                            && !SharedObjects.is(store.binding().def())
                            && !Link.OWN_TYPES.contains(store.binding().def().name()))
                    .toList());
        }
        stored = StoredReader.read(world, Arrays.stream(members).boxed().toList(), Map.of());
        List<Value> links = new ArrayList<>();

        Link.Base base = Link.Base.of(new Template(nodes(Link.linkerTo(links)), Template.NO_TYPES, false, false));
        link = new Link("", new Value.Ref(Handles.text(prefab)), base, List.of(), links);
    }

    /** Gives each entity from this one down a mark with an id of its own. */
    static void mark(LocalWorld world, Store marks, long top) {
        Set<String> taken = new HashSet<>();
        List<Long> unmarked = new ArrayList<>();
        for (long member : Lookup.subtrees(world.tree(), top)) {
            if (!(marks.find((int) member) instanceof Prefab mark) || mark.id().isEmpty() || !taken.add(mark.id())) {
                unmarked.add(member);
            }
        }
        for (long member : unmarked) {
            // A handle is never reused, so an override of a removed part cannot apply to a new one.
            String id = Handles.text(member);
            while (!taken.add(id)) {
                id += "~";
            }
            marks.put((int) member, new Prefab(id));
        }
    }

    /** Whether all of a prefab is loaded, so that it can be read. */
    static boolean isLoaded(LocalWorld world, long prefab) {
        return Arrays.stream(Lookup.subtrees(world.tree(), prefab))
                .noneMatch(part -> Unloading.isUnloaded(world, part));
    }

    Link link() {
        return link;
    }

    private List<Node> nodes(Function<String, Value> linker) {
        WorldParts source = new WorldParts(world, Map.of());

        Dialect dialect = new Dialect(SharedObjects.declaredIn(world.schema()));
        Function<String, Value> keys = target -> {
            Integer at = positions.get(Handles.parse(target));
            if (at != null) {
                return new Value.Ref(Node.inner(ids[at]));
            }
            return source.exists(target) ? linker.apply(target) : Value.ofNull();
        };
        List<Node> nodes = new ArrayList<>();
        for (int i = 0; i < members.length; i++) {
            Node node = new Node(
                    ids[i],
                    i == 0 ? null : ids[parentOf(i)],
                    source.name(members[i]),
                    stored.getOrDefault(members[i], Map.of()));
            nodes.add(dialect.node(node, keys, UnaryOperator.identity()));
        }
        return nodes;
    }

    private int parentOf(int position) {
        return Objects.requireNonNull(positions.get(world.tree().parent(members[position])));
    }

    /** Makes instances as new roots, or none. */
    List<Entity> cast(int count) {
        Store roots = world.stores().pool(world.stores().bind(PrefabInstance.class));
        Store parts = world.stores().pool(world.stores().bind(PrefabPart.class));
        Object tie = roots.binding().decode(link.toValue(), null);
        List<Long> made = new ArrayList<>();
        List<Entity> instances = new ArrayList<>(count);
        int mark = world.signals().hold();
        try {
            for (int n = 0; n < count; n++) {
                long[] copies = new long[members.length];
                for (int i = 0; i < copies.length; i++) {
                    copies[i] = world.entities().create();
                    made.add(copies[i]);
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
                    && world.tree().named(Handles.NONE, name).length > 0;
            if (name != null && !taken) {
                world.tree().rename(copies[i], name);
            }
            for (Store store : stores.get(i)) {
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
        objects.finish(
                (holder, table) -> Unloading.pool(world, SharedObjects.NAME).putRaw(holder, table));
    }

    /** The prefab's own entities, by inner id. */
    Map<String, Long> entities() {
        Map<String, Long> byId = new HashMap<>();
        positions.forEach((member, at) -> byId.put(ids[at], member));
        return byId;
    }

    /** Whether one of the prefab's components has a part that its template cannot hold. */
    boolean holdsOpaque(long member, PoolAccess pool) {
        return Trees.holdsOpaque(
                stored.getOrDefault(member, Map.of()).getOrDefault(pool.type().name(), Value.ofNull()));
    }
}
