package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FramedLevelBounds;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** The handles that resize a level. They show while it is selected, or while it is the only one and nothing is. */
public final class LevelBoundsHandles implements ViewportTool {
    private static final double OUTSIDE_PIXELS = 10;
    private static final double SLACK = 8;
    private static final double MIN_PIXELS = 40;

    /** One of {@code right} and {@code down} is 0, and the other -1 or 1. */
    private record Edge(FramedLevelBounds level, int right, int down) {
        Point2D middle() {
            BoundingRect box = level.local();
            double x = box.centerX() + right * box.width() / 2;
            double y = box.centerY() + down * box.height() / 2;
            return new Point2D(level.world().x(x, y), level.world().y(x, y));
        }
    }

    private record Drag(Edge edge, Point2D grip, WorldSession.Gesture gesture) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportThemeColors palette;
    private @Nullable Drag drag;
    private @Nullable BoundingRect resized;

    public LevelBoundsHandles(WorldSession session, ViewportModel model, ViewportThemeColors palette) {
        this.session = session;
        this.model = model;
        this.palette = palette;
    }

    private List<Edge> edges() {
        if (model.tool.get() != ViewportToolKind.SELECT
                || !session.editable().get()
                || session.selection().get().size() > 1) {
            return List.of();
        }
        List<FramedLevelBounds> levels = FramedLevelBounds.in(model.frame());
        boolean only = levels.size() == 1 && session.selection().get().isEmpty();
        double zoom = model.camera.get().zoom();
        return levels.stream()
                .filter(level -> (only || model.isSelected(level.entity()))
                        && level.world().inverse().isFinite()
                        && Math.max(level.inWorld().width(), level.inWorld().height()) * zoom >= MIN_PIXELS)
                .flatMap(level -> Stream.of(
                                new Edge(level, 1, 0),
                                new Edge(level, 0, 1),
                                new Edge(level, -1, 0),
                                new Edge(level, 0, -1))
                        // The cells of a Tiled map start at its origin.
                        .limit(isTiledMap(level) ? 2 : 4))
                .toList();
    }

    private boolean isTiledMap(FramedLevelBounds level) {
        return model.frame().tiling().marks().maps().contains(level.entity())
                && !session.schema().getValue().candidates("TiledMapInfo").isEmpty();
    }

    private Point2D handleOf(Edge edge) {
        BoundingRect box = edge.level.inWorld();
        Point2D outwards = edge.middle().subtract(box.centerX(), box.centerY()).normalize();
        return edge.middle()
                .add(outwards.multiply(OUTSIDE_PIXELS / model.camera.get().zoom()));
    }

    private Optional<Edge> edgeAt(@Nullable At at) {
        double zoom = model.camera.get().zoom();
        return edges().stream()
                .filter(edge -> at != null && handleOf(edge).distance(at.x(), at.y()) * zoom <= SLACK)
                .findFirst();
    }

    @Override
    public boolean claims(At at) {
        return edgeAt(at).isPresent();
    }

    @Override
    public void press(At at) {
        resized = null;
        drag = edgeAt(at)
                .map(edge -> new Drag(edge, edge.middle().subtract(at.x(), at.y()), session.begin("Resize the level")))
                .orElse(null);
    }

    @Override
    public void drag(At at) {
        if (drag == null) {
            return;
        }
        Edge edge = drag.edge;
        Point2D to = drag.grip.add(at.x(), at.y());
        if (resized == null && to.distance(edge.middle()) * model.camera.get().zoom() < 2) {
            return;
        }
        boolean snapped = isTiledMap(edge.level) || !at.shortcut();
        double stepX = snapped ? model.snap().width() : 1 / model.pixelsPerUnit();
        double stepY = snapped ? model.snap().height() : 1 / model.pixelsPerUnit();
        Affine2D back = edge.level.world().inverse();
        double x = SnapSettings.nearest(back.x(to.getX(), to.getY()), stepX, 0);
        double y = SnapSettings.nearest(back.y(to.getX(), to.getY()), stepY, 0);
        BoundingRect box = edge.level.local();
        resized = new BoundingRect(
                edge.right < 0 ? Math.min(x, box.right() - stepX) : box.left(),
                edge.down < 0 ? Math.min(y, box.bottom() - stepY) : box.top(),
                edge.right > 0 ? Math.max(x, box.left() + stepX) : box.right(),
                edge.down > 0 ? Math.max(y, box.top() + stepY) : box.bottom());
        drag.gesture.update(List.of(
                set(edge.level, "x", resized.left()),
                set(edge.level, "y", resized.top()),
                set(edge.level, "width", resized.width()),
                set(edge.level, "height", resized.height())));
    }

    private static Edit set(FramedLevelBounds level, String field, double number) {
        return Edit.set(
                HandleBits.text(level.entity()), level.type(), FieldPath.root().key(field), Value.of((float) number));
    }

    @Override
    public void release(At at) {
        drag(at);
        if (drag != null) {
            drag.gesture.commit();
            drag = null;
        }
    }

    @Override
    public void cancel() {
        if (drag != null) {
            drag.gesture.cancel();
            drag = null;
        }
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        HandlePainter pen = new HandlePainter(g, palette);
        for (Edge edge : edges()) {
            Point2D at = handleOf(edge);
            pen.square(HandlePainter.onScreen(camera, at.getX(), at.getY()), 3, palette.get(ColorRole.MARKER));
        }
        if (drag != null && resized != null) {
            pen.hint(camera, SnapPopOver.text(resized.width()) + " × " + SnapPopOver.text(resized.height()));
        } else if (edgeAt(pointer).isPresent()) {
            pen.hint(camera, "Drag to resize the level");
        }
    }
}
