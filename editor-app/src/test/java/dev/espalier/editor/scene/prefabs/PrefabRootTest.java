package dev.espalier.editor.scene.prefabs;

import static dev.espalier.editor.testing.PrefabRefreshes.refresh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.relations.Pair;
import dev.espalier.ecs.relations.Relations;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Follow;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Frozen;
import dev.espalier.editor.scene.prefabs.PrefabFixtures.Loot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a prefab gets another root, its instances stay where they are, and references hold. */
class PrefabRootTest {
    private static final List<String> PARTS = List.of("post", "light", "shadow", "base");

    /** Whether the lamp is in another prefab, and as what. */
    enum Nesting {
        NONE,
        PART,
        ROOT
    }

    @TempDir
    Path folder;

    /** Each part is told by its gold, and lies at the same place in the prefab whichever is its parent. */
    private void writePrefab(List<Integer> parts, Map<Integer, Integer> parents) throws IOException {
        List<String> entities = new ArrayList<>();
        for (int part : parts) {
            Integer parent = parents.get(part);
            entities.add("{'id': '%s', %s 'components': {'Transform2D': {'x': %d}, 'Loot': {'gold': %d, 'items': []}}}"
                    .formatted(
                            PARTS.get(part),
                            parent == null ? "" : "'parent': '" + PARTS.get(parent) + "',",
                            10 * (part - (parent == null ? 0 : parent)),
                            part));
        }
        Files.writeString(
                folder.resolve("lamp.scene.json"),
                ("{'format': 'espalier.scene', 'version': 1, 'entities': [" + String.join(",", entities) + "]}")
                        .replace('\'', '"'));
    }

    private void writeAnyPrefab(Random random, int size) throws IOException {
        List<Integer> parts = new ArrayList<>(List.of(0, 1, 2, 3).subList(0, size));
        Collections.shuffle(parts, random);
        Map<Integer, Integer> parents = new HashMap<>();
        for (int i = 1; i < parts.size(); i++) {
            if (random.nextInt(5) > 0) {
                parents.put(parts.get(i), parts.get(random.nextInt(i)));
            }
        }
        writePrefab(parts, parents);
    }

    private static Entity part(World world, int part) {
        return world.view(Loot.class).collect().stream()
                .filter(entity -> world.get(entity, Loot.class).gold() == part)
                .findFirst()
                .orElseThrow();
    }

    private static void place(World world, Path prefab) {
        Archives.graft(world, ArchiveSource.of(prefab).asInstance());
    }

    private Path saveLevel(float rotation, Nesting nesting) throws IOException {
        writePrefab(List.of(0, 1), Map.of(1, 0));
        Path prefab = folder.resolve("lamp.scene.json");
        if (nesting != Nesting.NONE) {
            World street = PrefabFixtures.game();
            place(street, prefab);
            if (nesting == Nesting.PART) {
                street.create();
            }
            prefab = folder.resolve("street.scene.json");
            Archives.pack(street, prefab);
        }
        World world = PrefabFixtures.game();
        place(world, prefab);
        Entity lamp = part(world, 0);
        world.hierarchy().rename(lamp, "Lamp");
        world.put(lamp, new Frozen());
        world.get(lamp, Transform2D.class).x = 300;
        world.get(lamp, Transform2D.class).rotation = rotation;
        world.spawn(new Transform2D()).rename("Sign").under(lamp);
        Entity moth = world.spawn(new Follow(part(world, 1))).rename("Moth").entity();
        Relations.of(world).add(moth, Pair.of(Frozen.class, part(world, 1)));
        world.spawn(new Follow(lamp)).rename("Dog");
        Archives.pack(world, folder.resolve("level.scene.json"));
        return folder.resolve("level.scene.json");
    }

    private static World load(Path level) {
        World world = PrefabFixtures.game();
        assertThat(Archives.unpack(world, level).warnings()).isEmpty();
        return world;
    }

    private static void assertInPlace(World world, double rotation, String seed) {
        for (Entity entity : world.view(Loot.class).collect()) {
            double offset = 10.0 * world.get(entity, Loot.class).gold();
            assertThat((double) WorldTransform.of(world, entity).x())
                    .as(seed)
                    .isCloseTo(300 + offset * Math.cos(Math.toRadians(rotation)), within(0.01));
            assertThat((double) WorldTransform.of(world, entity).y())
                    .as(seed)
                    .isCloseTo(offset * Math.sin(Math.toRadians(rotation)), within(0.01));
        }
        Entity moth = world.hierarchy().find("Moth");
        assertThat(world.get(moth, Follow.class).target()).as(seed).isEqualTo(part(world, 1));
        assertThat(Relations.of(world).target(moth, Frozen.class)).as(seed).isEqualTo(part(world, 1));
        assertThat(world.get(world.hierarchy().find("Dog"), Follow.class).target())
                .as(seed)
                .isEqualTo(part(world, 0));
        assertThat(world.view(Frozen.class).single()).as(seed).isEqualTo(part(world, 0));
        assertThat(world.hierarchy().children(part(world, 0)).stream().map(world.hierarchy()::name))
                .as(seed)
                .contains("Sign");
        Entity lamp = PrefabFixtures.all(world).stream()
                .filter(each -> "Lamp".equals(world.hierarchy().name(each)))
                .findFirst()
                .orElseThrow();
        assertThat(world.view(Loot.class).collect())
                .as(seed)
                .allMatch(each ->
                        each.equals(lamp) || world.hierarchy().ancestors(each).contains(lamp));
    }

    @ParameterizedTest
    @EnumSource
    void anyRearrangementHoldsThroughALoadARefreshAndASave(Nesting nesting) throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            Random random = new Random(seed);
            float rotation = random.nextInt(3) * 45;
            Path level = saveLevel(rotation, nesting);
            World open = load(level);
            for (int step = 0; step < 3; step++) {
                String name = "seed " + seed + ", step " + step;
                writeAnyPrefab(random, 2 + step);
                List<String> before = PrefabFixtures.state(open);

                List<Edit> undo = refresh(open, null).undo();
                assertInPlace(open, rotation, name);
                assertInPlace(load(level), rotation, name);

                open.apply(undo);
                assertThat(PrefabFixtures.state(open)).as(name).isEqualTo(before);
                refresh(open, null);
                if (nesting != Nesting.NONE && random.nextBoolean()) {
                    Archives.pack(load(folder.resolve("street.scene.json")), folder.resolve("street.scene.json"));
                    assertInPlace(load(level), rotation, name);
                }
                Archives.pack(open, level);
                assertInPlace(load(level), rotation, name);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlaceholderRemembersTheRoot(Nesting nesting) throws IOException {
        Path level = saveLevel(0, nesting);
        String text = Files.readString(level);
        Files.delete(folder.resolve("lamp.scene.json"));
        World open = ArchiveFiles.open(ArchiveFiles.read(level), level.toUri(), "level")
                .world();
        Archives.pack(open, level);
        assertThat(level).hasContent(text);

        writePrefab(List.of(1, 0), Map.of(0, 1));
        refresh(open, null);
        Archives.pack(open, level);

        assertInPlace(load(level), 0, "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e999", "true"})
    void aPlaceThatIsNoNumberIsRefusedByItsLine(String x) throws IOException {
        Path level = saveLevel(0, Nesting.NONE);
        Files.writeString(level, Files.readString(level).replace("300.0", x));
        writePrefab(List.of(1, 0), Map.of(0, 1));

        assertThatThrownBy(() -> load(level)).hasMessageContainingAll("level.scene.json:", "Transform2D.x");
    }
}
