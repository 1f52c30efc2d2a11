package dev.espalier.editor.shell.start;

import dev.espalier.editor.ui.widgets.CommonWidgets;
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
final class StartPageRows {
    private StartPageRows() {}

    /** A wide button with a tinted icon, a name, a line about it, and a verb that says what a click does. */
    static Button row(Ikon icon, String tint, String name, String detail, String verb, Runnable action) {
        Label about = CommonWidgets.label(detail, "muted", "row-detail");
        about.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox words = new VBox(1, CommonWidgets.label(name, "row-name"), about);
        words.setMinWidth(0);
        HBox.setHgrow(words, Priority.ALWAYS);
        Node badge = CommonWidgets.styled(new StackPane(new FontIcon(icon)), "badge", tint);
        HBox content =
                CommonWidgets.styled(new HBox(badge, words, CommonWidgets.wholeLabel(verb, "row-verb")), "row-content");
        Button button = CommonWidgets.styled(new Button(null, content), "start-row");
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
        VBox card = CommonWidgets.styled(new VBox(CommonWidgets.label(title, "start-heading")), "start-card");
        card.getChildren().addAll(content);
        return card;
    }

    static Label note(String text) {
        Label note = CommonWidgets.label(text, "muted", "start-note");
        note.setWrapText(true);
        note.setMinHeight(Label.USE_PREF_SIZE);
        return note;
    }
}
