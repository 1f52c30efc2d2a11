package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.CurrentSpeed;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixels;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GamePixelsCall;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameSpeedCall;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.Screenshot;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.internal.inspect.rewind.PlaybackWorld;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.inspect.rewind.RecordingPlayback;
import dev.espalier.inspector.games.ClockFaceGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.VirtualDisplay;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The pixels and the speed of a libGDX game with real OpenGL, through a world of the game's own copy of our runtime.
 * {@code -Despalier.gdx=FOLDER} runs it on other jars.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class GamePixelsIT {
    private static final int RED = 0xffff0000;

    private VirtualDisplay display;
    private GameProcess game;
    private String url;
    private WorldClient client;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        System.setProperty("espalier.home", folder.toString());
        display = new VirtualDisplay(folder);
        game = launch("espalier");
        url = game.awaitWorlds(1).get(0).url();
        client = RemoteClient.connect(url);
    }

    private GameProcess launch(String engine) throws Exception {
        String classPath =
                String.join(File.pathSeparator, VirtualDisplay.GDX_JARS + "/*", System.getProperty("java.class.path"));
        return display.launch(
                "-XX:+UseSerialGC",
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s",
                "-cp",
                classPath,
                ClockFaceGame.class.getName(),
                engine);
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        try (var unusedDisplay = display;
                GameProcess ending = game;
                var unusedClient = client) {
            if (ending != null) {
                assertThat(ending.ask("faults"))
                        .as("frames that found the OpenGL state changed")
                        .isEqualTo("0");
                assertThat(ending.finish()).doesNotContain("Exception", "cannot");
            }
        }
    }

    private static BufferedImage image(byte[] png) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(png));
    }

    private static int blue(int frames) {
        return 0xff000000 | frames % 256;
    }

    private void awaitSpeed(double scale) {
        eventually().until(() -> Double.parseDouble(game.ask("speed")), speed -> Math.abs(speed / scale - 1) < 0.1);
    }

    @Test
    void aScreenshotIsUprightAndOpaque() throws IOException {
        BufferedImage shot = image(call(client, new GameScreenshot()).data());

        assertThat(List.of(shot.getWidth(), shot.getHeight())).containsExactly(200, 100);
        assertThat(List.of(shot.getRGB(0, 0), shot.getRGB(99, 49))).containsOnly(RED);
        assertThat(List.of(shot.getRGB(100, 49) >>> 8, shot.getRGB(99, 50) >>> 8))
                .containsOnly(0xff0000);
        assertThat(call(client, new WorldInfo()).capabilities()).contains("picture", "speed");
    }

    @Test
    void aHiDpiFrameKeepsEveryPixelAndIsReducedForASmallView() throws IOException {
        game.ask("logical 100 50");
        Screenshot shot = call(client, new GameScreenshot());
        GamePixels small = call(client, new GamePixelsCall(60, 60, null));
        game.ask("logical 200 100");

        assertThat(List.of(shot.width(), shot.height(), shot.windowWidth(), shot.windowHeight()))
                .containsExactly(200, 100, 100, 50);
        assertThat(image(shot.data()).getRGB(99, 49)).isEqualTo(RED);
        assertThat(List.of(small.width(), small.height(), small.windowWidth())).containsExactly(66, 33, 100);
        assertThat(small.data()).hasSize(3 * 66 * 33).startsWith(255, 0, 0);
    }

    @Test
    void aGameWithoutContinuousRenderingIsNotAdvancedAndAnUnchangedFrameIsNotSentAgain() throws IOException {
        assumeTrue(game.ask("continuous false").equals("false"), "the oldest back ends always render");
        GamePixels held = eventually()
                .until(
                        () -> {
                            long frame = call(client, new GamePixelsCall(200, 100, null))
                                    .frame();
                            return call(client, new GamePixelsCall(200, 100, frame));
                        },
                        again -> again.data().length == 0);
        int frames = Integer.parseInt(game.ask("frames"));

        BufferedImage shot = image(call(client, new GameScreenshot()).data());

        assertThat(List.of(shot.getRGB(0, 0), shot.getRGB(150, 75))).containsExactly(RED, blue(frames));
        assertThat(call(client, new GamePixelsCall(200, 100, held.frame())).data())
                .isEmpty();
        assertThat(game.ask("frames")).isEqualTo(String.valueOf(frames));
        game.ask("continuous true");
    }

    @Test
    void theSpeedScalesTimeAndTimersUntilItsClientGoes() {
        try (WorldClient tool = RemoteClient.connect(url)) {
            assertThat(call(tool, new GameSpeedCall(0.25)).scale()).isEqualTo(0.25);
            awaitSpeed(0.25);
            call(tool, new GameSpeedCall(16));
            eventually().until(() -> Integer.parseInt(game.ask("mostRenders")) >= 4);
            game.ask("touch");
            game.ask("timer 32");
            // In real time it would come too late.
            eventually().atMost(Duration.ofSeconds(30)).until(() -> game.ask("timerRan"), "true"::equals);
            assertThat(game.ask("touches"))
                    .as("of the renders of one frame, only the first sees it")
                    .isEqualTo("1");
            assertThat(call(client, new CurrentSpeed()).scale()).isEqualTo(16);
        }
        awaitSpeed(1);
    }

    @Test
    void eachRecordedPictureIsOfItsOwnTick() throws IOException {
        call(client, new RewindStart(null, null));
        Recording recording = eventually()
                .until(
                        () -> call(client, new RewindState()).isEmpty()
                                ? Optional.<Recording>empty()
                                : Optional.of(call(
                                        client,
                                        new RewindSave(null, null, false)
                                                .map(it -> RecordingFile.read(it.bytes(), "game")))),
                        all -> all.isPresent() && all.get().pictures().size() >= 10)
                .orElseThrow();
        call(client, new RewindStop(true));

        PlaybackWorld mirror = new PlaybackWorld();
        for (RecordedPicture picture : recording.pictures()) {
            mirror.show(new RecordingPlayback(recording).at(picture.last()));
            World then = mirror.world();
            int frames = at(then.read(then.hierarchy().find("/Clock")), "Clock.frames")
                    .asInt();
            assertThat(image(picture.png()).getRGB(150, 75)).isEqualTo(blue(frames));
        }
    }

    @Test
    void aSpeedOutOfRangeIsRefused() {
        for (String scale : List.of("0", "-1", "17")) {
            assertThat(failure(client.call(raw("game.speed", "{\"scale\": " + scale + "}"))))
                    .hasMessageContaining("from 0.01 to 16");
        }
        assertThat(call(client, new CurrentSpeed()).scale()).isEqualTo(1);
    }

    @Test
    void aPausedGameWithNoEcsGivesItsLastFrame() throws Exception {
        try (GameProcess plain = launch("none")) {
            RunningWorld world = eventually()
                    .until(
                            () -> RunningWorlds.list().stream()
                                    .filter(it -> it.pid() == plain.process.pid())
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow();
            try (WorldClient stages = RemoteClient.connect(world.url())) {
                call(stages, new WorldPause());
                int frames = Integer.parseInt(plain.ask("frames"));
                BufferedImage shot = image(call(stages, new GameScreenshot()).data());
                assertThat(List.of(shot.getRGB(0, 0), shot.getRGB(150, 75))).containsExactly(RED, blue(frames));

                call(stages, new WorldStep(2));
                assertThat(image(call(stages, new GameScreenshot()).data()).getRGB(150, 75))
                        .isEqualTo(blue(frames + 2));
                assertThat(plain.ask("faults")).isEqualTo("0");
            }
        }
    }
}
