package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** What a user sets up once: a project, keys, and the tabs that come back after a restart. */
class StartAndRestoreTest extends EditorWindowTest {
    @Override
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DESIGN;
    }

    @Test
    void aNewProjectAsksForAFolderAndArtAndIsThenListed() throws IOException {
        Path art = Files.createDirectories(folder.resolve("downloads"));
        Files.copy(Path.of("../docs/images/cave.png"), art.resolve("cave.png"));
        clickOn(seen("New project…"));
        TextField where = (TextField) named("Project folder");
        TextField images = (TextField) named("Art");
        Fx.run(() -> {
            where.setText(folder.resolve("game").toString());
            images.setText(folder.resolve("missing").toString());
        });
        clickOn(seen("Create project"));
        seen("there is nothing at");
        assertThat(folder.resolve("game")).doesNotExist();

        prompts.files.add(art);
        clickOn(named("Choose the folder of the art"));
        clickOn(seen("Create project"));
        Fx.until(() -> services.settings.projects().size() == 1);
        assertThat(folder.resolve("game/art/cave.png")).hasSameBinaryContentAs(art.resolve("cave.png"));
        assertThat(titles()).containsExactly("level-1.scene.json");
        command("Start Page");
        named("Open game");
    }

    @Test
    void tabsLayoutsSelectionAndKeysComeBackAfterARestart() throws IOException {
        Path gone = write("gone.scene.json", ROOM);
        open(gone);
        open(write("cave.scene.json", ROOM));
        command("Debug Layout");
        command("Show > Globals");
        open(write("room.scene.json", ROOM));
        command("Design Layout");
        select("/Room/Hero");
        command("Previous Tab");

        command("Change Keys…");
        write("light theme").push(KeyCode.ENTER);
        seen("Press the new key");
        push(KeyCode.SHORTCUT, KeyCode.N);
        seen("New Scene had that key");
        push(KeyCode.ESCAPE);
        command("Quit");
        Fx.await(window::closed);
        Files.delete(gone);

        openWindow();
        Fx.run(window::restoreTabs);
        Fx.until(() -> titles().size() == 2 && stage.getTitle().startsWith("cave"));
        assertThat(titles()).containsExactly("cave.scene.json", "room.scene.json");
        assertThat(enabled("Debug Layout")).isEmpty();
        TabPane right = (TabPane) named("Dock: right");
        assertThat(Fx.get(() -> right.getSelectionModel().getSelectedItem().getText()))
                .isEqualTo("Globals");
        command("Next Tab");
        assertThat(enabled("Design Layout")).isEmpty();
        ClientSession session = session();
        assertThat(Fx.get(session.selection()::get)).containsExactly(handle("/Room/Hero"));

        push(KeyCode.SHORTCUT, KeyCode.N);
        Fx.until(() -> services.settings.theme().get() == EditorTheme.LIGHT);
        assertThat(titles()).hasSize(2);
    }
}
