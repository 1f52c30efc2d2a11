package dev.espalier.editor.document.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.scene.LevelImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadFindingsTest {
    @Test
    void anImportsWarningNamesItsFileWithoutTheFolder(@TempDir Path folder) throws IOException {
        Path map = Files.writeString(
                folder.resolve("cave.tmx"), "<map orientation=\"oblique\" tilewidth=\"8\" tileheight=\"8\"/>");

        assertThat(LoadFindings.of(LevelImporter.read(map).open("cave", List.of())))
                .extracting(DocumentFinding::place)
                .containsExactly("cave.tmx:1:1");
    }
}
