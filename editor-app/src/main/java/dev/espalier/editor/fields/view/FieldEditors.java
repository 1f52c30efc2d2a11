package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Captions;
import dev.espalier.editor.fields.Choices;
import dev.espalier.editor.fields.Contents;
import dev.espalier.editor.fields.Field;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.editor.fields.Transfers;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** Makes the controls that fit a field's shape. */
final class FieldEditors {
    private FieldEditors() {}

    static FieldEditor of(Field field) {
        FieldEditor own = ofShape(field);
        if (field.shape().editor() == Editor.SEALED || !Choices.hasClasses(field)) {
            return own;
        }
        Dropdown classes = new Dropdown(field.name() + " class", button -> Pickers.classOf(field, button));
        return new FieldEditor(Controls.row(classes, Controls.row(own.node())), own.main(), () -> {
            classes.display(Objects.requireNonNullElse(Choices.currentClass(field), "Mixed"), false, false);
            classes.setDisable(!field.isEditable() || field.isFixed());
            own.refresh().run();
        });
    }

    private static FieldEditor shared(Field field) {
        FieldEditor name = summary(field);
        Button jump = Controls.icon(Feather.CROSSHAIR, "Go to the holder of " + field.name(), () -> {
            Value.Ref holder = Captions.holder(field);
            if (holder != null) {
                field.host().jumpTo(holder.target());
            }
        });
        return new FieldEditor(Controls.row(name.node(), jump), jump, () -> {
            name.refresh().run();
            Widgets.present(jump, Captions.holder(field) != null);
        });
    }

    private static FieldEditor ofShape(Field field) {
        return switch (field.shape().editor()) {
            case FLAG -> flag(field);
            case NUMBER -> NumberEditor.of(field);
            case TEXT -> TextEditor.of(field);
            case LINE -> line(field);
            case ENUM, ASSET, SEALED -> choice(field);
            case ENTITY -> entity(field);
            case COLOR -> ColorEditor.of(field);
            case ABSENT -> absent(field);
            case SHARED -> shared(field);
            case LIST, SET, MAP, TREE -> collection(field);
            case OPAQUE, OBJECT, STRIP, PAIR -> summary(field);
        };
    }

    private static FieldEditor flag(Field field) {
        CheckBox box = new CheckBox();
        box.setAccessibleText(field.name());
        box.setOnAction(event -> field.set(Value.of(box.isSelected())));
        return new FieldEditor(Controls.row(box), box, () -> {
            box.setSelected(!field.isMixed() && field.value().equals(Value.of(true)));
            box.setIndeterminate(field.isMixed());
            box.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor line(Field field) {
        EntryBox box = new EntryBox(field, new TextField());
        return new FieldEditor(box.control(), box.control(), box::refresh);
    }

    private static FieldEditor choice(Field field) {
        Dropdown dropdown = new Dropdown(field.name(), button -> Pickers.choice(field, button));
        return new FieldEditor(dropdown, dropdown.button(), () -> {
            boolean mixed = Choices.isMixed(field);
            dropdown.display(
                    mixed ? "Mixed" : Choices.current(field),
                    mixed || field.value().isNull(),
                    field.role() != Field.Role.EXTRA && !Captions.warning(field).isEmpty());
            dropdown.setDisable(!field.isEditable() || field.isFixed());
        });
    }

    private static FieldEditor entity(Field field) {
        Dropdown dropdown = new Dropdown(field.name(), button -> Pickers.entity(field, button, field::set));
        Controls.tip(dropdown.button(), () -> Captions.reference(field, true));
        Button jump = Controls.icon(Feather.CROSSHAIR, "Go to " + field.name(), () -> {
            if (field.value() instanceof Value.Ref reference) {
                field.host().jumpTo(reference.target());
            }
        });
        Button clear = Controls.icon(Feather.X_CIRCLE, "Clear " + field.name(), () -> field.set(Value.ofNull()));
        Button pick = Controls.icon(
                Feather.MOUSE_POINTER,
                "Pick " + field.name() + " in the viewport",
                () -> field.host().pick(field.name(), entity -> field.set(new Value.Ref(entity))));
        return new FieldEditor(Controls.row(dropdown, pick, jump, clear), dropdown.button(), () -> {
            pick.setDisable(!field.isEditable());
            boolean set = !field.isMixed() && !field.value().isNull();
            boolean alive = set && field.value() instanceof Value.Ref reference && field.nameOf(reference) != null;
            dropdown.display(
                    Captions.reference(field, false), !alive && !Captions.isDead(field), Captions.isDead(field));
            dropdown.setDisable(!field.isEditable());
            Widgets.present(jump, alive);
            // An item has a button that removes it, and its menu can clear it.
            Widgets.present(clear, (set || field.isMixed()) && field.isNullable() && field.role() == Field.Role.FIELD);
            clear.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor absent(Field field) {
        Label label = caption(field);
        Button create = new Button("Create");
        create.setAccessibleText("Create " + field.name());
        create.setMinWidth(Button.USE_PREF_SIZE);
        create.setOnAction(event -> {
            if (field.shape().kind() == Kind.Scalar.ANY) {
                Pickers.untyped(field, create, field::set);
            } else {
                Transfers.create(field);
            }
        });
        return new FieldEditor(Controls.row(label, create), create, () -> {
            Controls.say(label, Captions.summary(field));
            create.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor collection(Field field) {
        Label label = caption(field);
        Button add = Controls.icon(Feather.PLUS, "Add to " + field.name(), () -> {});
        add.setOnAction(event -> Pickers.addition(field, add));
        return new FieldEditor(Controls.row(label, add), add, () -> {
            Controls.say(label, Captions.summary(field));
            add.setDisable(!Contents.canAdd(field));
        });
    }

    private static FieldEditor summary(Field field) {
        Label label = caption(field);
        Controls.tip(label, () -> Captions.summary(field));
        if (field.role() == Field.Role.ROOT) {
            label.setWrapText(true);
            label.setMinHeight(Label.USE_PREF_SIZE);
        }
        return new FieldEditor(Controls.row(label), label, () -> Controls.say(label, Captions.summary(field)));
    }

    private static Label caption(Field field) {
        Label label = Controls.stretch(new Label());
        label.getStyleClass().add("summary");
        label.setAccessibleText(field.name());
        return label;
    }
}
