package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what taking a block away and putting one down change, and sends it as one step of the history. */
final class TileBlockWriter {
    private final TilesModel model;
    private final Map<TileLayerView, TilePaintStroke> strokes = new LinkedHashMap<>();
    private final List<Edit> edits = new ArrayList<>();

    TileBlockWriter(TilesModel model) {
        this.model = model;
    }

    void set(TileLayerView layer, int x, int y, @Nullable CellContent content) {
        strokes.computeIfAbsent(layer, it -> new TilePaintStroke(it, false, null))
                .set(x, y, content);
    }

    void eraseCells(TileBlockLifter.Lifted lifted) {
        for (int i = 0; i < lifted.layers().size(); i++) {
            TileLayerView layer = lifted.layers().get(i);
            lifted.block().layers().get(i).cells().forEach((x, y, content) -> set(layer, x, y, null));
        }
    }

    void destroyEntities(TileBlock block) {
        block.entities()
                .forEach(it ->
                        edits.add(Edit.destroySubtree(HandleBits.text(it.node().entity()))));
    }

    /** Puts each slice into its layer, which has its tilesets. A cell that lands in another room goes into that room. */
    void putCells(TileBlock block, List<TileLayerView> targets, Affine2D inWorld) {
        for (int i = 0; i < targets.size(); i++) {
            TileBlock.Slice slice = block.layers().get(i);
            TileLayerView layer = targets.get(i);
            TileGrid grid = layer.grid();
            Affine2D place = model.storedPlaceOf(layer);
            RoomLayers rooms = model.roomsOf(layer);
            TilesetMatcher tilesets = TilesetMatcher.of(slice.tilesets(), layer.links());
            slice.land(inWorld, grid, place, (column, row, content) -> {
                double x = place.x(grid.centerX(column, row), grid.centerY(column, row));
                double y = place.y(grid.centerX(column, row), grid.centerY(column, row));
                RoomLayers.Room other = rooms.otherAt(x, y);
                if (other != null && TilesModel.sharePalette(layer, other.layer())) {
                    Affine2D back = other.place().inverse();
                    TileGrid.Cell cell = other.layer().grid().cellAt(back.x(x, y), back.y(x, y));
                    set(other.layer(), cell.x(), cell.y(), tilesets.renumber(content));
                } else {
                    set(layer, column, row, tilesets.renumber(content));
                }
            });
        }
    }

    /** Moves the block's own entities. One that lands in another room joins the folder of the same name there. */
    void moveEntities(TileBlockLifter.Lifted lifted, TileLayerView anchor, Affine2D inWorld) {
        RoomLayers rooms = model.roomsOf(anchor);
        Map<TileLayerView, RoomContents> contents = new HashMap<>();
        for (TileBlock.Member member : lifted.block().entities()) {
            TileBlock.Member moved = member.moved(inWorld);
            RoomLayers.Room other = rooms.otherAt(
                    moved.bounds().centerX() + moved.dx(), moved.bounds().centerY() + moved.dy());
            int parent = other == null
                    ? member.node().parent()
                    : contents.computeIfAbsent(other.layer(), it -> new RoomContents(lifted.frame(), it.entity()))
                            .folderNamed(member.folder());
            edits.addAll(placing(lifted.frame(), moved, member.node().entity(), parent, other != null));
        }
    }

    /** The edits that put an entity, which is the member's or a copy of it, in the member's place under a parent. */
    static List<Edit> placing(ViewportFrame frame, TileBlock.Member member, long entity, int parent, boolean reparent) {
        LevelNode was = member.node();
        List<Edit> edits = new ArrayList<>();
        if (reparent) {
            edits.add(Edit.reparent(
                    HandleBits.text(entity),
                    parent < 0
                            ? null
                            : HandleBits.text(frame.nodes().get(parent).entity())));
        }
        LevelNode node = new LevelNode(
                entity,
                parent,
                0,
                was.name(),
                was.world(),
                was.transform(),
                was.pose(),
                was.sprite(),
                was.shape(),
                was.mapped());
        DraggedEntity held = DraggedEntity.of(frame, node, 0);
        if (held != null) {
            held.moveTo(was.world().tx() + member.dx(), was.world().ty() + member.dy(), DraggedEntity.EXACT);
            edits.addAll(new ArrangeChange(frame, List.of(held)).edits());
        }
        return edits;
    }

    /** Completes when the world has the change. A failure takes it out of the editor's cells again. */
    CompletableFuture<?> commit(String label) {
        return commit(painting -> model.session.edit(label, painting));
    }

    CompletableFuture<?> commit(Function<List<Edit>, CompletableFuture<?>> sender) {
        return TilePaintStroke.commit(
                List.copyOf(strokes.values()),
                painting -> sender.apply(
                        Stream.concat(painting.stream(), edits.stream()).toList()));
    }
}
