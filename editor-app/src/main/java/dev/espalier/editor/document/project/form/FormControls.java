package dev.espalier.editor.document.project.form;

import dev.espalier.editor.shell.commands.OverlayCards;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** The controls that the project's forms share. */
final class FormControls {
    private FormControls() {}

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
        Label label = CommonWidgets.wholeLabel(caption);
        label.setLabelFor(control);
        GridPane.setHgrow(control, Priority.ALWAYS);
        grid.addRow(grid.getRowCount(), label, control);
    }

    /** A label for a form's error message. It takes no space while it is empty. */
    static Label errorLabel(double width) {
        Label label = OverlayCards.note("", width);
        label.setId("complaint");
        label.getStyleClass().setAll("label", "danger");
        label.textProperty().subscribe(text -> CommonWidgets.present(label, !text.isEmpty()));
        return label;
    }
}
