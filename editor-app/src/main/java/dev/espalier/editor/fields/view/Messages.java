package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Captions;
import dev.espalier.editor.fields.Field;
import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;

/** The line under a row that explains a refusal, or else what is wrong with a stored value. */
final class Messages {
    private static final PseudoClass WARNING = PseudoClass.getPseudoClass("warning");

    private final List<Field> fields = new ArrayList<>();
    private final Label label = Controls.paragraph("problem");

    Messages(List<Field> row) {
        for (Field field : row) {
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
        for (Field field : fields) {
            text = text.isEmpty() ? field.problem() : text;
        }
        label.pseudoClassStateChanged(WARNING, text.isEmpty());
        for (Field field : fields) {
            text = text.isEmpty() ? Captions.warning(field) : text;
        }
        Controls.say(label, text);
    }
}
