package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.editor.document.session.FieldActions.Action;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.CollectionPager;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What an open {@link ObjectNode} shows: a page of its children, and on request the form that calls its methods. */
final class ObjectContent extends VBox {
    private final ObjectNode node;
    private final ChangeHighlighter flashes;
    private Map<ObjectNode, ObjectRow> rows = Map.of();
    private @Nullable Label problem;
    private @Nullable Button callButton;
    private @Nullable MethodCallForm form;
    private @Nullable CollectionPager pager;

    /** Most rows are never opened, so the controls are made when they are first needed. */
    ObjectContent(ObjectNode node, ChangeHighlighter flashes) {
        this.node = node;
        this.flashes = flashes;
        getStyleClass().add("object-content");
    }

    Action callAction() {
        return callAction(node.tree.session, this::openForm);
    }

    static Action callAction(WorldSession session, Runnable open) {
        return new Action(null, "Call a Method…", session.editable().get(), open);
    }

    private void openForm() {
        form = new MethodCallForm(node.tree.session, Objects.requireNonNull(node.address), flashes, () -> {
            form = null;
            node.tree.changed();
        });
        node.setOpen(true);
    }

    void refresh() {
        List<Node> parts = new ArrayList<>();
        ObjectAddress address = node.address;
        if (form != null) {
            form.refresh();
            parts.add(form);
        } else if (address != null && address.path().isRoot()) {
            if (callButton == null) {
                callButton = Widgets.named(
                        Widgets.button(Feather.PLAY, "Call a method…", this::openForm, "flat"),
                        "Call a method of " + ObjectNode.titleOf(address));
            }
            callButton.setDisable(!node.tree.session.editable().get());
            parts.add(callButton);
        }
        if (!node.problem().isEmpty()) {
            problem = problem == null ? Widgets.paragraph("", "muted") : problem;
            problem.setText(node.problem());
            parts.add(problem);
        }
        if (node.summary().total() > ObjectNode.PAGE) {
            if (pager == null) {
                pager = new CollectionPager(
                        address == null ? node.label : ObjectNode.titleOf(address),
                        ObjectNode.PAGE,
                        node::turnTo,
                        text -> {
                            if (!text.isEmpty()) {
                                node.tree.session.announce(text);
                            }
                        });
            }
            pager.show(
                    node.first(),
                    Math.min(ObjectNode.PAGE, node.summary().total() - node.first()),
                    node.summary().total());
            parts.add(pager);
        }
        Map<ObjectNode, ObjectRow> old = new HashMap<>(rows);
        rows = new HashMap<>();
        for (ObjectNode child : node.children()) {
            ObjectRow kept = old.remove(child);
            ObjectRow row = kept != null ? kept : new ObjectRow(child, flashes);
            rows.put(child, row);
            row.refresh();
            parts.add(row);
        }
        old.values().forEach(ObjectRow::dispose);
        if (!parts.equals(getChildren())) {
            getChildren().setAll(parts);
        }
    }
}
