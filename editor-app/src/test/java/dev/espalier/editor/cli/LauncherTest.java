package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The real scripts, in a checkout whose Maven and JDK are stand-ins that say how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    private static final String APP = "editor-app/src/main/app";

    @TempDir
    Path folder;

    private Path checkout;
    private Path source;
    private Path link;

    @BeforeEach
    void layOut() throws IOException {
        checkout = folder.resolve("a checkout");
        source = write(checkout.resolve("editor-app/src/main/A.java"), "class A {}");
        for (String file : List.of("pom.xml", "editor-app/pom.xml", ".mvn/jvm.config")) {
            write(checkout.resolve(file), "");
        }
        for (String file : List.of("espalier", APP + "/bin/espalier", APP + "/lib/find-java.sh")) {
            write(checkout.resolve(file), Files.readString(Path.of("..", file)));
        }
        write(checkout.resolve("mvnw"), """
            echo maven ran
            sleep "${BUILD_SECONDS:-0}"
            mkdir editor-app/target
            ! grep -q broken editor-app/src/main/A.java && cp -R editor-app/src/main/app editor-app/target
            """);
        write(folder.resolve("a jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\nexit 7\n");
        write(folder.resolve("a jdk/bin/javac"), "");
        write(folder.resolve("a jdk/release"), "JAVA_VERSION=\"17.0.1\"\n");
        link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a checkout/espalier"));
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
        return file;
    }

    private Run launch(int buildSeconds) throws Exception {
        ProcessBuilder builder = new ProcessBuilder("sh", link.toString(), "query", "two words", "*");
        builder.environment().put("JAVA_HOME", folder.resolve("a jdk").toString());
        builder.environment().put("BUILD_SECONDS", Integer.toString(buildSeconds));
        return Run.of(builder, folder);
    }

    @Test
    void buildsOnlyWhenTheSourcesChangeAndPassesArgumentsAndExitCodeOn() throws Exception {
        Run first = launch(0);
        assertThat(first.code()).isEqualTo(7);
        assertThat(first.err()).contains("maven ran");
        assertThat(first.out()).doesNotContain("maven ran").endsWith("Main\nquery\ntwo words\n*\n");
        assertThat(checkout.resolve("editor-app/target")).doesNotExist();
        assertThat(launch(0).err()).isEmpty();
        Files.writeString(source, "class B {}");
        assertThat(launch(0).err()).contains("maven ran");
    }

    @Test
    void gitIsToldOfTheCheckoutsLauncherAndJavaFxIsChosenByTheJvmsProcessor() throws Exception {
        write(folder.resolve("a jdk/release"), "JAVA_VERSION=\"17.0.1\"\nOS_ARCH=\"aarch64\"\n");
        assertThat(launch(0).out())
                .contains("-Despalier.launcher=" + checkout.toRealPath().resolve("espalier") + "\n")
                .containsPattern("-Despalier.javafx.missing=(linux|mac)-aarch64\n");

        for (String system : List.of("linux", "linux-aarch64", "mac", "mac-aarch64")) {
            write(checkout.resolve(APP + "/javafx/javafx-base-" + system + ".jar"), "");
        }
        assertThat(launch(0).out())
                .containsPattern("-Despalier.javafx=.*/javafx-controls-(linux|mac)-aarch64.jar\n")
                .doesNotContain("missing", "--module-path");
    }

    @Test
    void twoAtOnceBuildOnce() throws Exception {
        FutureTask<Run> other = new FutureTask<>(() -> launch(1));
        new Thread(other).start();
        List<Run> runs = List.of(launch(1), other.get());
        assertThat(runs).allMatch(run -> run.code() == 7);
        assertThat(runs).filteredOn(run -> run.err().contains("maven ran")).hasSize(1);
    }

    @Test
    void aFailedOrKilledBuildDoesNotBlockTheNext() throws Exception {
        Files.writeString(source, "broken");
        launch(0).fails(1, "the build failed");
        write(checkout.resolve("target/launcher/lock"), "999999999\n");
        Files.writeString(source, "mended");
        assertThat(launch(0).code()).isEqualTo(7);
    }

    @Test
    void aMissingOrOldJdkIsNamed() throws Exception {
        Files.delete(folder.resolve("a jdk/bin/javac"));
        launch(0).fails(1, "needs a JDK");
        write(folder.resolve("a jdk/release"), "JAVA_VERSION=\"1.8.0_402\"\n");
        launch(0).fails(1, "not Java 17 or later");
        Files.delete(folder.resolve("a jdk/bin/java"));
        launch(0).fails(1, "has no bin/java");
    }
}
