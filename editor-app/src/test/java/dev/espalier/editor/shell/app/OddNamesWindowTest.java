package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.OddNames;
import dev.espalier.editor.ui.tasks.UserNotice;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Labeled;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;

class OddNamesWindowTest extends EditorWindowTest {
    private String handleOf(int index) {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldQuery("", index, 1, null)))
                .rows()
                .get(0)
                .entity();
    }

    /** JavaFX shows no markup, but takes an underscore in a button or a menu for a mnemonic, and hides it. */
    private List<String> mnemonics() {
        return Fx.get(() -> {
            Stream<MenuItem> menus = from(stage.getScene().getRoot())
                    .lookup((Node node) -> node instanceof MenuBar)
                    .queryAllAs(MenuBar.class)
                    .stream()
                    .flatMap(bar -> bar.getMenus().stream())
                    .flatMap(OddNamesWindowTest::withItems);
            Stream<String> labels = from(stage.getScene().getRoot())
                    .lookup((Node node) -> node instanceof Labeled)
                    .queryAllAs(Labeled.class)
                    .stream()
                    .filter(Labeled::isMnemonicParsing)
                    .map(Labeled::getText);
            return Stream.concat(
                            labels, menus.filter(MenuItem::isMnemonicParsing).map(MenuItem::getText))
                    .filter(text -> text != null && text.contains("_odd"))
                    .toList();
        });
    }

    private static Stream<MenuItem> withItems(MenuItem item) {
        return item instanceof Menu menu
                ? Stream.concat(Stream.of(item), menu.getItems().stream().flatMap(OddNamesWindowTest::withItems))
                : Stream.of(item);
    }

    @Test
    void namesOfFilesEntitiesTypesAndFieldsAreShownAsTheyAre() throws IOException {
        open(write("=file_odd.scene.json", OddNames.scene()));
        ClientSession session = session();
        for (int i : new int[] {0, 2}) {
            String entity = handleOf(i);
            String name = OddNames.ALL.get(i);
            Fx.run(() -> session.selection().set(List.of(entity)));
            seen(node -> node instanceof Button title && name.equals(title.getText()));
            seen(node -> node instanceof TextField field && name.equals(field.getText()));
            Fx.await(() -> session.edit("Rename " + name, List.of(Edit.rename(entity, name + "!"))));
            assertThat(mnemonics()).isEmpty();
        }
        command("Show > Query");
        seen(node -> node instanceof Hyperlink example && example.getText().contains("_odd"));
        assertThat(mnemonics()).isEmpty();
        command("Show > Pools");
        seen(OddNames.ALL.get(1));
        assertThat(mnemonics()).isEmpty();
        command("Start Page");
        seen("=file_odd.scene.json");
        assertThat(mnemonics()).isEmpty();
        assertThat(notices).noneMatch(notice -> notice.level() == UserNotice.Level.ERROR);
    }
}
