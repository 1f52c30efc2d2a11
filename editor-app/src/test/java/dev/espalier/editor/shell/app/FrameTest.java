package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FrameTest extends EditorWindowTest {
    @Test
    void renameBringsAHiddenHierarchyToTheFront() throws IOException {
        open(write("room.scene.json", ROOM));
        select("/Rock");
        command("Show > Pools");
        command("Rename");
        Fx.until(() -> stage.getScene().getFocusOwner() instanceof TextField box && "Rock".equals(box.getText()));
        write("Stone").type(KeyCode.ENTER);
        ClientSession session = session();
        Fx.until(() -> session.history().state().getValue().done() == 1);
        assertThat(Fx.get(session.selection()::get)).containsExactly(handle("/Stone"));
    }

    @Test
    void thePaletteRunsACommandFromAFewLetters() {
        push(KeyCode.SHORTCUT, KeyCode.K);
        named("Search the commands");
        write("lght");
        push(KeyCode.ENTER);
        Fx.until(() -> services.settings.theme().get() == EditorTheme.LIGHT);

        push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.P);
        write("new");
        push(KeyCode.ENTER);
        Fx.eventually(() -> assertThat(titles()).containsExactly("Untitled"));
    }

    @Test
    void aTextFieldKeepsItsKeysAndOtherShortcutsStillWorkThere() throws IOException {
        open(write("room.scene.json", ROOM));
        rename("/Rock", "Boulder");
        select("/Door");
        TextField search = (TextField) seen(node -> "hierarchy-search".equals(node.getId()));
        clickOn(search).write("ab");
        push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.X).push(KeyCode.SHORTCUT, KeyCode.V);
        push(KeyCode.HOME).push(KeyCode.DELETE);
        assertThat(Fx.get(() -> search.getText())).isEqualTo("b");
        push(KeyCode.SHORTCUT, KeyCode.Z);
        assertThat(Fx.get(() -> search.getText())).isEqualTo("ab");
        assertThat(entities()).isEqualTo(5);
        ClientSession session = session();
        assertThat(Fx.get(() -> session.history().state().getValue().done())).isEqualTo(1);

        push(KeyCode.SHORTCUT, KeyCode.S);
        told("Saved");
        Fx.run(() -> stage.getScene().getRoot().requestFocus());
        push(KeyCode.SHORTCUT, KeyCode.Z);
        told("Undid Rename");
        push(KeyCode.DELETE);
        Fx.patiently().until(() -> entities() == 4);
    }

    @Test
    void noTwoCommandsOfATabShareAKeyAndHelpListsThem() {
        command("New Scene");
        List<EditorCommand> commands = Fx.get(window::commands);
        assertThat(commands.stream()
                        .filter(command -> !command.title().equals("Resume"))
                        .map(EditorCommand::shortcut)
                        .filter(Objects::nonNull))
                .doesNotHaveDuplicates();
        push(KeyCode.F1);
        seen("Graft Under Selection");
    }

    @Test
    void aRecentFileOpensFromTheStartPage() throws IOException {
        open(write("room.scene.json", ROOM));
        command("Close Tab");
        clickOn(named("Open room.scene.json"));
        seen("5 entities");
    }
}
