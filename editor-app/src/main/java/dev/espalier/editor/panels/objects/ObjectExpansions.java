package dev.espalier.editor.panels.objects;

import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.FieldExpansion;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.FieldPath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Opens the fields of one entity that are not plain data, in place in the inspector. */
public final class ObjectExpansions {
    private final Map<FieldPath, Expansion> byPath = new HashMap<>();
    private final ChangeHighlighter flashes = new ChangeHighlighter();
    private final ObjectTree tree;
    private final Runnable toggled;
    private final VBox callSection = Widgets.styled(new VBox(), "objects");
    private @Nullable MethodCallForm form;

    /** {@code toggled} runs when a field has been opened or closed. */
    public ObjectExpansions(WorldSession session, Runnable toggled) {
        this.toggled = toggled;
        callSection.getStylesheets().add(ObjectsPanel.sheet());
        tree = new ObjectTree(
                session,
                () -> onScreen().map(each -> each.node).toList(),
                () -> onScreen().toList().forEach(each -> each.content.refresh()));
    }

    private Stream<Expansion> onScreen() {
        return byPath.values().stream().filter(each -> each.node.isOpen() && each.content.getScene() != null);
    }

    /** The path starts with the component. */
    public FieldExpansion of(String entity, FieldPath path) {
        return byPath.computeIfAbsent(path, absent -> new Expansion(new ObjectAddress(entity, path)));
    }

    /**
     * What the menu of a field offers.
     *
     * @param holder the entity, if the field is plain data and yet an object whose methods can be called
     */
    public List<FieldActions.Action> actions(FieldPath path, @Nullable String holder) {
        Expansion expansion = byPath.get(path);
        if (expansion == null) {
            return holder == null
                    ? List.of()
                    : List.of(ObjectContent.callAction(tree.session, () -> openForm(new ObjectAddress(holder, path))));
        }
        FieldActions.Action call = expansion.content.callAction();
        return List.of(new FieldActions.Action(null, call.title(), call.enabled(), () -> {
            call.run().run();
            toggled.run();
        }));
    }

    private void openForm(ObjectAddress address) {
        form = new MethodCallForm(tree.session, address, flashes, () -> {
            form = null;
            callSection.getChildren().clear();
        });
        callSection.getChildren().setAll(Widgets.label(address.path().toString(), "system-title"), form);
    }

    /** Holds the call form of plain data, which has no place among its fields. It is empty until one is asked for. */
    public Node callSection() {
        return callSection;
    }

    public void refreshForm() {
        if (form != null) {
            form.refresh();
        }
    }

    public void setShown(boolean shown) {
        tree.setShown(shown);
        if (!shown) {
            flashes.clear();
        }
    }

    private final class Expansion implements FieldExpansion {
        final ObjectNode node;
        final ObjectContent content;

        Expansion(ObjectAddress address) {
            node = new ObjectNode(tree, "", address, "", false);
            content = new ObjectContent(node, flashes);
            content.getStylesheets().add(ObjectsPanel.sheet());
            // A field leaves the screen when its component or a field above it is folded.
            content.sceneProperty().subscribe(() -> Platform.runLater(tree::changed));
        }

        @Override
        public boolean canOpen() {
            return true;
        }

        @Override
        public boolean isOpen() {
            return node.isOpen();
        }

        @Override
        public void setOpen(boolean open) {
            node.setOpen(open);
            toggled.run();
        }

        @Override
        public Node content() {
            return content;
        }
    }
}
