package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.HierarchyAccess;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.core.hierarchy.EntityTree;
import dev.espalier.ecs.internal.core.storage.ComponentStore;
import dev.espalier.ecs.internal.core.storage.VisitOrder;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes snapshots of one world, on its thread. It only copies: comparing and packing are for another thread. */
final class SnapshotCapture {
    private static final int[] ONE_ROW = {0};
    private static final int BYTES_AN_ENTITY = 24;

    private final WorldAccess world;
    private final Map<String, PoolCapture> pools = new HashMap<>();
    private final EncodedValueCache names = new EncodedValueCache();
    private final EncodedValueCache origins = new EncodedValueCache();
    private final EncodedValueCache types = new EncodedValueCache();
    private final ObjectCapture.Indexes indexes;
    private boolean hasShared;
    private @Nullable Value omitted;
    private int[] counting = {};

    /** A snapshot of the current world, with the objects that its values stand for. */
    record LiveSnapshot(TickSnapshot snapshot, ObjectCapture objects) {}

    SnapshotCapture(WorldAccess world, SharedObjectIds ids) {
        this.world = world;
        indexes = new ObjectCapture.Indexes(ids);
    }

    SharedObjectIds ids() {
        return indexes.ids();
    }

    /** The minimum size of a snapshot: its rows and numbers. Values are charged to the budget separately. */
    static long columnBytes(WorldAccess world) {
        long bytes = (long) BYTES_AN_ENTITY * world.entities().count();
        for (PoolAccess pool : world.pools()) {
            bytes += (long) pool.size()
                    * Integer.BYTES
                    * (2 + pool.type().fields().size());
        }
        return bytes;
    }

    /** Adds, as {@code Type.field}, each opaque field that has held an object. */
    void listOpaqueInUse(Set<String> into) {
        pools.values()
                .forEach(pool ->
                        pool.opaqueInUse().forEach(field -> into.add(pool.type().name() + "." + field)));
    }

    TickSnapshot take() {
        return takeBefore(TickSnapshot.EMPTY).snapshot();
    }

    /** The objects that another tick shares count as shared here too, so that a restore finds all their holders. */
    LiveSnapshot takeBefore(TickSnapshot target) {
        HeapBudget.charge(HeapBudget.isActive() ? columnBytes(world) : 0);
        Map<String, SnapshotTable> tables = new LinkedHashMap<>();
        SlotTable slots = world.entities().slots();
        int limit = slots.generations().length;
        counting = counting.length == limit ? counting : upTo(limit);
        tables.put(
                TickSnapshot.SLOTS,
                new SnapshotTable(TickSnapshot.SLOT_COLUMNS, counting, List.of(slots.generations()), List.of()));
        tables.put(TickSnapshot.FREE, SnapshotTable.list(slots.free()));
        outline(limit, tables);
        origins(tables);
        List<PoolAccess> filled =
                world.pools().stream().filter(pool -> pool.size() > 0).toList();
        List<PoolAccess> globals = world.globals();
        ObjectCapture objects = new ObjectCapture(
                world, Stream.concat(filled.stream(), globals.stream()).toList(), indexes);
        Map<String, Supplier<SnapshotTable>> scanned = new LinkedHashMap<>();
        filled.forEach(pool -> scan(TickSnapshot.POOL, pool, objects, scanned));
        globals.forEach(global -> scan(TickSnapshot.GLOBAL, global, objects, scanned));
        objects.finishScan(target.ints(TickSnapshot.IDENTITIES, 0));
        scanned.forEach((key, table) -> tables.put(key, table.get()));
        hasShared |= objects.addTables(tables);
        // An order keeps positions for slots that have lost the component, and uses them when it is added again.
        for (ComponentStore store :
                world instanceof LocalWorld own ? own.stores().pools() : new ComponentStore[0]) {
            VisitOrder order = store.order();
            if (order != null) {
                int[] listed = new int[order.size()];
                Arrays.setAll(listed, order::slot);
                tables.put(TickSnapshot.ORDER + store.binding().def().name(), SnapshotTable.list(listed));
            }
        }

        describe(tables);
        return new LiveSnapshot(new TickSnapshot(world.loop().tick(), tables), objects);
    }

    private void scan(
            String prefix, PoolAccess pool, ObjectCapture objects, Map<String, Supplier<SnapshotTable>> tables) {
        String key = prefix + SceneContents.keyOf(pool);
        PoolCapture capture = pools.get(key);
        if (capture == null || !capture.isFor(pool)) {
            capture = new PoolCapture(world.registry(), pool.type(), pool.javaType());
            pools.put(key, capture);
            omitted = null;
        }
        tables.put(key, capture.scan(pool, objects));
    }

