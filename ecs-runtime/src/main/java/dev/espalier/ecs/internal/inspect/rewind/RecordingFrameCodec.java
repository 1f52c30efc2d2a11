package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.archive.model.ArchiveTypes;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Encodes snapshots as frames, or decodes frames to snapshots, each relative to the previous one. */
final class RecordingFrameCodec {
    /** A column's code is its kind's position here. Stored files depend on it. */
    private static final List<Kind.Scalar> KINDS = List.of(
            Kind.Scalar.ANY,
            Kind.Scalar.ENTITY,
            Kind.Scalar.FLOAT,
            Kind.Scalar.DOUBLE,
            Kind.Scalar.INT,
            Kind.Scalar.LONG,
            Kind.Scalar.BOOLEAN,
            Kind.Scalar.BYTE,
            Kind.Scalar.SHORT,
            Kind.Scalar.CHAR);

    private List<TableDeltaCodec> tracks = List.of();

    RecordingFrame write(TickSnapshot snapshot, boolean key) {
        if (snapshot.cells() > ResourceLimit.RECORDED_CELLS.value()) {
            throw tooLarge(ResourceLimit.RECORDED_CELLS);
        }
        if (!snapshot.tables().values().stream().allMatch(TableDeltaCodec::fits)) {
            throw tooLarge(ResourceLimit.ENTITIES);
        }
        Map<String, Integer> known = new HashMap<>();
        for (int i = 0; !key && i < tracks.size(); i++) {
            known.put(tracks.get(i).key(), i);
        }
        List<TableDeltaCodec> next = new ArrayList<>();
        ByteWriter out = new ByteWriter();
        out.varint(snapshot.tables().size());
        boolean hasObjects = false;
        for (Map.Entry<String, SnapshotTable> entry : snapshot.tables().entrySet()) {
            String name = entry.getKey();
            SnapshotTable table = entry.getValue();
            Integer at = known.get(name);
            TableDeltaCodec track;
            if (at != null && tracks.get(at).columns().equals(table.columns())) {
                track = tracks.get(at);
                out.varint(at + 1);
            } else {
                track = new TableDeltaCodec(name, table.columns());
                introduce(track, out);
                hasObjects |= track.columns().stream().anyMatch(SnapshotColumn::isOverride);
            }
            hasObjects |= track.write(out, table);
            next.add(track);
        }
        tracks = next;
        return new RecordingFrame(snapshot.tick(), key, hasObjects ? 2 : 1, out.toArray());
    }

    static EcsException tooLarge(ResourceLimit limit) {
        return new EcsException(
                EcsException.Reason.TOO_LARGE, "the world is too large to be recorded: " + limit.refusal("it"));
    }

    private static void introduce(TableDeltaCodec track, ByteWriter out) {
        out.u8(0);
        out.utf8(track.key());
        out.varint(track.columns().size());
        for (SnapshotColumn tableColumn : track.columns()) {
            out.utf8(tableColumn.field());
            out.utf8(tableColumn.part());
            out.u8(KINDS.indexOf(tableColumn.kind()));
        }
    }

    /** After a failure, only a key frame may follow. */
    TickSnapshot read(RecordingFrame frame) {
        ByteReader in = new ByteReader(frame.bytes(), "tick " + frame.tick() + " of the recording");
        List<TableDeltaCodec> known = frame.key() ? List.of() : tracks;
        Map<String, SnapshotTable> tables = new LinkedHashMap<>();
        tracks = new ArrayList<>();
        long cells = 0;
        for (int left = in.count(); left > 0; left--) {
            int at = in.upTo(known.size(), "a sheet's number");
            TableDeltaCodec track = at == 0 ? new TableDeltaCodec(in.utf8(), columns(in)) : known.get(at - 1);
            in.require(!tables.containsKey(track.key()), "a table is there twice");
            in.require(
                    ArchiveTypes.canName(track.key().substring(track.key().indexOf(':') + 1)),
                    "a table lacks the name of its type");
            SnapshotTable table = track.read(in, cells);
            cells += table.cells();
            tables.put(track.key(), table);
            tracks.add(track);
        }
        in.requireEnd();
        return new TickSnapshot(frame.tick(), tables);
    }

    private static List<SnapshotColumn> columns(ByteReader in) {
        List<SnapshotColumn> columns = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            columns.add(
                    new SnapshotColumn(in.utf8(), in.utf8(), KINDS.get(in.upTo(KINDS.size() - 1, "a lane's kind"))));
        }
        return columns;
    }

    /** Refuses a snapshot whose tables contradict one another, which can only happen in a file. */
    static TickSnapshot checked(TickSnapshot it) {
        int limit = it.table(TickSnapshot.SLOTS).size();
        require(it, hasColumns(it, TickSnapshot.SLOTS, TickSnapshot.SLOT_COLUMNS), "its slots");
        require(
                it,
                hasColumns(it, TickSnapshot.FREE, TickSnapshot.LIST_COLUMNS)
                        && areSlots(it.ints(TickSnapshot.FREE, 0), limit)
                        && Arrays.stream(it.ints(TickSnapshot.FREE, 0))
                                .allMatch(slot -> it.ints(TickSnapshot.SLOTS, 0)[slot] != 0),
                "its free list");
        long[] handles = it.handles();
        require(it, hasColumns(it, TickSnapshot.TREE, TickSnapshot.TREE_COLUMNS), "its hierarchy");
        for (int column = 0; column < TickSnapshot.TREE_COLUMNS.size(); column++) {
            require(
                    it,
                    Arrays.stream(it.ints(TickSnapshot.TREE, column))
                            .allMatch(link -> link == 0 || (link > 0 && link <= limit && handles[link - 1] != 0)),
                    "its hierarchy");
        }
        it.tables().forEach((key, table) -> {
            if (key.startsWith(TickSnapshot.POOL)
                    || List.of(TickSnapshot.TREE, TickSnapshot.NAMES, TickSnapshot.ORIGINS)
                            .contains(key)) {
                require(it, Arrays.stream(table.rows()).allMatch(slot -> slot < limit && handles[slot] != 0), key);
            } else if (key.startsWith(TickSnapshot.ORDER)) {
                SnapshotTable pool = it.table(TickSnapshot.POOL + key.substring(TickSnapshot.ORDER.length()));
                int[] listed = Arrays.stream(it.ints(key, 0)).sorted().toArray();
                require(
                        it,
                        areSlots(listed, ResourceLimit.ENTITIES.value())
                                && Arrays.stream(pool.rows()).allMatch(slot -> Arrays.binarySearch(listed, slot) >= 0),
                        key);
            }
        });
        SnapshotTable names = it.table(TickSnapshot.NAMES);
        for (int cell = 0; cell < names.size(); cell++) {
            require(it, names.value(cell) instanceof Value.Text, "its names");
        }
        require(it, it.preorder().length == it.table(TickSnapshot.TREE).size(), "its hierarchy");
        return it;
    }

    private static boolean hasColumns(TickSnapshot it, String key, List<SnapshotColumn> columns) {
        return it.table(key).size() == 0 || it.table(key).columns().equals(columns);
    }

    private static boolean areSlots(int[] slots, int limit) {
        BitSet seen = new BitSet();
        Arrays.stream(slots).filter(slot -> slot >= 0 && slot < limit).forEach(seen::set);
        return seen.cardinality() == slots.length;
    }

    private static void require(TickSnapshot it, boolean holds, String part) {
        if (!holds) {
            throw it.broken(part + " cannot be right");
        }
    }
}
