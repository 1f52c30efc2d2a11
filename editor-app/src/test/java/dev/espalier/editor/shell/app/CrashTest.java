package dev.espalier.editor.shell.app;

import static dev.espalier.editor.testing.ChurningGame.PARTY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.testing.ChildJvm;
import dev.espalier.editor.testing.ChurningGame;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Kills an editor or a game, each a JVM of its own, and fills the disk. {@code -Despalier.fuzz=SECONDS} goes on killing
 * at other moments, which {@code -Despalier.fuzz.seed=N} chooses.
 */
class CrashTest extends EditorWindowTest {
    private static final long NANOS = TimeUnit.SECONDS.toNanos(Long.getLong("espalier.fuzz", 0));
    private static final List<String> PAUSES = List.of(
            "debug.break {\"subscription\": \"own\", \"expr\": \"changed(Health.hp)\", \"stop\": \"system\"}",
            "debug.break {\"subscription\": \"own\", \"expr\": \"changed(Health.hp)\"}",
            "world.pause {\"subscription\": \"own\"}",
            "debug.step {\"subscription\": \"own\"}");

    private final Random random = new Random(Long.getLong("espalier.fuzz.seed", 1));

    /** A scene of about 100 KB, whose pack is a tenth of that. */
    private Path party(String subfolder) throws IOException {
        String guests = IntStream.range(0, PARTY)
                .mapToObj(i -> "{\"id\": \"g" + i + "\", \"components\": {\"Guest\": {\"number\": 1}}}")
                .collect(Collectors.joining(","));
        Files.createDirectory(folder.resolve(subfolder));
        return write(
                subfolder + "/party.scene.json",
                "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [" + guests + "]}");
    }

    private static List<String> filesIn(Path place) {
        return List.of(Objects.requireNonNullElse(place.toFile().list(), new String[0]));
    }

    private void awaitRecoveryCopy() {
        Fx.patiently().until(() -> filesIn(home.resolve("recovery")).stream().anyMatch(it -> it.endsWith(".pack")));
    }

