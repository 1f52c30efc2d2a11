package dev.espalier.editor.document.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.FileDocument.Stored;
import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.testing.Released;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedRecoveryTest {
    @Test
    void aCopyOfAnUnsavedTabOpensWhole(@TempDir Path home) throws IOException {
        RecoveryFolder folder = new RecoveryFolder(Released.home(home).resolve("recovery"));
        Stored file = new Stored(
                new FileStamp(Path.of("level.scene.json"), FileTime.from(Instant.parse("2026-12-01T10:00:00Z")), -1),
                "scene");

        assertThat(folder.claimOrphans())
                .containsExactly(new RecoveryFolder.Note(
                        "tab", "level.scene.json", file, Path.of("game"), Instant.parse("2026-12-01T10:15:30Z")));
        folder.release("tab");

        World world = ArchiveFiles.open(ArchiveFiles.read(folder.pack("tab")), null, "tab")
                .world();
        assertThat(world.size()).isEqualTo(5);
        assertThat(world.read(world.hierarchy().find("/Höhle/Left")).get("Trap").toString())
                .contains("\"damage\": 8");
    }
}
