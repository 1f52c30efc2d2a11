package dev.espalier.ecs.internal.inspect.query;

import static dev.espalier.ecs.internal.inspect.query.QueryRunner.column;
import static dev.espalier.ecs.internal.inspect.query.QueryRunner.params;
import static dev.espalier.ecs.internal.inspect.query.QueryRunner.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.reflect.value.Value;
import java.lang.management.ManagementFactory;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class QueryJobTest {
    record Health(int hp) {}

    record Serial(long id) {}

    record Rare() {}

    record Frozen() {}

    record Bag(List<String> items) {}

    private record Model(String text, Predicate<Entity> test) {}

    private final World world = new World();

    private List<Entity> crowd(int count) {
        return world.createAll(count, i -> List.of(new Health(i)));
    }

    private int framesFor(Value.Struct.Builder params) {
        AtomicInteger frames = new AtomicInteger(1);
        run(world, params, frames::incrementAndGet);
        return frames.get();
    }

    @Test
    void randomQueriesSortsAndPagesAgreeWithAModel() {
        Random random = new Random(7);
        List<Entity> all = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            Entity entity = world.create();
            List.of(new Health(random.nextInt(10)), new Rare(), new Frozen()).stream()
                    .filter(component -> random.nextBoolean())
                    .forEach(component -> world.put(entity, component));
            all.add(entity);
        }
        all.removeIf(entity -> random.nextInt(5) == 0 && world.destroy(entity));
        for (int i = 0; i < 400; i++) {
            Model model = model(random, 3);
            int sign = random.nextInt(3) - 1;
            int offset = random.nextInt(150);
            int limit = random.nextInt(100);
            List<String> expected = all.stream()
                    .filter(model.test)
                    .sorted(Comparator.comparingInt(it ->
                            sign == 0 ? 0 : world.has(it, Health.class) ? sign * world.get(it, Health.class).hp : 99))
                    .map(Entity::toString)
                    .toList();
            String sort = sign == 0 ? null : sign < 0 ? "-Health.hp" : "Health.hp";
            Value.Struct result = run(
                    world,
                    params(model.text).put("offset", offset).put("limit", limit).put("sort", sort));
            assertThat(result.get("total").asInt()).as(model.text).isEqualTo(expected.size());
            assertThat(column(result, "entity"))
                    .as(model.text)
                    .isEqualTo(expected.stream().skip(offset).limit(limit).toList());
        }
    }

    private Model model(Random random, int depth) {
        int choice = random.nextInt(depth == 0 ? 3 : 7);
        if (choice < 2) {
            Class<?> type = choice == 0 ? Rare.class : Frozen.class;
            return new Model(type.getSimpleName(), it -> world.has(it, type));
        }
        if (choice == 2) {
            int bound = random.nextInt(10);
            return new Model(
                    "Health.hp < " + bound,
                    it -> world.has(it, Health.class) && world.get(it, Health.class).hp < bound);
        }
        Model a = model(random, depth - 1);
        Model b = model(random, depth - 1);
        return switch (choice) {
            case 3 -> new Model("!" + a.text, a.test.negate());
            case 4 -> new Model("?" + a.text, it -> true);
            case 5 -> new Model("(" + a.text + ", " + b.text + ")", a.test.and(b.test));
            default -> new Model("(" + a.text + " || " + b.text + ")", a.test.or(b.test));
        };
    }

    @Test
    void rowsHoldTheNamedComponentsAndNoOthers() {
        world.create(new Health(1), new Serial(2), new Rare());
        world.pool(Frozen.class);
        Value row = run(world, params("Health.hp > 0, ?Rare, !Frozen").put("sort", "Serial.id"))
                .get("rows")
                .asList()
                .get(0);
        assertThat(row.asStruct().get("components"))
                .hasToString(Value.struct()
                        .put("Health", Value.struct().put("hp", 1).build())
                        .put("Rare", Value.struct().build())
                        .build()
                        .toString());
    }

    @Test
    void aPageIsAHundredRowsUnlessAsked() {
        crowd(250);
        assertThat(run(world, params("Health")).get("rows").asList()).hasSize(100);
        assertThat(run(world, params("").put("limit", Integer.MAX_VALUE))
                        .get("rows")
                        .asList())
                .hasSize(250);
        assertThatThrownBy(() -> run(world, params("").put("offset", -1))).hasMessageContaining("offset");
    }

    @Test
    void aLongScanSpansFramesButARarePoolOrALoneTypeDoesNot() {
        world.put(crowd(20_000).get(19_000), new Rare());
        assertThat(framesFor(params("Health.hp < 0"))).isGreaterThan(100);
        assertThat(framesFor(params("Health.hp < 0, Rare"))).isEqualTo(1);
        assertThat(framesFor(params("Health").put("limit", 2))).isLessThan(5);
        assertThat(run(world, params("Health").put("limit", 2)).get("total").asInt())
                .isEqualTo(20_000);
    }

    @Test
    void aScanWithNoFieldTestAllocatesNothingPerEntity() {
        crowd(100_000).forEach(entity -> world.hierarchy().rename(entity, "Bat"));
        world.pool(Frozen.class);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        for (int round = 0; round < 2; round++) {
            InspectionJob<?> job =
                    QueryJob.of(new WorldQuery("Health, !Frozen, name ~ \"gob\" || ChildOf(*)", 0, 100, null));
            long before = threads.getCurrentThreadAllocatedBytes();
            assertThat(job.step(WorldInternals.inside(world), Long.MAX_VALUE)).isTrue();
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(100_000);
    }

    @Test
    void entitiesThatDieBetweenFramesAreLeftOut() {
        List<Entity> all = new ArrayList<>(crowd(200));
        Value.Struct result = run(world, params("Health").put("sort", "-Health.hp"), () -> {
            if (all.size() > 150) {
                world.destroy(all.remove(all.size() - 1));
            }
        });
        assertThat(column(result, "entity"))
                .isNotEmpty()
                .doesNotHaveDuplicates()
                .hasSizeLessThan(100);
    }

    @Test
    void longsSortExactlyAndNamesWhateverTheirCase() {
        String[] names = {"b", "A", "C", null};
        long[] ids = {9007199254740993L, 9007199254740992L, -5, Long.MIN_VALUE};
        for (int i = 0; i < ids.length; i++) {
            world.hierarchy().rename(world.create(new Serial(ids[i])), names[i]);
        }
        assertThat(column(run(world, params("").put("sort", "Serial.id")), "name"))
                .containsExactly("-", "C", "A", "b");
        assertThat(column(run(world, params("").put("sort", "-name")), "name")).containsExactly("C", "b", "A", "-");
        assertThat(column(run(world, params("").put("sort", "-entity")), "name"))
                .containsExactly("-", "C", "A", "b");
        assertThatThrownBy(() -> run(world, params("").put("sort", "Serial.di")))
                .hasMessageContainingAll("cannot sort by", "did you mean id?");
    }

    @Test
    void oneUnreadableComponentDoesNotFailThePage() {
        world.create(new Health(1), new Bag(new AbstractList<>() {
            @Override
            public String get(int index) {
                throw new IllegalStateException("disposed");
            }

            @Override
            public int size() {
                return 1;
            }
        }));
        world.create(new Health(2), new Bag(List.of("key")));
        Value.Struct result = run(world, params("Health, Bag").put("sort", "Bag.items[0]"));
        assertThat(result.get("rows").asList()).hasSize(2);
        assertThat(result.toString()).contains("$opaque", "key");
        assertThat(run(world, params("Bag.items[0] == \"key\"")).get("total").asInt())
                .isEqualTo(1);
    }
}
