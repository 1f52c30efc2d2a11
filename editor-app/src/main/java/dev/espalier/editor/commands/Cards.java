package dev.espalier.editor.commands;

import dev.espalier.editor.theme.Widgets;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Builds the parts of a card, which is a form that is shown over the window. */
public final class Cards {
    private Cards() {}

    public static void show(Overlay overlay, String title, Node body, Node focus, Node... footer) {
        HBox heading = new HBox(
                Widgets.label(title, "card-title"),
                Widgets.spacer(),
                Widgets.iconButton(Feather.X, "Close", overlay::close));
        overlay.openForm(
                Widgets.styled(new VBox(heading, body, Widgets.styled(new HBox(footer), "frame-row")), "help-card"),
                focus);
    }

    /** A muted label that wraps at a given width. */
    public static Label note(String text, double width) {
        Label note = Widgets.label(text, "muted");
        note.setMnemonicParsing(false);
        note.setWrapText(true);
        note.setPrefWidth(width);
        note.setMinHeight(Region.USE_PREF_SIZE);
        return note;
    }
}
