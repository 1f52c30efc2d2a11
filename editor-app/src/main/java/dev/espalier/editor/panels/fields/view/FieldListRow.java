package dev.espalier.editor.panels.fields.view;

import javafx.scene.Node;

/** One line of a list of fields, with whatever is nested under it. */
interface FieldListRow {
    Node node();

    void refresh();

    void focus();
}
