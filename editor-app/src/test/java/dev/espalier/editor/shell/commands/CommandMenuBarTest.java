package dev.espalier.editor.shell.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import java.util.List;
import javafx.scene.control.SeparatorMenuItem;
import org.junit.jupiter.api.Test;

class CommandMenuBarTest extends UiTest {
    @Test
    void aGroupThatOnlyAddsToAnEarlierSubmenuGetsNoSeparator() {
        List<String> entries = Fx.get(() -> {
            CommandMenuBar bar = new CommandMenuBar(() -> false);
            bar.show(List.of(group("Tiles > Fill"), group("Tiles > Line"), group("Rename"), group("Tiles > Erase")));
            return bar.node().getMenus().stream()
                    .flatMap(menu -> menu.getItems().stream())
                    .map(item -> item instanceof SeparatorMenuItem ? "-" : item.getText())
                    .toList();
        });

        assertThat(entries).containsExactly("Tiles", "-", "Rename");
    }

    private static List<EditorCommand> group(String title) {
        return List.of(EditorCommand.Menu.ENTITY.command(title, EditorCommand.ALWAYS, () -> {}));
    }
}