    private void describe(Map<String, SnapshotTable> tables) {
        if (hasShared) {
            // The table of shared objects is declared with it.
            world.registry().type(Object.class);
        }
        Schema schema = world.schema();
        int variant = hasShared ? 1 : 0;
        Value known = types.find(variant, schema);
        if (known == null) {
            Value.Struct all = schema.toValue();
            known = types.remember(
                    variant, schema, hasShared ? all.with(SharedObjects.NAME, SharedObjects.TYPE.toValue()) : all);
        }
        tables.put(TickSnapshot.TYPES, single(known));
        if (omitted == null) {
            omitted = UnrecordedFields.of(
                    schema,
                    world.registry(),
                    pools.values().stream().map(PoolCapture::type).toList());
        }
        tables.put(TickSnapshot.OMITTED, single(omitted));
        tables.put(TickSnapshot.EXTRAS, single(world.fileExtras()));
    }

    /** Captures the names and the hierarchy. */
    private void outline(int limit, Map<String, SnapshotTable> tables) {
        HierarchyAccess tree = world.tree();
        int placedRoots = tree instanceof EntityTree own ? own.placedRoots() : 0;
        boolean flat = placedRoots == 0
                && tree.childCount(HandleBits.NONE) == world.entities().count();
        // By slot, the parent's slot plus two, with 1 for a root that has a place; and the sibling before, plus one.
        int[] parents = new int[flat ? 0 : limit];
        int[] follows = new int[parents.length];
        place(tree.children(HandleBits.NONE, 0, placedRoots), 0, parents, follows);
        Rows named = new Rows();
        for (long entity = nextKnown(0, limit);
                entity != HandleBits.NONE;
                entity = nextKnown(HandleBits.index(entity) + 1, limit)) {
            int slot = HandleBits.index(entity);
            String name = tree.name(entity);
            if (name != null) {
                Value known = names.find(slot, name);
                named.add(slot, known != null ? known : names.remember(slot, name, Value.of(name)));
            }
            int children = flat ? 0 : tree.childCount(entity);
            if (children > 0) {
                place(tree.children(entity, 0, children), slot + 1, parents, follows);
            }
        }
        tables.put(TickSnapshot.NAMES, named.toTable());
        int[] placed = new int[parents.length];
        int count = 0;
        for (int slot = 0; slot < placed.length; slot++) {
            if (parents[slot] != 0) {
                parents[count] = parents[slot] - 1;
                follows[count] = follows[slot];
                placed[count++] = slot;
            }
        }
        List<int[]> links = List.of(Arrays.copyOf(parents, count), Arrays.copyOf(follows, count));
        tables.put(
                TickSnapshot.TREE,
                new SnapshotTable(TickSnapshot.TREE_COLUMNS, Arrays.copyOf(placed, count), links, List.of()));
    }

    /** The next entity that may have a name or children. Our own tree can pass over the others, 64 at a time. */
    private long nextKnown(int from, int limit) {
        if (!(world.tree() instanceof EntityTree own)) {
            return world.entities().next(from);
        }
        for (int slot = from; slot < limit; slot = (slot | (Long.SIZE - 1)) + 1) {
            long rest = own.known(slot / Long.SIZE) >>> slot;
            if (rest != 0) {
                return world.entities().next(slot + Long.numberOfTrailingZeros(rest));
            }
        }
        return HandleBits.NONE;
    }

    private static void place(long[] children, int parent, int[] parents, int[] follows) {
        int before = 0;
        for (long child : children) {
            int slot = HandleBits.index(child);
            parents[slot] = parent + 1;
            follows[slot] = before;
            before = slot + 1;
        }
    }

    private void origins(Map<String, SnapshotTable> tables) {
        EntityAccess entities = world.entities();
        List<EntityOrigin.Load> loads = entities.loads();
        if (loads.isEmpty()) {
            return;
        }
        Rows rows = new Rows();
        for (long entity = entities.next(0);
                entity != HandleBits.NONE;
                entity = entities.next(HandleBits.index(entity) + 1)) {
            EntityOrigin origin = entities.origin(entity);
            if (origin != null) {
                int slot = HandleBits.index(entity);
                Value known = origins.find(slot, origin);
                rows.add(slot, known != null ? known : origins.remember(slot, origin, RecordedOrigins.of(origin)));
            }
        }
        tables.put(TickSnapshot.ORIGINS, rows.toTable());
        tables.put(
                TickSnapshot.LOADS,
                single(Value.items(loads.stream().map(RecordedOrigins::of).toList())));
    }

    private static SnapshotTable single(Value value) {
        return SnapshotTable.of(ONE_ROW, new Value[] {value});
    }

    private static int[] upTo(int count) {
        return IntStream.range(0, count).toArray();
    }

    /** A growable table of values. */
    private static final class Rows {
        private int[] slots = {};
        private Value[] values = {};
        private int count;

        void add(int slot, Value value) {
            HeapBudget.charge(ValueSize.SCALAR);
            if (count == slots.length) {
                slots = Arrays.copyOf(slots, count * 4 + 16);
                values = Arrays.copyOf(values, slots.length);
            }
            slots[count] = slot;
            values[count++] = value;
        }

        SnapshotTable toTable() {
            return SnapshotTable.of(Arrays.copyOf(slots, count), Arrays.copyOf(values, count));
        }
    }
}
