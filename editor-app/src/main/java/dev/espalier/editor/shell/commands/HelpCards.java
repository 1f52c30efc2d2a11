package dev.espalier.editor.shell.commands;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.theme.EditorLogo;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The cards that the Help menu opens. */
public final class HelpCards {
    private HelpCards() {}

    public static void shortcuts(ModalOverlay overlay, List<EditorCommand> commands) {
        VBox left = Widgets.styled(new VBox(), "shortcut-column");
        VBox right = Widgets.styled(new VBox(), "shortcut-column");
        for (EditorCommand.Menu menu : EditorCommand.Menu.values()) {
            List<Node> rows = (menu.compareTo(EditorCommand.Menu.ENTITY) < 0 ? left : right).getChildren();
            int start = rows.size();
            for (EditorCommand command : commands) {
                if (command.menu() == menu && command.shortcut() != null) {
                    rows.add(CommandPalette.row(command));
                }
            }
            if (rows.size() > start) {
                rows.add(start, Widgets.label(CommandMenuBar.name(menu), "shortcut-heading"));
            }
        }
        ScrollPane list = new ScrollPane(new HBox(36, left, right));
        list.setAccessibleText("Keyboard shortcuts");
        list.setFitToWidth(true);
        list.setFocusTraversable(true);
        list.setMaxHeight(overlay.node().getScene().getHeight() - 190);
        show(
                overlay,
                "Keyboard shortcuts",
                list,
                Widgets.button("Change keys…", () -> KeyBindingsCard.show(overlay, commands)));
        list.requestFocus();
    }

    public static void about(ModalOverlay overlay) {
        String version = HelpCards.class.getPackage().getImplementationVersion();
        VBox words = new VBox(
                6,
                Widgets.label(version == null ? "Espalier" : "Espalier " + version, "card-title"),
                Widgets.label("A level editor and live inspector for ECS worlds."),
                Widgets.label(
                        "Java " + Runtime.version().feature() + " · JavaFX " + System.getProperty("javafx.version")
                                + " · MIT licence",
                        "muted"),
                Widgets.label("Built with AtlantaFX, ControlsFX, Ikonli and the Feather icons.", "muted"));
        show(overlay, "About", new HBox(20, EditorLogo.draw(88), words));
    }

    private static void show(ModalOverlay overlay, String title, Node body, Node... buttons) {
        Button close = Widgets.iconButton(Feather.X, "Close", overlay::close);
        HBox heading = new HBox(Widgets.label(title, "card-title"), Widgets.spacer(), new HBox(buttons), close);
        overlay.open(Widgets.styled(new VBox(heading, body), "help-card"), close);
    }
}
