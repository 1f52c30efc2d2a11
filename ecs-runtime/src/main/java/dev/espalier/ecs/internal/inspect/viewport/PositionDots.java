package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.values.HandleBits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entities of a game's own position type, in slot order, and their binary form: runs of consecutive handles, then
 * the coordinates as floats or doubles, then any names.
 */
public final class PositionDots {
    private final long[] entities;
    private final double[] coordinates;
    private final List<@Nullable String> names;

    private PositionDots(long[] entities, double[] coordinates, List<@Nullable String> names) {
        this.entities = entities;
        this.coordinates = coordinates;
        this.names = names;
    }

    static PositionDots none() {
        return new PositionDots(new long[0], new double[0], List.of());
    }

    public int size() {
        return entities.length;
    }

    public long entity(int dot) {
        return entities[dot];
    }

    /** NaN where the field holds no number. */
    public double x(int dot) {
        return coordinates[2 * dot];
    }

    public double y(int dot) {
        return coordinates[2 * dot + 1];
    }

    /** Null for an entity with no name, and for all entities of a large pool. */
    public @Nullable String name(int dot) {
        return names.isEmpty() ? null : names.get(dot);
    }

    /** The dot of an entity, or -1. */
    public int find(long entity) {
        int low = 0;
        int high = entities.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (HandleBits.index(entities[middle]) < HandleBits.index(entity)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < entities.length && entities[low] == entity ? low : -1;
    }

    /** A copy that {@link #move} may change. */
    public PositionDots copy() {
        return new PositionDots(entities, coordinates.clone(), names);
    }

    public void move(int dot, double x, double y) {
        coordinates[2 * dot] = x;
        coordinates[2 * dot + 1] = y;
    }

    static PositionDots read(ByteReader in, ViewportStringTable strings) {
        int count = in.int32();
        boolean wide = in.flag();
        boolean named = in.flag();
        in.requireBytes(2L * Float.BYTES * count);
        long[] entities = new long[count];
        for (int filled = 0; filled < count; ) {
            long first = in.int64();
            int length = in.within(in.int32(), count - filled, "a run of dots");
            for (int i = 0; i < length; i++) {
                entities[filled++] = first + i;
            }
        }
        double[] coordinates = new double[2 * count];
        ByteBuffer stored = in.take((long) coordinates.length * (wide ? Double.BYTES : Float.BYTES));
        for (int i = 0; i < coordinates.length; i++) {
            coordinates[i] = wide ? stored.getDouble() : stored.getFloat();
        }
        List<@Nullable String> names = new ArrayList<>();
        for (int i = 0; named && i < count; i++) {
            names.add(strings.read(in));
        }
        return new PositionDots(entities, coordinates, names);
    }

    /** Writes what {@link #read} reads, with no allocation for a dot. */
    static final class Writer {
        private final ByteWriter runs = new ByteWriter();
        private final ByteWriter coordinates = new ByteWriter();
        private final ByteWriter names = new ByteWriter();
        private final boolean wide;
        private int count;
        private boolean named;
        private long runStart;
        private int runLength;

        Writer(boolean wide) {
            this.wide = wide;
        }

        void add(long entity, double x, double y) {
            if (entity != runStart + runLength) {
                endRun();
                runStart = entity;
            }
            runLength++;
            count++;
            if (wide) {
                coordinates.float64(x).float64(y);
            } else {
                coordinates.float32((float) x).float32((float) y);
            }
        }

        /** Names the dot just added. Call it for every dot or for none. */
        void name(ViewportStringTable strings, @Nullable String name) {
            named = true;
            strings.write(names, name);
        }

        private void endRun() {
            if (runLength > 0) {
                runs.int64(runStart).int32(runLength);
                runLength = 0;
            }
        }

        void finish(ByteWriter out) {
            endRun();
            out.int32(count).flag(wide).flag(named);
            out.append(runs);
            out.append(coordinates);
            out.append(names);
        }
    }
}
