package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.ui.widgets.Widgets;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.HBox;

/**
 * The controls for one shape of field.
 *
 * @param main the control that takes the focus
 * @param refresh brings the controls up to date with the field
 */
record FieldEditor(Node node, Node main, Runnable refresh) {
    /** The state of a control that shows no value of its own, as when the field is null or mixed. */
    static final PseudoClass FAINT = PseudoClass.getPseudoClass("faint");

    /** Controls side by side, which take the width that the field's line has left. */
    static HBox row(Node... parts) {
        return Widgets.stretch(Widgets.row("parts", parts));
    }
}
