package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.prefabs.Blueprint;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.Stack;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The objects that games really hold, saved with no annotation and loaded into a world that knows nothing yet. */
@SuppressWarnings({
    "UnusedVariable",
    "ReferenceEquality",
    "JdkObsolete",
    "JavaUtilDate",
    "DoubleBraceInitialization",
    "ClassCanBeStatic",
    "HidingField"
})
class OrdinaryObjectsTest {
    @TempDir
    Path folder;

    interface Item {}

    static class Rope implements Item {
        int length = 3;
    }

    @StoredName("items.Torch")
    static class Torch implements Item {}

    static class Bag {
        List<Item> items = new ArrayList<>();
    }

    record Any(Object value) {}

    static class Node {
        Node next;
    }

    record Link(Link next) {}

    static class Position {
        float x;
    }

    static class Camera {
        Position target;
    }

    private static World again(World world, ArchiveFormat format) {
        World fresh = new World();
        Archives.unpack(fresh, Game.source(Game.save(world, format)));
        return fresh;
    }

    private static <T> T only(World world, Class<T> type) {
        return world.get(world.view(type).single(), type);
    }

    @SuppressWarnings("unchecked")
    private static <T> T again(T component, ArchiveFormat format) {
        World world = new World();
        world.create(component);
        return (T) only(again(world, format), component.getClass());
    }

    @ParameterizedTest
    @EnumSource
    void valuesOfTheJdkComeBackEqual(ArchiveFormat format) {
        List<Object> values = Arrays.asList(
                1,
                2L,
                2.5f,
                2.0,
                (byte) 1,
                (short) 2,
                'c',
                "text",
                true,
                null,
                UUID.randomUUID(),
                Duration.ofMillis(-1500),
                Instant.EPOCH,
                LocalDate.of(2020, 2, 29),
                LocalTime.NOON,
                LocalDateTime.MAX,
                Period.ofDays(3),
                Year.of(-4),
                YearMonth.of(12345, 1),
                MonthDay.of(2, 29),
                ZonedDateTime.ofInstant(Instant.EPOCH, ZoneId.of("Europe/Paris")),
                ZoneId.of("Europe/Paris"),
                ZoneOffset.UTC,
                DayOfWeek.FRIDAY,
                new Date(5),
                TimeZone.getTimeZone("Asia/Tokyo"),
                new BigDecimal("1.50"),
                BigInteger.TEN.pow(40),
                BitSet.valueOf(new long[] {0xf1, 1}),
                URI.create("a:b"),
                Path.of("a/b"),
                new File("a"),
                Locale.CANADA_FRENCH,
                Currency.getInstance("EUR"),
                StandardCharsets.UTF_8,
                Optional.of(3),
                Optional.empty(),
                OptionalInt.of(3),
                OptionalDouble.empty(),
                Map.entry("k", 1),
                String.class,
                new java.awt.Point(1, 2),
                new java.awt.Color(1, 2, 3, 4),
                List.of(1, List.of("a")),
                Set.of(1, 2),
                Map.of("a", Map.of(1, 2)),
                EnumSet.of(DayOfWeek.MONDAY),
                new Stack<>(),
                Entity.NONE);

        assertThat(again(new Any(values), format).value()).isEqualTo(values);
    }

    record Mutable(
            AtomicInteger count,
            AtomicReference<Item> held,
            Pattern pattern,
            StringBuilder text,
            Random dice,
            Class<? extends Item> type) {}

    @ParameterizedTest
    @EnumSource
    void mutableValuesOfTheJdkGoOnWhereTheyWere(ArchiveFormat format) {
        Random dice = new Random(7);
        dice.nextGaussian();

        Mutable loaded = again(
                new Mutable(
                        new AtomicInteger(4),
                        new AtomicReference<>(new Rope()),
                        Pattern.compile("a/b", Pattern.DOTALL),
                        new StringBuilder("x"),
                        dice,
                        Rope.class),
                format);

        assertThat(loaded.count()).hasValue(4);
        assertThat(loaded.held().get()).isInstanceOf(Rope.class);
        assertThat(loaded.pattern().pattern() + loaded.pattern().flags() + loaded.text())
                .isEqualTo("a/b32x");
        assertThat(List.of(loaded.dice().nextGaussian(), loaded.dice().nextGaussian()))
                .containsExactly(dice.nextGaussian(), dice.nextGaussian());
        assertThat(loaded.type()).isEqualTo(Rope.class);
    }

