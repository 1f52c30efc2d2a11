package dev.espalier.editor.panels.fields.view;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.fields.ArtChoices;
import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldCaptions;
import dev.espalier.editor.panels.fields.FieldChoices;
import dev.espalier.editor.panels.fields.FieldLinks;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.mapping.library.art.ArtKind;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** Makes the controls that fit a field's shape. */
final class FieldEditorFactory {
    private FieldEditorFactory() {}

    static FieldEditor of(FieldModel field) {
        if (ArtChoices.kindOf(field) != ArtKind.NONE && field.role() != FieldModel.Role.ROOT) {
            return ArtFieldEditor.of(field);
        }
        FieldEditor own = ofShape(field);
        if (field.shape().editor() == Editor.SEALED || !FieldChoices.hasClasses(field)) {
            return own;
        }
        SearchableChoiceBox<String> classes = Widgets.stretch(new SearchableChoiceBox<>(
                field.name() + " class",
                () -> FieldChoices.classes(field),
                title -> FieldChoices.chooseClass(field, title)));
        return new FieldEditor(FieldEditor.row(classes, FieldEditor.row(own.node())), own.main(), () -> {
            classes.display(Objects.requireNonNullElse(FieldChoices.currentClass(field), "Mixed"));
            classes.setDisable(!field.isEditable() || field.isFixed());
            own.refresh().run();
        });
    }

    private static FieldEditor shared(FieldModel field) {
        FieldEditor name = summary(field);
        Button jump = Widgets.toolButton(Feather.CROSSHAIR, "Go to the holder of " + field.name(), () -> {
            Value.Ref holder = FieldCaptions.holder(field);
            if (holder != null) {
                field.host().jumpTo(holder.target());
            }
        });
        return new FieldEditor(FieldEditor.row(name.node(), jump), jump, () -> {
            name.refresh().run();
            Widgets.present(jump, FieldCaptions.holder(field) != null);
        });
    }

    private static FieldEditor ofShape(FieldModel field) {
        return switch (field.shape().editor()) {
            case FLAG -> flag(field);
            case NUMBER -> NumberFieldEditor.of(field);
            case TEXT -> ArtFieldEditor.beside(TextFieldEditor.of(field), field);
            case ART -> ArtFieldEditor.of(field);
            case LINE -> line(field);
            case ENUM, ASSET, SEALED -> choice(field);
            case ENTITY -> entity(field);
            case COLOR -> ColorFieldEditor.of(field);
            case ABSENT -> absent(field);
            case SHARED -> shared(field);
            case LIST, SET, MAP, TREE -> collection(field);
            case OPAQUE, OBJECT, STRIP, PAIR -> summary(field);
        };
    }

    private static FieldEditor flag(FieldModel field) {
        CheckBox box = new CheckBox();
        box.setAccessibleText(field.name());
        box.setOnAction(event -> field.set(Value.of(box.isSelected())));
        return new FieldEditor(FieldEditor.row(box), box, () -> {
            box.setSelected(!field.isMixed() && field.value().equals(Value.of(true)));
            box.setIndeterminate(field.isMixed());
            box.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor line(FieldModel field) {
        FieldTextBox box = new FieldTextBox(field, new TextField());
        return new FieldEditor(box.control(), box.control(), box::refresh);
    }

    private static FieldEditor choice(FieldModel field) {
        SearchableChoiceBox<String> box = Widgets.stretch(new SearchableChoiceBox<>(
                field.name(), () -> FieldChoices.of(field), choice -> FieldChoices.choose(field, choice)));
        return new FieldEditor(box, box, () -> {
            boolean mixed = FieldChoices.isMixed(field);
            box.display(mixed ? "Mixed" : FieldChoices.current(field));
            box.pseudoClassStateChanged(
                    FieldEditor.FAINT, mixed || field.value().isNull());
            box.pseudoClassStateChanged(
                    Styles.STATE_DANGER,
                    field.role() != FieldModel.Role.EXTRA
                            && !FieldCaptions.warning(field).isEmpty());
            box.setDisable(!field.isEditable() || field.isFixed());
        });
    }

    private static FieldEditor entity(FieldModel field) {
        DropdownButton dropdown =
                new DropdownButton(field.name(), button -> FieldPickers.entity(field, button, field::set));
        Widgets.tip(dropdown.button(), () -> FieldCaptions.reference(field, true));
        Button jump = Widgets.toolButton(Feather.CROSSHAIR, "Go to " + field.name(), () -> FieldLinks.follow(field));
        Button clear = Widgets.toolButton(Feather.X_CIRCLE, "Clear " + field.name(), () -> field.set(Value.ofNull()));
        Button pick = Widgets.toolButton(
                Feather.MOUSE_POINTER, "Pick " + field.name() + " in the viewport", () -> FieldLinks.pick(field));
        return new FieldEditor(FieldEditor.row(dropdown, pick, jump, clear), dropdown.button(), () -> {
            pick.setDisable(!field.isEditable());
            boolean set = !field.isMixed() && !field.value().isNull();
            boolean alive = set
                    && (field.value() instanceof Value.Ref || LinkTarget.isLink(field.value()))
                    && !FieldCaptions.isDead(field);
            dropdown.display(
                    FieldCaptions.reference(field, false),
                    !alive && !FieldCaptions.isDead(field),
                    FieldCaptions.isDead(field));
            dropdown.setDisable(!field.isEditable());
            Widgets.present(jump, alive);
            // An item has a button that removes it, and its menu can clear it.
            Widgets.present(
                    clear, (set || field.isMixed()) && field.isNullable() && field.role() == FieldModel.Role.FIELD);
            clear.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor absent(FieldModel field) {
        Label label = caption(field);
        Button create = new Button("Create");
        create.setAccessibleText("Create " + field.name());
        create.setMinWidth(Button.USE_PREF_SIZE);
        create.setOnAction(event -> {
            if (field.shape().kind() == Kind.Scalar.ANY) {
                FieldPickers.untyped(field, create, field::set);
            } else {
                ValueReplacer.create(field);
            }
        });
        return new FieldEditor(FieldEditor.row(label, create), create, () -> {
            label.setText(FieldCaptions.summary(field));
            create.setDisable(!field.isEditable());
        });
    }

    private static FieldEditor collection(FieldModel field) {
        Label label = caption(field);
        Button add = Widgets.toolButton(Feather.PLUS, "Add to " + field.name(), () -> {});
        add.setOnAction(event -> FieldPickers.addition(field, add));
        return new FieldEditor(FieldEditor.row(label, add), add, () -> {
            label.setText(FieldCaptions.summary(field));
            add.setDisable(!CollectionEdits.canAdd(field));
        });
    }

    private static FieldEditor summary(FieldModel field) {
        Label label = caption(field);
        Widgets.tip(label, () -> FieldCaptions.summary(field));
        if (field.role() == FieldModel.Role.ROOT) {
            label.setWrapText(true);
            label.setMinHeight(Label.USE_PREF_SIZE);
        }
        return new FieldEditor(FieldEditor.row(label), label, () -> label.setText(FieldCaptions.summary(field)));
    }

    private static Label caption(FieldModel field) {
        return Widgets.named(Widgets.hiddenWhileEmpty(Widgets.stretch(Widgets.label("", "summary"))), field.name());
    }
}
