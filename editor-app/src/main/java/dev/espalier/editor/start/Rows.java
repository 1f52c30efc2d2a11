package dev.espalier.editor.start;

import dev.espalier.editor.theme.Widgets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Builds the start page's rows and cards. */
final class Rows {
    private Rows() {}

    /** A wide button with a tinted icon, a name, a line about it, and a verb that says what a click does. */
    static Button row(Ikon icon, String tint, String name, String detail, String verb, Runnable action) {
        Label about = Widgets.label(detail, "muted", "row-detail");
        about.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox words = new VBox(1, Widgets.label(name, "row-name"), about);
        words.setMinWidth(0);
        HBox.setHgrow(words, Priority.ALWAYS);
        Node badge = Widgets.styled(new StackPane(new FontIcon(icon)), "badge", tint);
        HBox content = Widgets.styled(new HBox(badge, words, Widgets.wholeLabel(verb, "row-verb")), "row-content");
        Button button = Widgets.styled(new Button(null, content), "start-row");
        button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        button.setAccessibleText(verb + " " + name);
        button.setMinWidth(0);
        button.setPrefWidth(0);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setOnAction(event -> action.run());
        HBox.setHgrow(button, Priority.ALWAYS);
        return button;
    }

    static VBox card(String title, Node... content) {
        VBox card = Widgets.styled(new VBox(Widgets.label(title, "start-heading")), "start-card");
        card.getChildren().addAll(content);
        return card;
    }

    static Label note(String text) {
        Label note = Widgets.label(text, "muted", "start-note");
        note.setWrapText(true);
        note.setMinHeight(Label.USE_PREF_SIZE);
        return note;
    }
}
