package dev.espalier.ecs.internal.inspect.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A large pool of objects is read as primitives. The same world with no classes, read as values, is the oracle. */
class BlockScanTest {
    private static final double[] REALS = {
        0, -0.0, 0.1, -1.5, 20, 1e30, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
    };
    private static final long[] WHOLES = {0, 1, -1, 20, 21, Long.MAX_VALUE, Long.MAX_VALUE - 1, Long.MIN_VALUE};
    private static final List<String> FIELDS = List.of("b", "i", "l", "f", "d", "inner.n");
    private static final List<String> LITERALS =
            List.of("0", "-0.0", "0.1", "20", "-1", "20.5", "NaN", "Infinity", "-Infinity", "9223372036854775806");
    private static final List<String> OPERATORS = List.of("==", "!=", "<", "<=", ">", ">=");

    private static final List<String> TEXTS = List.of("", "goblin", "Goblin", "hobgoblin", "NaN", "12", "troll");

    record Inner(float n, String word, Mood mood) {}

    enum Mood {
        CALM,
        ANGRY {
            @Override
            public String toString() {
                return "grr";
            }
        },
        ASLEEP
    }

    static final class Stats {
        boolean on;
        byte b;
        int i;
        long l;
        float f;
        double d;

        @Nullable
        Inner inner;

        @Nullable
        String text;

        @Nullable
        Mood mood;
    }

    record Mark() {}

    private static final World TYPED = new World();
    private static final World PLAIN = new World();

    @BeforeAll
    static void fill(@TempDir Path folder) {
        Random random = new Random(7);
        List<Entity> all = new ArrayList<>();
        for (int n = 0; n < 3000; n++) {
            Entity entity = TYPED.create();
            all.add(entity);
            if (n > 2500 || random.nextInt(8) > 0) {
                TYPED.put(entity, stats(random));
            }
            if (random.nextBoolean()) {
                TYPED.put(entity, new Mark());
            }
        }
        all.subList(100, 300).forEach(TYPED::destroy);
        Archives.pack(TYPED, folder.resolve("world.pack"));
        Archives.unpack(PLAIN, folder.resolve("world.pack"));
    }

    private static Stats stats(Random random) {
        Stats stats = new Stats();
        stats.on = random.nextBoolean();
        stats.b = (byte) random.nextInt();
        stats.i = (int) WHOLES[random.nextInt(WHOLES.length)];
        stats.l = WHOLES[random.nextInt(WHOLES.length)];
        stats.f = (float) REALS[random.nextInt(REALS.length)];
        stats.d = random.nextBoolean() ? random.nextGaussian() : REALS[random.nextInt(REALS.length)];
        stats.inner = random.nextInt(5) == 0
                ? null
                : new Inner(
                        (float) REALS[random.nextInt(REALS.length)],
                        pick(random, TEXTS),
                        Mood.values()[random.nextInt(3)]);
        stats.text = random.nextInt(5) == 0 ? null : pick(random, TEXTS);
        stats.mood = random.nextInt(5) == 0 ? null : Mood.values()[random.nextInt(3)];
        return stats;
    }

    @Test
    void everyTestOnAPrimitiveAgreesWithValues() {
        Random random = new Random(1);
        for (int round = 0; round < 120; round++) {
            String form = pick(random, List.of("%s", "%s", "!(%s)", "Mark, %s", "%s || %s", "!Mark, %s, %s"));
            agree(form.formatted(test(random), test(random)), "", random.nextInt(3) * random.nextInt(500));
        }
        for (String test : List.of("inner.n == null", "inner.n != null", "i ~ '2'", "f ~ '.1'", "on == true")) {
            agree("Stats." + test, "", 0);
        }
        agree("Stats.on != true", "", 70);
    }

    @Test
    void everyTestOnTextOrAnEnumAgreesWithValues() {
        Map<String, String> literals =
                Map.of("text", "'goblin'", "inner.word", "'Goblin'", "mood", "ANGRY", "inner.mood", "ASLEEP");
        literals.forEach((field, literal) -> {
            OPERATORS.forEach(operator -> agree("Stats." + field + " " + operator + " " + literal, "", 30));
            for (String test : List.of(" == null", " != null", " ~ 'L'", " != 'LOST'")) {
                agree("Mark, Stats." + field + test, "", 0);
            }
            QueryPlan plan = new QueryPlan(WorldInternals.inside(TYPED), QueryParser.query(""), new HashMap<>());
            QueryField known = QueryField.of(plan.schema(), QueryParser.subject("Stats." + field, 0));
            assertThat(plan.reader(plan.pool(known.type()), known))
                    .as("the fast reader of " + field)
                    .isNotNull();
        });
    }

    @Test
    void anyPageOfASortAgreesWithValues() {
        for (String field : List.of("on", "b", "l", "f", "d", "inner.n", "text", "mood", "inner.word", "inner.mood")) {
            for (int offset : List.of(0, 1234, 1940, 2440, 2790)) {
                agree("", "Stats." + field, offset);
                agree("", "-Stats." + field, offset);
            }
            agree("Mark, Stats.i > 0", "Stats." + field, 3);
        }
    }

    private static String test(Random random) {
        return "Stats." + pick(random, FIELDS) + " " + pick(random, OPERATORS) + " " + pick(random, LITERALS);
    }

    private static String pick(Random random, List<String> among) {
        return among.get(random.nextInt(among.size()));
    }

    private static void agree(String expr, String sort, int offset) {
        Value.Struct params = Value.struct()
                .put("expr", expr)
                .put("sort", sort)
                .put("offset", offset)
                .put("limit", 40)
                .build();
        assertThat(answer(TYPED, params, 0)).as("%s", params).isEqualTo(answer(PLAIN, params, Integer.MAX_VALUE));
    }

    private static List<Value> answer(World world, Value.Struct params, long stepNanos) {
        WorldAccess access = WorldInternals.inside(world);
        InspectionJob<?> job = QueryJob.of(RpcMethod.decode(WorldQuery.class, params));
        while (!job.step(access, System.nanoTime() + stepNanos)) {
            job.processOffThread();
        }
        Value.Struct result = RpcMethod.of(WorldQuery.class)
                .encodeResult(job.finish())
                .result()
                .asStruct();
        List<Value> answer = new ArrayList<>(List.of(result.get("total")));
        result.get("rows").asList().forEach(row -> answer.add(row.asStruct().get("entity")));
        return answer;
    }
}
