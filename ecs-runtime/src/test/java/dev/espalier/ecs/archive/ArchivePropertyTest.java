package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.ArchiveFormat.PACK;
import static dev.espalier.ecs.archive.ArchiveFormat.SCENE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Game.Follow;
import dev.espalier.ecs.archive.Game.Health;
import dev.espalier.ecs.archive.Game.Mood;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ArchivePropertyTest {
    private static final List<String> TEXTS = List.of("", "Hero", "é/ü\\", "\"\n", "\ud800", "😀", "$x", "12v3");
    private static final float[] FLOATS = {
        0, -0f, Float.NaN, Float.NEGATIVE_INFINITY, Float.POSITIVE_INFINITY, 0.1f, 1e-40f
    };

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    private static <T> T any(Random random, List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    static World randomWorld(long seed, boolean stale) {
        Random random = new Random(seed);
        World world = Game.world();
        List<Entity> alive = new ArrayList<>(List.of(world.create()));
        for (int i = 0; i < 60; i++) {
            Entity entity = world.create();
            if (random.nextBoolean()) {
                world.hierarchy().adopt(any(random, alive), entity, random.nextInt(3));
            }
            world.hierarchy().rename(entity, random.nextBoolean() ? any(random, TEXTS) : null);
            alive.add(entity);
            if (random.nextInt(3) == 0) {
                world.destroy(alive.remove(random.nextInt(alive.size())));
            }
            world.hierarchy().reorder(any(random, alive), random.nextInt(3));
        }
        alive.forEach(entity -> fill(world, entity, random, alive));
        world.global(Follow.class, "camera").put(new Follow(any(random, alive)));
        world.global(Health.class).put(new Health(7));
        for (int i = 0; stale && i < 5; i++) {
            world.destroy(alive.remove(random.nextInt(alive.size())));
        }
        return world;
    }

    private static void fill(World world, Entity entity, Random random, List<Entity> alive) {
        Game.Mutable mutable = new Game.Mutable();
        mutable.on = random.nextBoolean();
        mutable.tiny = (byte) random.nextInt();
        mutable.small = (short) random.nextInt();
        mutable.letter = (char) random.nextInt();
        mutable.big = random.nextLong();
        mutable.single = FLOATS[random.nextInt(FLOATS.length)];
        mutable.wide = random.nextGaussian();
        mutable.text = random.nextBoolean() ? any(random, TEXTS) : null;
        mutable.other = random.nextBoolean() ? any(random, alive) : null;
        Game.Web web = new Game.Web();
        for (int i = random.nextInt(4); i > 0; i--) {
            web.list.add(new Follow(any(random, alive)));
            web.array = new Entity[] {any(random, alive), null};
            web.set.add(any(random, alive));
            web.pairs.put(any(random, alive), any(random, alive));
            web.named.put(any(random, TEXTS).replace("\ud800", "half"), any(random, alive));
        }
        Game.Numbers numbers = new Game.Numbers(
                mutable.on,
                mutable.tiny,
                mutable.small,
                mutable.letter,
                mutable.big,
                mutable.single,
                mutable.wide,
                mutable.text);
        for (Object component : List.of(
                mutable,
                web,
                numbers,
                new Game.Frozen(),
                new Follow(any(random, alive)),
                new Health(random.nextInt()),
                Mood.ANGRY,
                random.nextInt())) {
            if (random.nextBoolean()) {
                world.put(entity, component);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void unpackOfAPackIsTheSameWorld(int seed) {
        World world = randomWorld(seed, true);
        world.pool(Health.class).sort(Comparator.comparingInt(health -> health.hp));
        byte[] pack = Game.save(world, PACK);

        World loaded = Game.unpack(pack);

        assertThat(Game.state(loaded)).isEqualTo(Game.state(world));
        assertThat(visitOrder(loaded)).isEqualTo(visitOrder(world));
        assertThat(loaded.global(Follow.class, "camera").get())
                .isEqualTo(world.global(Follow.class, "camera").get());
        assertThat(Game.save(loaded, PACK)).isEqualTo(pack);
        assertThat(Game.save(Game.open(pack), PACK)).as("with no classes").isEqualTo(pack);
        for (int i = 0; i < 40; i++) {
            assertThat(loaded.create()).isEqualTo(world.create());
        }
    }

    private static List<Integer> visitOrder(World world) {
        List<Integer> order = new ArrayList<>();
        world.each(Health.class, health -> order.add(health.hp));
        return order;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void graftGivesTheSameGraph(int seed) {
        World world = randomWorld(seed, false);
        World target = randomWorld(seed + 1000, true);
        Entity parent = target.create();
        Follow camera = target.global(Follow.class, "camera").get();

        GraftMap map = Archives.graft(
                target,
                Game.source(Game.save(world, PACK)),
                LoadOptions.defaults().under(parent));

        assertThat(target.hierarchy().children(parent))
                .isEqualTo(map.roots())
                .isEqualTo(world.hierarchy().roots().stream().map(map::get).toList());
        assertThat(map.entities()).hasSize(world.size());
        for (Entity old : world.view().collect()) {
            Entity fresh = map.get(old);
            assertThat(target.hierarchy().name(fresh))
                    .isEqualTo(world.hierarchy().name(old));
            assertThat(target.hierarchy().children(fresh))
                    .isEqualTo(world.hierarchy().children(old).stream()
                            .map(map::get)
                            .toList());
            for (Class<?> type : Game.TYPES) {
                assertSameRelinked(world, old, target, map, type);
            }
        }
        assertThat(target.global(Follow.class, "camera").get()).isSameAs(camera);
        assertThat(map.warnings()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void graftedRootsComeLastAndInOrderWhateverSlotsTheyGet(int seed) {
        World target = randomWorld(seed + 1000, true);
        List<Entity> expected = new ArrayList<>(target.hierarchy().roots());

        expected.addAll(Archives.graft(target, Game.source(Game.save(randomWorld(seed, false), PACK)))
                .roots());

        assertThat(target.hierarchy().roots()).isEqualTo(expected);
    }

    private static <T> void assertSameRelinked(World world, Entity old, World target, GraftMap map, Class<T> type) {
        T before = world.find(old, type);
        assertThat(target.has(map.get(old), type)).isEqualTo(before != null);
        if (before != null) {
            var info = world.registry().type(type);
            T expected = info.copy(before, handle -> map.get(Entity.of(handle)).bits());
            assertThat(info.toValue(target.get(map.get(old), type))).isEqualTo(info.toValue(expected));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sceneToPackToSceneGivesTheSameBytes(int seed) {
        String scene = Game.scene(randomWorld(seed, true));

        assertThat(Game.scene(Game.unpack(Game.utf8(scene)))).isEqualTo(scene);
        assertThat(Game.scene(Game.unpack(Game.save(Game.unpack(Game.utf8(scene)), PACK))))
                .isEqualTo(scene);
        assertThat(Game.scene(Game.open(Game.save(Game.open(Game.utf8(scene)), PACK))))
                .isEqualTo(scene);
    }

    @ParameterizedTest
    @EnumSource
    void aChain100000DeepIsSavedAndLoaded(ArchiveFormat format) {
        World world = new World();
        Entity last = world.create();
        for (int i = 1; i < 100_000; i++) {
            Entity child = world.create();
            world.hierarchy().adopt(last, child);
            last = child;
        }
        World target = new World();

        List<Entity> added =
                Archives.graft(target, Game.source(Game.save(world, format))).entities();

        assertThat(target.hierarchy().depth(added.get(added.size() - 1))).isEqualTo(99_999);
    }

    @Test
    void theOrderOfRegistrationDoesNotChangeTheBytes() {
        World first = new World();
        first.create(new Health(1), new Game.Frozen(), Mood.CALM);
        World second = new World();
        second.create(Mood.CALM, new Game.Frozen(), new Health(1));

        assertThat(Game.save(first, PACK)).isEqualTo(Game.save(second, PACK));
        assertThat(Game.save(first, SCENE)).isEqualTo(Game.save(second, SCENE));
    }
}
