package dev.espalier.inspector.internal.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.inspector.testing.TemporaryHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class RunningWorldsTest extends TemporaryHome {

    @Test
    void onlyThisUserCanReadAnEntry() throws IOException {
        assumeTrue(home.getFileSystem().supportedFileAttributeViews().contains("posix"));

        Path file = RunningWorlds.publish("w", "espalier", "secret", false);

        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(file.getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void anEntryWhosePidWasReusedIsDeletedAndABrokenOneIsSkipped() throws IOException {
        RunningWorlds.publish("current", "espalier", "url", false);
        Path old = RunningWorlds.publish("old", "espalier", "url", false);
        Files.writeString(old, Files.readString(old).replaceFirst("\"started\": \\d+", "\"started\": 1000"));
        Files.writeString(old.resolveSibling("broken.json"), "{\"pid\": ");

        assertThat(RunningWorlds.list()).extracting(RunningWorld::world).containsExactly("current");
        assertThat(old).doesNotExist();
    }
}
