package dev.espalier.reflect.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherFileSystemsTest {
    @TempDir
    Path folder;

    @Test
    void aFileIsReplacedWhereThereAreNoPosixPermissions() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("disk.zip"), Map.of("create", "true"))) {
            Path file = Files.write(zip.getPath("/level"), new byte[] {1});

            AtomicFile.write(file, new byte[] {2});

            assertThat(Files.readAllBytes(file)).containsExactly(2);
            assertThat(file.getParent()).isDirectoryNotContaining(it -> !it.equals(file));
        }
    }

    /** Only Windows makes the writer wait. */
    @Test
    void aFileIsReplacedThoughAReaderHasItOpenForAMoment() throws Exception {
        Path file = Files.write(folder.resolve("level"), new byte[] {1});
        FutureTask<Boolean> write = new FutureTask<>(() -> {
            AtomicFile.write(file, new byte[] {2});
            return true;
        });
        Thread writer = new Thread(write);

        try (InputStream reader = new FileInputStream(file.toFile())) {
            writer.start();
            await().pollInterval(Duration.ofMillis(5))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> write.isDone() || writer.getState() == Thread.State.TIMED_WAITING);
            assertThat(reader.read()).isOne();
        }

        assertThat(write.get()).isTrue();
        assertThat(Files.readAllBytes(file)).containsExactly(2);
    }
}
