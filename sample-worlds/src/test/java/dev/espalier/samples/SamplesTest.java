package dev.espalier.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
    @TempDir
    Path home;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    private Process start(String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-verbose:class",
                "-Despalier.samples.tied=true",
                "-Despalier.home=" + home.resolve("espalier"),
                "-cp",
                System.getProperty("java.class.path"),
                Samples.class.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment().remove("DISPLAY");
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private String outputOnceReady(Process process) {
        return await().atMost(Duration.ofMinutes(2))
                .until(
                        () -> Files.readString(home.resolve("out"), StandardCharsets.ISO_8859_1),
                        out -> out.contains("ready pid=" + process.pid()));
    }

    private static String refusal(int code, String... args) {
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(said, true, StandardCharsets.UTF_8);
        assertThat(Samples.run(List.of(args), stream, stream)).isEqualTo(code);
        return said.toString(StandardCharsets.UTF_8);
    }

    @Test
    void aHeadlessDungeonIsPublishedOnceReadyAndEndsWithItsLauncher() throws Exception {
        Process process = start("dungeon", "--headless");

        assertThat(outputOnceReady(process)).doesNotContain(" javafx.stage.");
        assertThat(home.resolve("espalier")).isDirectoryRecursivelyContaining(Files::isRegularFile);
        process.getOutputStream().close();
        assertThat(process.waitFor(1, TimeUnit.MINUTES)).isTrue();
        assertThat(home.resolve("err")).isEmptyFile();
    }

    @Test
    void withoutTheAgentNoInspectorClassIsLoaded() throws IOException {
        assertThat(outputOnceReady(start("swarm", "--entities", "0", "--no-agent")))
                .contains("dev.espalier.ecs.World")
                .doesNotContain("dev.espalier.inspector");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayTheDungeonSaysWhatToDo() throws Exception {
        Process process = start("dungeon");

        assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(process.exitValue()).isEqualTo(1);
        assertThat(Files.readString(home.resolve("err")))
                .contains("no display", "--headless")
                .hasLineCount(1);
    }

    @Test
    void aWrongCallExitsWithTwo() {
        assertThat(refusal(2)).contains("Name a sample", "Usage:");
        assertThat(refusal(2, "chess")).contains("No sample is named \"chess\"");
        assertThat(refusal(2, "swarm", "--entities=-1")).contains("found -1");
        assertThat(refusal(2, "swarm", "--scene")).contains("--scene needs a value");
        assertThat(refusal(2, "swarm", "--fast")).contains("Unknown argument: --fast");
    }

    @Test
    void aBadSceneExitsWithOneAndNamesTheFile() throws IOException {
        Path broken =
                Files.writeString(home.resolve("broken.scene.json"), "{\"format\": \"espalier.scene\",\n\"version\": ");

        assertThat(refusal(1, "swarm", "--scene", broken.toString()))
                .contains("broken.scene.json:2")
                .doesNotContain("Exception");
        assertThat(refusal(1, "dungeon", "--scene", home.resolve("none.json").toString()))
                .contains("none.json")
                .doesNotContain("Exception");
    }
}
