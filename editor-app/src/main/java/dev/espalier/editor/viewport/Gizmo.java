package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Pose;
import dev.espalier.editor.arrange.Change;
import dev.espalier.editor.arrange.Held;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.viewport.Palette.Ink;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The handles that move, rotate and scale the selection, around its origin or the middle of its origins. */
final class Gizmo implements Tool {
    static final double ARM = 60;
    private static final double INNER = 12;
    private static final double SLACK = 8;

    /** The change to the selection, the world position of its handles, and their directions. */
    private record Rig(Change change, Point2D pivot, Point2D xAxis, Point2D yAxis) {}

    private record Drag(Rig rig, ToolKind kind, Move.Axis part, Point2D from) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final Dragging dragging;
    private final Palette palette;
    private @Nullable Rig resting;
    private boolean stale = true;
    private @Nullable Drag drag;
    private String readout = "";

    Gizmo(WorldSession session, ViewportModel model, Dragging dragging, Palette palette) {
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        this.palette = palette;
        model.onDrawing(() -> stale = true);
        model.tool.addListener((property, before, now) -> stale = true);
    }

    private boolean isOn() {
        return model.tool.get() != ToolKind.SELECT
                && model.tool.get() != ToolKind.LINK
                && session.editable().get();
    }

    private @Nullable Rig rig() {
        if (stale && isOn()) {
            stale = false;
            resting = rigFor(model.grab(), model.tool.get());
        }
        return isOn() ? resting : null;
    }

    private static @Nullable Rig rigFor(Change change, ToolKind kind) {
        List<Held> held = change.held();
        Held only = held.size() == 1 ? held.get(0) : null;
        if (held.isEmpty() || (only != null && !suits(only, kind))) {
            return null;
        }
        Box origins = held.stream()
                .map(one -> Box.at(one.world().tx(), one.world().ty()))
                .reduce(Box.EMPTY, Box::union);
        Affine axes = only != null && kind == ToolKind.SCALE && only.world().determinant() != 0
                ? only.world()
                : Affine.IDENTITY;
        return new Rig(
                change,
                new Point2D(origins.centerX(), origins.centerY()),
                new Point2D(axes.xx(), axes.yx()).normalize(),
                new Point2D(axes.xy(), axes.yy()).normalize());
    }

    private static boolean suits(Held one, ToolKind kind) {
        return switch (kind) {
            case ROTATE -> one.has(Aspect.ROTATION);
            case SCALE -> one.has(Aspect.SCALE_X) || one.has(Aspect.WIDTH);
            default -> true;
        };
    }

    /** The direction of a handle from the pivot, in the world. */
    private static Point2D way(Rig rig, Move.Axis part) {
        return switch (part) {
            case X -> rig.xAxis;
            case Y -> rig.yAxis;
            case BOTH -> rig.xAxis.add(rig.yAxis).normalize();
        };
    }

    private Move.@Nullable Axis partAt(@Nullable Rig rig, @Nullable At at) {
        if (rig == null || at == null) {
            return null;
        }
        Point2D pixels = new Point2D(at.x(), at.y())
                .subtract(rig.pivot)
                .multiply(model.camera.get().zoom());
        if (model.tool.get() == ToolKind.ROTATE) {
            return Math.abs(pixels.magnitude() - ARM) <= SLACK ? Move.Axis.BOTH : null;
        }
        for (Move.Axis part : List.of(Move.Axis.X, Move.Axis.Y)) {
            double along = pixels.dotProduct(way(rig, part));
            if (along >= INNER
                    && along <= ARM + SLACK
                    && pixels.distance(way(rig, part).multiply(along)) <= SLACK) {
                return part;
            }
        }
        double both = model.tool.get() == ToolKind.SCALE ? ARM : 0;
        return pixels.distance(way(rig, Move.Axis.BOTH).multiply(both)) <= INNER ? Move.Axis.BOTH : null;
    }

    @Override
    public boolean claims(At at) {
        return partAt(rig(), at) != null;
    }

