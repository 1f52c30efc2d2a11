package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world at the end of one tick, as named tables. docs/reference/file-formats.md lists them. Immutable. */
public final class TickSnapshot {
    static final String TYPES = "types";
    static final String EXTRAS = "extras";
    static final String OMITTED = "omitted";
    static final String CRASH = "crash";
    static final String LOADS = "loads";
    static final String SLOTS = "slots";
    static final String FREE = "free";
    static final String TREE = "tree";
    static final String NAMES = "names";
    static final String ORIGINS = "origins";
    static final String POOL = "pool:";
    static final String GLOBAL = "global:";
    static final String ORDER = "order:";
    static final String SHARED = POOL + SharedObjects.NAME;
    static final String SHARED_BY_GLOBALS = GLOBAL + SharedObjects.NAME;

    /** For each of the {@link #sharedObjects}, its number among the recording game's {@link SharedObjectIds}. */
    static final String IDENTITIES = "identities";

    /** The key, in an unloaded entity's mark, of the components that it holds. */
    static final String HELD = "held";

    static final List<SnapshotColumn> SLOT_COLUMNS = List.of(SnapshotColumn.ints("generation"));
    static final List<SnapshotColumn> LIST_COLUMNS = List.of(SnapshotColumn.ints("slot"));
    static final List<SnapshotColumn> TREE_COLUMNS =
            List.of(SnapshotColumn.ints("parent"), SnapshotColumn.ints("follows"));

    static final TickSnapshot EMPTY = new TickSnapshot(0, Map.of());

    private final long tick;
    private final Map<String, SnapshotTable> tables;

    TickSnapshot(long tick, Map<String, SnapshotTable> tables) {
        this.tick = tick;
        this.tables = tables;
    }

    public long tick() {
        return tick;
    }

    /** The fields of this world's components that are not recorded, in words. */
    public List<String> omitted() {
        return single(OMITTED) instanceof Value.Items list
                ? list.items().stream()
                        .filter(Value.Text.class::isInstance)
                        .map(Value::asText)
                        .toList()
                : List.of();
    }

    /** The exception that ended the frame which led to this tick, if one did. */
    Optional<CrashReport> crash() {
        try {
            return single(CRASH).isNull()
                    ? Optional.empty()
                    : Optional.of(RecordCodec.fromValue(CrashReport.class, single(CRASH)));
        } catch (ValueException e) {
            throw broken("its crash cannot be read: " + e.getMessage());
        }
    }

    /** This world as the outcome of the frame that crashed. */
    TickSnapshot endedBy(CrashReport crash) {
        Map<String, SnapshotTable> all = new LinkedHashMap<>(tables);
        all.put(CRASH, SnapshotTable.of(new int[] {0}, new Value[] {RecordCodec.toValue(crash)}));
        return new TickSnapshot(crash.author().tick() + 1, all);
    }

    Map<String, SnapshotTable> tables() {
        return tables;
    }

    /** A copy with only the entities, their names and their hierarchy. */
    TickSnapshot withoutComponents() {
        Map<String, SnapshotTable> kept = new HashMap<>(tables);
        kept.keySet().retainAll(Set.of(SLOTS, FREE, TREE, NAMES));
        return new TickSnapshot(tick, kept);
    }

    long cells() {
        long cells = 0;
        for (SnapshotTable table : tables.values()) {
            cells += table.cells();
        }
        return cells;
    }

    /** Whether another has the same entities and components, regardless of their columns. */
    boolean holdsTheSameAs(TickSnapshot other) {
        boolean[] same = {true};
        for (String key : keys("", other)) {
            if (!key.equals(TYPES) && !key.equals(OMITTED) && !key.equals(CRASH) && !key.equals(IDENTITIES)) {
                table(key).compare(other.table(key), (row, mine, theirs) -> same[0] = false);
            }
        }
        return same[0];
    }

    /** The values of the shared objects: by their holders' slots and then their names, and last those of the globals. */
    Map<SharedObjects.Key, Value> sharedObjects() {
        Map<SharedObjects.Key, Value> all = new LinkedHashMap<>();
        int[] generations = ints(SLOTS, 0);
        for (String key : List.of(SHARED, SHARED_BY_GLOBALS)) {
            SnapshotTable table = table(key);
            for (int cell = 0; cell < table.size(); cell++) {
                int slot = table.rows()[cell];
                long holder = key.equals(SHARED) ? HandleBits.of(slot, generations[slot]) : SharedObjects.Key.GLOBALS;
                SharedObjects.entriesOf(table.value(cell))
                        .forEach((name, value) -> all.put(new SharedObjects.Key(holder, name), value));
            }
        }
        return all;
    }