    @Test
    void anEditorKilledInMidSaveLosesNothingAndLeavesNoLitter() throws Exception {
        long end = System.nanoTime() + NANOS;
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int round = 0; round == 0 || System.nanoTime() - end < 0; round++) {
            Path scene = party("round" + round);
            String old = Files.readString(scene);
            try (ChildJvm editor = new ChildJvm(ScriptedEditor.command(home))) {
                editor.ask("open " + scene);
                editor.ask("create Unsaved");
                awaitRecoveryCopy();
                editor.tell("save");
                // The write takes a moment at the end of the save, so most kills wait for it to begin.
                boolean aimed = round % 4 != 3;
                while (aimed
                        && filesIn(scene.getParent()).size() == 1
                        && !editor.output().contains("save=")) {
                    LockSupport.parkNanos(50_000);
                }
                LockSupport.parkNanos(round % 4 == 0 ? 0 : random.nextInt(aimed ? 5_000_000 : 300_000_000));
            }
            boolean saved = !Files.readString(scene).equals(old);
            outcomes.merge(
                    saved ? "saved" : filesIn(scene.getParent()).size() > 1 ? "writing" : "encoding", 1, Integer::sum);

            prompts.answers.add(Answer.YES);
            Fx.await(services.autosaver::offerRecovery);
            prompts.answers.clear();
            if (saved) {
                assertThat(ArchiveFiles.info(Files.readAllBytes(scene), "").entities())
                        .isEqualTo(PARTY + 1);
            }
            if (!saved || !titles().isEmpty()) {
                saveRecovered(scene);
            }
            Fx.patiently()
                    .untilAsserted(
                            () -> assertThat(filesIn(home.resolve("recovery"))).isEmpty());
            assertThat(filesIn(scene.getParent())).containsExactly("party.scene.json");
        }
        System.out.println("Editors killed: " + outcomes);
    }

    private void saveRecovered(Path scene) throws IOException {
        told("Recovered party.scene.json");
        EditorDocument recovered = front();
        // If the save landed, the file is newer than the copy knows.
        prompts.answers.add(Answer.YES);
        assertThat(Fx.await(() -> services.saver.save(recovered))).isTrue();
        prompts.answers.clear();
        Fx.run(() -> services.workspace.discard(recovered));
        assertThat(ArchiveFiles.info(Files.readAllBytes(scene), "").entities()).isEqualTo(PARTY + 1);
        assertThat(Files.readString(scene)).contains("Unsaved");
    }

    @Test
    void aSaveToAFullDiskIsReportedAndTheWorkCanBeRecovered() throws Exception {
        Path scene = party("full");
        String old = Files.readString(scene);
        try (ChildJvm editor = ChildJvm.withSmallDisk(64, ScriptedEditor.command(home))) {
            editor.ask("open " + scene);
            editor.ask("create Unsaved");

            assertThat(editor.ask("save")).isEqualTo("false");

            assertThat(editor.output()).contains("ERROR Saving party.scene.json failed: cannot write ");
            assertThat(editor.ask("dirty")).isEqualTo("true");
            assertThat(scene).hasContent(old);
            assertThat(filesIn(scene.getParent())).containsExactly("party.scene.json");
            awaitRecoveryCopy();
        }
        prompts.answers.add(Answer.YES);
        Fx.await(services.autosaver::offerRecovery);
        saveRecovered(scene);
    }

    @Test
    void aRecoveryCopyThatFailedIsTriedAgainAndHalfWrittenOnesAreClearedAway() throws IOException {
        Path recovery = Files.writeString(home.resolve("recovery"), "in the way");
        open(write("room.scene.json", ROOM));
        rename("/Rock", "Boulder");
        told("Could not keep a recovery copy of room.scene.json");

        Files.delete(recovery);
        awaitRecoveryCopy();

        List<String> litter = List.of("a.lock", "b.json", "b.lock", ".espalier-999999999999-x.tmp");
        for (String name : litter) {
            Files.createFile(recovery.resolve(name));
        }
        Fx.await(services.autosaver::offerRecovery);
        assertThat(filesIn(recovery)).hasSize(3).doesNotContainAnyElementsOf(litter);
        assertThat(prompts.asked).isEmpty();
    }

    @Test
    void aGameOutlivesAnEditorThatIsKilledWhileItPausesRecordsAndEdits() throws Exception {
        Path party = party("guests");
        long end = System.nanoTime() + NANOS;
        for (int round = 0; round == 0 || System.nanoTime() - end < 0; round++) {
            try (ChildJvm editor = new ChildJvm(ScriptedEditor.command(home));
                    ChildJvm game = ChurningGame.start(home);
                    WorldClient witness = RemoteClient.connect(game.ask("url"))) {
                editor.ask("attach " + game.ask("url"));
                editor.ask("switch Idle");
                editor.ask("call rewind.start {\"subscription\": \"own\"}");
                editor.ask("call " + PAUSES.get(round % PAUSES.size()));
                Fx.patiently()
                        .until(() -> state(witness, "debug.state").get("paused").asBoolean());
                for (int i = 0; i < 20; i++) {
                    editor.tell(random.nextBoolean() ? "patch" : "graft " + party);
                }
                editor.await("=done");
                Thread.sleep(random.nextInt(200));

                editor.kill();

                assertThat(game.await("a client has gone, so "))
                        .contains("its pause has ended", "its recording is dropped");
                assertThat(witness.call(new WorldSystems()).join()).allMatch(SystemRow::enabled);
                long tick = state(witness, "debug.state").get("tick").asLong();
                Fx.patiently()
                        .until(() -> state(witness, "debug.state").get("tick").asLong() > tick + 3);
                assertThat(state(witness, "debug.state").get("breakpoints").asList())
                        .isEmpty();
                assertThat(state(witness, "rewind.state").get("ticks").asInt()).isZero();
                int guests =
                        witness.call(new WorldQuery("Guest", 0, 1, null)).join().total();
                assertThat(guests).isPositive().matches(count -> count % PARTY == 0, "whole parties");
                assertThat(game.output().lines()).allMatch(line -> line.matches("(url=|Espalier: ).*"));
            }
        }
    }

    private static Value.Struct state(WorldClient client, String method) {
        return client.call(EncodedCall.raw(method, Value.struct().build()))
                .join()
                .asStruct();
    }

    @Test
    void anEditorOutlivesAPausedGameThatIsKilledAndSaysWhatItKnowsOfEachEdit() throws Exception {
        try (ChildJvm game = ChurningGame.start(home);
                WorldClient other = RemoteClient.connect(game.ask("url"))) {
            String url = game.ask("url");
            Fx.await(() -> services.worlds.attach(url));
            ClientSession session = session();
            Fx.await(() -> session.call(new WorldPause()));
            var unused = other.call(new WorldInvoke("/Hero", "Health", "linger", List.of()));
            game.await("lingering");
            prompts.files.add(write("room.scene.json", ROOM));
            command("Graft Under Selection…");
            Fx.until(() -> feedback.running().stream().anyMatch(task -> task.getTotalWork() > 0));
            Fx.run(() -> feedback.reportFailure("Rename", session.edit("Rename", List.of(Edit.rename("/Hero", "x")))));

            game.kill();

            assertThat(told("Grafting room.scene.json failed").text())
                    .contains("the game has exited", "It is not known whether the change was applied");
            assertThat(told("Rename: ").text()).endsWith("The change was not applied");
            seen("The game has exited.");
            Fx.until(() -> feedback.running().isEmpty() && !session.history().isChanging());
            open(folder.resolve("room.scene.json"));
            assertThat(entities()).isEqualTo(5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "the run command is for a POSIX shell")
    void aGameThatPlayStartedEndsWithAnEditorThatIsKilledOrTerminated(boolean killed) throws Exception {
        // As under a build daemon, the game is no descendant of the command, which goes on by itself.
        String command = "('" + Path.of(System.getProperty("java.home"), "bin", "java")
                + "' -XX:TieredStopAtLevel=1 -cp '" + System.getProperty("java.class.path")
                + "' dev.espalier.samples.Samples swarm --entities 0 >/dev/null &); sleep 600";
        ProjectFiles.update(folder.resolve("espalier.json"), settings -> settings.withRun(Os.DEFAULT, command));
        List<ProcessHandle> started = new ArrayList<>();
        try (ChildJvm editor = new ChildJvm(ScriptedEditor.command(home))) {
            editor.ask("play " + write("room.scene.json", ROOM));
            long game = Fx.patiently()
                    .until(RunningWorlds::list, worlds -> !worlds.isEmpty())
                    .get(0)
                    .pid();
            started.add(ProcessHandle.of(game).orElseThrow());
            editor.process.descendants().forEach(started::add);

            if (killed) {
                editor.kill();
            } else {
                editor.process.toHandle().destroy();
            }

            assertThat(started).hasSizeGreaterThan(2);
            Fx.patiently().until(() -> started.stream().noneMatch(process -> RunningWorlds.isAlive(process.pid())));
        } finally {
            started.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
