package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldCaptions;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;

/** The line under a row that explains a refusal, or else what is wrong with a stored value. */
final class FieldMessageLine {
    private static final PseudoClass WARNING = PseudoClass.getPseudoClass("warning");

    private final List<FieldModel> fields = new ArrayList<>();
    private final Label label = Widgets.paragraph("", "problem");

    FieldMessageLine(List<FieldModel> row) {
        for (FieldModel field : row) {
            fields.add(field);
            if (field.key() != null) {
                fields.add(field.key());
            }
        }
        label.setOnMouseClicked(event -> fields.forEach(field -> field.entry().revert()));
    }

    Label node() {
        return label;
    }

    void refresh() {
        String text = "";
        for (FieldModel field : fields) {
            text = text.isEmpty() ? field.problem() : text;
        }
        label.pseudoClassStateChanged(WARNING, text.isEmpty());
        for (FieldModel field : fields) {
            text = text.isEmpty() ? FieldCaptions.warning(field) : text;
        }
        label.setText(text);
    }
}
