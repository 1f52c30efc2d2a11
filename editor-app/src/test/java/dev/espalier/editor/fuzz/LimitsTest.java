package dev.espalier.editor.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.query.QueryText;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.schema.Schema;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's table is true, and each limit on files refuses with its name, its value and the way to raise it. */
class LimitsTest {
    @TempDir
    Path folder;

    @AfterEach
    void forget() {
        Stream.of(ResourceLimit.values()).forEach(limit -> System.clearProperty(limit.property()));
    }

    private static void set(ResourceLimit limit, long value) {
        System.setProperty(limit.property(), Long.toString(value));
    }

    /** The reading needs exactly this much. */
    private static void assertExact(ResourceLimit limit, int needed, String place, Verdicts.Reading reading)
            throws IOException {
        set(limit, needed - 1);
        assertThatThrownBy(reading::run)
                .hasMessageContainingAll(
                        place, limit.key() + " limit of " + limit.amount(needed - 1), "-D" + limit.property() + "=N");
        set(limit, needed);
        reading.run();
        System.clearProperty(limit.property());
    }

    private Path write(String name, String singleQuoted) throws IOException {
        return Shapes.text(name, singleQuoted).writeTo(folder);
    }

    private static World load(Path file) {
        World world = new World();
        Archives.unpack(world, file);
        return world;
    }

    private static String nested(int depth) {
        return Shapes.scene(
                "", "{'id': 'a', 'components': {'Deep': " + "{'a': ".repeat(depth) + "1" + "}".repeat(depth) + "}}");
    }

