package dev.espalier.ecs.internal.record;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Types;
import dev.espalier.reflect.internal.limit.Limit;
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
final class FrameCodec {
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

    private List<Track> tracks = List.of();

    Frame write(Snapshot snapshot, boolean key) {
        if (snapshot.cells() > Limit.RECORDED_CELLS.value()) {
            throw tooLarge(Limit.RECORDED_CELLS);
        }
        if (!snapshot.sheets().values().stream().allMatch(Track::fits)) {
            throw tooLarge(Limit.ENTITIES);
        }
        Map<String, Integer> known = new HashMap<>();
        for (int i = 0; !key && i < tracks.size(); i++) {
            known.put(tracks.get(i).key(), i);
        }
        List<Track> next = new ArrayList<>();
        Out out = new Out();
        out.varint(snapshot.sheets().size());
        snapshot.sheets().forEach((name, sheet) -> {
            Integer at = known.get(name);
            Track track;
            if (at != null && tracks.get(at).lanes().equals(sheet.lanes())) {
                track = tracks.get(at);
                out.varint(at + 1);
            } else {
                track = new Track(name, sheet.lanes());
                introduce(track, out);
            }
            track.write(out, sheet);
            next.add(track);
        });
        tracks = next;
        return new Frame(snapshot.tick(), key, out.version(), out.drain());
    }

    static EcsException tooLarge(Limit limit) {
        return new EcsException(
                EcsException.Reason.TOO_LARGE, "the world is too large to be recorded: " + limit.refusal("it"));
    }

    private static void introduce(Track track, Out out) {
        out.u8(0);
        out.string(track.key());
        out.varint(track.lanes().size());
        for (Lane lane : track.lanes()) {
            if (lane.isOverride()) {
                out.requireVersion(2);
            }
            out.string(lane.field());
            out.string(lane.part());
            out.u8(KINDS.indexOf(lane.kind()));
        }
    }

    /** After a failure, only a key frame may follow. */
    Snapshot read(Frame frame) {
        In in = new In(frame.bytes(), 0, frame.bytes().length, "tick " + frame.tick() + " of the recording");
        List<Track> known = frame.key() ? List.of() : tracks;
        Map<String, Sheet> sheets = new LinkedHashMap<>();
        tracks = new ArrayList<>();
        long cells = 0;
        for (int left = in.count(); left > 0; left--) {
            int at = in.upTo(known.size(), "a sheet's number");
            Track track = at == 0 ? new Track(in.string(), lanes(in)) : known.get(at - 1);
            in.require(!sheets.containsKey(track.key()), "a table is there twice");
            in.require(
                    Types.canName(track.key().substring(track.key().indexOf(':') + 1)),
                    "a table lacks the name of its type");
            Sheet sheet = track.read(in, cells);
            cells += sheet.cells();
            sheets.put(track.key(), sheet);
            tracks.add(track);
        }
        in.requireEnd();
        return new Snapshot(frame.tick(), sheets);
    }

    private static List<Lane> lanes(In in) {
        List<Lane> lanes = new ArrayList<>();
        for (int left = in.count(); left > 0; left--) {
            lanes.add(new Lane(in.string(), in.string(), KINDS.get(in.upTo(KINDS.size() - 1, "a lane's kind"))));
        }
        return lanes;
    }

    /** Refuses a snapshot whose tables contradict one another, which can only happen in a file. */
    static Snapshot checked(Snapshot it) {
        int limit = it.sheet(Snapshot.SLOTS).size();
        require(it, hasLanes(it, Snapshot.SLOTS, Snapshot.SLOT_LANES), "its slots");
        require(
                it,
                hasLanes(it, Snapshot.FREE, Snapshot.LIST_LANES)
                        && areSlots(it.ints(Snapshot.FREE, 0), limit)
                        && Arrays.stream(it.ints(Snapshot.FREE, 0))
                                .allMatch(slot -> it.ints(Snapshot.SLOTS, 0)[slot] != 0),
                "its free list");
        long[] handles = it.handles();
        require(it, hasLanes(it, Snapshot.TREE, Snapshot.TREE_LANES), "its hierarchy");
        for (int column = 0; column < Snapshot.TREE_LANES.size(); column++) {
            require(
                    it,
                    Arrays.stream(it.ints(Snapshot.TREE, column))
                            .allMatch(link -> link == 0 || (link > 0 && link <= limit && handles[link - 1] != 0)),
                    "its hierarchy");
        }
        it.sheets().forEach((key, sheet) -> {
            if (key.startsWith(Snapshot.POOL)
                    || List.of(Snapshot.TREE, Snapshot.NAMES, Snapshot.ORIGINS).contains(key)) {
                require(it, Arrays.stream(sheet.rows()).allMatch(slot -> slot < limit && handles[slot] != 0), key);
            } else if (key.startsWith(Snapshot.ORDER)) {
                Sheet pool = it.sheet(Snapshot.POOL + key.substring(Snapshot.ORDER.length()));
                int[] listed = Arrays.stream(it.ints(key, 0)).sorted().toArray();
                require(
                        it,
                        areSlots(listed, Limit.ENTITIES.value())
                                && Arrays.stream(pool.rows()).allMatch(slot -> Arrays.binarySearch(listed, slot) >= 0),
                        key);
            }
        });
        Sheet names = it.sheet(Snapshot.NAMES);
        for (int cell = 0; cell < names.size(); cell++) {
            require(it, names.value(cell) instanceof Value.Text, "its names");
        }
        require(it, it.preorder().length == it.sheet(Snapshot.TREE).size(), "its hierarchy");
        return it;
    }

    private static boolean hasLanes(Snapshot it, String key, List<Lane> lanes) {
        return it.sheet(key).size() == 0 || it.sheet(key).lanes().equals(lanes);
    }

    private static boolean areSlots(int[] slots, int limit) {
        BitSet seen = new BitSet();
        Arrays.stream(slots).filter(slot -> slot >= 0 && slot < limit).forEach(seen::set);
        return seen.cardinality() == slots.length;
    }

    private static void require(Snapshot it, boolean holds, String part) {
        if (!holds) {
            throw it.broken(part + " cannot be right");
        }
    }
}
