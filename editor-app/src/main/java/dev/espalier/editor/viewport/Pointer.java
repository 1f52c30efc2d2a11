package dev.espalier.editor.viewport;

import dev.espalier.editor.session.Selection;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** What pressing, dragging and releasing mean: select, box select, move or pan. Points are in pixels of the view. */
final class Pointer {
    private static final double SLACK_PIXELS = 6;
    private static final double DRAG_PIXELS = 4;
    /** A larger move is only shown during the drag, and is sent when it ends. */
    private static final int MOST_SENT_LIVE = 2_000;
    /** Frames that were already on their way when a drag ended do not show its last step. */
    private static final int FRAMES_TO_LAND = 3;

    /** What a press is doing. */
    enum Mode {
        IDLE,
        PRESSED,
        PANNING,
        BOXING,
        MOVING
    }

    private record Drag(Move move, WorldSession.Gesture gesture) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final Consumer<Runnable> soon;
    private Runnable onChange = () -> {};
    private Mode mode = Mode.IDLE;
    private @Nullable Point2D at;
    private Point2D anchor = Point2D.ZERO;
    private long pressed;
    private boolean adding;
    private @Nullable Drag drag;
    private @Nullable Move landing;
    private int framesSinceRelease;

    /** Takes a way to run something a moment from now, when a finished drag has had time to reach the world. */
    Pointer(WorldSession session, ViewportModel model, Consumer<Runnable> soon) {
        this.session = session;
        this.model = model;
        this.soon = soon;
        model.onFrame(this::frameArrived);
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
        double slack = SLACK_PIXELS / model.camera.get().zoom();
        return model.drawing()
                .pick(point.getX(), point.getY(), slack, model.selected().nodes());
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
        mode = pan ? Mode.PANNING : Mode.PRESSED;
        pressed = pan ? Handles.NONE : pick(anchor);
        onChange.run();
    }

    /** Follows the pointer; {@code straight} keeps a move to the nearer axis. */
    void drag(Point2D point, boolean straight) {
        Camera camera = model.camera.get();
        if (mode == Mode.PANNING && at != null) {
            model.steer(camera.panned(point.getX() - at.getX(), point.getY() - at.getY()));
        }
        at = point;
        Point2D offset = inWorld(point).subtract(anchor);
        if (mode == Mode.PRESSED && offset.magnitude() * camera.zoom() >= DRAG_PIXELS) {
            drag = adding || pressed == Handles.NONE || !session.editable().get() ? null : grab();
            mode = drag == null ? Mode.BOXING : Mode.MOVING;
        }
        if (drag != null) {
            boolean across = Math.abs(offset.getX()) >= Math.abs(offset.getY());
            double dx = straight && !across ? 0 : offset.getX();
            double dy = straight && across ? 0 : offset.getY();
            drag.move.offset(dx, dy, camera.zoom());
            model.preview(drag.move);
            sendLive(drag);
        }
        onChange.run();
    }

    private @Nullable Drag grab() {
        if (!model.isSelected(pressed)) {
            session.selection().jumpTo(Handles.text(pressed));
        }
        Move move = new Move(model.frame(), model.selected());
        landing = null;
        model.preview(null);
        int count = session.selection().get().size();
        String what = count == 1
                ? Objects.requireNonNullElse(model.selected().firstName(model.frame()), Handles.text(pressed))
                : String.format("%,d entities", count);
        return move.size() == 0 ? null : new Drag(move, session.begin("Move " + what));
    }

    private void sendLive(Drag current) {
        if (current.move.size() <= MOST_SENT_LIVE) {
            current.gesture.update(current.move.edits());
        }
    }

    private void frameArrived() {
        if (drag != null && !session.editable().get()) {
            cancel();
        } else if (drag != null && !drag.move.hasLanded(model.frame())) {
            // A game that keeps moving the entity would pull it out of a hand that is held still.
            sendLive(drag);
        } else if (landing != null && (++framesSinceRelease >= FRAMES_TO_LAND || landing.hasLanded(model.frame()))) {
            settle(landing);
        }
    }

    void release() {
        Selection selection = session.selection();
        Box box = box();
        if (drag != null) {
            Move move = drag.move;
            drag.gesture.update(move.edits());
            drag.gesture.commit();
            drag = null;
            // Until a frame shows the move, or it plainly will not, the old place would flash up.
            landing = move;
            framesSinceRelease = 0;
            if (move.hasLanded(model.frame())) {
                settle(move);
            } else {
                soon.accept(() -> settle(move));
            }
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

    private void settle(Move move) {
        if (move.equals(landing)) {
            landing = null;
            model.preview(null);
        }
    }

    /** Drops whatever the press was doing, and puts back what it moved. */
    void cancel() {
        if (drag != null) {
            drag.gesture.cancel();
            drag = null;
            model.preview(null);
        }
        mode = Mode.IDLE;
        onChange.run();
    }
}
