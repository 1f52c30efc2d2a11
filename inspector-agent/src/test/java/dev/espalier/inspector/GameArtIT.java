package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.badlogic.ashley.core.Engine;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtList;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtPixels;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtTextures;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.TextureImage;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordedChange;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.ArtGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.VirtualDisplay;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.internal.mapping.library.art.TexturePixels;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The art of a game with real OpenGL. {@code -Despalier.gdx=FOLDER} runs it on other jars. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GameArtIT {
    private static final String REGION =
            "%s%n  rotate: false%n  xy: %s%n  size: 8, 8%n%s  orig: %s%n  offset: %s%n  index: %d%n";

    private Path home;
    private VirtualDisplay display;
    private GameProcess game;
    private WorldClient client;
    private int[] sheet;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        home = folder;
        System.setProperty("espalier.home", home.toString());
        sheet = writeNoise("sheet.png", 16, 8);
        var unused = writeNoise("boss.png", 4, 4);
        writeAtlas(0);
        display = new VirtualDisplay(home);
        run();
    }

    /** The same regions, this far from the page's left edge. */
    private void writeAtlas(int left) throws IOException {
        BufferedImage page = new BufferedImage(32 + 2 * left, 16, BufferedImage.TYPE_INT_ARGB);
        page.setRGB(left, 0, 32, 16, new Random(1).ints(32 * 16).toArray(), 0, 32);
        ImageIO.write(page, "png", home.resolve("pack.png").toFile());
        Files.writeString(
                home.resolve("pack.atlas"),
                "\npack.png\nsize: " + page.getWidth()
                        + ", 16\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n"
                        + REGION.formatted("tree", left + ", 0", "", "8, 8", "0, 0", -1)
                        + REGION.formatted("walk", (left + 8) + ", 0", "", "8, 8", "0, 0", 0)
                        + REGION.formatted("walk", (left + 16) + ", 0", "", "8, 8", "0, 0", 1)
                        + REGION.formatted("trimmed", left + ", 8", "", "12, 12", "1, 3", -1)
                        + REGION.formatted("panel", (left + 8) + ", 8", "  split: 2, 3, 1, 2\n", "8, 8", "0, 0", -1));
    }

    private int[] writeNoise(String file, int width, int height) throws IOException {
        int[] argb = new Random(file.hashCode()).ints((long) width * height).toArray();
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, width, height, argb, 0, width);
        ImageIO.write(image, "png", home.resolve(file).toFile());
        return argb;
    }

    private void run() throws Exception {
        String jars = VirtualDisplay.GDX_JARS + "/*";
        game = display.launch(
                "-XX:+UseSerialGC",
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s",
                "-cp",
                String.join(File.pathSeparator, GameProcess.pathOf(ArtGame.class, Engine.class), home.toString(), jars),
                ArtGame.class.getName());
        game.ask("clear");
        client = connect("ashley");
    }

    private WorldClient connect(String engine) {
        Callable<Optional<RunningWorld>> find = () -> RunningWorlds.list().stream()
                .filter(world ->
                        world.pid() == game.process.pid() && world.engine().equals(engine))
                .findFirst();
        return RemoteClient.connect(
                eventually().until(find, Optional::isPresent).orElseThrow().url());
    }

    private void quit() throws IOException {
        client.close();
        game.close();
        assertThat(game.output()).doesNotContain("Espalier:", "Exception");
    }

    @AfterAll
    void stop() throws IOException {
        System.clearProperty("espalier.home");
        try (var unused = display) {
            if (game != null) {
                quit();
            }
        }
    }

    @BeforeEach
    void populate() {
        game.ask("clear");
        game.ask("populate");
    }

    private GameTexture texture(String name) {
        eventually().until(() -> call(client, new WorldInfo()).capabilities().contains(GameMessages.PICTURE));
        return call(client, new ArtList()).textures().stream()
                .filter(each -> each.name().startsWith(name))
                .findFirst()
                .orElseThrow();
    }

    private int[] pixelsOf(GameTexture texture) {
        TextureImage image = call(client, new ArtPixels(texture.id()));
        return TexturePixels.decode(image.data(), texture.width(), texture.height());
    }

    @Test
    void aTextureIsDescribedAndReadWhileTheGameIsPausedAndOpenGlIsLeftAsItWas() {
        GameTexture found = texture("sheet.png");
        game.ask("unusual");

        try (WorldClient stages = connect("gdx")) {
            call(stages, new WorldPause());
            assertThat(pixelsOf(found)).isEqualTo(sheet);
            call(stages, new WorldResume());
        }

        assertThat(call(client, new ArtTextures()))
                .contains(new GameTexture(
                        found.id(),
                        0,
                        "sheet.png",
                        16,
                        8,
                        512,
                        "RGBA8888",
                        "Nearest",
                        "Nearest",
                        "Repeat",
                        "ClampToEdge"));
        assertThat(game.ask("gl")).isEqualTo("8 0");
    }

    @Test
    void anUploadOrAFrameBufferGivesOnlyItsOwnTextureANewRevision() {
        GameTexture white = texture("@ArtGame$Assets.white");
        GameTexture canvas = texture("@ArtGame.canvas");

        game.ask("paint");
        assertThat(texture(white.name()).revision()).isGreaterThan(white.revision());
        assertThat(texture(canvas.name())).isEqualTo(canvas);
        assertThat(pixelsOf(white)).containsOnly(0xff0000ff);

        game.ask("canvas");
        assertThat(texture(canvas.name()).revision()).isGreaterThan(canvas.revision());
        assertThat(pixelsOf(canvas)).containsOnly(0xff00ff00);
    }

    @Test
    void aDrawableHasItsRegionsNameThoughNoAtlasIsFound() {
        game.ask("stray");

        assertThat(call(client, new WorldQuery("Outfit.icon == \"sheet.png#stray\"", 0, 9, null))
                        .rows())
                .hasSize(1);
    }

    @Test
    void aRecordedChangeOfArtIsToldByName() {
        call(client, raw("rewind.start", "{}"));
        long before = call(client, new WorldStep(1)).tick();
        game.ask("stray");
        long after = call(client, new WorldStep(1)).tick();
        String range = "{\"from\": " + before + ", \"to\": " + after + "}";
        Value diff = call(client, raw("rewind.diff", range));
        call(client, raw("rewind.stop", "{\"discard\": true}"));
        call(client, new WorldResume());

        assertThat(at(diff, "rows[0].text").asText())
                .isEqualTo("Outfit.icon \"sheet.png#8,0,8,4\" -> \"sheet.png#stray\"");
    }

    @Test
    void aDisposedTextureIsNeitherListedNorRead() {
        game.ask("boss");
        GameTexture boss = texture("boss.png");

        game.ask("unload");

        assertThat(failure(client.call(new ArtPixels(boss.id()))).reason()).isEqualTo("EXPIRED");
        assertThat(call(client, new ArtTextures())).extracting(GameTexture::id).doesNotContain(boss.id());
    }

    @Test
    void theListHasAtlasRegionsAndThoseCutByHandWithTheirAnimations() {
        int id = texture("sheet.png").id();

        ArtListing listing = call(client, new ArtList());

        assertThat(listing.regions())
                .contains(new ArtListing.ListedRegion("sheet.png#8,0,8,4", "coin", id, new TexelBox(8, 0, 8, 4), false))
                .extracting(ArtListing.ListedRegion::name)
                .contains("pack.png#tree", "pack.png#walk[1]");
        assertThat(listing.animations()).singleElement().satisfies(spin -> {
            assertThat(spin.caption()).isEqualTo("spin");
            assertThat(spin.frames()).hasSize(4).startsWith("sheet.png#0,4,4,4");
        });
    }

    private String first(String query) {
        return call(client, new WorldQuery(query, 0, 1, null)).rows().get(0).entity();
    }

    private Value field(String entity, String path) {
        return at(call(client, new WorldGet(entity)).components(), path);
    }

    private static Value art(String name) {
        return Value.struct().put("$asset", name).build();
    }

    private static WorldPatch setting(String entity, String path, Value value) {
        return new WorldPatch(List.of(Edit.set(entity, "Outfit", FieldPath.parse(path), value)));
    }

    @Test
    void artGoesByItsFileAndItsRegion() {
        String outfit = first("Outfit");

        assertThat(field(outfit, "Outfit.texture")).isEqualTo(art("sheet.png"));
        assertThat(field(outfit, "Outfit.generated")).isEqualTo(art("@ArtGame$Assets.white"));
        assertThat(field(outfit, "Outfit.packed")).isEqualTo(art("pack.png#walk[0]"));
        assertThat(field(outfit, "Outfit.flipped"))
                .isEqualTo(
                        JsonValueReader.parse("{\"$asset\": \"sheet.png#8,0,8,4\", \"copy\": true, \"flipX\": true}"));
        assertThat(field(outfit, "Outfit.sprite.texture.region").asText()).isEqualTo("pack.png#trimmed");
        assertThat(field(outfit, "Outfit.panel").asStruct().get("$asset").asText())
                .isEqualTo("pack.png#panel");
        assertThat(call(client, new WorldQuery("Look.region == 'pack.png#tree'", 0, 9, null))
                        .total())
                .isEqualTo(1);
    }

    @Test
    void aPackOrASceneDrawsTheSameInTheNextRunThoughTheAtlasWasPackedAnew() throws Exception {
        String picture = game.ask("picture");
        List<byte[]> archives = Stream.of("pack", "scene")
                .map(format ->
                        call(client, new WorldPack(format, null, false, null)).bytes())
                .toList();
        quit();
        writeAtlas(16);
        run();

        for (byte[] archive : archives) {
            game.ask("clear");
            assertThat(call(client, new WorldGraft(archive, null, null, false, false))
                            .warnings())
                    .isEmpty();

            assertThat(game.ask("picture")).isEqualTo(picture);
            assertThat(game.ask("shared")).isEqualTo("+++++++");
            assertThat(field(first("Outfit"), "Outfit.packed")).isEqualTo(art("pack.png#walk[0]"));
        }
    }

    @Test
    void artThatIsNotLoadedIsRefusedByNameAndNothingChanges() {
        game.ask("boss");
        byte[] pack = call(client, new WorldPack("pack", null, false, null)).bytes();
        game.ask("unload");
        game.ask("clear");

        assertThat(failure(client.call(new WorldGraft(pack, null, null, false, false))))
                .hasMessageContainingAll("portrait", "has not loaded the texture boss.png");
        assertThat(call(client, new WorldInfo()).entities()).isZero();

        game.ask("populate");
        assertThat(failure(client.call(setting(first("Outfit"), "packed", art("pack.png#tre")))))
                .hasMessageContaining("has not loaded a region tre of pack.png; did you mean tree?");
    }

    @Test
    void eachKindOfFieldTakesANameAndUndoPutsItsArtBack() {
        String outfit = first("Outfit");
        String picture = game.ask("picture");
        Value.Struct sprite = field(outfit, "Outfit.sprite").asStruct();
        Value other = art("pack.png").asStruct().with("region", Value.of("pack.png#panel"));
        Map<String, Value> edits = new TreeMap<>(Map.of("sprite", sprite.with("texture", other)));
        for (String path : List.of("frame", "packed", "flipped", "disguised", "skinned", "icon", "tinted")) {
            edits.put(path, art("pack.png#panel"));
        }
        edits.put("panel", art("sheet.png#0,0,8,8"));

        edits.forEach((path, value) -> {
            List<Edit> undo = call(client, setting(outfit, path, value)).undo();
            assertThat(game.ask("picture")).as(path).isNotEqualTo(picture);
            call(client, new WorldPatch(undo));
            assertThat(game.ask("picture")).as(path).isEqualTo(picture);
        });
        assertThat(game.ask("shared")).isEqualTo("+++++++");
    }

    @Test
    void aRegionThatItsHolderChangesIsNeverSharedByAnEditOrACopy() {
        String outfit = first("Outfit");
        call(client, setting(outfit, "flipped", art("sheet.png#8,0,8,4")));
        assertThat(game.ask("shared")).isEqualTo("+++++++");
        Value frame = field(outfit, "Outfit.frame");

        call(client, new WorldPatch(List.of(Edit.duplicate(List.of(outfit)))));
        call(client, setting(outfit, "frame", art("pack.png#tree")));

        String copy = call(client, new WorldQuery("Outfit", 0, 2, null)).rows().stream()
                .map(row -> row.entity())
                .filter(each -> !each.equals(outfit))
                .findFirst()
                .orElseThrow();
        assertThat(field(copy, "Outfit.frame")).isEqualTo(frame);
        assertThat(field(copy, "Outfit.packed")).isEqualTo(art("pack.png#walk[0]"));
    }

    @Test
    void aRecordingHasTheNamesOfTheArtAndTheLabels() {
        String outfit = first("Outfit");
        String label = call(client, new WorldGet(outfit)).name();
        call(client, new RewindStart(null, null));
        eventually().until(() -> call(client, new RewindState()).ticks() > 0);

        call(client, setting(outfit, "packed", art("pack.png#tree")));

        List<RecordedChange> changes = eventually()
                .until(() -> call(client, new RewindHistory(outfit, null, null)).rows(), rows -> !rows.isEmpty());
        call(client, new RewindStop(true));
        assertThat(changes).allSatisfy(change -> assertThat(change.name()).isEqualTo(label));
        assertThat(changes.toString()).contains("pack.png#walk[0]", "pack.png#tree");
    }

    @Test
    void theGoldenSceneDrawsWhatItWasSavedFrom() throws IOException {
        assumeTrue(System.getProperty("espalier.gdx") == null, "another release has another default font");
        String picture = game.ask("picture");
        game.ask("clear");
        try (InputStream scene = GameArtIT.class.getResourceAsStream("/art/version-1.scene.json")) {
            call(client, new WorldGraft(scene.readAllBytes(), null, null, false, false));
        }

        assertThat(game.ask("picture")).isEqualTo(picture);
    }

    @Test
    void anEntityOrAnActorIsLabelledByItsArt() {
        assertThat(call(client, new WorldQuery("Look", 0, 9, null)).rows())
                .extracting(row -> row.name())
                .containsExactlyInAnyOrder("tree (Look)", "coin (Look)");
        try (WorldClient stages = connect("gdx")) {
            String image = call(stages, new WorldQuery("Image", 0, 1, null))
                    .rows()
                    .get(0)
                    .entity();
            assertThat(call(stages, new WorldGet(image)).name()).isEqualTo("tree (Image)");

            call(
                    stages,
                    new WorldPatch(
                            List.of(Edit.set(image, "Image", FieldPath.parse("drawable"), art("pack.png#walk[1]")))));

            assertThat(call(stages, new WorldGet(image)).name()).isEqualTo("walk (Image)");
        }
    }
}
