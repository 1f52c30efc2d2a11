package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies out a game's own positions, in slot order. */
final class PositionDotScan {
    private static final int WORDS_BETWEEN_CLOCKS = 4;

    private final @Nullable PositionFields position;
    private final ViewportStringTable strings;
    private PositionDots.@Nullable Writer writer;
    private @Nullable Runnable warming;
    private boolean named;
    private int slot;

    PositionDotScan(@Nullable PositionFields position, ViewportStringTable strings) {
        this.position = position;
        this.strings = strings;
    }

    /** Continues until the deadline, and returns whether it reached the end. An unused type gives no dots. */
    boolean step(WorldAccess world, long deadline) {
        // The pool is looked up in every step, since it is replaced when its class becomes available.
        for (PoolAccess pool : world.pools()) {
            if (position != null && pool.size() > 0 && pool.type().name().equals(position.type())) {
                return scan(world, pool, position, deadline);
            }
        }
        return true;
    }

    private boolean scan(WorldAccess world, PoolAccess pool, PositionFields fields, long deadline) {
        CoordinateReader x = CoordinateReader.find(pool, fields.x());
        CoordinateReader y = CoordinateReader.find(pool, fields.y());
        if (x == null || y == null) {
            askForWarming(world.registry(), pool, fields);
            return false;
        }
        if (writer == null) {
            writer = new PositionDots.Writer(!x.isFloat() || !y.isFloat());
            named = pool.size() <= ViewportFrame.MAX_NAMES;
        }
        PositionDots.Writer out = writer;
        Object[] raws = new Object[Long.SIZE];
        int[] spare = new int[Long.SIZE];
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
                pool.rawWord(word, held, raws);
                pool.entitiesOfWord(word, held, entities);
                x.read(pool, entities, raws, count, spare, xs);
                y.read(pool, entities, raws, count, spare, ys);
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

    private void askForWarming(Registry registry, PoolAccess pool, PositionFields fields) {
        Class<?> owner = pool.javaType();
        TypeDef type = pool.type();

        if (owner != null) {
            warming = () -> {
                CoordinateReader.warm(registry, owner, type, fields.x());
                CoordinateReader.warm(registry, owner, type, fields.y());
            };
        }
    }

    boolean needsWarming() {
        return warming != null;
    }

    void warm() {
        if (warming != null) {
            warming.run();
            warming = null;
        }
    }

    List<ViewportByteSink> finish() {
        return (writer == null ? new PositionDots.Writer(false) : writer).finish();
    }
}
