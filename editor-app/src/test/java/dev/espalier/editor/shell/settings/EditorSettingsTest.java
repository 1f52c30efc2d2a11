package dev.espalier.editor.shell.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.shell.settings.EditorSettings.Size;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditorSettingsTest {
    @TempDir
    Path folder;

    @Test
    void whatIsStoredComesBack() {
        Path home = folder.resolve("not made yet");
        EditorSettings first = EditorSettings.load(home);
        first.theme().set(EditorTheme.LIGHT);
        first.size(Size.WINDOW_WIDTH).set(333);
        for (int i = 0; i < 15; i++) {
            first.used(folder.resolve("level = " + i + ".pack"));
        }
        first.used(folder.resolve("level = 9.pack"));
        first.store().join();

        EditorSettings second = EditorSettings.load(home);
        assertThat(second.theme().get()).isEqualTo(EditorTheme.LIGHT);
        assertThat(second.size(Size.WINDOW_WIDTH).get()).isEqualTo(333);
        assertThat(second.recent())
                .hasSize(10)
                .doesNotHaveDuplicates()
                .startsWith(folder.resolve("level = 9.pack"), folder.resolve("level = 14.pack"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "theme=\\uZZ",
                "window.width=NaN\ntheme=pink",
                "window.width=999999",
                "layout.design={\"tree\": 1}",
                "recent.0=a\\u0000b",
                "\0\1"
            })
    void aBrokenFileGivesTheUsualSettings(String text) throws IOException {
        Files.writeString(folder.resolve("editor.properties"), text);
        EditorSettings settings = EditorSettings.load(folder);
        assertThat(settings.theme().get()).isEqualTo(EditorTheme.DARK);
        assertThat(settings.size(Size.WINDOW_WIDTH).get()).isEqualTo(1440);
        assertThat(settings.recent()).isEmpty();
    }
}
