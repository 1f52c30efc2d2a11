package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The view-model of one component that all the inspected entities have, or of one global. */
final class ComponentModel {
    private final InspectionModel inspection;
    private final String name;
    private final FieldModel root;
    private @Nullable TypeDef type;
    private List<ComponentActionModel> actions = List.of();

    ComponentModel(InspectionModel inspection, String name) {
        this.inspection = inspection;
        this.name = name;
        root = FieldModel.root(
                inspection,
                new ComponentBinding(inspection.subjects(), inspection.writer(), name),
                name,
                new Kind.Named(EntityContents.typeOf(name)));
    }

    void update(List<Value> values) {
        TypeDef now = inspection.schema().find(EntityContents.typeOf(name));
        if (now != null && !now.equals(type)) {
            actions = now.actions().stream()
                    .map(action -> new ComponentActionModel(inspection, name, action))
                    .toList();
        }
        type = now;
        root.update(values);
        actions.forEach(ComponentActionModel::update);
    }

    List<FieldActions.ComponentButton> buttons() {
        return type == null ? List.of() : root.host().buttons(type);
    }

    String name() {
        return name;
    }

    FieldModel root() {
        return root;
    }

    List<ComponentActionModel> actions() {
        return actions;
    }

    boolean isTag() {
        return type != null
                && type.isTag()
                && root.shape().editor() == Editor.OBJECT
                && root.children().count() == 0
                && actions.isEmpty();
    }

    /** A short label for a component that is not an ordinary one, or the empty string. */
    String badge() {
        if (root.shape().editor() == Editor.OPAQUE) {
            return "unreadable";
        }
        if (enabled() == EntityTraitsModel.Share.NONE) {
            return "disabled";
        }
        if (inspection.overrides().isAdded(name)) {
            return "added";
        }
        return isTag() ? "tag" : type == null || type.form() == TypeDef.Form.UNTYPED ? "untyped" : "";
    }

    boolean canDisable() {
        return canRemove() && inspection.traits().offers(BuiltInComponent.DISABLED_COMPONENTS);
    }

    /** Other entities depend on the shared objects, which a save drops once nothing refers to them. */
    boolean canRemove() {
        return inspection.changesComponents() && (type == null || !SharedObjects.is(type));
    }

    EntityTraitsModel.Share enabled() {
        return inspection.traits().enabled(name);
    }

    void setEnabled(boolean on) {
        inspection.traits().setEnabled(name, on);
    }

    String tooltip() {
        if (type == null || type.form() == TypeDef.Form.UNTYPED) {
            return name + "\nNo type declares this component, so its values are kept as written.";
        }
        return type.tooltip().isEmpty() ? type.name() : type.name() + "\n" + type.tooltip();
    }

    /** A refusal is shown inside the section, so it opens for one. */
    boolean isOpen() {
        return inspection.folds().isOpen(EntityContents.typeOf(name), true)
                || !root.problem().isEmpty();
    }

    void setOpen(boolean open) {
        inspection.folds().setOpen(EntityContents.typeOf(name), open);
        root.explain("");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is shown in the section.
    void remove() {
        inspection
                .writer()
                .write(
                        "Remove " + name,
                        target ->
                                target.components().has(name) ? List.of(Edit.remove(target.entity(), name)) : List.of())
                .whenComplete((done, failure) -> {
                    if (failure != null) {
                        root.fail(failure);
                    }
                });
    }
}
