package dev.espalier.editor.document.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectCreatorTest {
    @TempDir
    Path folder;

    @Test
    void artInsideTheFolderBecomesItsAssetFolderAndIsNotCopied() throws IOException {
        Path assets = Files.createDirectories(folder.resolve("android/assets"));
        assertThat(ProjectCreator.create(folder, assets).settings().assets()).isEqualTo("android/assets");
        assertThat(folder.resolve("art")).doesNotExist();
    }

    @Test
    void aTakenNameIsRefusedBeforeAnythingIsWritten() throws IOException {
        Path art = Files.createDirectories(folder.resolve("downloads"));
        Files.writeString(art.resolve("a.png"), "new");
        Files.writeString(art.resolve("b.png"), "new");
        Path game = folder.resolve("game");
        Path mine =
                Files.writeString(Files.createDirectories(game.resolve("art")).resolve("b.png"), "mine");

        assertThatThrownBy(() -> ProjectCreator.create(game, art)).hasMessageContaining("b.png is there already");
        assertThat(mine).hasContent("mine");
        assertThat(game.resolve("art/a.png")).doesNotExist();
        assertThat(game.resolve(Project.FILE_NAME)).doesNotExist();
    }
}
