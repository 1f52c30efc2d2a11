package dev.espalier.editor.ui.widgets;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;

/** A form's controls, each beside its caption. */
public final class FormGrid extends GridPane {
    public FormGrid() {
        super(10, 6);
    }

    public <N extends Node> N row(String caption, N control) {
        Label label = Widgets.wholeLabel(caption);
        label.setLabelFor(control);
        setHgrow(control, Priority.ALWAYS);
        addRow(getRowCount(), label, control);
        return control;
    }
}
