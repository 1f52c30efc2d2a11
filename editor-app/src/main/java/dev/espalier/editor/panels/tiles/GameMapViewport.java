package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.model.FramePresenter;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.LevelEffects;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.panels.viewport.render.ViewportLayer;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/**
 * Lays the copy of a game's Tiled map over the game's picture, for the tile tools. The game draws the tiles, so only the
 * cells of a stroke that it has yet to get are drawn here.
 */
final class GameMapViewport implements Viewport {
    private final Viewport shown;
    private final Supplier<LoadedMap> map;
    private final Supplier<@Nullable BoundingRect> gameView;
    private final ViewportModel copy;
    private final List<Runnable> frameListeners = new ArrayList<>();
    private List<TileLayerView> layers = List.of();
    private @Nullable TilesModel tiles;
    private @Nullable ViewportTool lastUsed;
    private boolean pressed;

    /** By layer, its cells before the strokes that the game has yet to get. */
    private final Map<TileLayerView, Cells> beforeStroke = new HashMap<>();

    GameMapViewport(
            WorldSession session, Supplier<LoadedMap> map, Viewport shown, Supplier<@Nullable BoundingRect> gameView) {
        this.gameView = gameView;
        this.shown = shown;
        this.map = map;
        copy = new ViewportModel(session, shown.images()::size);
        copy.beforeFrame(() -> {
            frameListeners.forEach(Runnable::run);
            // The tools read cells that a viewport would have fetched as it drew them.
            layers.forEach(layer -> layer.mirror.show(CellBox.ALL));
        });
    }

    void follow(TilesModel model) {
        tiles = model;
    }

    /** Whether this is the map that the tools are for. */
    void setActive(boolean active) {
        copy.shown.set(active);
    }

    /** The game has taken or refused the strokes that have ended. */
    void settled() {
        if (!pressed) {
            beforeStroke.clear();
            redrawMarks();
        }
    }

    void close() {
        setActive(false);
        copy.close();
    }

    @Override
    public ViewportFrame frame() {
        ViewportFrame read = copy.frame();
        Affine2D root = read.nodes().stream()
                .filter(node -> node.parent() < 0)
                .map(LevelNode::world)
                .findFirst()
                .orElse(Affine2D.IDENTITY);
        Affine2D toGame = GameMapPlacement.of(
                        layers.isEmpty() ? new TileGrid() : layers.get(0).grid(), map.get())
                .times(root.inverse());
        return moved(read, node -> toGame);
    }

    @Override
    public ViewportFrame drawnFrame() {
        ViewportFrame frame = frame();
        BoundingRect view = gameView.get();
        Map<Long, LayerParallax> parallax = LevelEffects.of(frame.tiling()).parallax();
        return view == null || parallax.isEmpty()
                ? frame
                : moved(frame, node -> {
                    for (LevelNode at = node; ; at = frame.nodes().get(at.parent())) {
                        LayerParallax own = parallax.get(at.entity());
                        if (own != null || at.parent() < 0) {
                            return own == null ? Affine2D.IDENTITY : GameMapPlacement.parallaxShift(own, view);
                        }
                    }
                });
    }

    private static ViewportFrame moved(ViewportFrame frame, Function<LevelNode, Affine2D> move) {
        return frame.with(
                frame.nodes().stream()
                        .map(node -> node.with(
                                move.apply(node).times(node.world()),
                                node.pose(),
                                node.sprite(),
                                node.shape(),
                                node.mapped()))
                        .toList(),
                frame.dots());
    }

    @Override
    public void addTool(ViewportTool tool) {
        shown.addTool(new ViewportTool() {
            @Override
            public boolean claims(At at) {
                return copy.shown.get() && tool.claims(at);
            }

            @Override
            public void press(At at) {
                pressed = true;
                lastUsed = tool;
                layers.forEach(layer -> beforeStroke.computeIfAbsent(layer, first -> layer.mirror.cells.copy()));
                tool.press(at);
            }

            @Override
            public void drag(At at) {
                tool.drag(at);
            }

            @Override
            public void release(At at) {
                tool.release(at);
                pressed = false;
            }

            @Override
            public void cancel() {
                tool.cancel();
                pressed = false;
            }

            @Override
            public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
                if (copy.shown.get() && tool.equals(lastUsed)) {
                    paintStroke(g, camera);
                }
                if (copy.shown.get()) {
                    tool.paint(g, camera, pointer);
                }
            }

            @Override
            public @Nullable At step(At from, int right, int down) {
                return tool.step(from, right, down);
            }

            @Override
            public void deactivate() {
                tool.deactivate();
            }

            @Override
            public Cursor cursor() {
                return tool.cursor();
            }
        });
    }

    private void paintStroke(GraphicsContext g, ViewportCamera camera) {
        TilesModel model = Objects.requireNonNull(tiles);
        TileLayerView layer = model.active();
        Cells before = beforeStroke.get(layer);
        if (layer == null || before == null) {
            return;
        }
        TileToolOverlay overlay =
                new TileToolOverlay(g, camera, layer, camera.toScreen().times(model.placeOf(layer)));
        Cells painted = new Cells();
        CellBox view = model.cellsInView(layer);
        CellTraversal.rows(layer.mirror.cells, view, false, false, (x, y, content) -> {
            if (!content.equals(before.get(x, y)) && painted.size() < TileToolOverlay.MAX_GHOSTS) {
                painted.set(x, y, content);
            }
        });
        overlay.ghost(painted, model.textures);
        CellTraversal.rows(before, view, false, false, (x, y, content) -> {
            if (layer.mirror.cells.get(x, y) == null) {
                overlay.frame(CellBox.at(x, y), true);
            }
        });
    }

    @Override
    public void setPanelToolActive(boolean active) {
        shown.setPanelToolActive(active);
    }

    @Override
    public void setLayers(List<? extends ViewportLayer> next) {
        layers = next.stream().map(TileLayerView.class::cast).toList();
        copy.setLayers(next);
    }

    @Override
    public ViewportCamera camera() {
        return shown.camera();
    }

    @Override
    public FramePresenter presenter() {
        return copy.presenter;
    }

    @Override
    public Point2D snapped(double x, double y) {
        return shown.snapped(x, y);
    }

    @Override
    public void beforeFrame(Runnable listener) {
        frameListeners.add(listener);
    }

    @Override
    public boolean isLocked(long entity) {
        return copy.drawing().isLocked(entity);
    }

    @Override
    public void hold(ViewportTool tool) {
        shown.hold(tool);
    }

    @Override
    public void paintHint(GraphicsContext g, String text) {
        shown.paintHint(g, text);
    }

    @Override
    public ViewportImageCache images() {
        return shown.images();
    }

    @Override
    public void redraw() {
        shown.redrawMarks();
    }

    @Override
    public void redrawMarks() {
        shown.redrawMarks();
    }
}
