package dev.espalier.editor.document.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DialogPromptsTest {
    @Test
    void aChooserAlwaysStartsInAFolderThatExists(@TempDir Path folder) {
        File working = new File("").getAbsoluteFile();
        assertThat(DialogPrompts.startIn(folder)).isEqualTo(folder.toFile());
        assertThat(DialogPrompts.startIn(folder.resolve("gone"))).isEqualTo(working);
        assertThat(DialogPrompts.startIn(null)).isEqualTo(working);
    }
}