    /** Parses the schema. This is slow, so keep the result. */
    Schema schema() {
        try {
            return single(TYPES).isNull() ? Schema.of(List.of()) : Schema.fromValue(single(TYPES));
        } catch (ValueException e) {
            throw broken("its types cannot be read: " + e.getMessage());
        }
    }

    EcsException broken(String fault) {
        return new EcsException(
                EcsException.Reason.BAD_ARCHIVE, "tick " + tick + " of the recording is broken: " + fault);
    }

    /** Whether only the insides of components differ, as seen from which arrays the two share. */
    @SuppressWarnings("ReferenceEquality") // A reader reuses the same table or rows that did not change.
    boolean sharesStructureWith(TickSnapshot other) {
        return tables.size() == other.tables.size()
                && tables.entrySet().stream()
                        .allMatch(it ->
                                (it.getKey().startsWith(POOL) || it.getKey().startsWith(GLOBAL))
                                        ? it.getValue().rows()
                                                == other.table(it.getKey()).rows()
                                        : it.getValue() == other.table(it.getKey()));
    }

    SnapshotTable table(String key) {
        return tables.getOrDefault(key, SnapshotTable.EMPTY);
    }

    /** The only value of a table that describes the whole world; null if there is none. */
    Value single(String key) {
        SnapshotTable table = table(key);
        return table.size() == 0 ? Value.ofNull() : table.value(0);
    }

    /** One column of a table of ints; empty if there is no such table. */
    int[] ints(String key, int column) {
        SnapshotTable table = table(key);
        return column < table.numbers().size() ? table.numbers().get(column) : new int[0];
    }

    SlotTable slots() {
        return new SlotTable(ints(SLOTS, 0), ints(FREE, 0));
    }

    /** By slot, the live entity or 0. */
    long[] handles() {
        int[] generations = ints(SLOTS, 0);
        BitSet free = new BitSet();
        Arrays.stream(ints(FREE, 0)).forEach(free::set);
        long[] handles = new long[generations.length];
        Arrays.setAll(
                handles,
                slot -> generations[slot] == 0 || free.get(slot)
                        ? HandleBits.NONE
                        : HandleBits.of(slot, generations[slot]));
        return handles;
    }

    boolean isAlive(long entity) {
        int slot = HandleBits.index(entity);
        int[] generations = ints(SLOTS, 0);
        return slot >= 0
                && slot < generations.length
                && generations[slot] == HandleBits.generation(entity)
                && Arrays.stream(ints(FREE, 0)).noneMatch(free -> free == slot);
    }

    @Nullable
    String name(int slot) {
        SnapshotTable names = table(NAMES);
        int cell = names.cellOf(slot);
        return cell < 0 ? null : names.value(cell).asText();
    }

    /** 0 for a root. */
    long parent(int slot) {
        int cell = table(TREE).cellOf(slot);
        int parent = cell < 0 ? -1 : ints(TREE, 0)[cell] - 1;
        int[] generations = ints(SLOTS, 0);
        return parent < 0 || parent >= generations.length
                ? HandleBits.NONE
                : HandleBits.of(parent, generations[parent]);
    }

    /** The slots of the hierarchy table, parents before children and siblings in order. */
    int[] preorder() {
        int[] placed = table(TREE).rows();
        int[] parents = ints(TREE, 0);
        int[] follows = ints(TREE, 1);
        int links = table(SLOTS).size() + 1;
        int[] first = new int[links];
        int[] next = new int[links];
        BitSet listed = new BitSet();
        for (int cell = 0; cell < placed.length; cell++) {
            listed.set(placed[cell] + 1);
            if (follows[cell] == 0) {
                first[parents[cell]] = placed[cell] + 1;
            } else {
                next[follows[cell]] = placed[cell] + 1;
            }
        }
        // Each slot is named by one link, so the walk visits none twice, whatever a file says.
        int[] order = new int[placed.length];
        int[] stack = new int[placed.length + 1];
        int found = 0;
        for (int top = 0; top < links; top++) {
            int depth = 0;
            stack[depth++] = listed.get(top) ? 0 : first[top];
            while (depth > 0) {
                int link = stack[--depth];
                if (link != 0) {
                    order[found++] = link - 1;
                    stack[depth++] = next[link];
                    stack[depth++] = first[link];
                }
            }
        }
        return Arrays.copyOf(order, found);
    }

    /** The keys with this prefix, in this snapshot or the other. */
    Set<String> keys(String prefix, TickSnapshot other) {
        Set<String> keys = new LinkedHashSet<>(tables.keySet());
        keys.addAll(other.tables.keySet());
        keys.removeIf(key -> !key.startsWith(prefix));
        return keys;
    }
}
