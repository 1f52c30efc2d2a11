package dev.espalier.editor.panels.levels.view;

import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelKey;
import dev.espalier.editor.panels.levels.WorldArrangement;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** Turns the mouse and the keys of the World view into choices, moves and camera changes. */
final class WorldInputHandler {
    private static final double ZOOM_PER_SCROLLED_PIXEL = 1.005;
    private static final double DRAG_PIXELS = 4;
    private static final double SNAP_PIXELS = 10;
    private static final double KEY_PAN_PIXELS = 48;
    private static final double FREE_STEP = 16;

    private enum Gesture {
        NONE,
        PAN,
        MOVE,
        LASSO
    }

    private final WorldCanvas view;
    private final LevelActions actions;
    private final WorldModel model;
    private final LevelMenus menus;
    private Gesture gesture = Gesture.NONE;
    private MouseButton held = MouseButton.NONE;
    private @Nullable WorldLevel pressed;
    private Point2D pressedAt = Point2D.ZERO;
    private Point2D anchor = Point2D.ZERO;
    private boolean strayed;

    WorldInputHandler(WorldCanvas view, LevelActions actions, LevelMenus menus) {
        this.view = view;
        this.actions = actions;
        this.menus = menus;
        model = actions.model;
        view.setOnMouseMoved(event ->
                view.hovered.set(view.levelAt(event.getX(), event.getY()).map(WorldLevel::key)));
        view.setOnMouseExited(event -> view.hovered.set(Optional.empty()));
        view.setOnMousePressed(this::press);
        view.setOnMouseDragged(this::drag);
        view.setOnMouseReleased(this::release);
        view.setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
        view.setOnScroll(event -> {
            if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
                view.steer(view.camera.get().panned(event.getDeltaX(), 0));
            } else if (!event.isDirect()) {
                zoom(Math.pow(ZOOM_PER_SCROLLED_PIXEL, event.getDeltaY()), event.getX(), event.getY());
            }
            event.consume();
        });
        view.setOnContextMenuRequested(request -> {
            if (request.isKeyboardTrigger()) {
                menus.show(
                        model.chosenLevels().stream().findFirst().orElse(null),
                        null,
                        request.getScreenX(),
                        request.getScreenY());
            }
        });
        view.setOnKeyPressed(key -> {
            if (menus.pressed(key) || (!key.isShortcutDown() && !key.isAltDown() && pressed(key))) {
                key.consume();
            }
        });
    }

    private Point2D inWorld(MouseEvent event) {
        ViewportCamera camera = view.camera.get();
        return new Point2D(camera.worldX(event.getX()), camera.worldY(event.getY()));
    }

    private void press(MouseEvent event) {
        view.requestFocus();
        menus.hide();
        // The dock around the view would take the focus.
        event.consume();
        cancel();
        view.steer(view.camera.get());
        held = event.getButton();
        pressedAt = new Point2D(event.getX(), event.getY());
        anchor = inWorld(event);
        strayed = false;
        WorldLevel level = view.levelAt(event.getX(), event.getY()).orElse(null);
        pressed = level;
        if (held != MouseButton.PRIMARY) {
            gesture = Gesture.PAN;
        } else if (event.isShiftDown()) {
            gesture = Gesture.LASSO;
        } else if (level == null) {
            gesture = Gesture.PAN;
        } else {
            gesture = Gesture.MOVE;
            if (!model.chosen.get().contains(level.key())) {
                model.chosen.set(Set.of(level.key()));
            }
        }
    }

    private void drag(MouseEvent event) {
        strayed |= pressedAt.distance(event.getX(), event.getY()) >= DRAG_PIXELS;
        if (!strayed) {
            return;
        }
        ViewportCamera camera = view.camera.get();
        Point2D at = inWorld(event);
        if (gesture == Gesture.PAN) {
            view.setCursor(Cursor.CLOSED_HAND);
            view.steer(camera.panned(
                    event.getX() - camera.screenX(anchor.getX()), event.getY() - camera.screenY(anchor.getY())));
        } else if (gesture == Gesture.LASSO) {
            view.lasso.set(BoundingRect.between(anchor.getX(), anchor.getY(), at.getX(), at.getY()));
        } else if (gesture == Gesture.MOVE && pressed != null) {
            view.setCursor(Cursor.MOVE);
            List<WorldLevel> others = model.levels().stream()
                    .filter(level -> !model.chosen.get().contains(level.key()))
                    .toList();
            boolean exact = event.isShortcutDown();
            view.dragged.set(WorldArrangement.snapped(
                    pressed.box(),
                    at.subtract(anchor),
                    others,
                    exact ? new Dimension2D(0, 0) : model.grid(),
                    exact ? 0 : SNAP_PIXELS / camera.zoom()));
        }
    }

    private void release(MouseEvent event) {
        if (event.getButton() != held || gesture == Gesture.NONE) {
            return;
        }
        drag(event);
        Point2D move = view.dragged.get();
        BoundingRect lasso = view.lasso.get();
        cancel();
        if (!strayed) {
            click(event);
        } else if (!lasso.isEmpty()) {
            Set<LevelKey> chosen = new HashSet<>(model.chosen.get());
            model.levels().stream()
                    .filter(level -> view.isInFront(level) && level.sharesArea(lasso))
                    .forEach(level -> chosen.add(level.key()));
            model.chosen.set(chosen);
        } else if (move.magnitude() > 0) {
            actions.move(model.chosenLevels(), move.getX(), move.getY());
        }
    }

    private void click(MouseEvent event) {
        if (held == MouseButton.MIDDLE) {
            return;
        }
        Set<LevelKey> chosen = new HashSet<>(event.isShiftDown() ? model.chosen.get() : Set.of());
        if (pressed != null && !chosen.remove(pressed.key())) {
            chosen.add(pressed.key());
        }
        // A new level is modelled on the chosen one, so the menu of an empty place keeps the choice.
        if (pressed != null || held == MouseButton.PRIMARY) {
            model.chosen.set(chosen);
        }
        if (held == MouseButton.SECONDARY) {
            menus.show(pressed, anchor, event.getScreenX(), event.getScreenY());
        } else if (pressed != null && event.getClickCount() == 2 && !event.isShiftDown()) {
            actions.open(pressed.key());
        }
    }

    private void cancel() {
        gesture = Gesture.NONE;
        view.dragged.set(Point2D.ZERO);
        view.lasso.set(BoundingRect.EMPTY);
        view.setCursor(Cursor.DEFAULT);
    }

    private void zoom(double factor, double x, double y) {
        if (factor > 0) {
            view.steer(view.camera.get().zoomed(view.camera.get().zoom() * factor, x, y));
        }
    }

    private boolean pressed(KeyEvent key) {
        switch (key.getCode()) {
            case LEFT -> step(-1, 0);
            case RIGHT -> step(1, 0);
            case UP -> step(0, -1);
            case DOWN -> step(0, 1);
            case PAGE_UP -> chooseNext(-1);
            case PAGE_DOWN -> chooseNext(1);
            case PLUS, ADD, EQUALS -> zoom(Math.sqrt(2), view.getWidth() / 2, view.getHeight() / 2);
            case MINUS, SUBTRACT -> zoom(Math.sqrt(0.5), view.getWidth() / 2, view.getHeight() / 2);
            case ESCAPE -> cancel();
            case F -> (key.isShiftDown() ? (Runnable) view::frameAll : (Runnable) view::frameChosen).run();
            default -> {
                return false;
            }
        }
        return true;
    }

    private void step(int right, int down) {
        Dimension2D cell = model.grid().getWidth() > 0 ? model.grid() : new Dimension2D(FREE_STEP, FREE_STEP);
        if (model.chosenLevels().isEmpty()) {
            view.steer(view.camera.get().panned(-right * KEY_PAN_PIXELS, -down * KEY_PAN_PIXELS));
        } else if (gesture == Gesture.NONE) {
            view.steer(view.camera.get());
            actions.move(model.chosenLevels(), right * cell.getWidth(), down * cell.getHeight());
        }
    }

    private void chooseNext(int by) {
        List<WorldLevel> levels =
                model.levels().stream().filter(view::isInFront).toList();
        if (!levels.isEmpty()) {
            int from = model.chosenLevels().stream()
                    .mapToInt(levels::indexOf)
                    .max()
                    .orElse(by > 0 ? -1 : 0);
            WorldLevel next = levels.get(Math.floorMod(from + by, levels.size()));
            model.chosen.set(Set.of(next.key()));
            view.reveal(next);
        }
    }
}
