package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.reflect.value.Value;
import java.util.function.UnaryOperator;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Turns everything between a mouse press on a node and its release into one drag of a field, which Escape cancels. */
final class FieldPointerDrag {
    private final FieldModel field;
    private final EventHandler<KeyEvent> onKey = this::key;
    private @Nullable Scene scene;
    private FieldBinding.@Nullable Drag drag;
    private boolean cancelled;

    FieldPointerDrag(FieldModel field, Node node) {
        this.field = field;
        node.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            if (event.getButton() == MouseButton.PRIMARY && field.isDraggable() && scene == null) {
                scene = node.getScene();
                scene.addEventFilter(KeyEvent.KEY_PRESSED, onKey);
            }
        });
        node.addEventFilter(MouseEvent.MOUSE_DRAGGED, event -> {
            if (cancelled) {
                event.consume();
            }
        });
        node.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> end());
        // The release never comes to a node that has left the screen.
        node.sceneProperty().addListener((property, before, now) -> end());
        node.disabledProperty().addListener((property, before, now) -> end());
    }

    /** Whether the button is down, even if the drag was cancelled. */
    boolean isPressed() {
        return scene != null;
    }

    boolean isMoving() {
        return drag != null;
    }

    void move(UnaryOperator<Value> fromStart) {
        if (isPressed() && !cancelled) {
            if (drag == null) {
                drag = field.drag();
            }
            drag.update(fromStart);
        }
    }

    private void key(KeyEvent event) {
        if (event.getCode() == KeyCode.ESCAPE) {
            event.consume();
            cancelled = true;
            if (drag != null) {
                drag.cancel();
                drag = null;
                field.explain("");
            }
        }
    }

    private void end() {
        if (scene != null) {
            scene.removeEventFilter(KeyEvent.KEY_PRESSED, onKey);
            scene = null;
        }
        cancelled = false;
        if (drag != null) {
            drag.commit();
            drag = null;
        }
    }
}
