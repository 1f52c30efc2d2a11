package dev.espalier.editor.shell.start;

import dev.espalier.editor.ui.widgets.Widgets;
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

/** A wide button with a tinted icon, a name, a line about it, and a verb that says what a click does. */
final class StartPageButton extends Button {
    StartPageButton(Ikon icon, String tint, String name, String detail, String verb, Runnable action) {
        Label about = Widgets.label(detail, "muted", "row-detail");
        about.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        VBox words = new VBox(1, Widgets.label(name, "row-name"), about);
        words.setMinWidth(0);
        HBox.setHgrow(words, Priority.ALWAYS);
        Node badge = Widgets.styled(new StackPane(new FontIcon(icon)), "badge", tint);
        setGraphic(Widgets.row("row-content", badge, words, Widgets.wholeLabel(verb, "row-verb")));
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        setAccessibleText(verb + " " + name);
        setOnAction(event -> action.run());
        Widgets.styled(Widgets.stretch(this), "start-row");
    }
}
