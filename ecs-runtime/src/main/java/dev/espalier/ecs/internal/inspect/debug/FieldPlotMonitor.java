package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.PlotSeries;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Samples one numeric field at the end of each tick, and keeps the latest samples. */
final class FieldPlotMonitor implements DebugMonitor {
    private static final int TICKS = 600;

    private final Supplier<Value> sampler;
    private final Value[] ring = new Value[TICKS];
    private long count;
    private long lastTick;

    /** Refuses a place that holds something other than a number. */
    FieldPlotMonitor(WorldAccess world, String place, Supplier<Value> sampler) {
        this.sampler = sampler;
        Value first = sampler.get();
        if (!first.isNull() && !isNumber(first)) {
            throw ValueException.expected("a number at " + place, first);
        }
        frameEnded(world.loop().tick(), true);
    }

    static FieldPlotMonitor ofComponent(WorldAccess world, FieldLocation location, long entity) {
        return new FieldPlotMonitor(world, location.toString(), new Supplier<>() {
            private @Nullable PoolAccess pool;

            @Override
            public Value get() {
                if (pool == null || pool.javaType() == null) {
                    pool = location.pool(world);
                }
                return pool != null && pool.has(entity) ? location.read(pool, entity) : Value.ofNull();
            }
        });
    }

    @Override
    public void frameEnded(long tick, boolean ticked) {
        // A paused world's last sample follows the edits that are made to it.
        count += ticked ? 1 : 0;
        ring[(int) ((count - 1) % TICKS)] = sampler.get();
        lastTick = tick;
    }

    private static boolean isNumber(Value value) {
        try {
            double unused = value instanceof Value.Text text && text.value().matches("-?\\d+")
                    ? (double) value.asLong()
                    : value.asDouble();
            return true;
        } catch (ValueException e) {
            return false;
        }
    }

    PlotSeries read() {
        Value[] copy = new Value[(int) Math.min(count, TICKS)];
        Arrays.setAll(copy, i -> ring[(int) ((count - copy.length + i) % TICKS)]);
        return new PlotSeries(lastTick, List.of(copy));
    }
}
