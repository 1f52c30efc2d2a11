package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Turns presses, drags and releases into gestures: select, box select, move or pan. Points are in view pixels. */
public final class PointerGestures {
    private static final double DRAG_PIXELS = 4;

    /** What a press is doing. */
    public enum Mode {
        IDLE,
        PRESSED,
        PANNING,
        BOXING,
        MOVING
    }

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportDragEdit dragging;
    private Runnable onChange = () -> {};
    private ViewportSurroundings surroundings = ViewportSurroundings.NONE;
    private Mode mode = Mode.IDLE;
    private @Nullable Point2D at;
    private Point2D anchor = Point2D.ZERO;
    private long pressed;
    private boolean adding;
    private @Nullable ArrangeChange drag;
    private Point2D pressedOnScreen = Point2D.ZERO;
    private boolean strayed;

    public PointerGestures(WorldSession session, ViewportModel model, ViewportDragEdit dragging) {
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        model.shown.addListener((property, before, now) -> cancel());
    }

    public void onChange(Runnable listener) {
        onChange = listener;
    }

    public void setSurroundings(ViewportSurroundings others) {
        surroundings = others;
    }

    public Mode mode() {
        return mode;
    }

    /** Where the pointer is; null outside the view. */
    public @Nullable Point2D at() {
        return at;
    }

    /** The selection box in the world, while one is being dragged. */
    public @Nullable BoundingRect box() {
        if (mode != Mode.BOXING || at == null) {
            return null;
        }
        Point2D corner = inWorld(at);
        return BoundingRect.between(anchor.getX(), anchor.getY(), corner.getX(), corner.getY());
    }

    /** The entity that a click would select, or 0. */
    public long hovered() {
        return at == null || (mode != Mode.IDLE && mode != Mode.PRESSED) ? HandleBits.NONE : pick(inWorld(at));
    }

    private long pick(Point2D point) {
        return model.pick(point.getX(), point.getY());
    }

    private Point2D inWorld(Point2D point) {
        ViewportCamera camera = model.camera.get();
        return new Point2D(camera.worldX(point.getX()), camera.worldY(point.getY()));
    }

    public void hover(@Nullable Point2D point) {
        if (mode == Mode.IDLE) {
            at = point;
            onChange.run();
        }
    }

    public void press(Point2D point, boolean pan, boolean add) {
        cancel();
        model.framing.steer(model.camera.get());
        at = point;
        anchor = inWorld(point);
        adding = add;
        pressedOnScreen = point;
        strayed = false;
        mode = pan ? Mode.PANNING : Mode.PRESSED;
        pressed = pan ? HandleBits.NONE : pick(anchor);
        onChange.run();
    }

    /** Whether the last press stayed where it began. */
    public boolean wasClick() {
        return !strayed;
    }

    /** Follows the pointer; {@code straight} keeps a move to the nearer axis, and {@code otherSnap} switches snapping. */
    public void drag(Point2D point, boolean straight, boolean otherSnap) {
        strayed |= point.distance(pressedOnScreen) >= DRAG_PIXELS;
        ViewportCamera camera = model.camera.get();
        if (mode == Mode.PANNING && at != null) {
            model.framing.steer(camera.panned(point.getX() - at.getX(), point.getY() - at.getY()));
        }
        at = point;
        Point2D offset = inWorld(point).subtract(anchor);
        if (mode == Mode.PRESSED && offset.magnitude() * camera.zoom() >= DRAG_PIXELS) {
            pressed = model.drawing().dragged(pressed, model.selected().nodes());
            boolean moves =
                    !adding && pressed != HandleBits.NONE && session.editable().get();
            if (moves && !model.isSelected(pressed)) {
                session.selection().jumpTo(HandleBits.text(pressed));
            }
            if (moves && model.asksWhatMovesSelection(false)) {
                mode = Mode.IDLE;
            } else {
                drag = moves ? grab() : null;
                mode = drag == null ? Mode.BOXING : Mode.MOVING;
            }
        }
        if (drag != null) {
            boolean across = Math.abs(offset.getX()) >= Math.abs(offset.getY());
            SnapSettings snap = model.snapping.get() == otherSnap ? null : model.snap();
            SnappedMove.by(
                    drag,
                    pressed,
                    offset,
                    straight ? (across ? SnappedMove.Axis.X : SnappedMove.Axis.Y) : SnappedMove.Axis.BOTH,
                    snap,
                    camera.zoom());
            dragging.update();
        }
        onChange.run();
    }

    private @Nullable ArrangeChange grab() {
        ArrangeChange change = model.grab();
        return dragging.begin("Move", change) ? change : null;
    }

    public void release() {
        EntitySelection selection = session.selection();
        BoundingRect box = box();
        if (drag != null) {
            Optional<Runnable> crossing = at == null ? Optional.empty() : surroundings.drop(drag, inWorld(at));
            if (crossing.isPresent()) {
                dragging.cancel();
                crossing.get().run();
            } else {
                dragging.commit();
            }
            drag = null;
        } else if (box != null) {
            List<String> chosen = new ArrayList<>(adding ? selection.get() : List.of());
            model.drawing().within(box).forEach(entity -> chosen.add(HandleBits.text(entity)));
            selection.set(chosen);
        } else if (mode == Mode.PRESSED) {
            click(selection);
        }
        mode = Mode.IDLE;
        onChange.run();
    }

    private void click(EntitySelection selection) {
        if (pressed != HandleBits.NONE && adding) {
            selection.toggle(HandleBits.text(pressed));
        } else if (pressed != HandleBits.NONE) {
            selection.jumpTo(HandleBits.text(pressed));
        } else if (!adding) {
            selection.set(List.of());
        }
    }

    /** Cancels the gesture, and reverts what it moved. */
    public void cancel() {
        if (drag != null) {
            dragging.cancel();
            drag = null;
        }
        mode = Mode.IDLE;
        onChange.run();
    }
}
