package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.arrange.DrawableCopies;
import dev.espalier.editor.panels.viewport.arrange.OutlineGap;
import dev.espalier.editor.panels.viewport.arrange.StoredPointList;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The handles of the one selected entity's bounds, polygon or path. */
public final class ShapeHandles implements ViewportTool {
    private static final double SLACK = 6;

    /** Below this size, the handles would cover the entity and leave nothing to drag. */
    private static final double MIN_PIXELS = 28;

    /** A handle, at a point of its entity's own space. */
    private sealed interface Handle {
        Point2D at();
    }

    /** Each of {@code right} and {@code down} is -1, 0 or 1. */
    private record Side(Point2D at, int right, int down, BoundingRect box) implements Handle {}

    private record Corner(Point2D at, int index) implements Handle {}

    /** Makes a corner at this place in the list. */
    private record Gap(Point2D at, int index) implements Handle {}

    private record Drag(
            DraggedEntity held, Handle handle, @Nullable StoredPointList outline, Point2D grip) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportDragEdit dragging;
    private final ViewportThemeColors palette;
    private @Nullable Drag drag;
    private boolean moved;

    public ShapeHandles(
            WorldSession session, ViewportModel model, ViewportDragEdit dragging, ViewportThemeColors palette) {
        this.session = session;
        this.model = model;
        this.dragging = dragging;
        this.palette = palette;
    }

    private @Nullable DraggedEntity subject() {
        int index = model.selected().nodes().nextSetBit(0);
        FrameLayout drawing = model.drawing();
        if (model.tool.get() != ViewportToolKind.SELECT
                || session.selection().get().size() != 1
                || index < 0
                || drawing.locked().nodes().get(index)
                || !session.editable().get()) {
            return null;
        }
        DraggedEntity held = DraggedEntity.of(drawing.frame(), drawing.node(index), index);
        return held != null && held.world().inverse().isFinite() ? held : null;
    }

    private List<Handle> handles(DraggedEntity held) {
        LevelNode node = Objects.requireNonNull(held.node());
        Shape shape = node.shape();
        double pixel = 1 / (model.camera.get().zoom() * held.world().stretch());
        if (shape != null && DrawableCopies.hasPoints(shape)) {
            return corners(shape, pixel);
        }
        BoundingRect box = model.drawing().figures().stream()
                .filter(figure -> figure.node() == held.group()
                        && (DrawableCopies.isBox(shape)
                                ? figure instanceof ViewportFigure.OfShape
                                : figure instanceof ViewportFigure.OfSprite))
                .map(ViewportFigure::local)
                .findFirst()
                .orElse(BoundingRect.EMPTY);
        List<Handle> sides = new ArrayList<>();
        if (held.has(MappedAspect.WIDTH)
                && held.has(MappedAspect.HEIGHT)
                && (drag != null || Math.max(box.width(), box.height()) >= MIN_PIXELS * pixel)) {
            for (int i : new int[] {0, 2, 6, 8, 1, 3, 5, 7}) {
                int right = i % 3 - 1;
                int down = i / 3 - 1;
                boolean crowded = (right == 0 && box.width() < MIN_PIXELS * pixel)
                        || (down == 0 && box.height() < MIN_PIXELS * pixel);
                if (!crowded) {
                    sides.add(new Side(
                            new Point2D(
                                    box.centerX() + right * box.width() / 2, box.centerY() + down * box.height() / 2),
                            right,
                            down,
                            box));
                }
            }
        }
        return sides;
    }

    private static List<Handle> corners(Shape shape, double pixel) {
        List<Point2D> points = shape.points.stream()
                .map(point -> new Point2D(point.x(), point.y()))
                .toList();
        List<Handle> handles = new ArrayList<>();
        for (int i = 0; i < points.size(); i++) {
            handles.add(new Corner(points.get(i), i));
        }
        OutlineGap.in(points, shape.kind == Shape.Kind.POLYGON, pixel)
                .forEach(gap -> handles.add(new Gap(gap.at(), gap.index())));
        return handles;
    }

    private static Point2D through(Affine2D map, Point2D point) {
        return new Point2D(map.x(point.getX(), point.getY()), map.y(point.getX(), point.getY()));
    }

    private @Nullable Handle handleAt(@Nullable DraggedEntity held, @Nullable At at) {
        if (held == null || at == null) {
            return null;
        }
        Affine2D world = held.world();
        ToDoubleFunction<Handle> distance =
                handle -> through(world, handle.at()).distance(at.x(), at.y());
        return handles(held).stream()
                .filter(handle ->
                        distance.applyAsDouble(handle) * model.camera.get().zoom() <= SLACK + 1)
                .min(Comparator.comparingDouble(distance))
                .orElse(null);
    }

    @Override
    public boolean claims(At at) {
        return handleAt(subject(), at) != null;
    }