    @Override
    public void press(At at) {
        stale = true;
        Rig rig = rig();
        Move.Axis part = partAt(rig, at);
        stale = true;
        if (rig != null && part != null && dragging.begin(model.tool.get().title, rig.change)) {
            drag = new Drag(rig, model.tool.get(), part, new Point2D(at.x(), at.y()));
        }
    }

    @Override
    public void drag(At at) {
        Point2D to = new Point2D(at.x(), at.y());
        // A click must not snap anything.
        if (drag == null
                || (readout.isEmpty()
                        && to.distance(drag.from) * model.camera.get().zoom() < 2)) {
            return;
        }
        Snap snap = model.snapping.get() == at.shortcut() ? null : model.snap();
        switch (drag.kind) {
            case ROTATE -> rotate(drag, to, at.shift() ? model.snap() : snap);
            case SCALE -> scale(drag, to, at.shift(), snap);
            default -> move(drag, to, at.shift(), snap);
        }
        dragging.update();
    }

    private void move(Drag it, Point2D to, boolean straight, @Nullable Snap snap) {
        Point2D offset = to.subtract(it.from);
        Move.Axis nearer = Math.abs(offset.getX()) >= Math.abs(offset.getY()) ? Move.Axis.X : Move.Axis.Y;
        long leader =
                Handles.parse(Objects.requireNonNullElse(session.selection().primary(), ""));
        Move.by(
                it.rig.change,
                leader,
                offset,
                straight && it.part == Move.Axis.BOTH ? nearer : it.part,
                snap,
                model.camera.get().zoom());
        Held first = it.rig.change.held().get(0);
        readout = "x " + SnapDialog.text(first.after(Aspect.X)) + "   y " + SnapDialog.text(first.after(Aspect.Y));
    }

    private void rotate(Drag it, Point2D to, @Nullable Snap snap) {
        List<Held> held = it.rig.change.held();
        double turn =
                Math.IEEEremainder(bearing(to.subtract(it.rig.pivot)) - bearing(it.from.subtract(it.rig.pivot)), 360);
        // One entity snaps to a round angle; several rotate by a round angle.
        double from = held.size() == 1
                ? bearing(new Point2D(
                        held.get(0).world().xx(), held.get(0).world().yx()))
                : 0;
        double degrees = snap == null ? Math.rint(turn) : Snap.nearest(turn, snap.degrees(), -from);
        held.forEach(one -> one.turn(degrees));
        spread(it.rig, Affine.of(0, 0, degrees, 1, 1));
        readout = SnapDialog.text(held.size() == 1 ? held.get(0).after(Aspect.ROTATION) : degrees) + "°";
    }

    private static double bearing(Point2D way) {
        return Math.toDegrees(Math.atan2(way.getY(), way.getX()));
    }

    /** Transforms several entities' offsets from the pivot. */
    private static void spread(Rig rig, Affine map) {
        for (Held one : rig.change.held().size() > 1 ? rig.change.held() : List.<Held>of()) {
            double x = one.world().tx() - rig.pivot.getX();
            double y = one.world().ty() - rig.pivot.getY();
            one.moveTo(rig.pivot.getX() + map.x(x, y), rig.pivot.getY() + map.y(x, y), 3);
        }
    }

