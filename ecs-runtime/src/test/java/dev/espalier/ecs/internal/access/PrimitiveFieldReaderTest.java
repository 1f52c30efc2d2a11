package dev.espalier.ecs.internal.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.bulk.Storage;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrimitiveFieldReaderTest {
    private static final double[] REALS = {0, -0.0, 0.1, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    private static final long[] WHOLES = {0, -1, Long.MAX_VALUE, Long.MIN_VALUE};
    private static final List<String> PATHS =
            List.of("on", "b", "s", "i", "l", "f", "d", "text", "mood", "inner.n", "inner.mood", "inner.deep.n");

    enum Mood {
        CALM,
        ANGRY {},
        ASLEEP
    }

    static final class Deep {
        long n;
    }

    record Inner(float n, @Nullable Mood mood, @Nullable Deep deep) {}

    record Row(
            boolean on,
            byte b,
            short s,
            int i,
            long l,
            float f,
            double d,
            @Nullable String text,
            @Nullable Mood mood,
            @Nullable Inner inner) {}

    @SuppressWarnings("ArrayRecordComponent") // An array is one of the kinds of field under test.
    record Others(Integer boxed, char letter, int[] list, Entity target, Object any, Deep deep) {}

    private static WorldAccess filled(boolean columns, Random random) {
        World world = new World();
        if (columns) {
            Storage.of(world).useColumns(Row.class);
        }
        // More than a page, with gaps in the first half and full words in the second.
        for (int n = 0; n < 6000; n++) {
            Entity entity = world.create();
            if (n > 3000 || random.nextInt(4) > 0) {
                world.put(entity, row(random));
            }
        }
        return WorldInternals.inside(world);
    }

    private static Row row(Random random) {
        Deep deep = new Deep();
        deep.n = whole(random);
        Inner inner = new Inner((float) real(random), mood(random), orNull(random, deep));
        return new Row(
                random.nextBoolean(),
                (byte) whole(random),
                (short) whole(random),
                (int) whole(random),
                whole(random),
                (float) real(random),
                real(random),
                orNull(random, "t" + random.nextInt(9)),
                mood(random),
                orNull(random, inner));
    }

    private static long whole(Random random) {
        return random.nextBoolean() ? random.nextLong() : WHOLES[random.nextInt(WHOLES.length)];
    }

    private static double real(Random random) {
        return random.nextBoolean() ? random.nextGaussian() : REALS[random.nextInt(REALS.length)];
    }

    private static @Nullable Mood mood(Random random) {
        return orNull(random, Mood.values()[random.nextInt(3)]);
    }

    private static <T> @Nullable T orNull(Random random, T value) {
        return random.nextInt(5) == 0 ? null : value;
    }

    private static PoolAccess poolOf(WorldAccess world, Class<?> type) {
        return world.pools().stream()
                .filter(pool -> pool.javaType() == type)
                .findAny()
                .orElseThrow();
    }

    private static Value byValue(Value component, String path) {
        Value at = component;
        for (String key : path.split("\\.", -1)) {
            at = at.isNull() ? at : at.asStruct().get(key);
        }
        return at;
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "false, 2", "true, 3", "true, 4"})
    void anySlotsReadAsTheirValuesDo(boolean columns, long seed) {
        Random random = new Random(seed);
        WorldAccess world = filled(columns, random);
        PoolAccess pool = poolOf(world, Row.class);
        for (String path : PATHS) {
            PrimitiveFieldReader reader = PrimitiveFieldReader.of(world.registry(), pool, FieldPath.parse(path));
            List<Value> expected = new ArrayList<>();
            List<Value> together = new ArrayList<>();
            List<Value> singly = new ArrayList<>();
            for (int word = 0; word < 200; word++) {
                long slots = pool.word(word) & (random.nextBoolean() ? -1 : random.nextLong());
                long read = reader.read(word, slots);
                int next = 0;
                for (long rest = slots; rest != 0; rest &= rest - 1) {
                    together.add((read & Long.lowestOneBit(rest)) == 0 ? Value.ofNull() : reader.valueAt(next++));
                }
                for (long rest = slots; rest != 0; rest &= rest - 1) {
                    long entity = pool.next(word * Long.SIZE + Long.numberOfTrailingZeros(rest));
                    expected.add(byValue(pool.read(entity), path));
                    singly.add(reader.read(entity) ? reader.valueAt(0) : Value.ofNull());
                }
            }
            assertThat(expected)
                    .as(path)
                    .hasSizeGreaterThan(3000)
                    .isEqualTo(together)
                    .isEqualTo(singly);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aScanAllocatesNothingForAnEntity(boolean columns) {
        WorldAccess world = filled(columns, new Random(5));
        PoolAccess pool = poolOf(world, Row.class);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        for (String path : PATHS) {
            PrimitiveFieldReader reader = PrimitiveFieldReader.of(world.registry(), pool, FieldPath.parse(path));
            long allocated = 0;
            // The first round links the accessors.
            for (int round = 0; round < 2; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                for (int word = 0; word < 100; word++) {
                    reader.read(word, pool.word(word));
                }
                allocated = threads.getCurrentThreadAllocatedBytes() - before;
            }
            assertThat(allocated).as(path).isLessThan(pool.size());
        }
    }

    @Test
    void otherFieldsAreLeftToValues() {
        World game = new World();
        game.pool(Others.class);
        WorldAccess world = WorldInternals.inside(game);
        for (String path :
                List.of("", "boxed", "letter", "list", "list[0]", "target", "any", "any.n", "deep", "lost")) {
            assertThat(PrimitiveFieldReader.of(world.registry(), poolOf(world, Others.class), FieldPath.parse(path)))
                    .as(path)
                    .isNull();
        }
    }
}