    @Test
    void theManualListsEveryLimitAsItIs() throws IOException {
        List<String> rows = Files.readAllLines(Path.of("../docs/reference/limits.md")).stream()
                .filter(line -> line.matches("\\| `[a-z-]+` \\|.*"))
                .map(line -> line.substring(0, line.lastIndexOf('|', line.length() - 2) + 1))
                .toList();

        assertThat(rows)
                .containsExactlyElementsOf(Stream.of(ResourceLimit.values())
                        .map(limit -> "| `" + limit.key() + "` | " + limit.amount(limit.standard()) + " | "
                                + limit.amount(limit.ceiling()) + " |")
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.scene.json", "b.pack"})
    void whatALoadWouldRefuseIsNotSaved(String name) throws IOException {
        World world = load(write(
                "a.scene.json",
                Shapes.scene(
                        "",
                        "{'id': 'a', 'components': {'Deep': [[[[[[['" + "x".repeat(99) + "']]]]]]]}}, {'id': 'b'}")));
        Path file = folder.resolve(name);
        Archives.pack(world, file);

        for (Map.Entry<ResourceLimit, Integer> needs : Map.of(
                        ResourceLimit.FILE_SIZE,
                        (int) Files.size(file),
                        ResourceLimit.ENTITIES,
                        2,
                        ResourceLimit.NESTING,
                        7,
                        ResourceLimit.STRING_LENGTH,
                        99)
                .entrySet()) {
            assertExact(needs.getKey(), needs.getValue(), name, () -> load(file));
            assertExact(needs.getKey(), needs.getValue(), "", () -> Archives.pack(world, file));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.scene.json", "b.pack"})
    void theHighestNestingFitsTheStackAndItsSaveWarns(String name) throws IOException {
        set(ResourceLimit.NESTING, ResourceLimit.NESTING.ceiling());
        World world = load(write("a.scene.json", nested(ResourceLimit.NESTING.ceiling())));

        assertThat(Archives.pack(world, folder.resolve(name)).warnings())
                .singleElement()
                .asString()
                .contains("Deep", "limit of 256 levels", "-Despalier.limit.nesting=512");
        assertThat(load(folder.resolve(name)).size()).isOne();
    }

    @Test
    void aFewPrefabsThatStandForABillionEntitiesAreRefusedBeforeAnyIsMade() throws IOException {
        for (int i = 0; i < 30; i++) {
            write(i + ".json", Shapes.scene("", Shapes.each(2, ",", "{'id': 'e#', 'prefab': '" + (i + 1) + ".json'}")));
        }

        assertThatThrownBy(() -> load(folder.resolve("0.json")))
                .hasMessageContainingAll("0.json:1:", "with the entities of its prefabs", "entities limit");
        assertThatThrownBy(() -> ArchiveFiles.readWithPrefabs(folder.resolve("0.json")))
                .hasMessageContaining("entities limit");
    }

    @Test
    void emptyComponentsThatStandForMoreFieldsThanTheHeapHoldsAreRefused() throws IOException {
        int side = (int) Math.sqrt(Runtime.getRuntime().maxMemory() / 32.0);
        Path file = write(
                "a.json",
                Shapes.scene(
                        "'types': {'T': {'form': 'struct', 'fields': ["
                                + Shapes.each(side, ",", "{'name': 'f#', 'kind': 'int'}") + "]}},",
                        Shapes.each(side, ",", "{'id': 'e#', 'components': {'T': {}}}")));

        assertThatThrownBy(() -> load(file))
                .hasMessageContainingAll("a.json", "every field of T", "-Xmx")
                .hasNoCause();
    }

    @Test
    void prefabsNestAsDeepAsTheLimitSays() throws IOException {
        int depth = ResourceLimit.PREFAB_DEPTH.ceiling();
        write(depth + ".json", Shapes.scene("", "{'id': 'e'}"));
        for (int i = 0; i < depth; i++) {
            write(i + ".json", Shapes.scene("", "{'id': 'e', 'prefab': '" + (i + 1) + ".json'}"));
        }

        assertExact(ResourceLimit.PREFAB_DEPTH, depth, "0.json:1:", () -> load(folder.resolve("0.json")));
    }

    @Test
    void anOverrideCannotNestAComponentTooDeep() throws IOException {
        write("p.json", nested(250));
        Path file = write(
                "a.json",
                Shapes.scene(
                        "",
                        "{'id': 'e', 'prefab': 'p.json', 'overrides': {'a': {'fields': {'Deep': {'a.a.a': "
                                + "[".repeat(255) + "]".repeat(255) + "}}}}}"));

        assertExact(ResourceLimit.NESTING, 258, "a.json:1:", () -> load(file));
    }

    @Test
    void aFieldInAPacksColumnIsOneLevelDown() throws IOException {
        World world = load(write(
                "a.json",
                Shapes.scene(
                        "'types': {'T': {'form': 'struct', 'fields': [{'name': 'a', 'kind': 'any'}]}},",
                        "{'id': 'e', 'components': {'T': {'a': [[[[[[]]]]]]}}}")));

        assertExact(ResourceLimit.NESTING, 7, "", () -> Archives.pack(world, folder.resolve("a.pack")));
    }

    @Test
    void aSceneThatWouldHaveHalfACharacterInAnyKeyIsNotSaved() throws IOException {
        World world = Game.empty();
        world.global(Game.Rules.class, "\uD83D").put(new Game.Rules(1));

        assertThatThrownBy(() -> Archives.pack(world, folder.resolve("a.json")))
                .hasMessageContaining("only a pack can store");
        Archives.pack(world, folder.resolve("a.pack"));
        assertThat(load(folder.resolve("a.pack"))
                        .global(Game.Rules.class, "\uD83D")
                        .get())
                .isEqualTo(new Game.Rules(1));
    }

    @Test
    void aComponentCannotHaveTheKeyOfAReference() throws IOException {
        Path file = write("a.json", Shapes.scene("", "{'id': 'e', 'components': {'$entity': 'e'}}"));

        assertThatThrownBy(() -> load(file)).hasMessageContainingAll("a.json:1:", "the name of its type");
    }

    @Test
    void importsHaveLimits() throws IOException {
        Path map = Sample.stored("tiled", "map.tmx", "art.tsx", "door.tx", "game.tiled-project")
                .writeTo(folder);
        Path project = Sample.stored("ldtk", "game.ldtk", "b.ldtkl").writeTo(folder);

        assertExact(ResourceLimit.MAP_CELLS, 7, "map.tmx:7", () -> LevelImporter.read(map));
        assertExact(ResourceLimit.MAP_TILES, 4, "map.tmx:7", () -> LevelImporter.read(map));
        assertExact(ResourceLimit.CLASS_MEMBERS, 4, "propertyTypes[2].members[1]", () -> LevelImporter.read(map));
        assertExact(ResourceLimit.MAP_TILES, 3, "b.ldtkl: layerInstances[2]", () -> LevelImporter.read(project));
    }

    @Test
    void tiledClassesThatHoldEachOtherWithoutEndAreRefused() throws IOException {
        Path map = write("a.tmx", "<map class='C0' tilewidth='1' tileheight='1'/>");
        String member = "{'name': '%s', 'type': 'class', 'propertyType': 'C+'}";

        write(
                "a.tiled-project",
                "{'propertyTypes': ["
                        + Shapes.each(
                                40,
                                ",",
                                "{'name': 'C#', 'members': [" + member.formatted("a") + "," + member.formatted("b")
                                        + "]}")
                        + "]}");
        assertThatThrownBy(() -> LevelImporter.read(map))
                .hasMessageContainingAll("a.tiled-project", "class-members limit");
        write(
                "a.tiled-project",
                "{'propertyTypes': ["
                        + Shapes.each(9000, ",", "{'name': 'C#', 'members': [" + member.formatted("a") + "]}") + "]}");
        assertThatThrownBy(() -> LevelImporter.read(map)).hasMessageContainingAll("a.tiled-project", "nesting limit");
    }

    @Test
    void queriesHaveLimits() throws IOException {
        Schema schema = Game.small().schema();
        int deepest = ResourceLimit.QUERY_DEPTH.ceiling();

        assertExact(ResourceLimit.QUERY_LENGTH, 11, "column 11", () -> QueryText.typesIn("Health, Bag", schema));
        assertExact(ResourceLimit.QUERY_TERMS, 2, "column 9", () -> QueryText.typesIn("Health, Bag", schema));
        assertExact(
                ResourceLimit.QUERY_DEPTH,
                deepest,
                "column " + deepest,
                () -> QueryText.typesIn("!".repeat(deepest - 1) + "Bag", schema));
    }

    @Test
    void recordingsHaveLimits() throws IOException {
        byte[] file = Game.record(Game.small());
        Recording recording = RecordingFile.read(file, "a.rewind");

        assertExact(ResourceLimit.FILE_SIZE, file.length, "the recording", () -> RecordingFile.write(recording));
        assertExact(ResourceLimit.ENTITIES, 3, "a.rewind: tick 0", () -> RecordingFile.validate(recording, "a.rewind"));
        set(ResourceLimit.RECORDED_CELLS, 9);
        assertThatThrownBy(() -> RecordingFile.validate(recording, "a.rewind"))
                .hasMessageContainingAll("a.rewind: tick 0", "recorded-cells limit of 9 cells");
    }

    @Test
    void anImageIsRefusedByItsHeader() throws IOException {
        Path file = folder.resolve("a.png");
        ImageIO.write(new BufferedImage(3, 2, BufferedImage.TYPE_INT_ARGB), "png", file.toFile());
        byte[] huge = ByteBuffer.wrap(Files.readAllBytes(file))
                .putInt(16, 40_000)
                .putInt(20, 40_000)
                .array();

        assertExact(
                ResourceLimit.ASSET_SIZE,
                huge.length,
                "a.png",
                () -> LocalFileReader.bytes(file.toUri().toString()));
        assertExact(
                ResourceLimit.IMAGE_PIXELS,
                6,
                "a.png, at 3 × 2",
                () -> ImageSize.of(file).orElseThrow().check("a.png"));
        assertThatThrownBy(() -> ImageFileDecoder.decode(huge, "a.png"))
                .hasMessageContainingAll("a.png, at 40000 × 40000", "image-pixels limit");
    }
}
