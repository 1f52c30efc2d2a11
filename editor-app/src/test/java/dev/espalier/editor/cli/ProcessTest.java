package dev.espalier.editor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.espalier.editor.game.launch.SampleProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a process of its own can show. */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessTest {
    @TempDir
    Path home;

    private Run run(String... args) throws Exception {
        return Run.of(Run.jvm(home, List.of(), args), home);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayTheDemoTellsItsStoryInTheTerminal() throws Exception {
        assertThat(run("demo").succeeds().out())
                .containsSubsequence(
                        "no display",
                        "Attach to dungeon",
                        "Room 1",
                        "now:    hp 10, mood BOLD",
                        "the game reacts: hp 10",
                        "Undo",
                        "mood BOLD",
                        "Pack",
                        "Graft",
                        "added",
                        "Reopen",
                        "the hero has hp");
        assertThat(run("ps", "--json").json().asList()).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayTheEditorNamesTheCommandsThatNeedNone() throws Exception {
        run().fails(1, "no display", "query, pack, graft");
        run("edit", "level.pack").fails(1, "no display");
        run("inspect", "1").fails(1, "no display");
    }

    @Test
    void aTerminalCommandWritesUtf8InAnyLocaleAndLoadsNoJavaFx() throws Exception {
        Path scene = Files.writeString(home.resolve("a.json"), FileCommandsTest.SCENE);
        List<String> logClasses = List.of("-Xlog:class+load:file=classes.log");
        Run run = Run.of(
                Run.jvm(home, logClasses, "query", scene.toString(), "Frozen").directory(home.toFile()), home);
        assertThat(run.succeeds().out()).contains("Héro");
        assertThat(Files.readAllLines(home.resolve("classes.log")))
                .isNotEmpty()
                .noneMatch(line -> line.contains("] javafx."));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void killingTheCommandEndsItsSample(boolean byForce) throws Exception {
        Process command =
                Run.jvm(home, List.of(), "sample", "swarm", "--entities", "3").start();
        ProcessHandle sample = null;
        try {
            String ready = command.inputReader(UTF_8).readLine();
            sample = command.children().findFirst().orElseThrow();
            assertThat(ready).isEqualTo("ready pid=" + sample.pid());
            assertThat(run("ps", "--json")
                            .json()
                            .asList()
                            .get(0)
                            .asStruct()
                            .get("pid")
                            .asLong())
                    .isEqualTo(sample.pid());
            if (byForce) {
                command.destroyForcibly();
            } else {
                command.destroy();
            }
            // An orphan that nobody collects counts as alive, but has no command.
            ProcessHandle started = sample;
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> started.info().command().isEmpty());
        } finally {
            command.destroyForcibly();
            if (sample != null) {
                sample.destroyForcibly();
            }
        }
    }

    @Test
    void aSampleThatCannotStartSaysWhy() throws Exception {
        String absent = home.resolve("absent.scene.json").toString();
        run("sample", "swarm", "--scene", absent).fails(1, "absent.scene.json");
        try (SampleProcess sample = SampleProcess.start("swarm", List.of("--no-agent", "--scene", absent))) {
            assertThatThrownBy(sample.ready()::join)
                    .hasMessageContainingAll("before it was ready", "absent.scene.json");
        }
    }
}
