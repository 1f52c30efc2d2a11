package dev.espalier.editor.ui.paging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;

/** A test of a list over a real world. */
public abstract class ListTest extends UiTest {
    protected CountingClient client;
    protected ClientSession session;

    protected final void open(World world) {
        client = new CountingClient(FileClient.of(world));
        session = session(client);
    }

    /** Changes the world as its game would: behind the back of the session and its history. */
    protected final void gameDoes(List<Edit> edits) {
        client.call(new WorldPatch(edits)).join();
    }

    protected final EntityDetail read(String entity) {
        return client.call(new WorldGet(entity)).join();
    }

    protected final String handle(String path) {
        return read(path).entity();
    }

    protected final void select(String... paths) {
        List<String> entities = List.of(paths).stream().map(this::handle).toList();
        Fx.run(() -> session.selection().set(entities));
    }

    protected final void awaitSelected(String... names) {
        Fx.patiently()
                .untilAsserted(() -> assertThat(client.call(new WorldGetAll(Fx.get(session.selection()::get)))
                                .join())
                        .extracting(EntityDetail::name)
                        .containsExactly(names));
    }

    protected static EditorCommand command(EditorPanel panel, String title) {
        return panel.commands().stream()
                .filter(command -> command.title().equals(title))
                .findFirst()
                .orElseThrow();
    }

    /** Waits for a label with this text to be on screen. */
    protected final Label label(String text) {
        return Fx.present(() -> labels(text).stream().findFirst());
    }

    protected final List<Label> labels(String text) {
        return lookup((Node node) -> node instanceof Label label && text.equals(label.getText()) && isOnScreen(node))
                .queryAllAs(Label.class)
                .stream()
                .toList();
    }

    protected static boolean isOnScreen(Node node) {
        return node == null || (node.isVisible() && isOnScreen(node.getParent()));
    }

    /** A point on the screen over a node, some pixels below its middle. */
    protected static Point2D over(Node node, double below) {
        return Fx.get(() -> {
            node.getScene().getRoot().applyCss();
            node.getScene().getRoot().layout();
            return node.localToScreen(
                    node.getLayoutBounds().getCenterX(), node.getLayoutBounds().getCenterY() + below);
        });
    }

    /** Waits for the editor to open and take the focus. */
    protected final TextField editor() {
        return Fx.present(() -> lookup(".inline-editor")
                .tryQueryAs(TextField.class)
                .filter(field -> isOnScreen(field) && field.isFocused()));
    }

    protected final void enter(String text) {
        TextField field = editor();
        Fx.run(() -> field.setText(text));
        type(KeyCode.ENTER);
    }
}
