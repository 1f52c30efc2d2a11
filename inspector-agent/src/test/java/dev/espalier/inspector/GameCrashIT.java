package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.FlightRecorder;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.inspector.games.ContactGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.TemporaryHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Games that end by an exception or a kill, and what is left of them. */
@Timeout(180)
class GameCrashIT extends TemporaryHome {
    private GameProcess start(String options) throws Exception {
        return new GameProcess(
                home,
                "-XX:+UseSerialGC",
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s" + options,
                "-cp",
                AshleyIT.classPath(),
                ContactGame.class.getName());
    }

    private static WorldClient connect(GameProcess game) {
        return RemoteClient.connect(game.awaitWorlds(1).get(0).url());
    }

    private static CrashReport drop(GameProcess game, WorldClient client) {
        game.ask("drop");
        return eventually()
                .until(() -> call(client, new DebugState()).crash(), Objects::nonNull)
                .report();
    }

    private static Recording read(Path file) {
        Recording recording = RecordingFile.read(file, "left");
        RecordingFile.validate(recording, "left");
        return recording;
    }

    private List<Path> flightFiles() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("flight"))) {
            return files.toList();
        }
    }

    @Test
    void aClientThatGoesLetsTheExceptionThroughAndItsRecordingEndsWithIt() throws Exception {
        try (GameProcess game = start("")) {
            String file;
            try (WorldClient client = connect(game)) {
                call(client, new DebugBreak("threw()", null, RpcCall.OWN_STREAM));
                file = call(client, new RewindStart(null, RpcCall.OWN_STREAM)).file();

                CrashReport crash = drop(game, client);
                assertThat(crash.author().system()).isEqualTo("World.step");
                assertThat(crash.change().at().method()).isEqualTo("beginContact");
                assertThat(call(client, new WorldQuery("Body.position.y > 0.5", 0, 9, null))
                                .total())
                        .isEqualTo(1);
                call(client, new WorldResume());
                assertThat(game.ask("lift")).isEqualTo("locked false");
                game.ask("lift");

                drop(game, client);
            }
            game.process.waitFor();

            assertThat(game.output()).contains("IllegalStateException: the ball broke");
            assertThat(read(Path.of(file)).crash().orElseThrow().exception().message())
                    .isEqualTo("the ball broke");
        }
    }

    @Test
    void theFlightRecorderLeavesTheLastSecondsOfACrashOutsideAnyFrame() throws Exception {
        try (GameProcess game = start(",record=100ms,recordTo=" + home.resolve("flight"))) {
            String running;
            try (WorldClient client = connect(game)) {
                long first = eventually()
                        .until(() -> call(client, new RewindState()), state -> !state.isEmpty())
                        .first();
                eventually().until(() -> call(client, new RewindState()).first() > first);
                running = call(client, new RewindState()).file();
            }
            game.ask("post");
            game.process.waitFor();

            assertThat(game.output()).contains("IllegalStateException: in a posted task");
            assertThat(flightFiles()).singleElement().satisfies(file -> {
                assertThat(game.output()).contains(file.toString());
                assertThat(FlightRecorder.leftOf(Path.of(running))).contains(file);
                assertThat(CrashReports.sentence(read(file).crash().orElseThrow()))
                        .contains("ContactGame.java", "in a posted task");
            });
        }
    }

    @Test
    void aKillLeavesTheRecording() throws Exception {
        try (GameProcess game = start(",recordTo=" + home.resolve("flight"));
                WorldClient client = connect(game)) {
            long last = eventually()
                    .until(() -> call(client, new RewindState()), state -> state.ticks() > 5)
                    .last();

            game.process.destroyForcibly().waitFor();

            assertThat(flightFiles())
                    .singleElement()
                    .satisfies(file -> assertThat(read(file).last()).isGreaterThanOrEqualTo(last));
        }
    }
}
