package dev.espalier.editor.fields.view;

import javafx.scene.Node;

/** One line of a list of fields, with whatever is nested under it. */
interface Row {
    Node node();

    void refresh();

    void focus();
}
