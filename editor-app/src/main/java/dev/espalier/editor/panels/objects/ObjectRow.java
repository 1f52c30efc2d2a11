package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSummary;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.FieldActions.Action;
import dev.espalier.editor.panels.fields.FieldExpansion;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.LocalValueBinding;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.panels.objects.FormFieldHost.Description;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The view of one {@link ObjectNode}: an ordinary field's row, which opens to the object's own. */
final class ObjectRow extends VBox implements FieldExpansion {
    private final ObjectNode node;
    private final ChangeHighlighter flashes;
    private final ObjectContent content;
    private @Nullable Description description;
    private @Nullable FieldModel field;
    private @Nullable FieldRow row;

    ObjectRow(ObjectNode node, ChangeHighlighter flashes) {
        this.node = node;
        this.flashes = flashes;
        content = new ObjectContent(node, flashes);
    }

    void refresh() {
        ObjectSummary now = node.summary();
        ObjectAddress address = node.address;
        String tooltip = address == null ? "" : (ObjectNode.titleOf(address) + "\n" + now.type()).strip();
        Description wanted = new Description(
                node.label,
                tooltip,
                now.type(),
                now.form(),
                Description.keysOf(now.form(), now.value()),
                now.writable());
        if (field == null || row == null || !wanted.equals(description)) {
            dispose();
            description = wanted;
            field = address == null
                    ? new Host(wanted).field(new LocalValueBinding(now.value(), name -> name, value -> {}), node.label)
                    : new Host(wanted)
                            .field(new ObjectBinding(node.tree.session, node, address), ObjectNode.titleOf(address));
            row = new FieldRow(field, 0, flashes);
            getChildren().setAll(List.of(row));
        }
        field.update(List.of(now.form() != null || ValueTrees.isOpaque(now.value()) ? now.value() : caption(now)));
        row.refresh();
        if (node.isOpen()) {
            content.refresh();
        }
    }

    /** A value that has no editor, as one line of text. */
    private static Value caption(ObjectSummary summary) {
        String text = summary.value().toString();
        if (summary.value() instanceof Value.Struct fields) {
            StringJoiner parts = new StringJoiner(", ", ObjectNode.shortName(summary.type()) + " {", "}");
            fields.fields().forEach((name, value) -> parts.add(name + "=" + value));
            text = parts.toString();
        }
        return Value.struct().put(ValueTrees.OPAQUE, text).build();
    }

    /** Sends what was typed and not yet sent. */
    void dispose() {
        if (field != null) {
            field.dispose();
        }
    }

    @Override
    public boolean canOpen() {
        return node.summary().total() > 0 || node.isOpen();
    }

    @Override
    public boolean isOpen() {
        return node.isOpen();
    }

    @Override
    public void setOpen(boolean open) {
        node.setOpen(open);
    }

    @Override
    public Node content() {
        return content;
    }

    private final class Host extends FormFieldHost {
        Host(Description about) {
            super(node.tree.session, about, node.tree::changed);
        }

        @Override
        public FieldExpansion expansion(FieldModel root, FieldPath path) {
            return ObjectRow.this;
        }

        @Override
        public List<Action> actions(FieldModel root, FieldPath path, Value value) {
            ObjectAddress address = node.address;
            if (address == null) {
                return List.of();
            }
            List<Action> actions = new ArrayList<>();
            if (value instanceof Value.Ref
                    || (ValueTrees.isOpaque(value) && !node.summary().value().isNull())) {
                actions.add(content.callAction());
            }
            ObjectAddress place =
                    new ObjectAddress(address.root(), address.path().then(path));
            actions.addAll(
                    session.fieldActions().of(new FieldActions.ObjectTarget(place, ObjectNode.titleOf(place), value)));
            return actions;
        }
    }
}
