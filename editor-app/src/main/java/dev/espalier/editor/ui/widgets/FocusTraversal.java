package dev.espalier.editor.ui.widgets;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;

/** Finds the controls that can take the keyboard focus within a part of the window. */
public final class FocusTraversal {
    private static final String PREFERRED = "focus-first";

    private FocusTraversal() {}

    /** Marks the control that takes the focus when the keyboard comes to its panel. */
    public static void prefer(Node control) {
        control.getStyleClass().add(PREFERRED);
    }

    /** Gives the focus to the preferred control under a node, or else to the first. False if there is none. */
    public static boolean enter(Node part) {
        List<Node> stops = stops(part);
        stops.stream()
                .filter(stop -> stop.getStyleClass().contains(PREFERRED))
                .findFirst()
                .or(() -> stops.stream().findFirst())
                .ifPresent(Node::requestFocus);
        return !stops.isEmpty();
    }

    /** The controls at and under a node that Tab stops at, in order. */
    public static List<Node> stops(Node part) {
        List<Node> stops = new ArrayList<>();
        collect(part, stops);
        return stops;
    }

    private static void collect(Node node, List<Node> stops) {
        if (node.isVisible() && !node.isDisabled()) {
            if (node.isFocusTraversable()) {
                stops.add(node);
            }
            if (node instanceof Parent parent) {
                parent.getChildrenUnmodifiable().forEach(child -> collect(child, stops));
            }
        }
    }

    /** Asks the focused control for its menu. JavaFX does that for a key on Windows alone. */
    public static void requestMenu(Scene scene) {
        Node owner = scene.getFocusOwner();
        Bounds box = owner == null ? null : owner.localToScreen(owner.getLayoutBounds());
        if (owner != null && box != null) {
            owner.fireEvent(new ContextMenuEvent(
                    ContextMenuEvent.CONTEXT_MENU_REQUESTED, 0, 0, box.getMinX(), box.getCenterY(), true, null));
        }
    }

    /** Whether the focus of a node's scene is at it or under it, even while the window is in the background. */
    public static boolean isIn(Node part) {
        Node owner = part.getScene() == null ? null : part.getScene().getFocusOwner();
        return Stream.iterate(owner, Objects::nonNull, Node::getParent).anyMatch(part::equals);
    }

    /** Gives a key to the ancestors of a control, in place of a skin that would swallow it. For an event filter. */
    public static void passUp(Node control, KeyEvent key) {
        control.getParent().fireEvent(key.copyFor(control.getParent(), control.getParent()));
        key.consume();
    }

    /** Moves the focus from a control as Tab does, or backwards as Shift+Tab does. */
    public static void leave(Node control, boolean backwards) {
        List<Node> stops = stops(control.getScene().getRoot());
        stops.get(Math.floorMod(stops.indexOf(control) + (backwards ? -1 : 1), stops.size()))
                .requestFocus();
    }
}