    static class Inventory extends ArrayList<Item> {
        int capacity;
    }

    static class Shelves {
        Inventory inventory = new Inventory();
        Queue<Integer> highestFirst = new PriorityQueue<>(Comparator.reverseOrder());
        Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
        Map<String, Integer> written = new HashMap<>() {
            {
                put("a", 1);
            }
        };
        Set<String> withNull = new HashSet<>();
        List<String> first = List.of();
        List<String> second = List.of();
    }

    @ParameterizedTest
    @EnumSource
    void collectionsKeepWhatMakesThemBehave(ArchiveFormat format) {
        Shelves shelves = new Shelves();
        shelves.inventory.capacity = 9;
        shelves.inventory.add(new Rope());
        shelves.highestFirst.addAll(List.of(1, 3, 2));
        shelves.recent.putAll(new TreeMap<>(Map.of("a", 1, "b", 2, "c", 3)));
        shelves.recent.get("a");
        shelves.withNull.add(null);

        for (Shelves other : List.of(
                again(shelves, format), new Registry().type(Shelves.class).copy(shelves))) {
            assertThat(other.inventory)
                    .isNotSameAs(shelves.inventory)
                    .singleElement()
                    .isInstanceOf(Rope.class);
            assertThat(other.inventory.capacity).isEqualTo(9);
            assertThat(other.highestFirst.poll()).isEqualTo(3);
            other.recent.get("b");
            assertThat(other.recent.keySet()).containsExactly("c", "a", "b");
            assertThat(other.written).isEqualTo(Map.of("a", 1));
            assertThat(other.withNull).containsOnlyNulls();
            assertThat(other.first).isNotSameAs(other.second);
        }
    }

    @ParameterizedTest
    @EnumSource
    void subclassesWithAnyNameAreFound(ArchiveFormat format) {
        class Local implements Item {}
        int captured = format.name().length();
        Bag bag = new Bag();
        bag.items.addAll(List.of(new Torch(), new Local(), new Rope() {
            @Override
            public String toString() {
                return "rope " + captured;
            }
        }));

        List<Item> items = again(bag, format).items;

        assertThat(items)
                .extracting(Object::getClass)
                .isEqualTo(bag.items.stream().map(Object::getClass).toList());
        assertThat(items.get(2)).hasToString("rope " + captured);
    }

    static class Machine {
        int level = 5;
        Item state = new Running();

