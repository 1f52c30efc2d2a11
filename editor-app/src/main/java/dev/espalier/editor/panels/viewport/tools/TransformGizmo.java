package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.EntityPose;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The handles that move, rotate and scale the selection, around its origin or the middle of its origins. */
public final class TransformGizmo implements ViewportTool {
    public static final double ARM = 60;
    private static final double INNER = 12;
    private static final double SLACK = 8;

    /** The change to the selection, the world position of its handles, and their directions. */
    private record Rig(ArrangeChange change, Point2D pivot, Point2D xAxis, Point2D yAxis) {}

    private record Drag(Rig rig, ViewportToolKind kind, SnappedMove.Axis part, Point2D from) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportDragEdit dragging;
    private final ViewportThemeColors palette;
    private @Nullable Rig resting;
    private boolean stale = true;
    private @Nullable Drag drag;
    private String readout = "";

    public TransformGizmo(
            WorldSession session, ViewportModel model, ViewportDragEdit dragging, ViewportThemeColors palette) {
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        this.palette = palette;
        model.onDrawing(() -> stale = true);
        model.tool.addListener((property, before, now) -> stale = true);
    }

    private boolean isOn() {
        return model.tool.get() != ViewportToolKind.SELECT
                && model.tool.get() != ViewportToolKind.LINK
                && session.editable().get();
    }

    private @Nullable Rig rig() {
        if (stale && isOn()) {
            stale = false;
            resting = rigFor(model.grab(), model.tool.get());
        }
        return isOn() ? resting : null;
    }

    private static @Nullable Rig rigFor(ArrangeChange change, ViewportToolKind kind) {
        List<DraggedEntity> held = change.held();
        DraggedEntity only = held.size() == 1 ? held.get(0) : null;
        if (held.isEmpty() || (only != null && !suits(only, kind))) {
            return null;
        }
        BoundingRect origins = held.stream()
                .map(one -> BoundingRect.at(one.world().tx(), one.world().ty()))
                .reduce(BoundingRect.EMPTY, BoundingRect::union);
        Affine2D axes =
                only != null && kind == ViewportToolKind.SCALE && only.world().determinant() != 0
                        ? only.world()
                        : Affine2D.IDENTITY;
        return new Rig(
                change,
                new Point2D(origins.centerX(), origins.centerY()),
                new Point2D(axes.xx(), axes.yx()).normalize(),
                new Point2D(axes.xy(), axes.yy()).normalize());
    }

    private static boolean suits(DraggedEntity one, ViewportToolKind kind) {
        return switch (kind) {
            case ROTATE -> one.has(MappedAspect.ROTATION);
            case SCALE -> one.has(MappedAspect.SCALE_X) || one.has(MappedAspect.WIDTH);
            default -> true;
        };
    }

    /** The direction of a handle from the pivot, in the world. */
    private static Point2D way(Rig rig, SnappedMove.Axis part) {
        return switch (part) {
            case X -> rig.xAxis;
            case Y -> rig.yAxis;
            case BOTH -> rig.xAxis.add(rig.yAxis).normalize();
        };
    }

    private SnappedMove.@Nullable Axis partAt(@Nullable Rig rig, @Nullable At at) {
        if (rig == null || at == null) {
            return null;
        }
        Point2D pixels = new Point2D(at.x(), at.y())
                .subtract(rig.pivot)
                .multiply(model.camera.get().zoom());
        if (model.tool.get() == ViewportToolKind.ROTATE) {
            return Math.abs(pixels.magnitude() - ARM) <= SLACK ? SnappedMove.Axis.BOTH : null;
        }
        for (SnappedMove.Axis part : List.of(SnappedMove.Axis.X, SnappedMove.Axis.Y)) {
            double along = pixels.dotProduct(way(rig, part));
            if (along >= INNER
                    && along <= ARM + SLACK
                    && pixels.distance(way(rig, part).multiply(along)) <= SLACK) {
                return part;
            }
        }
        double both = model.tool.get() == ViewportToolKind.SCALE ? ARM : 0;
        return pixels.distance(way(rig, SnappedMove.Axis.BOTH).multiply(both)) <= INNER ? SnappedMove.Axis.BOTH : null;
    }

