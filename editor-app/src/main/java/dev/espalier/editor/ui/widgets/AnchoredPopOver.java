package dev.espalier.editor.ui.widgets;

import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.stage.PopupWindow.AnchorLocation;
import javafx.stage.Window;
import org.controlsfx.control.PopOver;

/** A popup beside a control. Escape or a click elsewhere closes it. */
public class AnchoredPopOver extends PopOver {
    /** With less room than this under the anchor, it opens above. */
    private static final double ROOM = 312;

    public AnchoredPopOver(Region content, double width) {
        super(content);
        content.setPrefWidth(width);
        setDetachable(false);
        setAnimated(false);
        // Without a compositor, X11 paints the space around an arrow or a round corner white.
        setArrowSize(0);
        setArrowIndent(0);
        setCornerRadius(0);
        // The sheet of ControlsFX is white in both themes.
        getRoot().getStylesheets().clear();
    }

    /** Opens under the anchor, or above it when it is low in its window.  */
    public void open(Node anchor) {
        if (anchor.getScene() == null) {
            return;
        }
        // Its panel may only just have come to the front.
        anchor.getScene().getRoot().applyCss();
        anchor.getScene().getRoot().layout();
        Bounds at = anchor.localToScreen(anchor.getLayoutBounds());
        Window window = anchor.getScene().getWindow();
        boolean above = at.getMaxY() + ROOM > window.getY() + window.getHeight();
        setAnchorLocation(above ? AnchorLocation.CONTENT_BOTTOM_LEFT : AnchorLocation.CONTENT_TOP_LEFT);
        show(
                window,
                Math.max(window.getX(), at.getMaxX() - getContentNode().prefWidth(-1)),
                above ? at.getMinY() - 2 : at.getMaxY() + 2);
        FocusTraversal.enter(getContentNode());
    }
}
