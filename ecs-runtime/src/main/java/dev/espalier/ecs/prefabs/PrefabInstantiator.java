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
import dev.espalier.ecs.internal.feature.relations.RelationPair;
import dev.espalier.reflect.internal.mapping.CopyScope;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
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
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Creates instances from a snapshot of one of the world's prefabs, and holds the template that instances follow. */
final class PrefabInstantiator {
    /** What ties each entity of an instance to the prefab, and the pools that hold it. */
    private record Stamp(ComponentStore roots, ComponentStore parts, List<Object> marks) {}

    private final LocalWorld world;
    private final long[] members;
    private final String[] ids;
    private final Map<Long, Integer> positions = new HashMap<>();
    private final List<List<ComponentStore>> stores = new ArrayList<>();
    private final PrefabLink link;
    private final int[] parents;
    private final int[] places;

    /** The entities outside the prefab that it refers to. */
    private final long[] outside;

    private final @Nullable String[] names;

    /** The values of the prefab's components, by which a direct write to one is noticed. */
    private final List<Value> values = new ArrayList<>();

    private final List<Supplier<Value>> readers = new ArrayList<>();
    private @Nullable Stamp stamp;
    private boolean classless;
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
        parents = new int[members.length];
        Arrays.setAll(parents, i -> i == 0 ? -1 : parentOf(i));
        places = new int[members.length];
        Arrays.setAll(places, i -> i == 0 ? 0 : world.tree().indexOf(members[i]));
        names = Arrays.stream(members).mapToObj(world.tree()::name).toArray(String[]::new);
        stored = StoredFormReader.read(world, Arrays.stream(members).boxed().toList(), Map.of());
        List<Value> links = new ArrayList<>();

        PrefabLink.Base base = PrefabLink.Base.of(
                new PrefabTemplate(nodes(PrefabLink.linkerTo(links)), PrefabTemplate.NO_TYPES, false, false));
        link = new PrefabLink("", new Value.Ref(HandleBits.text(prefab)), base, List.of(), links);
        outside = links.stream().mapToLong(RelationPair::handle).toArray();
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

    /** Whether the prefab is as it was read, as far as its names, its hierarchy and direct writes go. */
    boolean isCurrent() {
        int below = 0;
        for (int i = 0; i < members.length; i++) {
            if (!world.slots().isAlive(members[i])
                    || !Objects.equals(names[i], world.tree().name(members[i]))
                    || (i > 0 && world.tree().parent(members[i]) != members[parents[i]])
                    || (i > 0 && world.tree().indexOf(members[i]) != places[i])) {
                return false;
            }
            below += world.tree().childCount(members[i]);
        }
        for (long target : outside) {
            if (!world.slots().isAlive(target)) {
                return false;
            }
        }
        for (int i = 0; i < readers.size(); i++) {
            if (!readers.get(i).get().equals(values.get(i))) {
                return false;
            }
        }
        return stamp != null && below == members.length - 1;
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
        Stamp parts = stamp != null ? stamp : prepare();
        List<Long> made = new ArrayList<>();
        List<Entity> instances = new ArrayList<>(count);
        int mark = world.signals().hold();
        try {
            for (int n = 0; n < count; n++) {
                long[] copies = new long[members.length];
                for (int i = 0; i < copies.length; i++) {
                    copies[i] = i == 0 && root != HandleBits.NONE
                            ? root
                            : world.entities().create();
                    if (copies[i] != root) {
                        made.add(copies[i]);
                    }
                    (i == 0 ? parts.roots() : parts.parts())
                            .add((int) copies[i], parts.marks().get(i));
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

    private Stamp prepare() {
        ComponentStore roots = world.stores().pool(world.stores().bind(PrefabInstance.class));
        List<Object> marks = new ArrayList<>();
        for (int i = 0; i < members.length; i++) {
            marks.add(i == 0 ? roots.binding().decode(link.toValue(), null) : new PrefabPart(ids[i]));
            int slot = (int) members[i];
            for (ComponentStore store : stores.get(i)) {
                Object component = Objects.requireNonNull(store.find(slot));
                classless |= component instanceof Value;
                readers.add(() -> store.binding().read(component, FieldPath.root()));
            }
        }
        readers.forEach(reader -> values.add(reader.get()));
        stamp = new Stamp(roots, world.stores().pool(world.stores().bind(PrefabPart.class)), marks);
        return stamp;
    }

    private void fill(long[] copies) {
        LongUnaryOperator relink = handle -> {
            Integer at = positions.get(handle);
            return at == null ? handle : copies[at];
        };
        // Only components with no class name shared objects that must be copied beside them.
        SharedObjectCopier objects = classless ? copierTo(copies, relink) : null;
        CopyScope scope = objects == null ? new CopyScope(relink) : objects.scope();
        for (int i = 0; i < copies.length; i++) {
            if (i > 0) {
                world.tree().move(copies[i], copies[parents[i]], Integer.MAX_VALUE);
            }
            String name = names[i];
            boolean taken = i == 0
                    && name != null
                    && world.tree().hasUniqueNames()
                    && world.tree().named(HandleBits.NONE, name).length > 0;
            if (name != null && !taken) {
                world.tree().rename(copies[i], name);
            }
            for (ComponentStore store : stores.get(i)) {
                Object original = Objects.requireNonNull(store.find((int) members[i]));
                store.add(
                        (int) copies[i],
                        store.binding().copy(objects == null ? original : objects.prepare(original, copies[i]), scope));
                store.setExtras((int) copies[i], store.extras((int) members[i]));
            }
        }
        if (objects != null) {
            objects.finish((holder, table) ->
                    EntityUnloader.pool(world, SharedObjects.NAME).putRaw(holder, table));
        }
    }

    private SharedObjectCopier copierTo(long[] copies, LongUnaryOperator relink) {
        Map<Long, Long> targets = new HashMap<>();
        positions.forEach((member, at) -> targets.put(member, copies[at]));
        return new SharedObjectCopier(world, targets, any -> true, relink);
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
