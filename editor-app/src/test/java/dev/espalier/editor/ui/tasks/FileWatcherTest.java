package dev.espalier.editor.ui.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWatcherTest {
    @TempDir
    Path folder;

    private final FileWatcher watcher = new FileWatcher();
    private Path file;
    private FileStamp known;

    @BeforeEach
    void writeAFile() throws IOException {
        file = Files.writeString(folder.resolve("level.txt"), "one");
        known = FileStamp.of(file);
    }

    private Collection<FileStamp> poll() throws InterruptedException {
        return watcher.poll(List.of(known)).values();
    }

    @Test
    void aFileThatIsStillGrowingIsReportedOnceItRestsAndUntilItIsReadAgain() throws Exception {
        for (int part = 0; part < 3; part++) {
            Files.writeString(file, "more", StandardOpenOption.APPEND);
            assertThat(poll()).isEmpty();
        }
        assertThat(poll()).containsExactly(FileStamp.of(file));
        assertThat(poll()).containsExactly(FileStamp.of(file));

        known = FileStamp.of(file);
        assertThat(poll()).isEmpty();
    }

    @Test
    void theOwnersWriteIsNoChangeEvenIfAPollSawIt() throws Exception {
        Files.writeString(file, "saved");
        assertThat(poll()).isEmpty();
        known = FileStamp.of(file);

        assertThat(poll()).isEmpty();
        assertThat(poll()).isEmpty();
    }

    @Test
    void aFileThatIsDeletedAndThenReplacedByAnOlderOneOfItsSizeIsNeverReportedMissing() throws Exception {
        Path older = Files.setLastModifiedTime(
                Files.writeString(folder.resolve("old"), "two"), FileTime.fromMillis(86_400_000));
        Files.delete(file);
        assertThat(poll()).isEmpty();
        Files.move(older, file);

        assertThat(poll()).isEmpty();
        assertThat(poll()).singleElement().matches(FileStamp::exists);
    }

    @Test
    void aDeletionAndALaterReturnAreBothChanges() throws Exception {
        Files.delete(file);
        assertThat(poll()).isEmpty();
        assertThat(poll()).singleElement().matches(now -> !now.exists());

        known = FileStamp.of(file);
        Files.writeString(file, "back");
        assertThat(poll()).isEmpty();
        assertThat(poll()).singleElement().matches(FileStamp::exists);
    }

    @Test
    void aFolderChangesWithItsNamesAndNotWithASaveThroughATemporaryFile() throws Exception {
        known = FileStamp.of(folder);
        ArchiveFiles.write(file, new byte[] {1});
        assertThat(poll()).isEmpty();
        assertThat(poll()).isEmpty();

        Files.move(file, folder.resolve("cave.txt"));
        assertThat(poll()).isEmpty();
        assertThat(poll()).hasSize(1);
    }

    @Test
    void aBusyFileDoesNotHoldBackAnother() throws Exception {
        Path log = folder.resolve("game.log");
        List<FileStamp> both = List.of(known, FileStamp.of(log));
        Files.writeString(file, "changed");
        Files.writeString(log, "a");
        assertThat(watcher.poll(both)).isEmpty();
        Files.writeString(log, "ab");

        assertThat(watcher.poll(both)).containsOnlyKeys(known);
    }

    @Test
    void theTaskReportsOnTheUiThread() throws IOException {
        CompletableFuture<Boolean> onUiThread = new CompletableFuture<>();
        RepeatingTask task = FileWatcher.task(
                () -> List.of(known),
                changes -> CompletableFuture.completedFuture(
                        changes.containsKey(known) && onUiThread.complete(Platform.isFxApplicationThread())));
        Fx.run(() -> task.setRunning(true));
        Files.writeString(file, "changed");

        assertThat(Fx.await(() -> onUiThread)).isTrue();
        Fx.run(task::close);
    }
}