    @Override
    public boolean claims(At at) {
        return partAt(rig(), at) != null;
    }

    @Override
    public void press(At at) {
        stale = true;
        Rig rig = rig();
        SnappedMove.Axis part = partAt(rig, at);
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
        SnapSettings snap = model.snapping.get() == at.shortcut() ? null : model.snap();
        switch (drag.kind) {
            case ROTATE -> rotate(drag, to, at.shift() ? model.snap() : snap);
            case SCALE -> scale(drag, to, at.shift(), snap);
            default -> move(drag, to, at.shift(), snap);
        }
        dragging.update();
    }

    private void move(Drag it, Point2D to, boolean straight, @Nullable SnapSettings snap) {
        Point2D offset = to.subtract(it.from);
        SnappedMove.Axis nearer =
                Math.abs(offset.getX()) >= Math.abs(offset.getY()) ? SnappedMove.Axis.X : SnappedMove.Axis.Y;
        long leader =
                HandleBits.parse(Objects.requireNonNullElse(session.selection().primary(), ""));
        SnappedMove.by(
                it.rig.change,
                leader,
                offset,
                straight && it.part == SnappedMove.Axis.BOTH ? nearer : it.part,
                snap,
                model.camera.get().zoom());
        DraggedEntity first = it.rig.change.held().get(0);
        readout = "x " + SnapPopOver.text(first.after(MappedAspect.X)) + "   y "
                + SnapPopOver.text(first.after(MappedAspect.Y));
    }

    private void rotate(Drag it, Point2D to, @Nullable SnapSettings snap) {
        List<DraggedEntity> held = it.rig.change.held();
        double turn =
                Math.IEEEremainder(bearing(to.subtract(it.rig.pivot)) - bearing(it.from.subtract(it.rig.pivot)), 360);
        // One entity snaps to a round angle; several rotate by a round angle.
        double from = held.size() == 1
                ? bearing(new Point2D(
                        held.get(0).world().xx(), held.get(0).world().yx()))
                : 0;
        double degrees = snap == null ? Math.rint(turn) : SnapSettings.nearest(turn, snap.degrees(), -from);
        held.forEach(one -> one.turn(degrees));
        spread(it.rig, Affine2D.of(0, 0, degrees, 1, 1));
        readout = SnapPopOver.text(held.size() == 1 ? held.get(0).after(MappedAspect.ROTATION) : degrees) + "°";
    }

    private static double bearing(Point2D way) {
        return Math.toDegrees(Math.atan2(way.getY(), way.getX()));
    }

    /** Transforms several entities' offsets from the pivot. */
    private static void spread(Rig rig, Affine2D map) {
        for (DraggedEntity one : rig.change.held().size() > 1 ? rig.change.held() : List.<DraggedEntity>of()) {
            double x = one.world().tx() - rig.pivot.getX();
            double y = one.world().ty() - rig.pivot.getY();
            one.moveTo(rig.pivot.getX() + map.x(x, y), rig.pivot.getY() + map.y(x, y), 3);
        }
    }

