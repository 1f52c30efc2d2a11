package dev.espalier.editor.shell.commands;

import dev.espalier.editor.ui.widgets.CommonWidgets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Builds the parts of a card, which is a form that is shown over the window. */
public final class OverlayCards {
    private OverlayCards() {}

    public static void show(ModalOverlay overlay, String title, Node body, Node focus, Node... footer) {
        HBox heading = new HBox(
                CommonWidgets.label(title, "card-title"),
                CommonWidgets.spacer(),
                CommonWidgets.iconButton(Feather.X, "Close", overlay::close));
        overlay.openForm(
                CommonWidgets.styled(
                        new VBox(heading, body, CommonWidgets.styled(new HBox(footer), "frame-row")), "help-card"),
                focus);
    }

    /** A muted label that wraps at a given width. */
    public static Label note(String text, double width) {
        Label note = CommonWidgets.label(text, "muted");
        note.setMnemonicParsing(false);
        note.setWrapText(true);
        note.setPrefWidth(width);
        note.setMinHeight(Region.USE_PREF_SIZE);
        return note;
    }
}
