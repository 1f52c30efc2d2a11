package dev.espalier.editor.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.shell.settings.EditorSettings.Size;
import dev.espalier.editor.shell.settings.RememberedTab;
import dev.espalier.editor.testing.Released;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedSettingsTest {
    @Test
    void aFloatingDockAKeyTheTabsAndTheProjectsAreKept() throws URISyntaxException {
        Path home = Path.of(getClass().getResource("docking/editor.properties").toURI())
                .getParent();
        EditorSettings settings = EditorSettings.load(home);

        Properties layouts = new Properties();
        settings.layouts().write(layouts);
        assertThat(layouts.getProperty("layout.design")).contains("[\"Inspector\"]", "[0, 350, 360, 520]");
        assertThat(settings.keys().get()).isEqualTo(Map.of("Light Theme", "Alt+Shortcut+L"));
        assertThat(settings.projects()).containsExactly(Path.of("game"), Path.of("dungeon"));
        assertThat(settings.tabs())
                .hasSize(2)
                .endsWith(new RememberedTab(
                        "game/assets/maps/mainmap.tmx",
                        0,
                        true,
                        "design",
                        List.of("Hierarchy", "Viewport", "Tiles", "Inspector"),
                        List.of("object-9")));
    }

    @Test
    void theLayoutTheThemeAndTheRecentFilesAreKept(@TempDir Path home) throws IOException {
        EditorSettings settings = EditorSettings.load(Released.home(home));

        assertThat(Stream.of(Size.WINDOW_WIDTH, Size.WINDOW_HEIGHT)
                        .map(size -> settings.size(size).intValue()))
                .containsExactly(1200, 700);
        Properties layouts = new Properties();
        settings.layouts().write(layouts);
        assertThat(layouts.getProperty("layout.debug").replace(" ", ""))
                .contains(
                        "\"left\",\"side\":\"LEFT\",\"size\":230",
                        "\"right\",\"side\":\"RIGHT\",\"size\":340",
                        "\"bottom\",\"side\":\"BOTTOM\",\"size\":210",
                        "\"browser\",\"side\":\"BOTTOM\",\"size\":220");
        assertThat(settings.theme().get()).isEqualTo(EditorTheme.LIGHT);
        assertThat(settings.maximized().get()).isTrue();
        assertThat(settings.recent()).containsExactly(Path.of("level.scene.json"), Path.of("older.pack"));
    }
}
