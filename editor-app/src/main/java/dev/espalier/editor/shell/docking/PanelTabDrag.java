package dev.espalier.editor.shell.docking;

import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.event.EventHandler;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/**
 * Moves a panel by its tab: into a dock, to a side of one, to an edge of the area, or out of the window to float. A
 * marker shows where it would go, and Escape cancels.
 */
final class PanelTabDrag {
    /** A place to drop on, in screen coordinates, and the node whose parent shows the marker. */
    private record Target(Node over, Bounds bounds, Runnable drop) {}

    private static final double START_DISTANCE = 8;
    private static final double AREA_EDGE = 14;
    private static final double DOCK_EDGE_SHARE = 0.28;

    private final DockArea area;
    private final PanelDock from;
    private final Label marker = Widgets.label("", "dock-drop-marker");
    private final EventHandler<KeyEvent> escape = this::keyPressed;
    private @Nullable DockedPanel panel;
    private Point2D pressedAt = Point2D.ZERO;
    private boolean dragging;

    private PanelTabDrag(DockArea area, PanelDock from) {
        this.area = area;
        this.from = from;
        marker.setManaged(false);
        marker.setMouseTransparent(true);
        marker.setViewOrder(-2);
    }

    static void install(DockArea area, PanelDock dock) {
        PanelTabDrag drag = new PanelTabDrag(area, dock);
        dock.node().addEventFilter(MouseEvent.MOUSE_PRESSED, drag::pressed);
        dock.node().addEventFilter(MouseEvent.MOUSE_DRAGGED, drag::dragged);
        dock.node().addEventFilter(MouseEvent.MOUSE_RELEASED, drag::released);
    }

    private void pressed(MouseEvent press) {
        end();
        panel = press.getButton() == MouseButton.PRIMARY
                ? from.panelAt(press.getTarget()).orElse(null)
                : null;
        pressedAt = onScreen(press);
    }

    private void dragged(MouseEvent drag) {
        DockedPanel moved = panel;
        if (moved == null || (!dragging && pressedAt.distance(onScreen(drag)) < START_DISTANCE)) {
            return;
        }
        if (!dragging) {
            dragging = true;
            marker.setText(moved.title);
            from.node().getScene().addEventFilter(KeyEvent.KEY_PRESSED, escape);
        }
        targetAt(moved, onScreen(drag)).ifPresentOrElse(this::mark, this::unmark);
    }

    private void released(MouseEvent release) {
        DockedPanel moved = pressedAt.distance(onScreen(release)) >= START_DISTANCE ? panel : null;
        end();
        if (moved != null) {
            Point2D at = onScreen(release);
            Optional<Target> target = targetAt(moved, at);
            target.ifPresent(it -> it.drop().run());
            // A tab that slips onto a divider or the menus stays where it is.
            if (target.isEmpty() && !boundsOf(area.node().getScene().getRoot()).contains(at)) {
                area.floatOut(moved, at);
            }
        }
    }

    private void keyPressed(KeyEvent key) {
        if (key.getCode() == KeyCode.ESCAPE) {
            end();
            key.consume();
        }
    }

    private void end() {
        if (dragging && from.node().getScene() != null) {
            from.node().getScene().removeEventFilter(KeyEvent.KEY_PRESSED, escape);
        }
        dragging = false;
        panel = null;
        unmark();
    }

    private void mark(Target target) {
        Pane parent = (Pane) target.over().getParent();
        if (!parent.equals(marker.getParent())) {
            unmark();
            parent.getChildren().add(marker);
        }
        Bounds box = parent.screenToLocal(target.bounds());
        marker.resizeRelocate(box.getMinX(), box.getMinY(), box.getWidth(), box.getHeight());
    }

    private void unmark() {
        if (marker.getParent() instanceof Pane parent) {
            parent.getChildren().remove(marker);
        }
    }

    private Optional<Target> targetAt(DockedPanel moved, Point2D at) {
        // Floating windows lie above the area.
        return area.docks().stream()
                .sorted(Comparator.comparing(dock -> !area.isFloating(dock)))
                .filter(dock -> boundsOf(dock.node()).contains(at))
                .findFirst()
                .map(dock -> targetIn(dock, moved, at));
    }

    private Target targetIn(PanelDock dock, DockedPanel moved, Point2D at) {
        Bounds box = boundsOf(dock.node());
        boolean onTabs = at.getY() < box.getMinY() + PanelDock.HEADER;
        if (!area.isFloating(dock)) {
            Bounds whole = boundsOf(area.node());
            Side edge = nearest(whole, at);
            if (distance(whole, at, edge) < (edge == Side.TOP || dock.isFolded() ? AREA_EDGE / 3 : AREA_EDGE)) {
                return new Target(
                        dock.node(),
                        strip(whole, edge, area.sizeBeside(null, edge)),
                        () -> area.split(moved, null, edge));
            }
            Side side = nearest(box, at);
            if (!onTabs && !dock.isFolded() && distance(box, at, side) < DOCK_EDGE_SHARE * extent(box, side)) {
                return new Target(
                        dock.node(),
                        strip(box, side, area.sizeBeside(dock, side)),
                        () -> area.split(moved, dock, side));
            }
        }
        int index = onTabs ? indexAt(dock, moved, at) : dock.panels().size();
        return new Target(dock.node(), box, () -> area.join(moved, dock, index));
    }

    /** How many of the other tabs lie before a point. */
    private static int indexAt(PanelDock dock, DockedPanel moved, Point2D at) {
        return (int) dock.headers()
                .filter(header -> !dock.panelAt(header).equals(Optional.of(moved)))
                .filter(header -> boundsOf(header).getCenterX() < at.getX())
                .count();
    }

    private static Side nearest(Bounds box, Point2D at) {
        return Stream.of(Side.values())
                .min(Comparator.comparingDouble(side -> distance(box, at, side) / extent(box, side)))
                .orElseThrow();
    }

    private static double extent(Bounds box, Side side) {
        return side.isVertical() ? box.getWidth() : box.getHeight();
    }

    private static double distance(Bounds box, Point2D at, Side side) {
        return switch (side) {
            case LEFT -> at.getX() - box.getMinX();
            case RIGHT -> box.getMaxX() - at.getX();
            case TOP -> at.getY() - box.getMinY();
            case BOTTOM -> box.getMaxY() - at.getY();
        };
    }

    private static Bounds strip(Bounds box, Side side, double size) {
        return new BoundingBox(
                side == Side.RIGHT ? box.getMaxX() - size : box.getMinX(),
                side == Side.BOTTOM ? box.getMaxY() - size : box.getMinY(),
                side.isVertical() ? size : box.getWidth(),
                side.isVertical() ? box.getHeight() : size);
    }

    private static Bounds boundsOf(Node node) {
        return node.localToScreen(node.getLayoutBounds());
    }

    private static Point2D onScreen(MouseEvent event) {
        return new Point2D(event.getScreenX(), event.getScreenY());
    }
}
