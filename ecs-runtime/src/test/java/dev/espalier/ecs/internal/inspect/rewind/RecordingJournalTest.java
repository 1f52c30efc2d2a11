package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file of a running recording. */
class RecordingJournalTest {
    static final class Counter {
        long n;
    }

    @TempDir
    Path folder;

    private final World world = new World();
    private final Entity clock = world.create(new Counter());
    private final RecordedWorldFixture game = new RecordedWorldFixture(world);

    private Path start() {
        game.service.keepRecordingsIn(folder);
        game.start("{}");
        return Path.of(game.state().get("file").asText());
    }

    /** Returns once the ticks are in the file. */
    private void run(int ticks, int step) {
        for (int i = 0; i < ticks; i++) {
            world.get(clock, Counter.class).n += step;
            world.tick();
        }
        game.state();
    }

    private static long counterAtEnd(Recording recording) {
        PlaybackWorld mirror = new PlaybackWorld();
        mirror.show(new RecordingPlayback(recording).at(recording.last()));
        return mirror.world()
                .read(Entity.parse("0v1"))
                .get("Counter")
                .asStruct()
                .get("n")
                .asLong();
    }

    @Test
    void aFileThatIsCutAnywhereHasTheTicksBeforeTheCut() throws IOException {
        Path file = start();
        int first = (int) Files.size(file);
        run(5, 1);
        byte[] whole = Files.readAllBytes(file);

        List<Long> ends = new ArrayList<>();
        for (int length = first; length <= whole.length; length++) {
            Recording recording = RecordingFile.read(Arrays.copyOf(whole, length), "cut");
            assertThat(counterAtEnd(recording)).isEqualTo(recording.last());
            ends.add(recording.last());
        }
        assertThat(ends.stream().distinct()).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);

        whole[first + 22] ^= 1;
        assertThatThrownBy(() -> RecordingFile.read(whole, "flipped")).hasMessageContaining("checksum");
    }

    @Test
    void ticksAfterARestoreReplaceThoseBefore() {
        Path file = start();
        run(9, 1);
        game.call("rewind.restore", "{'tick': 4}");
        run(2, 100);

        Recording recording = RecordingFile.read(file, "forked");

        assertThat(List.of(recording.last(), counterAtEnd(recording))).containsExactly(6L, 204L);
    }

    @Test
    void aDiscardedRecordingLeavesNoFileAndTheFolderKeepsEight() throws IOException {
        for (int i = 0; i < 12; i++) {
            Files.createFile(folder.resolve("espalier-" + i + ".rewind"));
        }
        Files.createFile(folder.resolve("mine.rewind"));
        Path file = start();
        assertThat(folder.toFile().list()).hasSize(9).contains("mine.rewind");

        game.call("rewind.stop", "{'discard': true}");

        Awaitility.await().atMost(Duration.ofMinutes(1)).until(() -> !Files.exists(file));
    }

    @Test
    void versionFourOpensWithItsCrash() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-4.rewind")) {
            Recording recording = RecordingFile.read(in.readAllBytes(), "old.rewind");
            RecordingFile.validate(recording, "old.rewind");

            assertThat(CrashReports.sentence(recording.crash().orElseThrow()))
                    .matches("World.step threw IllegalStateException at ContactGame.java:\\d+: the ball broke");
        }
    }
}
