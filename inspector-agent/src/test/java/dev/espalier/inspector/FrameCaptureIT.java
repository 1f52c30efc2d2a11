package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.Layer;
import dev.espalier.ecs.internal.inspect.picture.DrawOwner;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnTexture;
import dev.espalier.ecs.internal.inspect.picture.DrawnTileLayer;
import dev.espalier.ecs.internal.inspect.picture.FrameHit;
import dev.espalier.ecs.internal.inspect.picture.FrameHitTest;
import dev.espalier.ecs.internal.inspect.picture.WholeTileLayers;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtPixels;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameTiles;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedShape;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.games.painting.PaintingGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.VirtualDisplay;
import dev.espalier.reflect.internal.mapping.library.art.TexturePixels;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Captures the frames of a game with real OpenGL, which has a class loader of its own and a small heap. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class FrameCaptureIT {
    private VirtualDisplay display;
    private GameProcess game;
    private WorldClient client;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        System.setProperty("espalier.home", folder.toString());
        display = new VirtualDisplay(folder);
        List<String> classPath = new ArrayList<>();
        try (Stream<Path> jars = Files.list(Path.of(VirtualDisplay.GDX_JARS))) {
            jars.forEach(jar -> classPath.add(jar.toString()));
        }
        classPath.add(System.getProperty("java.class.path"));
        game = display.launch(
                "-XX:+UseSerialGC",
                "-Xmx128m",
                "-cp",
                GameProcess.pathOf(Games.class),
                Games.Launcher.class.getName(),
                String.join(File.pathSeparator, classPath),
                PaintingGame.class.getName());
        game.ask("show stage");
        attach();
    }

    private void attach() throws IOException {
        assertThat(AgentAttacher.attach(game.process.pid(), "timeout=60s").problems())
                .isEmpty();
        client = connect("gdx");
    }

    private WorldClient connect(String engine) {
        return RemoteClient.connect(eventually()
                .until(
                        () -> RunningWorlds.list().stream()
                                .filter(world -> world.engine().equals(engine))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .url());
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        try (var unusedDisplay = display;
                GameProcess ending = game;
                var unusedClient = client) {
            if (ending != null) {
                assertThat(ending.ask("glErrors")).isEqualTo("0");
                assertThat(ending.finish()).doesNotContain("Exception", "cannot");
            }
        }
    }

    private DrawnFrame frame() {
        return DrawnFrameCodec.decode(call(client, new GameFrame(false)).data());
    }

    private DrawnFrame show(String scene) {
        game.ask("show " + scene);
        return frame();
    }

    private List<PickedShape> pick(int x, int y) {
        return call(client, new GamePick(x, y));
    }

    /** The scenes are opaque, so a pixel has the colour of its topmost hit. Some on a slanted edge may differ. */
    private void assertMatchesTheWindow(DrawnFrame frame) throws IOException {
        BufferedImage real = ImageIO.read(
                new ByteArrayInputStream(call(client, new GameScreenshot()).data()));
        Map<DrawnTexture, int[]> pixels = new HashMap<>();
        for (DrawnTexture texture : frame.textures()) {
            byte[] data = call(client, new ArtPixels(texture.id())).data();
            pixels.put(texture, TexturePixels.decode(data, texture.width(), texture.height()));
        }
        FrameHitTest.Texels texels = (texture, x, y) -> pixels.get(texture)[y * texture.width() + x];
        int wrong = 0;
        int drawn = 0;
        for (int pixel = 0; pixel < 200 * 100; pixel++) {
            List<FrameHit> hits =
                    FrameHitTest.inWindow(frame, pixel % 200 + 0.5, Math.floorDiv(pixel, 200) + 0.5, texels);
            int color = frame.clearColor();
            if (!hits.isEmpty()) {
                FrameHit top = hits.get(0);
                DrawBatch batch = frame.batches().get(top.batch());
                int texel = batch.texture() == null ? -1 : texels.argb(batch.texture(), top.texelX(), top.texelY());
                color = DrawnShapes.multiply(batch.shapes().color(top.shape(), 0), texel) | 0xff000000;
                drawn++;
            }
            wrong += isAlike(color, real.getRGB(pixel % 200, pixel / 200)) ? 0 : 1;
        }
        assertThat(drawn).isGreaterThan(2000);
        assertThat(wrong).as("pixels that differ").isLessThan(80);
    }

    /** Older releases draw an opaque shape with an alpha of 254. */
    private static boolean isAlike(int one, int other) {
        return IntStream.of(0, 8, 16).allMatch(shift -> Math.abs((one >> shift & 0xff) - (other >> shift & 0xff)) <= 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"renderers", "buffered", "minimap", "effect"})
    void aFrameHasTheWindowsPixels(String scene) throws IOException {
        assertMatchesTheWindow(show(scene));
    }

    @Test
    void aPickGoesByVisiblePixelsAndNamesTheLine() {
        assertThat(show("renderers").unreplayed()).isEmpty();

        List<PickedShape> both = pick(25, 65);

        assertThat(both).hasSize(2).allSatisfy(hit -> {
            assertThat(hit.at().method()).isEqualTo("everyRenderer");
            assertThat(hit.at().file()).isEqualTo("PaintedScenes.java");
            assertThat(hit.system()).isEqualTo("render");
            assertThat(hit.entity()).isNull();
            assertThat(hit.texture()).contains("sheet");
            assertThat(List.of(hit.region().x(), hit.region().width())).containsExactly(0, 2);
        });
        assertThat(both.get(0).at().line()).isEqualTo(both.get(1).at().line() + 1);
        assertThat(pick(45, 85)).as("where both sprites are clear").isEmpty();
        assertThat(pick(140, 70))
                .singleElement()
                .extracting(PickedShape::texture)
                .isNull();
        assertThat(pick(-1, 5)).isEmpty();
        assertThat(frame().owners()).extracting(DrawOwner::at).containsOnlyNulls();
    }

    @Test
    void whatWentThroughAFrameBufferIsPickedAndKeepsItsUnits() {
        DrawnFrame frame = show("buffered");

        assertThat(frame.camera().toWindow().xx()).isCloseTo(9, within(1e-4));
        assertThat(frame.camera().isYUp()).isTrue();
        assertThat(pick(32, 64))
                .extracting(hit -> hit.at().method())
                .containsExactly("everyRenderer", "everyRenderer", "throughBuffer");
        assertThat(show("minimap").unreplayed()).singleElement().asString().contains("into a frame buffer");
    }

    @Test
    void aLightMapDoesNotCoverTheWorld() {
        assertThat(show("lights").unreplayed()).anyMatch(sentence -> sentence.contains("of an effect"));
        assertThat(pick(25, 65)).extracting(hit -> hit.at().method()).containsExactly("everyRenderer", "everyRenderer");
    }

    @Test
    void eachBatchSaysWhyItEnded() {
        DrawnFrame frame = show("reasons");

        assertThat(frame.batches().stream().map(batch -> batch.reason().name()))
                .containsExactly("TEXTURE TEXTURE FULL BLENDING SHADER PROJECTION TRANSFORM FLUSH END SHAPE_TYPE END"
                        .split(" "));
        assertThat(frame.unreplayed()).containsExactly("4 draw calls with a custom shader: shown without it.");
        assertThat(pick(100, 49)).as("the line").hasSize(1);
    }

    @Test
    void aFrameSaysWhatItCannotShow() {
        DrawnFrame frame = show("solid");

        assertThat(frame.batches()).extracting(DrawBatch::layer).containsExactly(Layer.NONE, Layer.NONE);
        assertThat(frame.unreplayed())
                .containsExactly(
                        "1 draw call of a mesh or a 3D model: not shown.", "1 draw call in 3D perspective: not shown.");
    }

    @Test
    void anActorOwnsWhatItDrawsAndAWidgetIsInterface() {
        DrawnFrame frame = show("stage");

        assertThat(frame.camera().toWindow().xx()).isCloseTo(10, within(1e-4));
        assertThat(frame.batches())
                .extracting(DrawBatch::layer)
                .containsExactly(Layer.WORLD, Layer.WORLD, Layer.INTERFACE);
        assertThat(frame.ownerOf(frame.batches().get(2), 0).actor()).isEqualTo("Label");
        PickedShape wheel = pick(45, 45).get(0);
        assertThat(call(client, new WorldGet(wheel.entity())).name()).isEqualTo("wheel");
        assertThat(wheel.system()).isEqualTo("Stage.draw");
        assertThat(pick(190, 90).get(0).entity()).isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aResizedWindowIsPickedAndEditedWhereItShowsTheStage(boolean inThePause) throws IOException {
        show("stage");
        String wheel = pick(45, 45).get(0).entity();
        try {
            if (!inThePause) {
                resize(400, 200);
            }
            call(client, new WorldPause());
            frame();
            resize(400, 200);
            int wheelColor = colorAt(90, 90);
            int renders = Integer.parseInt(game.ask("renders"));
            assertThat(pick(90, 90)).extracting(PickedShape::entity).containsExactly(wheel);

            call(client, setX(wheel, 8));

            eventually().until(() -> colorAt(250, 90) == wheelColor);
            assertThat(colorAt(90, 90)).isEqualTo(colorAt(5, 150)).isNotEqualTo(wheelColor);
            assertThat(pick(250, 90)).extracting(PickedShape::entity).containsExactly(wheel);
            assertThat(pick(90, 90)).isEmpty();
            DrawnFrame frame = frame();
            assertThat(frame.camera().toWindow().xx()).isCloseTo(20, within(1e-4));
            assertThat(frame.batches().get(0).camera()).isEqualTo(frame.camera());
            assertThat(game.ask("renders")).isEqualTo(String.valueOf(renders));
        } finally {
            call(client, setX(wheel, 0));
            call(client, new WorldResume());
            resize(200, 100);
        }
    }

    private static WorldPatch setX(String actor, int x) {
        return new WorldPatch(List.of(Edit.set(actor, "Actor", FieldPath.parse("x"), Value.of(x))));
    }

    private void resize(int width, int height) {
        game.ask("resize " + width + " " + height);
        eventually().until(() -> call(client, new GameScreenshot()).width() == width);
    }

    private int colorAt(int x, int y) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(
                        call(client, new GameScreenshot()).data()))
                .getRGB(x, y);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ashley", "artemis", "fleks", "espalier"})
    void anEntityOwnsWhatItsSystemOrItsActorDraws(String engine) {
        game.ask("show " + engine);
        try (WorldClient ecs = connect(engine)) {
            List<String> owners = new ArrayList<>();
            for (int x = 15; x < 200; x += 40) {
                PickedShape hit = call(ecs, new GamePick(x, 90)).get(0);
                Object spot = hit.entity() == null
                        ? null
                        : call(ecs, new WorldGet(hit.entity())).components().fields().values().stream()
                                .findFirst()
                                .orElseThrow()
                                .asStruct()
                                .get("x");
                owners.add(hit.system() + " " + spot);
            }

            assertThat(owners).containsExactly("Painter 0", "Painter 4", "Painter 8", "null null", "null 8");

            call(client, new WorldPause());
            try {
                int renders = Integer.parseInt(game.ask("renders"));
                for (WorldClient asked : List.of(ecs, client, ecs, client, ecs)) {
                    assertThat(call(asked, new GamePick(15, 90)).get(0).entity() != null)
                            .isEqualTo(asked == ecs);
                }
                assertThat(Integer.parseInt(game.ask("renders")))
                        .as("one for each world")
                        .isLessThanOrEqualTo(renders + 2);
            } finally {
                call(client, new WorldResume());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"orthogonal", "isometric", "staggered", "hexagonal", "cached"})
    void aTileMapIsCompletedBeyondTheCamera(String renderer) throws IOException {
        DrawnFrame frame = show(renderer);
        WholeTileLayers layers = new WholeTileLayers();
        fetch(layers, frame);

        DrawnFrame whole = layers.complete(frame);

        assertThat(tiles(frame)).isBetween(50, 1000);
        assertThat(tiles(whole)).isEqualTo(60 * 50);
        assertThat(layers.missing(frame())).isEmpty();
        assertThat(IntStream.range(0, 9).boxed().flatMap(at -> pick(22 * at + 2, 11 * at + 2).stream()))
                .extracting(PickedShape::tileLayer)
                .containsOnly("ground");
        DrawBatch far = whole.batches().stream()
                .filter(batch -> batch.shapes().owner(0) < frame.tileLayers().size())
                .findFirst()
                .orElseThrow();
        double x = (far.shapes().x(0, 0) + far.shapes().x(0, 2)) / 2;
        double y = (far.shapes().y(0, 0) + far.shapes().y(0, 2)) / 2;
        Affine2D toWindow = far.camera().toWindow();
        assertThat(call(client, new GamePick(toWindow.x(x, y), toWindow.y(x, y), true)))
                .as("a tile that the camera leaves out")
                .isNotEmpty()
                .allSatisfy(tile ->
                        assertThat(tile.tileLayer() + " " + tile.batch()).isEqualTo("ground -1"));
        assertMatchesTheWindow(frame);
    }

    private void fetch(WholeTileLayers layers, DrawnFrame frame) {
        for (DrawnTileLayer layer : layers.missing(frame)) {
            layers.put(
                    layer,
                    DrawnFrameCodec.decode(
                            call(client, new GameTiles(layer.id())).data()));
        }
    }

    private static int tiles(DrawnFrame frame) {
        return frame.batches().stream()
                .mapToInt(batch -> batch.shapes().count())
                .sum();
    }

    @Test
    void aTileLayerIsFetchedAgainOnceItChanges() {
        WholeTileLayers layers = new WholeTileLayers();
        fetch(layers, show("orthogonal"));

        game.ask("toggleCell 59 49");
        DrawnFrame changed =
                eventually().until(this::frame, frame -> !layers.missing(frame).isEmpty());
        fetch(layers, changed);
        game.ask("toggleCell 59 49");

        assertThat(tiles(layers.complete(changed))).isEqualTo(60 * 50 - 1);
        assertThat(failure(client.call(new GameTiles(999))).reason()).isEqualTo("EXPIRED");
    }

    @Test
    void aHugeFrameIsCutAndSaysSo() {
        DrawnFrame frame = show("huge");

        assertThat(tiles(frame)).isBetween(30_000, 42_000);
        assertThat(frame.unreplayed()).singleElement().asString().contains("past the limit");
        assertThat(failure(client.call(new GamePick(1, 1))).reason()).isEqualTo("TOO_LARGE");
        game.ask("show stage");
    }

    @Test
    void lookingAtAPausedGameRendersItAtMostOnce() {
        game.ask("show stage");
        call(client, new WorldPause());
        try {
            int renders = Integer.parseInt(game.ask("renders"));
            assertThat(frame().batches()).hasSize(3);
            String wheel = pick(45, 45).get(0).entity();
            assertThat(Integer.parseInt(game.ask("renders"))).isBetween(renders, renders + 1);
            renders = Integer.parseInt(game.ask("renders"));

            call(client, new WorldStep(2));
            PatchResult moved =
                    call(client, new WorldPatch(List.of(Edit.set(wheel, "Actor", FieldPath.parse("x"), Value.of(6)))));

            assertThat(pick(105, 45)).extracting(PickedShape::entity).containsExactly(wheel);
            assertThat(pick(45, 45)).isEmpty();
            assertThat(pick(190, 90)).as("what no stage draws").hasSize(1);
            assertThat(frame().batches())
                    .extracting(DrawBatch::layer)
                    .containsExactly(Layer.WORLD, Layer.WORLD, Layer.INTERFACE);
            assertThat(Integer.parseInt(game.ask("renders"))).isEqualTo(renders + 2);
            call(client, new WorldPatch(moved.undo()));
        } finally {
            call(client, new WorldResume());
        }
    }

    @Test
    void theHooksComeAndGoAndNeverChangeThePicture() throws IOException {
        game.ask("show buffered");
        client.close();
        AgentAttacher.detach(game.process.pid());
        game.ask("hashes true");
        eventually().until(() -> game.ask("pictures"), "1"::equals);
        long ownBytes = allocatedByAFrame();

        attach();
        assertThat(game.ask("hooked")).isEqualTo("false");
        game.ask("property espalier.captureIdleSeconds 1");
        assertThat(pick(32, 64)).isNotEmpty();
        eventually().until(() -> frame() != null && game.ask("hooked").equals("true"));
        eventually().until(this::allocatedByAFrame, bytes -> bytes <= ownBytes);
        eventually().until(() -> game.ask("hooked"), "false"::equals);
        game.ask("property espalier.captureIdleSeconds 600");
        assertThat(frame().batches()).isNotEmpty();
        assertThat(game.ask("hooked")).isEqualTo("true");
        client.close();
        AgentAttacher.detach(game.process.pid());

        assertThat(game.ask("hooked")).isEqualTo("false");
        assertThat(game.ask("pictures")).isEqualTo("1");
        game.ask("hashes false");
        attach();
    }

    private long allocatedByAFrame() {
        return Long.parseLong(game.ask("allocated"));
    }
}
