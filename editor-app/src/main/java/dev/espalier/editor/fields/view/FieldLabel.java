package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Captions;
import dev.espalier.editor.fields.Field;
import dev.espalier.editor.fields.Shape;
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

    private final Field field;
    private final Label label;
    private @Nullable FieldEditor key;
    private @Nullable EntryBox renaming;

    FieldLabel(Field field, Runnable clicked) {
        this.field = field;
        label = new Label(field.label());
        label.getStyleClass().add("field-name");
        label.setAccessibleText(field.name() + " label");
        Controls.tip(label, () -> Captions.tooltip(field));
        label.setMinWidth(0);
        label.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        label.setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
                clicked.run();
            }
        });
        if (field.shape().editor() == Shape.Editor.NUMBER) {
            Scrub.install(field, label);
        }
        Field keyField = field.key();
        if (keyField != null && field.role() == Field.Role.ENTRY) {
            key = FieldEditors.of(keyField);
        }
        setHgrow(label, Priority.ALWAYS);
        getStyleClass().add("parts");
        setMinWidth(0);
        getChildren().add(key == null ? label : key.node());
    }

    void rename() {
        Field keyField = field.key();
        if (keyField != null && renaming == null) {
            renaming = new EntryBox(keyField, new TextField());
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
