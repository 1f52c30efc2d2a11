package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.PrimitiveFieldReader;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import org.jspecify.annotations.Nullable;

/** Copies out a game's own positions, in slot order. */
final class PositionDotScan {
    private static final int WORDS_BETWEEN_CLOCKS = 4;

    private final @Nullable PositionFields position;
    private final ViewportStringTable strings;
    private PositionDots.@Nullable Writer writer;
    private boolean named;
    private int slot;

    PositionDotScan(@Nullable PositionFields position, ViewportStringTable strings) {
        this.position = position;
        this.strings = strings;
    }

    /** Continues until the deadline, and returns whether it reached the end. An unused type gives no dots. */
    boolean step(WorldAccess world, long deadline) {
        // The pool is looked up in every step, since it is replaced when its class becomes available.
        PoolAccess pool = position == null ? null : world.findPool(position.type());
        return position == null || pool == null || pool.size() == 0 || scan(world, pool, position, deadline);
    }

    private boolean scan(WorldAccess world, PoolAccess pool, PositionFields fields, long deadline) {
        Axis x = Axis.of(world, pool, fields.x());
        Axis y = Axis.of(world, pool, fields.y());
        if (writer == null) {
            writer = new PositionDots.Writer(!x.isFloat() || !y.isFloat());
            named = pool.size() <= ViewportFrame.MAX_NAMES;
        }
        PositionDots.Writer out = writer;
        double[] xs = new double[Long.SIZE];
        double[] ys = new double[Long.SIZE];
        long[] entities = new long[Long.SIZE];
        do {
            for (int left = WORDS_BETWEEN_CLOCKS; left > 0; left--) {
                long first = pool.next(slot);
                if (first == HandleBits.NONE) {
                    return true;
                }
                int word = HandleBits.index(first) / Long.SIZE;
                slot = (word + 1) * Long.SIZE;
                long held = pool.word(word);
                int count = Long.bitCount(held);
                pool.entitiesOfWord(word, held, entities);
                x.read(word, held, entities, xs);
                y.read(word, held, entities, ys);
                for (int i = 0; i < count; i++) {
                    out.add(entities[i], xs[i], ys[i]);
                    if (named) {
                        out.name(strings, world.tree().name(entities[i]));
                    }
                }
            }
        } while (System.nanoTime() - deadline < 0);
        return false;
    }

    /** One coordinate, which is read through values where it has no reader. */
    private record Axis(
            PoolAccess pool, FieldPath path, @Nullable PrimitiveFieldReader reader) {
        static Axis of(WorldAccess world, PoolAccess pool, FieldPath path) {
            PrimitiveFieldReader reader = PrimitiveFieldReader.of(world.registry(), pool, path);
            boolean numeric = reader != null && reader.type().isPrimitive() && reader.type() != boolean.class;
            return new Axis(pool, path, numeric ? reader : null);
        }

        boolean isFloat() {
            return reader != null && reader.type() == float.class;
        }

        /** Reads the numbers of the entities in a word of slots, with NaN where there is none. */
        void read(int word, long held, long[] entities, double[] into) {
            if (reader == null) {
                for (int i = 0; i < Long.bitCount(held); i++) {
                    into[i] = ViewportValues.number(ViewportValues.read(pool, entities[i], path), Double.NaN);
                }
                return;
            }
            long read = reader.read(word, held);
            int from = 0;
            int to = 0;
            for (long rest = held; rest != 0; rest &= rest - 1) {
                into[to++] =
                        (read & Long.lowestOneBit(rest)) == 0 ? Double.NaN : reader.numberOf(reader.keys()[from++]);
            }
        }
    }

    void finish(ByteWriter out) {
        (writer == null ? new PositionDots.Writer(false) : writer).finish(out);
    }
}
