package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.access.TreeAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.storage.Store;
import dev.espalier.ecs.internal.storage.VisitOrder;
import dev.espalier.ecs.internal.tree.Tree;
import dev.espalier.reflect.internal.limit.HeapBudget;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.internal.tree.ValueSize;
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
final class Capture {
    private static final int[] ONE_ROW = {0};
    private static final int BYTES_AN_ENTITY = 24;

    private final WorldAccess world;
    private final Map<String, PoolCapture> pools = new HashMap<>();
    private final Memo names = new Memo();
    private final Memo origins = new Memo();
    private final Memo types = new Memo();
    private final ObjectCapture.Indexes indexes;
    private boolean hasShared;
    private @Nullable Value omitted;
    private int[] counting = {};

    /** A snapshot of the current world, with the objects that its values stand for. */
    record Present(Snapshot snapshot, ObjectCapture objects) {}

    Capture(WorldAccess world, ObjectIds ids) {
        this.world = world;
        indexes = new ObjectCapture.Indexes(ids);
    }

    ObjectIds ids() {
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

    Snapshot take() {
        return takeBefore(Snapshot.EMPTY).snapshot();
    }

    /** The objects that another tick shares count as shared here too, so that a restore finds all their holders. */
    Present takeBefore(Snapshot target) {
        HeapBudget.charge(HeapBudget.isActive() ? columnBytes(world) : 0);
        Map<String, Sheet> sheets = new LinkedHashMap<>();
        SlotTable slots = world.entities().slots();
        int limit = slots.generations().length;
        counting = counting.length == limit ? counting : upTo(limit);
        sheets.put(Snapshot.SLOTS, new Sheet(Snapshot.SLOT_LANES, counting, List.of(slots.generations()), List.of()));
        sheets.put(Snapshot.FREE, Sheet.list(slots.free()));
        outline(limit, sheets);
        origins(sheets);
        List<PoolAccess> filled =
                world.pools().stream().filter(pool -> pool.size() > 0).toList();
        List<PoolAccess> globals = world.globals();
        ObjectCapture objects = new ObjectCapture(
                world, Stream.concat(filled.stream(), globals.stream()).toList(), indexes);
        Map<String, Supplier<Sheet>> scanned = new LinkedHashMap<>();
        filled.forEach(pool -> scan(Snapshot.POOL, pool, objects, scanned));
        globals.forEach(global -> scan(Snapshot.GLOBAL, global, objects, scanned));
        objects.finishScan(target.ints(Snapshot.IDENTITIES, 0));
        scanned.forEach((key, sheet) -> sheets.put(key, sheet.get()));
        hasShared |= objects.addSheets(sheets);
        // An order keeps positions for slots that have lost the component, and uses them when it is added again.
        for (Store store : world instanceof LocalWorld own ? own.stores().pools() : new Store[0]) {
            VisitOrder order = store.order();
            if (order != null) {
                int[] listed = new int[order.size()];
                Arrays.setAll(listed, order::slot);
                sheets.put(Snapshot.ORDER + store.binding().def().name(), Sheet.list(listed));
            }
        }

        describe(sheets);
        return new Present(new Snapshot(world.loop().tick(), sheets), objects);
    }

    private void scan(String prefix, PoolAccess pool, ObjectCapture objects, Map<String, Supplier<Sheet>> sheets) {
        String key = prefix + Contents.keyOf(pool);
        PoolCapture capture = pools.get(key);
        if (capture == null || !capture.isFor(pool)) {
            capture = new PoolCapture(world.registry(), pool.type(), pool.javaType());
            pools.put(key, capture);
            omitted = null;
        }
        sheets.put(key, capture.scan(pool, objects));
    }

    private void describe(Map<String, Sheet> sheets) {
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
        sheets.put(Snapshot.TYPES, single(known));
        if (omitted == null) {
            omitted = Omissions.of(
                    schema,
                    world.registry(),
                    pools.values().stream().map(PoolCapture::type).toList());
        }
        sheets.put(Snapshot.OMITTED, single(omitted));
        sheets.put(Snapshot.EXTRAS, single(world.fileExtras()));
    }

    /** Captures the names and the hierarchy. */
    private void outline(int limit, Map<String, Sheet> sheets) {
        TreeAccess tree = world.tree();
        int placedRoots = tree instanceof Tree own ? own.placedRoots() : 0;
        boolean flat = placedRoots == 0
                && tree.childCount(Handles.NONE) == world.entities().count();
        // By slot, the parent's slot plus two, with 1 for a root that has a place; and the sibling before, plus one.
        int[] parents = new int[flat ? 0 : limit];
        int[] follows = new int[parents.length];
        place(tree.children(Handles.NONE, 0, placedRoots), 0, parents, follows);
        Rows named = new Rows();
        for (long entity = nextKnown(0, limit);
                entity != Handles.NONE;
                entity = nextKnown(Handles.index(entity) + 1, limit)) {
            int slot = Handles.index(entity);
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
        sheets.put(Snapshot.NAMES, named.toSheet());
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
        sheets.put(Snapshot.TREE, new Sheet(Snapshot.TREE_LANES, Arrays.copyOf(placed, count), links, List.of()));
    }

    /** The next entity that may have a name or children. Our own tree can pass over the others, 64 at a time. */
    private long nextKnown(int from, int limit) {
        if (!(world.tree() instanceof Tree own)) {
            return world.entities().next(from);
        }
        for (int slot = from; slot < limit; slot = (slot | (Long.SIZE - 1)) + 1) {
            long rest = own.known(slot / Long.SIZE) >>> slot;
            if (rest != 0) {
                return world.entities().next(slot + Long.numberOfTrailingZeros(rest));
            }
        }
        return Handles.NONE;
    }

    private static void place(long[] children, int parent, int[] parents, int[] follows) {
        int before = 0;
        for (long child : children) {
            int slot = Handles.index(child);
            parents[slot] = parent + 1;
            follows[slot] = before;
            before = slot + 1;
        }
    }

    private void origins(Map<String, Sheet> sheets) {
        EntityAccess entities = world.entities();
        List<Origin.Load> loads = entities.loads();
        if (loads.isEmpty()) {
            return;
        }
        Rows rows = new Rows();
        for (long entity = entities.next(0);
                entity != Handles.NONE;
                entity = entities.next(Handles.index(entity) + 1)) {
            Origin origin = entities.origin(entity);
            if (origin != null) {
                int slot = Handles.index(entity);
                Value known = origins.find(slot, origin);
                rows.add(slot, known != null ? known : origins.remember(slot, origin, OriginValues.of(origin)));
            }
        }
        sheets.put(Snapshot.ORIGINS, rows.toSheet());
        sheets.put(
                Snapshot.LOADS,
                single(Value.items(loads.stream().map(OriginValues::of).toList())));
    }

    private static Sheet single(Value value) {
        return Sheet.of(ONE_ROW, new Value[] {value});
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

        Sheet toSheet() {
            return Sheet.of(Arrays.copyOf(slots, count), Arrays.copyOf(values, count));
        }
    }
}