        class Running implements Item {
            int level() {
                return level;
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void anInnerObjectKeepsTheOuterOneThatItUses(ArchiveFormat format) {
        Machine loaded = again(new Machine(), format);
        loaded.level = 6;

        assertThat(((Machine.Running) loaded.state).level()).isEqualTo(6);
    }

    @ParameterizedTest
    @EnumSource
    void chainsAndRingsOfAnyLengthComeBack(ArchiveFormat format) {
        int length = 30_000;
        Node ring = new Node();
        Node last = ring;
        Link chain = null;
        for (int i = 1; i < length; i++) {
            last = last.next = new Node();
            chain = new Link(chain);
        }
        last.next = ring;

        Node start = again(ring, format);

        assertThat(Stream.iterate(start.next, node -> node != start, node -> node.next)
                        .count())
                .isEqualTo(length - 1);
        assertThat(Stream.iterate(again(chain, format), Objects::nonNull, Link::next)
                        .count())
                .isEqualTo(length - 1);
    }

    record Family(List<Child> children) {
        Family {
            children = List.copyOf(children);
        }
    }

    static class Child {
        Family family;
    }

    @ParameterizedTest
    @EnumSource
    void aRecordThatCopiesItsListCanBeInACycle(ArchiveFormat format) {
        Family family = new Family(List.of(new Child(), new Child()));
        family.children().forEach(child -> child.family = family);

        Family loaded = again(family, format);

        assertThat(loaded.children()).hasSize(2).allMatch(child -> child.family == loaded);
    }

    @ParameterizedTest
    @EnumSource
    void aComponentOrAGlobalThatAnotherHoldsStaysThatComponent(ArchiveFormat format) {
        World world = new World();
        Position global = new Position();
        global.x = 8;
        world.global(Position.class).put(global);
        Entity hero = world.create(new Position());
        List<Entity> cameras = world.createAll(2, number -> List.of(new Camera()));
        world.get(cameras.get(0), Camera.class).target = world.get(hero, Position.class);
        world.get(cameras.get(1), Camera.class).target = global;

        World loaded = again(world, format);
        GraftMap grafted = Archives.graft(world, Game.source(Game.save(world, format)));

        assertThat(loaded.get(cameras.get(0), Camera.class).target).isSameAs(loaded.get(hero, Position.class));
        assertThat(loaded.get(cameras.get(1), Camera.class).target)
                .isSameAs(loaded.global(Position.class).get());
        assertThat(world.get(grafted.entities().get(2), Camera.class).target.x).isEqualTo(8);
        assertThat(loaded.read(hero).fields()).containsOnlyKeys("Position");
    }

    @ParameterizedTest
    @EnumSource
    void aSharedObjectOutlivesItsHolderInAnOpenFile(ArchiveFormat format) {
        World world = new World();
        Position shared = new Position();
        world.createAll(3, number -> List.of(new Camera()));
        world.each(Camera.class, camera -> camera.target = shared);
        World file = Game.open(Game.save(world, format));

        file.apply(List.of(
                Edit.set("0v1", "SharedObjects", FieldPath.parse("objects[\"Camera.target\"].x"), Value.of(4)),
                Edit.destroy("0v1")));

        List<Position> targets = new ArrayList<>();
        again(file, format).each(Camera.class, camera -> targets.add(camera.target));
        assertThat(targets).hasSize(2).allMatch(target -> target == targets.get(0) && target.x == 4);
    }

    record Follow(Entity target, List<Entity> others) {
        Follow {
            Objects.requireNonNull(target);
            others = List.copyOf(others);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRecordThatRefusesNullLoadsWhateverItRefersTo(ArchiveFormat format) {
        World world = new World();
        Entity dead = world.create();
        Entity outside = world.create();
        List<Entity> saved = Stream.of(Entity.NONE, dead, outside)
                .map(target -> world.create(new Follow(target, List.of(target))))
                .toList();
        world.destroy(dead);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Archives.snapshot(world, SaveOptions.defaults().selection(saved)).writeTo(out, format);

        World loaded = new World();
        loaded.createAll(9, number -> List.of());
        List<Entity> targets = Archives.graft(loaded, Game.source(out.toByteArray())).entities().stream()
                .map(entity -> loaded.get(entity, Follow.class).target())
                .toList();

        assertThat(targets).noneMatch(loaded::isAlive);
        assertThat(targets.get(0)).isEqualTo(Entity.NONE).isNotEqualTo(targets.get(1));
    }

    static class Worker {
        Thread thread = new Thread();
        List<Item> items = new ArrayList<>(List.of(new Rope(), new Item() {
            final Runnable use = () -> {};
        }));
        Set<String> sorted = new TreeSet<>();
    }

    record Needy(@Opaque Thread thread) {
        Needy {
            Objects.requireNonNull(thread);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"save.pack", "save.scene.json"})
    void aSaveThatWouldDropSomethingIsRefusedAndTheOldFileStays(String name) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "old");
        World world = new World();
        Worker worker = new Worker();
        worker.sorted = new TreeSet<>(Comparator.comparing(String::length));
        world.hierarchy().rename(world.create(worker, new Needy(Thread.currentThread())), "Smith");

        assertThatThrownBy(() -> Archives.pack(world, file))
                .isInstanceOf(EcsException.class)
                .hasMessageContainingAll(
                        "Worker.thread of Smith",
                        "Worker.items[1].use",
                        "Worker.sorted",
                        "Needy",
                        "transient",
                        "@Opaque",
                        "codec",
                        "asset");
        assertThat(file).hasContent("old");
    }

    static class Base {
        private int speed = 1;
    }

    static class Runner extends Base {
        int speed = 2;
        transient List<String> cache = new ArrayList<>();

        Runner(int base) {
            ((Base) this).speed = base;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aHiddenFieldIsSavedAndATransientListStartsEmpty(ArchiveFormat format) {
        Runner runner = new Runner(7);
        runner.cache.add("stale");
        World world = new World();

        for (Runner other :
                List.of(again(runner, format), world.get(world.duplicate(world.create(runner)), Runner.class))) {
            assertThat(List.of(((Base) other).speed, other.speed)).containsExactly(7, 2);
            assertThat(other.cache).isEmpty();
        }
    }

    @Test
    void copiesShareWithinThemselvesAndNothingWithTheOriginal() {
        Position position = new Position();
        Camera camera = new Camera();
        camera.target = position;
        World world = new World();
        Entity original = world.create(position, camera);
        Entity target = world.create();
        world.copy(original, target);
        Prefabs prefabs = Prefabs.of(world);

        assertThat(List.of(
                        target,
                        world.duplicate(original),
                        Blueprint.of(position, camera).stamp(world),
                        prefabs.instantiate(prefabs.create(position, camera))))
                .allSatisfy(copy -> assertThat(world.get(copy, Camera.class).target)
                        .isSameAs(world.get(copy, Position.class))
                        .isNotSameAs(position));
    }

    @Test
    void onlyAFileThatUsesObjectsRequiresThem() {
        World world = new World();
        Bag bag = new Bag();
        world.create(bag, new Camera());
        String plain = Game.scene(world);

        bag.items.add(new Rope());
        String withRope = Game.scene(world);
        bag.items.clear();

        assertThat(plain).doesNotContain("requires").isEqualTo(Game.scene(world));
        assertThat(withRope).contains("\"requires\": [\"objects\"]");
    }

    static class Guard {
        Item weapon = new Rope();
        Runnable alarm = () -> {};
        Entity added = Entity.NONE;
        List<Item> spare = new ArrayList<>(List.of(new Rope()));
    }

    @Test
    void aFieldThatAnEarlierReleaseLeftOutTakesItsConstructorsValue() {
        String scene = """
                {"format": "espalier.scene", "version": 1, "types": {"%s": {"form": "struct", "fields": [
                  {"name": "weapon", "kind": "opaque<Item>"}, {"name": "alarm", "kind": "opaque<java.lang.Runnable>"},
                  {"name": "spare", "kind": "list<opaque<Item>>", "default": [null]}]}},
                 "entities": [{"id": "a", "components": {"Guard": {}}}]}""".formatted(Guard.class.getCanonicalName());
        World knowing = new World();
        knowing.pool(Guard.class);

        for (World world : List.of(knowing, new World())) {
            Archives.unpack(world, Game.source(scene));
            Guard guard = only(world, Guard.class);
            assertThat(guard.weapon).isInstanceOf(Rope.class);
            assertThat(guard.alarm).isNotNull();
            assertThat(guard.added).isEqualTo(Entity.NONE);
            assertThat(guard.spare).singleElement().isInstanceOf(Rope.class);
        }
    }

    static class Built {
        int size;

        private Built() {
            throw new UnsupportedOperationException("give a size");
        }

        Built(int size) {
            this.size = size;
        }
    }

    @ParameterizedTest
    @EnumSource
    void aClassThatForbidsItsEmptyConstructorLoadsWithoutIt(ArchiveFormat format) {
        assertThat(again(new Built(4), format).size).isEqualTo(4);
    }
}
