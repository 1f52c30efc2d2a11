package dev.espalier.editor.project.form;

import dev.espalier.editor.commands.Cards;
import dev.espalier.editor.theme.Widgets;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** The controls that the project's forms share. */
final class Forms {
    private Forms() {}

    static TextField text(String name, String prompt, StringProperty value) {
        TextField field = new TextField();
        field.setAccessibleText(name);
        field.setPromptText(prompt);
        field.textProperty().bindBidirectional(value);
        return field;
    }

    static GridPane grid() {
        return new GridPane(10, 6);
    }

    static void row(GridPane grid, String caption, Node control) {
        Label label = Widgets.wholeLabel(caption);
        label.setLabelFor(control);
        GridPane.setHgrow(control, Priority.ALWAYS);
        grid.addRow(grid.getRowCount(), label, control);
    }

    /** A label for a form's error message. It takes no space while it is empty. */
    static Label complaint(double width) {
        Label label = Cards.note("", width);
        label.setId("complaint");
        label.getStyleClass().setAll("label", "danger");
        label.textProperty().subscribe(text -> Widgets.present(label, !text.isEmpty()));
        return label;
    }
}