    private void scale(Drag it, Point2D to, boolean evenly, @Nullable SnapSettings snap) {
        List<DraggedEntity> held = it.rig.change.held();
        DraggedEntity first = held.get(0);
        Point2D way = way(it.rig, it.part);
        double pulled = to.subtract(it.rig.pivot).dotProduct(way)
                / it.from.subtract(it.rig.pivot).dotProduct(way);
        double from = held.size() == 1
                ? Math.abs(first.before(it.part == SnappedMove.Axis.Y ? MappedAspect.SCALE_Y : MappedAspect.SCALE_X))
                : 1;
        double step = snap == null ? 0.01 : snap.scale();
        double size = SnapSettings.nearest(pulled * from, step, 0);
        // Nothing could be grabbed again at a scale of 0.
        double factor = from == 0 ? 1 : (size == 0 ? Math.copySign(step, pulled) : size) / from;
        double across = it.part == SnappedMove.Axis.Y && !evenly ? 1 : factor;
        double down = it.part == SnappedMove.Axis.X && !evenly ? 1 : factor;
        for (DraggedEntity one : held) {
            boolean sideways = held.size() > 1
                    && Math.abs(one.world().yx()) > Math.abs(one.world().xx());
            MappedAspect x = one.has(MappedAspect.SCALE_X) ? MappedAspect.SCALE_X : MappedAspect.WIDTH;
            MappedAspect y = one.has(MappedAspect.SCALE_X) ? MappedAspect.SCALE_Y : MappedAspect.HEIGHT;
            stretch(one, x, one.shares(x, y) ? factor : sideways ? down : across);
            stretch(one, y, one.shares(x, y) ? factor : sideways ? across : down);
        }
        spread(it.rig, Affine2D.of(0, 0, 0, across, down));
        readout = held.size() == 1 && first.has(MappedAspect.SCALE_X)
                ? SnapPopOver.text(first.after(MappedAspect.SCALE_X)) + " × "
                        + SnapPopOver.text(first.after(MappedAspect.SCALE_Y))
                : "× " + SnapPopOver.text(factor);
    }

    private static void stretch(DraggedEntity one, MappedAspect aspect, double factor) {
        if (one.has(aspect)) {
            one.set(
                    aspect,
                    one.before(aspect) * (EntityPose.ASPECTS.contains(aspect) ? factor : Math.abs(factor)),
                    DraggedEntity.EXACT);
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
        return model.tool.get() == ViewportToolKind.MOVE ? Cursor.MOVE : Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        HandlePainter pen = new HandlePainter(g, palette);
        Rig rig = drag != null && drag.kind != ViewportToolKind.MOVE ? drag.rig : rig();
        ViewportToolKind kind = model.tool.get();
        if (rig == null) {
            if (isOn()) {
                String verb = kind.title.toLowerCase(Locale.ROOT);
                pen.hint(
                        camera,
                        model.selected().isEmpty()
                                ? "Select something to " + verb
                                : model.selectionName() + " is locked, or has no field to " + verb + " by");
            }
            return;
        }
        Point2D centre = HandlePainter.onScreen(camera, rig.pivot.getX(), rig.pivot.getY());
        if (!camera.screen().grown(2 * ARM).contains(centre.getX(), centre.getY())) {
            return;
        }
        SnappedMove.Axis hot = drag != null ? drag.part : partAt(rig, pointer);
        for (SnappedMove.Axis part :
                kind == ViewportToolKind.ROTATE ? List.of(SnappedMove.Axis.BOTH) : List.of(SnappedMove.Axis.values())) {
            Color color = palette.get(
                    part == hot
                            ? ColorRole.SELECTED
                            : part == SnappedMove.Axis.X
                                    ? ColorRole.X_AXIS
                                    : part == SnappedMove.Axis.Y ? ColorRole.Y_AXIS : ColorRole.DOT);
            Point2D way = new Point2D(way(rig, part).getX(), way(rig, part).getY() * (camera.yUp() ? -1 : 1));
            Point2D tip = centre.add(way.multiply(ARM));
            if (kind == ViewportToolKind.ROTATE) {
                pen.ring(centre, ARM, color, 2);
            } else if (kind == ViewportToolKind.SCALE) {
                pen.line(centre.add(way.multiply(INNER)), tip, color, part == SnappedMove.Axis.BOTH ? 1 : 2);
                pen.square(tip, 5, color);
            } else if (part == SnappedMove.Axis.BOTH) {
                pen.ring(centre, INNER - 3, color, 2);
            } else {
                pen.arrow(centre.add(way.multiply(INNER)), tip, color, 2);
            }
        }
        if (drag != null && kind == ViewportToolKind.ROTATE && pointer != null) {
            pen.line(
                    centre,
                    HandlePainter.onScreen(camera, pointer.x(), pointer.y()),
                    palette.get(ColorRole.SELECTED),
                    1);
        }
        if (!readout.isEmpty()) {
            pen.hint(camera, readout);
        }
    }
}
