package dev.espalier.editor.fields.view;

import javafx.scene.Node;

/** One line of a list of fields, with whatever hangs under it. */
interface Row {
    Node node();

    void refresh();

    void focus();
}