    @Override
    public void press(At at) {
        DraggedEntity held = subject();
        Handle handle = handleAt(held, at);
        if (held == null || handle == null) {
            return;
        }
        StoredPointList outline = held.outline();
        boolean removing = handle instanceof Corner && (at.shift() || at.alt());
        String verb = handle instanceof Side
                ? "Resize"
                : handle instanceof Gap ? "Add a point to" : removing ? "Remove a point of" : "Move a point of";
        if (!dragging.begin(verb, new ArrangeChange(model.frame(), List.of(held)))) {
            return;
        }
        if (removing && outline != null && handle instanceof Corner corner) {
            held.set(outline.without(corner.index));
            dragging.commit();
            return;
        }
        if (outline != null && handle instanceof Gap gap) {
            outline = outline.inserted(
                    gap.index, ResolvedMappings.holdsNumbers(session.schema().getValue(), outline.slot()));
        }
        drag = new Drag(
                held, handle, outline, through(held.world(), handle.at()).subtract(at.x(), at.y()));
        moved = handle instanceof Gap;
        drag(at);
    }

    @Override
    public void drag(At at) {
        if (drag == null) {
            return;
        }
        DraggedEntity held = drag.held;
        double zoom = model.camera.get().zoom();
        Point2D to = drag.grip.add(at.x(), at.y());
        moved |= to.distance(through(held.world(), drag.handle.at())) * zoom >= 2;
        if (!moved) {
            return;
        }
        boolean snapped = model.snapping.get() != at.shortcut();
        Shape shape = Objects.requireNonNull(held.node()).shape();
        boolean path = shape != null && shape.kind == Shape.Kind.POLYLINE;
        to = !snapped
                ? to
                : path ? model.snap().place(to.getX(), to.getY()) : model.snap().corner(to.getX(), to.getY());
        int decimals = snapped
                ? DraggedEntity.EXACT
                : DraggedEntity.decimalsFor(
                        SnappedMove.STEP_PIXELS / (zoom * held.world().stretch()));
        Point2D own = through(held.world().inverse(), to);
        if (drag.handle instanceof Side side) {
            resize(held, side, own, at.shift(), decimals);
        } else if (drag.outline != null) {
            int index = drag.handle instanceof Corner corner ? corner.index : ((Gap) drag.handle).index;
            held.set(drag.outline.moved(
                    index, DraggedEntity.round(own.getX(), decimals), DraggedEntity.round(own.getY(), decimals)));
        }
        dragging.update();
    }

    /** The opposite side stays where it is, so the origin moves unless it lies on that side. */
    private void resize(DraggedEntity held, Side side, Point2D to, boolean inProportion, int decimals) {
        BoundingRect box = side.box;
        double least = Math.max(Math.pow(10, -decimals), 1 / model.pixelsPerUnit());
        double width = side.right == 0
                ? box.width()
                : Math.max(least, side.right > 0 ? to.getX() - box.left() : box.right() - to.getX());
        double height = side.down == 0
                ? box.height()
                : Math.max(least, side.down > 0 ? to.getY() - box.top() : box.bottom() - to.getY());
        boolean both = (inProportion || held.shares(MappedAspect.WIDTH, MappedAspect.HEIGHT))
                && box.width() > 0
                && box.height() > 0;
        if (both) {
            double factor =
                    Math.max(side.right == 0 ? 0 : width / box.width(), side.down == 0 ? 0 : height / box.height());
            width = box.width() * factor;
            height = box.height() * factor;
        }
        held.set(MappedAspect.WIDTH, width, side.right == 0 || both ? DraggedEntity.EXACT : decimals);
        held.set(MappedAspect.HEIGHT, height, side.down == 0 || both ? DraggedEntity.EXACT : decimals);
        double dx = slide(side.right, box.left(), box.right(), held.after(MappedAspect.WIDTH));
        double dy = slide(side.down, box.top(), box.bottom(), held.after(MappedAspect.HEIGHT));
        held.moveTo(held.world().x(dx, dy), held.world().y(dx, dy), DraggedEntity.EXACT);
    }

    private static double slide(int side, double low, double high, double size) {
        double fixed = side > 0 ? low : side < 0 ? high : 0;
        return high > low ? fixed * (1 - size / (high - low)) : 0;
    }

    @Override
    public void release(At at) {
        drag(at);
        drag = null;
        dragging.commit();
    }

    @Override
    public void cancel() {
        drag = null;
        dragging.cancel();
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        DraggedEntity held = subject();
        if (held == null) {
            return;
        }
        HandlePainter pen = new HandlePainter(g, palette);
        Affine2D toScreen = camera.toScreen().times(held.world());
        Handle hot = drag == null ? handleAt(held, pointer) : null;
        for (Handle handle : handles(held)) {
            Point2D at = through(toScreen, handle.at());
            Color color = palette.get(handle.equals(hot) ? ColorRole.TEXT : ColorRole.SELECTED);
            if (!camera.screen().grown(SLACK).contains(at.getX(), at.getY())) {
                continue;
            }
            if (!(handle instanceof Gap)) {
                pen.square(at, 3, color);
            } else if (drag == null) {
                pen.plus(at, color);
            }
        }
        if (drag != null && drag.handle instanceof Side) {
            pen.hint(
                    camera,
                    SnapPopOver.text(drag.held.after(MappedAspect.WIDTH)) + " × "
                            + SnapPopOver.text(drag.held.after(MappedAspect.HEIGHT)));
        } else if (hot != null) {
            pen.hint(
                    camera,
                    hot instanceof Side
                            ? "Drag to resize. Shift keeps the proportions"
                            : hot instanceof Gap
                                    ? "Click or drag to add a point"
                                    : "Drag to move the point. Shift+click removes it");
        }
    }
}
