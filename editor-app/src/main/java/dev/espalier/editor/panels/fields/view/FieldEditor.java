package dev.espalier.editor.panels.fields.view;

import javafx.scene.Node;

/**
 * The controls for one shape of field.
 *
 * @param main the control that takes the focus
 * @param refresh brings the controls up to date with the field
 */
record FieldEditor(Node node, Node main, Runnable refresh) {}
