package dev.espalier.editor.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.Finding;
import dev.espalier.editor.importing.Imports;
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

        assertThat(LoadFindings.of(Imports.read(map).open("cave", List.of())))
                .extracting(Finding::place)
                .containsExactly("cave.tmx:1:1");
    }
}
