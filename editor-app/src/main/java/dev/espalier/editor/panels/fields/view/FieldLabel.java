package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldCaptions;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape;
import dev.espalier.editor.ui.widgets.Widgets;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.jspecify.annotations.Nullable;

/** A field's name, which a drag scrubs. It is a key editor in a map, and on request in an untyped object. */
final class FieldLabel extends HBox {
    private static final PseudoClass OVERRIDDEN = PseudoClass.getPseudoClass("overridden");

    private final FieldModel field;
    private final Label label;
    private @Nullable FieldEditor key;
    private @Nullable FieldTextBox renaming;

    FieldLabel(FieldModel field, Runnable clicked) {
        this.field = field;
        label = new Label(field.label());
        label.getStyleClass().add("field-name");
        label.setAccessibleText(field.name() + " label");
        Widgets.tip(label, () -> FieldCaptions.tooltip(field));
        label.setMinWidth(0);
        label.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        label.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
                clicked.run();
            }
        });
        if (field.shape().editor() == FieldShape.Editor.NUMBER) {
            NumberScrubber.install(field, label);
        }
        FieldModel keyField = field.key();
        if (keyField != null && field.role() == FieldModel.Role.ENTRY) {
            key = FieldEditorFactory.of(keyField);
        }
        setHgrow(label, Priority.ALWAYS);
        getStyleClass().add("parts");
        setMinWidth(0);
        getChildren().add(key == null ? label : key.node());
    }

    void rename() {
        FieldModel keyField = field.key();
        if (keyField != null && renaming == null) {
            renaming = new FieldTextBox(keyField, new TextField());
            renaming.refresh();
            renaming.control().setPrefWidth(80);
            renaming.control().focusedProperty().addListener((focused, before, now) -> {
                if (!now && !keyField.entry().isDirty()) {
                    renaming = null;
                    getChildren().set(0, label);
                }
            });
            getChildren().set(0, renaming.control());
            renaming.control().requestFocus();
        }
    }

    void refresh() {
        label.pseudoClassStateChanged(OVERRIDDEN, field.overridden().isPresent());
        if (key != null) {
            key.refresh().run();
        }
        if (renaming != null) {
            renaming.refresh();
        }
    }
}
