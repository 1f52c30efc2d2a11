package dev.espalier.editor.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.settings.Settings.Size;
import dev.espalier.editor.theme.Theme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void whatIsStoredComesBack() {
        Path home = folder.resolve("not made yet");
        Settings first = Settings.load(home);
        first.theme().set(Theme.LIGHT);
        first.size(Size.LEFT_DOCK).set(333);
        for (int i = 0; i < 15; i++) {
            first.used(folder.resolve("level = " + i + ".pack"));
        }
        first.used(folder.resolve("level = 9.pack"));
        first.store().join();

        Settings second = Settings.load(home);
        assertThat(second.theme().get()).isEqualTo(Theme.LIGHT);
        assertThat(second.size(Size.LEFT_DOCK).get()).isEqualTo(333);
        assertThat(second.recent())
                .hasSize(10)
                .doesNotHaveDuplicates()
                .startsWith(folder.resolve("level = 9.pack"), folder.resolve("level = 14.pack"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"theme=\\uZZ", "left.dock=NaN\ntheme=pink", "left.dock=999999", "recent.0=a\\u0000b", "\0\1"})
    void aBrokenFileGivesTheUsualSettings(String text) throws IOException {
        Files.writeString(folder.resolve("editor.properties"), text);
        Settings settings = Settings.load(folder);
        assertThat(settings.theme().get()).isEqualTo(Theme.DARK);
        assertThat(settings.size(Size.LEFT_DOCK).get()).isEqualTo(270);
        assertThat(settings.recent()).isEmpty();
    }
}
