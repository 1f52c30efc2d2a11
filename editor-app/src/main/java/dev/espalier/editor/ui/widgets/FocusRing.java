package dev.espalier.editor.ui.widgets;

import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/**
 * Outlines the control that a key has moved the focus to, until the next click. It covers the whole window, so a
 * control needs no style of its own to show the focus. It also scrolls that control into view.
 */
public final class FocusRing extends Region {
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final double OUTSET = 1;

    private boolean keyLast;
    private boolean byKey;
    private boolean reveal;

    public FocusRing() {
        getStyleClass().add("focus-ring");
        setManaged(false);
        setMouseTransparent(true);
        setVisible(false);
        sceneProperty().subscribe((before, scene) -> {
            if (scene != null) {
                follow(scene);
            }
        });
    }

    private void follow(Scene scene) {
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> keyLast = true);
        scene.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
            keyLast = false;
            byKey = false;
            setVisible(false);
        });
        scene.focusOwnerProperty().subscribe(() -> {
            byKey = keyLast;
            reveal = byKey;
            Platform.requestNextPulse();
        });
        scene.addPostLayoutPulseListener(() -> place(scene.getFocusOwner()));
    }

    private void place(@Nullable Node owner) {
        if (owner != null && reveal) {
            reveal = false;
            scrollTo(owner);
        }
        // A text field has a ring of its own, and a caret.
        Bounds box = byKey && owner != null && owner.isFocused() && !(owner instanceof TextInputControl)
                ? visiblePart(owner instanceof TabPane tabs ? frontTab(tabs) : owner)
                : null;
        setVisible(box != null);
        if (box != null) {
            resizeRelocate(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
        }
    }

    private static Node frontTab(TabPane tabs) {
        return tabs.lookup(".headers-region") instanceof Parent headers
                ? headers.getChildrenUnmodifiable().stream()
                        .filter(tab -> tab.getPseudoClassStates().contains(SELECTED))
                        .findFirst()
                        .orElse(tabs)
                : tabs;
    }

    private static void scrollTo(Node owner) {
        for (Node above = owner.getParent(); above != null; above = above.getParent()) {
            if (above instanceof ScrollPane pane && pane.getContent() != null) {
                Bounds at = pane.getContent().sceneToLocal(owner.localToScene(owner.getLayoutBounds()));
                double view = pane.getViewportBounds().getHeight();
                double beyond = pane.getContent().getLayoutBounds().getHeight() - view;
                if (at != null && beyond > 0) {
                    double top = Math.min(at.getMinY(), Math.max(pane.getVvalue() * beyond, at.getMaxY() - view));
                    pane.setVvalue(Math.max(0, Math.min(1, top / beyond)));
                }
            }
        }
    }

    private static @Nullable Bounds visiblePart(Node node) {
        Bounds box = node.localToScene(node.getLayoutBounds());
        double left = box.getMinX() - OUTSET;
        double top = box.getMinY() - OUTSET;
        double right = box.getMaxX() + OUTSET;
        double bottom = box.getMaxY() + OUTSET;
        for (Node above = node.getParent(); above != null; above = above.getParent()) {
            if (above.getClip() != null) {
                Bounds clip = above.localToScene(above.getClip().getBoundsInParent());
                left = Math.max(left, clip.getMinX());
                top = Math.max(top, clip.getMinY());
                right = Math.min(right, clip.getMaxX());
                bottom = Math.min(bottom, clip.getMaxY());
            }
        }
        return right > left && bottom > top ? new BoundingBox(left, top, right - left, bottom - top) : null;
    }
}
