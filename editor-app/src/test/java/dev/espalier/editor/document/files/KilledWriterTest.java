package dev.espalier.editor.document.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.testing.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The write that every save ends in, killed far more often than a whole editor can be. */
class KilledWriterTest {
    private static final int SIZE = 3 << 20;
    private static final int QUICK_KILLS = 3;

    @TempDir
    Path folder;

    /** Replaces a file for ever, each time with one byte over and over. */
    static final class Rewriter {
        private Rewriter() {}

        public static void main(String[] args) {
            byte[] content = new byte[SIZE];
            for (byte fill = 1; ; fill++) {
                Arrays.fill(content, fill);
                ArchiveFiles.write(Path.of(args[0]), content);
                System.out.println("written");
            }
        }
    }

    @Test
    void theFileIsAlwaysWholeAndDraftsDoNotPileUp() throws Exception {
        Random random = new Random(Long.getLong("espalier.fuzz.seed", 1));
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.getLong("espalier.fuzz", 0));
        Path file = folder.resolve("level.pack");
        int kills = 0;
        int drafts = 0;
        for (; kills < QUICK_KILLS || System.nanoTime() - end < 0; kills++) {
            try (ChildJvm writer = new ChildJvm(ChildJvm.java(folder, List.of(), Rewriter.class, file))) {
                writer.await("written");
                LockSupport.parkNanos(random.nextInt(30_000_000));
            }
            byte[] content = Files.readAllBytes(file);
            byte[] whole = new byte[SIZE];
            Arrays.fill(whole, content[0]);
            assertThat(Arrays.mismatch(content, whole))
                    .as("the first wrong byte")
                    .isEqualTo(-1);
            String[] names = folder.toFile().list();
            assertThat(names).hasSizeLessThanOrEqualTo(2);
            drafts += names.length - 1;
        }
        System.out.println("Writers killed: " + kills + ", of which in mid-write: " + drafts);
    }

    @Test
    void aDraftStaysWhileItsWriterMayLive() throws IOException {
        String mine = ".espalier-" + ProcessHandle.current().pid();
        Path fresh = Files.createFile(folder.resolve(mine + "-a.tmp"));
        Path stale = Files.createFile(folder.resolve(mine + "-b.tmp"));
        Files.setLastModifiedTime(stale, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        Path file = folder.resolve("level.pack");

        ArchiveFiles.write(file, new byte[1]);

        assertThat(folder.toFile().listFiles()).containsExactlyInAnyOrder(fresh.toFile(), file.toFile());
    }
}
