package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random classes, and random graphs of their objects. Each comes back the same by every way, or is refused at the save. */
class ObjectGraphPropertyTest {
    private static final int SHAPES = Integer.getInteger("espalier.shapes", 4);
    private static final int GRAPHS = 25;

    @TempDir
    Path folder;

    private List<Class<?>> classes;
    private World world;
    private final Map<String, List<Object>> components = new LinkedHashMap<>();

    static IntStream seeds() {
        return IntStream.rangeClosed(1, SHAPES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyGraphComesBackTheSameOrIsRefused(int seed) throws Exception {
        classes = RandomClasses.compile(new Random(seed * 7919L), folder);
        for (int graph = 0; graph < GRAPHS; graph++) {
            build(new Random(seed * 1000L + graph), graph % 5 == 0);
            try {
                checkEveryWay();
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(
                        "graph " + graph + " of\n" + Files.readString(folder.resolve("Game.java")) + "\n" + e, e);
            }
        }
    }

    private void build(Random random, boolean withUnsavable) throws ReflectiveOperationException {
        world = new World();
        components.clear();
        Entity root = world.create();
        Entity dead = world.create();
        world.destroy(dead);
        List<Entity> entities = new ArrayList<>(List.of(Entity.NONE, dead));
        for (int i = 1 + random.nextInt(4); i > 0; i--) {
            Entity entity = world.create();
            world.hierarchy().adopt(root, entity);
            world.hierarchy().rename(entity, "e" + i);
            entities.add(entity);
        }
        world.hierarchy().rename(root, "root");
        RandomObjects objects = new RandomObjects(random, classes, entities, withUnsavable);
        for (Entity entity : entities.subList(2, entities.size())) {
            List<Class<?>> types = new ArrayList<>(classes.subList(1, classes.size()));
            Collections.shuffle(types, random);
            List<Object> own = new ArrayList<>();
            for (Class<?> type : types.subList(0, 1 + random.nextInt(2))) {
                own.add(objects.create(type, 1 + random.nextInt(4)));
                world.put(entity, own.get(own.size() - 1));
            }
            components.put(world.hierarchy().name(entity), own);
        }
    }

    private void checkEveryWay() {
        if (components.values().stream().flatMap(List::stream).anyMatch(ObjectGraphPropertyTest::holdsUnsavable)) {
            for (ArchiveFormat format : ArchiveFormat.values()) {
                assertThatThrownBy(() -> Game.save(world, format))
                        .isInstanceOf(EcsException.class)
                        .hasMessageContaining("transient");
            }
            return;
        }
        for (ArchiveFormat format : ArchiveFormat.values()) {
            byte[] saved = Game.save(world, format);

            check("loaded", load(saved, true), "root");
            check("loaded before the classes are known", load(saved, false), "root");

            World partly = load(saved, false);
            partly.pool(components.values().iterator().next().get(0).getClass());
            check("saved again with some classes", load(Game.save(partly, format), true), "root");

            World file = new World();
            RegistryInternals.serveFile(file.registry());
            Archives.unpack(file, source(saved));
            check("saved again without classes", load(Game.save(file, format), true), "root");
            if (format == ArchiveFormat.SCENE) {
                assertThat(Game.scene(file)).isEqualTo(Game.scene(world));
            }

            World twice = game();
            for (String name : List.of("first", "second")) {
                twice.hierarchy()
                        .rename(Archives.graft(twice, source(saved)).roots().get(0), name);
            }
            check("grafted", twice, "second");
            check("grafted", twice, "first");
        }
        world.hierarchy().rename(world.duplicateSubtree(world.hierarchy().find("root")), "copy");
        check("duplicated", world, "copy");
    }

    private static boolean holdsUnsavable(Object component) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>(List.of(component));
        for (Object next = open.poll(); next != null; next = open.poll()) {
            Object at = next;
            if (at instanceof Runnable) {
                return true;
            }
            Stream<?> parts = at instanceof Map<?, ?> map
                    ? Stream.concat(map.keySet().stream(), map.values().stream())
                    : at instanceof Collection<?> items
                            ? items.stream()
                            : at instanceof Object[] array
                                    ? Arrays.stream(array)
                                    : at instanceof Optional<?> optional
                                            ? optional.stream()
                                            : (at instanceof Enum
                                                            || !at.getClass()
                                                                    .getName()
                                                                    .startsWith(RandomClasses.PACKAGE))
                                                    ? Stream.empty()
                                                    : SameObjects.fieldsOf(at.getClass()).stream()
                                                            .map(field -> ReflectiveFields.get(field, at));
            parts.filter(part -> part != null && seen.add(part)).forEach(open::add);
        }
        return false;
    }

    private static ArchiveSource source(byte[] saved) {
        return ArchiveSource.of(new ByteArrayInputStream(saved), "graph");
    }

    /** One that is told nothing but that the game's classes may stand in fields of type {@code Object}. */
    private World game() {
        World game = new World();
        Thread thread = Thread.currentThread();
        ClassLoader usual = thread.getContextClassLoader();
        thread.setContextClassLoader(classes.get(0).getClassLoader());
        game.registry().allowPackage(RandomClasses.PACKAGE);
        thread.setContextClassLoader(usual);
        return game;
    }

    private World load(byte[] saved, boolean knowsClasses) {
        World target = knowsClasses ? game() : new World();
        Archives.unpack(target, source(saved));
        classes.forEach(target.registry()::type);
        return target;
    }

    private void check(String way, World other, String root) {
        SameObjects same = new SameObjects(entity -> nameIn(world, entity), entity -> nameIn(other, entity));
        components.forEach((name, own) -> {
            Entity entity = other.hierarchy().find(root + "/" + name);
            own.forEach(component -> same.check(
                    component,
                    other.get(entity, component.getClass()),
                    way + ": " + name + " " + component.getClass().getSimpleName()));
        });
    }

    private static String nameIn(World world, Entity entity) {
        return entity.equals(Entity.NONE)
                ? "none"
                : world.isAlive(entity) ? world.hierarchy().name(entity) : "dead";
    }
}
