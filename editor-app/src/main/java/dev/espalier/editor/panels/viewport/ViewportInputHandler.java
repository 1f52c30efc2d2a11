package dev.espalier.editor.panels.viewport;

import dev.espalier.editor.document.session.EntityPickRequest;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.tools.KeyboardNudge;
import dev.espalier.editor.panels.viewport.tools.PointerGestures;
import dev.espalier.editor.panels.viewport.tools.ToolDispatcher;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.event.EventHandler;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Turns the mouse, the trackpad and the keys into calls on the pointer and the camera. */
final class ViewportInputHandler {
    private static final double ZOOM_PER_SCROLLED_PIXEL = 1.005;
    private static final double KEY_PAN_PIXELS = 48;

    private final Node view;
    private final ViewportModel model;
    private final PointerGestures pointer;
    private final ToolDispatcher tools;
    private final KeyboardNudge nudge;
    private final EntityPickRequest picking;
    private final Consumer<@Nullable Point2D> menu;
    private final EventHandler<KeyEvent> anywhere = this::keyAnywhere;
    private final ObservableValue<Boolean> windowFocused;
    private MouseButton held = MouseButton.NONE;
    private boolean space;

    ViewportInputHandler(
            Node view,
            ViewportModel model,
            PointerGestures pointer,
            ToolDispatcher tools,
            KeyboardNudge nudge,
            EntityPickRequest picking,
            Consumer<@Nullable Point2D> menu) {
        this.nudge = nudge;
        this.picking = picking;
        this.menu = menu;
        this.tools = tools;
        this.view = view;
        this.model = model;
        this.pointer = pointer;
        view.setFocusTraversable(true);
        view.setOnMouseMoved(event -> {
            tools.track(event);
            pointer.hover(point(event));
        });
        view.setOnMouseExited(event -> {
            tools.track(null);
            pointer.hover(null);
        });
        view.setOnMousePressed(this::press);
        view.setOnMouseDragged(event -> {
            tools.drag(event);
            pointer.drag(point(event), event.isShiftDown(), event.isShortcutDown());
        });
        view.setOnMouseReleased(this::release);
        view.setOnScroll(this::scroll);
        view.setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
        view.setOnContextMenuRequested(request -> {
            if (request.isKeyboardTrigger()) {
                menu.accept(null);
            }
        });
        view.setOnKeyPressed(this::key);
        view.setOnKeyReleased(event -> {
            if (event.getCode().isArrowKey()) {
                nudge.finish();
            }
        });
        view.focusedProperty().addListener((property, before, now) -> {
            nudge.finish();
            if (tools.isDraggingByKeys()) {
                tools.cancel();
            }
        });
        // Space and Escape modify mouse gestures, so they are handled wherever the focus is.
        view.sceneProperty().addListener((property, before, now) -> {
            if (before != null) {
                before.removeEventFilter(KeyEvent.ANY, anywhere);
            }
            if (now != null) {
                now.addEventFilter(KeyEvent.ANY, anywhere);
            }
        });
        windowFocused = view.sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::focusedProperty);
        windowFocused.addListener((property, before, now) -> space = false);
    }

    private static Point2D point(MouseEvent event) {
        return new Point2D(event.getX(), event.getY());
    }

    private void press(MouseEvent event) {
        view.requestFocus();
        // The tab pane around the viewport takes the focus, and with it the arrow keys, on any press that reaches it.
        event.consume();
        nudge.finish();
        if (tools.isDraggingByKeys()) {
            tools.cancel();
        }
        if (!isBusy() || event.getButton() == held) {
            held = event.getButton();
            if (held == MouseButton.PRIMARY && !space && tools.press(event)) {
                return;
            }
            boolean add = event.isShiftDown() || event.isShortcutDown() || event.isControlDown();
            pointer.press(point(event), held != MouseButton.PRIMARY || space, add);
        }
    }

    private boolean isBusy() {
        return pointer.mode() != PointerGestures.Mode.IDLE || tools.isDragging();
    }

    private void release(MouseEvent event) {
        if (event.getButton() == held) {
            tools.release(event);
            tools.track(view.contains(point(event)) ? event : null);
            // A busy toolkit drops the last moves before a release.
            pointer.drag(point(event), event.isShiftDown(), event.isShortcutDown());
            boolean asksMenu = held == MouseButton.SECONDARY
                    && pointer.mode() == PointerGestures.Mode.PANNING
                    && pointer.wasClick();
            pointer.release();
            if (asksMenu && !tools.endHold()) {
                menu.accept(point(event));
            }
            pointer.hover(view.contains(point(event)) ? point(event) : null);
        }
    }

    private void scroll(ScrollEvent event) {
        if (event.isDirect()) {
            // A finger on the screen is already dragging, as a mouse.
            return;
        }
        if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            pan(event.getDeltaX(), 0);
        } else {
            zoom(Math.pow(ZOOM_PER_SCROLLED_PIXEL, event.getDeltaY()), event.getX(), event.getY());
        }
        event.consume();
    }

    private void zoom(double factor, double x, double y) {
        if (factor > 0) {
            model.framing.steer(model.camera.get().zoomed(model.camera.get().zoom() * factor, x, y));
        }
    }

    private void pan(double dx, double dy) {
        model.framing.steer(model.camera.get().panned(dx, dy));
    }

    private void key(KeyEvent event) {
        if (event.isShortcutDown() || event.isAltDown()) {
            return;
        }
        switch (event.getCode()) {
            case LEFT -> arrow(-1, 0, event.isShiftDown());
            case RIGHT -> arrow(1, 0, event.isShiftDown());
            case UP -> arrow(0, -1, event.isShiftDown());
            case DOWN -> arrow(0, 1, event.isShiftDown());
            case ENTER -> {
                if (!tools.endHold() && !tools.enter()) {
                    return;
                }
                pointer.hover(null);
            }
            case CONTEXT_MENU -> menu.accept(null);
            case PLUS, ADD, EQUALS -> model.framing.zoomStep(1);
            case MINUS, SUBTRACT -> model.framing.zoomStep(-1);
            case DIGIT0, NUMPAD0 -> model.framing.zoomToActualSize();
            case F -> {
                if (event.isShiftDown() || !model.canFrameSelection.get()) {
                    model.framing.frameAll();
                } else {
                    model.framing.frameSelection();
                }
            }
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** Moves a painting tool's pointer, or nudges the selection, or pans if none of it can move. */
    private void arrow(int right, int down, boolean far) {
        if (pointer.mode() == PointerGestures.Mode.IDLE && tools.arrow(right, down, far)) {
            pointer.hover(null);
        } else if (!isBusy() && !nudge.step(right, down, far)) {
            double step = far ? 5 * KEY_PAN_PIXELS : KEY_PAN_PIXELS;
            pan(-right * step, -down * step);
        }
    }

    private void keyAnywhere(KeyEvent event) {
        boolean down = event.getEventType().equals(KeyEvent.KEY_PRESSED);
        if (event.getCode() == KeyCode.SPACE) {
            space = down;
            showCursor();
        } else if (event.getCode() == KeyCode.ESCAPE && down && (isBusy() || picking.isWaiting())) {
            picking.cancel();
            tools.cancel();
            pointer.cancel();
            event.consume();
        } else if (event.getCode() == KeyCode.ESCAPE && down && tools.endHold()) {
            pointer.hover(pointer.at());
            event.consume();
        }
    }

    void showCursor() {
        ViewportTool tool = tools.claimant();
        view.setCursor(
                switch (pointer.mode()) {
                    case PANNING -> Cursor.CLOSED_HAND;
                    case MOVING -> Cursor.MOVE;
                    case BOXING -> Cursor.CROSSHAIR;
                    case IDLE, PRESSED -> space ? Cursor.OPEN_HAND : tool != null ? tool.cursor() : Cursor.DEFAULT;
                });
    }
}
