package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.util.Objects;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The editor is told that it runs on macOS; the toolkit knows better, so the system's part is acted out. */
class MacHabitsTest extends EditorWindowTest {
    private static final String REAL = System.getProperty("os.name");

    @BeforeAll
    static void pretend() throws ClassNotFoundException {
        // The robot chooses its shortcut key once, for every later test too.
        Class.forName("org.testfx.robot.impl.KeyboardRobotImpl");
        Fx.run(() -> System.setProperty("os.name", "Mac OS X"));
    }

    @AfterAll
    static void stopPretending() {
        System.setProperty("os.name", REAL);
    }

    @BeforeEach
    void openRoom() throws IOException {
        open(write("room.scene.json", ROOM));
    }

    @Test
    void backspaceDeletesEntitiesButNotFromATextFieldAndNoShortcutIsTheSystems() {
        select("/Rock");
        Node name = seen(node -> node instanceof TextField field && "Rock".equals(field.getText()));
        Fx.run(name::requestFocus);
        push(KeyCode.BACK_SPACE).push(KeyCode.ESCAPE);
        assertThat(entities()).isEqualTo(5);

        command("Show > Hierarchy");
        push(KeyCode.BACK_SPACE);
        Fx.patiently().until(() -> entities() == 4);
        select("/Door");
        push(KeyCode.DELETE);
        Fx.patiently().until(() -> entities() == 3);

        assertThat(Fx.get(window::commands).stream()
                        .map(EditorCommand::shortcut)
                        .filter(Objects::nonNull)
                        .map(KeyCombination::getName))
                .contains("Alt+Shortcut+C", "Alt+Shortcut+P")
                .doesNotContain("Alt+Shortcut+D", "Shortcut+M", "Shortcut+H", "Shortcut+Space");
    }

    @Test
    void optionSpaceCompletesAQuery() {
        command("Show > Query");
        push(KeyCode.ALT, KeyCode.SPACE);
        Fx.until(() -> lookup((Node node) -> "Completions".equals(node.getAccessibleText()))
                .tryQuery()
                .isPresent());
    }

    @Test
    void theSystemsMenuBarRunsACommandOnceAndLeavesPlainKeysAlone() {
        MenuBar bar = (MenuBar) named("Main menu");
        assertThat(bar.isUseSystemMenuBar()).isTrue();
        assertThat(entry(bar, "Delete").getAccelerator()).isNull();
        select("/Rock");

        push(KeyCode.SHORTCUT, KeyCode.D);
        Fx.run(entry(bar, "Duplicate")::fire);
        Fx.patiently().until(() -> entities() > 5);
        command("Undo");
        Fx.patiently().until(() -> entities() == 5);

        select("/Rock");
        MenuItem duplicate = entry(bar, "Duplicate");
        Fx.run(() -> {
            Event.fireEvent(duplicate.getParentMenu(), new Event(Menu.ON_SHOWING));
            duplicate.fire();
        });
        Fx.patiently().until(() -> entities() == 6);
    }

    private static MenuItem entry(MenuBar bar, String title) {
        return Fx.get(() -> bar.getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> title.equals(item.getText()))
                .findFirst()
                .orElseThrow());
    }
}