    private void scale(Drag it, Point2D to, boolean evenly, @Nullable Snap snap) {
        List<Held> held = it.rig.change.held();
        Held first = held.get(0);
        Point2D way = way(it.rig, it.part);
        double pulled = to.subtract(it.rig.pivot).dotProduct(way)
                / it.from.subtract(it.rig.pivot).dotProduct(way);
        double from =
                held.size() == 1 ? Math.abs(first.before(it.part == Move.Axis.Y ? Aspect.SCALE_Y : Aspect.SCALE_X)) : 1;
        double step = snap == null ? 0.01 : snap.scale();
        double size = Snap.nearest(pulled * from, step, 0);
        // Nothing could be grabbed again at a scale of 0.
        double factor = from == 0 ? 1 : (size == 0 ? Math.copySign(step, pulled) : size) / from;
        double across = it.part == Move.Axis.Y && !evenly ? 1 : factor;
        double down = it.part == Move.Axis.X && !evenly ? 1 : factor;
        for (Held one : held) {
            boolean sideways = held.size() > 1
                    && Math.abs(one.world().yx()) > Math.abs(one.world().xx());
            Aspect x = one.has(Aspect.SCALE_X) ? Aspect.SCALE_X : Aspect.WIDTH;
            Aspect y = one.has(Aspect.SCALE_X) ? Aspect.SCALE_Y : Aspect.HEIGHT;
            stretch(one, x, one.shares(x, y) ? factor : sideways ? down : across);
            stretch(one, y, one.shares(x, y) ? factor : sideways ? across : down);
        }
        spread(it.rig, Affine.of(0, 0, 0, across, down));
        readout = held.size() == 1 && first.has(Aspect.SCALE_X)
                ? SnapDialog.text(first.after(Aspect.SCALE_X)) + " × " + SnapDialog.text(first.after(Aspect.SCALE_Y))
                : "× " + SnapDialog.text(factor);
    }

    private static void stretch(Held one, Aspect aspect, double factor) {
        if (one.has(aspect)) {
            one.set(
                    aspect,
                    one.before(aspect) * (Pose.ASPECTS.contains(aspect) ? factor : Math.abs(factor)),
                    Held.EXACT);
        }
    }

    @Override
    public void release(At at) {
        drag(at);
        dragging.commit();
        drag = null;
        readout = "";
    }

    @Override
    public void cancel() {
        dragging.cancel();
        drag = null;
        readout = "";
    }

    @Override
    public Cursor cursor() {
        return model.tool.get() == ToolKind.MOVE ? Cursor.MOVE : Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, Camera camera, @Nullable At pointer) {
        Pen pen = new Pen(g, palette);
        Rig rig = drag != null && drag.kind != ToolKind.MOVE ? drag.rig : rig();
        ToolKind kind = model.tool.get();
        if (rig == null) {
            if (isOn()) {
                String verb = kind.title.toLowerCase(Locale.ROOT);
                pen.advice(
                        camera,
                        model.selected().isEmpty()
                                ? "Select something to " + verb
                                : model.selectionName() + " is locked, or has no field to " + verb + " by");
            }
            return;
        }
        Point2D centre = Pen.onScreen(camera, rig.pivot.getX(), rig.pivot.getY());
        if (!camera.screen().grown(2 * ARM).contains(centre.getX(), centre.getY())) {
            return;
        }
        Move.Axis hot = drag != null ? drag.part : partAt(rig, pointer);
        for (Move.Axis part : kind == ToolKind.ROTATE ? List.of(Move.Axis.BOTH) : List.of(Move.Axis.values())) {
            Color color = palette.get(
                    part == hot
                            ? Ink.SELECTED
                            : part == Move.Axis.X ? Ink.X_AXIS : part == Move.Axis.Y ? Ink.Y_AXIS : Ink.DOT);
            Point2D way = new Point2D(way(rig, part).getX(), way(rig, part).getY() * (camera.yUp() ? -1 : 1));
            Point2D tip = centre.add(way.multiply(ARM));
            if (kind == ToolKind.ROTATE) {
                pen.ring(centre, ARM, color, 2);
            } else if (kind == ToolKind.SCALE) {
                pen.line(centre.add(way.multiply(INNER)), tip, color, part == Move.Axis.BOTH ? 1 : 2);
                pen.square(tip, 5, color);
            } else if (part == Move.Axis.BOTH) {
                pen.ring(centre, INNER - 3, color, 2);
            } else {
                pen.arrow(centre.add(way.multiply(INNER)), tip, color, 2);
            }
        }
        if (drag != null && kind == ToolKind.ROTATE && pointer != null) {
            pen.line(centre, Pen.onScreen(camera, pointer.x(), pointer.y()), palette.get(Ink.SELECTED), 1);
        }
        if (!readout.isEmpty()) {
            pen.advice(camera, readout);
        }
    }
}
