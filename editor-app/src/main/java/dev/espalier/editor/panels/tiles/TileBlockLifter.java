package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellTraversal;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.rules.HandTiles;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.LevelEffects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Copies what a selection holds out of the editor's cells and a frame. */
record TileBlockLifter(TilesModel model, TileSelection selection, boolean allLayers) {
    /** A block, and the layer that each of its slices came from. */
    record Lifted(TileBlock block, List<TileLayerView> layers, ViewportFrame frame) {}

    /** Across layers, those that are locked, or left out by a solo, stay out. */
    List<TileLayerView> layers() {
        return !allLayers
                ? model.withSourceGrid(selection.layer())
                : new RoomContents(model.viewport.frame(), selection.layer().entity())
                        .layers(model.layers()).stream()
                                .filter(it -> !model.viewport.isLocked(it.entity())
                                        && !it.isSuppressed()
                                        && it.state().problem().isEmpty()
                                        && model.hasSize(it))
                                .toList();
    }

    /** Of an automatic layer, only the tiles that were set by hand are lifted. The others follow their grid. */
    private static LayerCellCache painted(TileLayerView layer) {
        return layer.mirror.automatic == null ? layer.mirror : layer.mirror.automatic.hand();
    }

    /** Reads every cell and the entities' latest places first. */
    CompletableFuture<Lifted> liftAll() {
        CompletableFuture<?> read = CompletableFuture.completedFuture(true);
        for (TileLayerView layer : layers()) {
            read = read.thenCombine(painted(layer).fetchAll(), (before, whole) -> {
                if (!whole) {
                    throw new IllegalStateException("the cells of " + layer + " cannot be read");
                }
                return whole;
            });
        }
        ViewportRequest request =
                new ViewportRequest(null, model.viewport.frame().mapping(), false, List.of(), List.of());
        return read.thenCompose(done -> allLayers
                        ? model.session.call(request.call())
                        : CompletableFuture.completedFuture(model.viewport.frame()))
                .thenApply(this::lift);
    }

    /** Takes the cells as far as they have been fetched. */
    Lifted lift(ViewportFrame frame) {
        Affine2D place = model.storedPlaceOf(selection.layer());
        List<TileLayerView> layers = layers();
        return new Lifted(
                new TileBlock(
                        TileBlock.Slice.of(selection.layer(), place, selection.mask()),
                        layers.stream().map(layer -> slice(layer, place)).toList(),
                        allLayers ? entities(frame, place.inverse()) : List.of()),
                layers,
                frame);
    }

    /** A layer with another grid or place gives the cells whose middles are selected. */
    private TileBlock.Slice slice(TileLayerView layer, Affine2D selectionPlace) {
        Affine2D place = model.storedPlaceOf(layer);
        Affine2D map = selectionPlace.inverse().times(place);
        TileGrid grid = layer.grid();
        BoundingRect box = selection.layer().boxOf(selection.bounds());
        Cells cells = new Cells();
        CellBox near = GridGeometry.cellsNear(grid, map, box.left(), box.top(), box.right(), box.bottom(), 0);
        CellTraversal.rows(painted(layer).cells, near, false, false, (x, y, content) -> {
            double u = grid.centerX(x, y);
            double v = grid.centerY(x, y);
            if (selection.covers(map.x(u, v), map.y(u, v))) {
                cells.set(x, y, content);
            }
        });
        return TileBlock.Slice.of(layer, place, layer.mirror.automatic == null ? cells : HandTiles.withoutKept(cells));
    }

    private List<TileBlock.Member> entities(ViewportFrame frame, Affine2D toSelection) {
        FrameLayout drawing = FrameLayout.of(
                frame,
                model.viewport.images()::size,
                List.of(),
                model.session.hiddenAndLocked(),
                LevelEffects.NONE,
                null);
        Map<Integer, BoundingRect> pictures = new HashMap<>();
        drawing.figures().forEach(figure -> pictures.merge(figure.node(), figure.bounds(), BoundingRect::union));
        List<TileBlock.Member> found = new ArrayList<>();
        new RoomContents(frame, selection.layer().entity()).things().forEach(i -> {
            LevelNode node = drawing.node(i);
            BoundingRect box = pictures.getOrDefault(i, drawing.origin(i));
            if (!drawing.locked().nodes().get(i)
                    && selection.covers(
                            toSelection.x(box.centerX(), box.centerY()), toSelection.y(box.centerX(), box.centerY()))) {
                found.add(new TileBlock.Member(
                        node,
                        node.parent() < 0 ? null : drawing.node(node.parent()).name(),
                        box,
                        0,
                        0));
            }
        });
        return found;
    }
}
