package dev.espalier.editor.viewport;

import dev.espalier.editor.arrange.Change;
import dev.espalier.editor.session.Selection;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Turns presses, drags and releases into gestures: select, box select, move or pan. Points are in view pixels. */
final class Pointer {
    private static final double DRAG_PIXELS = 4;

    /** What a press is doing. */
    enum Mode {
        IDLE,
        PRESSED,
        PANNING,
        BOXING,
        MOVING
    }

    private final WorldSession session;
    private final ViewportModel model;
    private final Dragging dragging;
    private Runnable onChange = () -> {};
    private Mode mode = Mode.IDLE;
    private @Nullable Point2D at;
    private Point2D anchor = Point2D.ZERO;
    private long pressed;
    private boolean adding;
    private @Nullable Change drag;
    private Point2D pressedOnScreen = Point2D.ZERO;
    private boolean strayed;

    Pointer(WorldSession session, ViewportModel model, Dragging dragging) {
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        model.shown.addListener((property, before, now) -> cancel());
    }

    void onChange(Runnable listener) {
        onChange = listener;
    }

    Mode mode() {
        return mode;
    }

    /** Where the pointer is; null outside the view. */
    @Nullable
    Point2D at() {
        return at;
    }

    /** The selection box in the world, while one is being dragged. */
    @Nullable
    Box box() {
        if (mode != Mode.BOXING || at == null) {
            return null;
        }
        Point2D corner = inWorld(at);
        return Box.between(anchor.getX(), anchor.getY(), corner.getX(), corner.getY());
    }

    /** The entity that a click would select, or 0. */
    long hovered() {
        return at == null || (mode != Mode.IDLE && mode != Mode.PRESSED) ? Handles.NONE : pick(inWorld(at));
    }

    private long pick(Point2D point) {
        return model.pick(point.getX(), point.getY());
    }

    private Point2D inWorld(Point2D point) {
        Camera camera = model.camera.get();
        return new Point2D(camera.worldX(point.getX()), camera.worldY(point.getY()));
    }

    void hover(@Nullable Point2D point) {
        if (mode == Mode.IDLE) {
            at = point;
            onChange.run();
        }
    }

    void press(Point2D point, boolean pan, boolean add) {
        cancel();
        model.steer(model.camera.get());
        at = point;
        anchor = inWorld(point);
        adding = add;
        pressedOnScreen = point;
        strayed = false;
        mode = pan ? Mode.PANNING : Mode.PRESSED;
        pressed = pan ? Handles.NONE : pick(anchor);
        onChange.run();
    }

    /** Whether the last press stayed where it began. */
    boolean wasClick() {
        return !strayed;
    }

    /** Follows the pointer; {@code straight} keeps a move to the nearer axis, and {@code otherSnap} switches snapping. */
    void drag(Point2D point, boolean straight, boolean otherSnap) {
        strayed |= point.distance(pressedOnScreen) >= DRAG_PIXELS;
        Camera camera = model.camera.get();
        if (mode == Mode.PANNING && at != null) {
            model.steer(camera.panned(point.getX() - at.getX(), point.getY() - at.getY()));
        }
        at = point;
        Point2D offset = inWorld(point).subtract(anchor);
        if (mode == Mode.PRESSED && offset.magnitude() * camera.zoom() >= DRAG_PIXELS) {
            pressed = model.drawing().dragged(pressed, model.selected().nodes());
            drag = adding || pressed == Handles.NONE || !session.editable().get() ? null : grab();
            mode = drag == null ? Mode.BOXING : Mode.MOVING;
        }
        if (drag != null) {
            boolean across = Math.abs(offset.getX()) >= Math.abs(offset.getY());
            Snap snap = model.snapping.get() == otherSnap ? null : model.snap();
            Move.by(
                    drag,
                    pressed,
                    offset,
                    straight ? (across ? Move.Axis.X : Move.Axis.Y) : Move.Axis.BOTH,
                    snap,
                    camera.zoom());
            dragging.update();
        }
        onChange.run();
    }

    private @Nullable Change grab() {
        if (!model.isSelected(pressed)) {
            session.selection().jumpTo(Handles.text(pressed));
        }
        Change change = model.grab();
        return dragging.begin("Move", change) ? change : null;
    }

    void release() {
        Selection selection = session.selection();
        Box box = box();
        if (drag != null) {
            dragging.commit();
            drag = null;
        } else if (box != null) {
            List<String> chosen = new ArrayList<>(adding ? selection.get() : List.of());
            model.drawing().within(box).forEach(entity -> chosen.add(Handles.text(entity)));
            selection.set(chosen);
        } else if (mode == Mode.PRESSED) {
            click(selection);
        }
        mode = Mode.IDLE;
        onChange.run();
    }

    private void click(Selection selection) {
        if (pressed != Handles.NONE && adding) {
            selection.toggle(Handles.text(pressed));
        } else if (pressed != Handles.NONE) {
            selection.jumpTo(Handles.text(pressed));
        } else if (!adding) {
            selection.set(List.of());
        }
    }

    /** Cancels the gesture, and reverts what it moved. */
    void cancel() {
        if (drag != null) {
            dragging.cancel();
            drag = null;
        }
        mode = Mode.IDLE;
        onChange.run();
    }
}
