package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.rules.CellMask;
import dev.espalier.ecs.internal.level.rules.HandTiles;
import dev.espalier.ecs.internal.level.rules.TerrainTransitions;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cells painted by one press of a tool. They show at once, and reach the world as one patch on release. Every tool
 * writes through a stroke, so this is where automatic tiles follow. On an automatic layer it paints the tiles that are
 * set by hand.
 */
final class TilePaintStroke {
    /** Stands for an emptied cell among the painted ones. No tile or number has a tileset this far down its list. */
    static final CellContent ERASED = new CellContent(List.of(CellContent.Part.of(Integer.MAX_VALUE, 0)));

    /** Of a change that is larger than this, only the tiles in view are worked out before it is sent. */
    private static final int MAX_UNSEEN_CELLS = 1 << 14;

    private final TileLayerView layer;
    private final boolean erasing;
    private final @Nullable RoomLayers rooms;
    private final boolean byHand;
    private final CellCacheChange target;

    /** The automatic layers that follow what is painted, each with the tiles that are shown for it. */
    private final Map<AutoLayer, CellCacheChange> followers = new LinkedHashMap<>();

    /** The parts that reach into other rooms. */
    private final Map<TileLayerView, TilePaintStroke> spills = new LinkedHashMap<>();

    private Cells touched = new Cells();

    /** Those of the touched cells that the followers have not seen. */
    private Cells fresh = new Cells();

    /** The terrains that lead from the touched cells to their neighbours. */
    private Cells transitions = new Cells();

    /** With {@code rooms}, a cell that lies in another room goes into the same layer of that room. */
    TilePaintStroke(TileLayerView layer, boolean erasing, @Nullable RoomLayers rooms) {
        this.rooms = rooms;
        this.layer = layer;
        this.erasing = erasing;
        AutoLayer own = layer.mirror.automatic;
        byHand = own != null;
        target = new CellCacheChange(own == null ? layer.mirror : own.hand());
        for (AutoLayer follower : own == null ? layer.mirror.followers : List.of(own)) {
            followers.put(follower, new CellCacheChange(follower.tiles()));
        }
    }

    /** What a painted cell is to hold. */
    static @Nullable CellContent contentOf(CellContent painted) {
        return painted.equals(ERASED) ? null : painted;
    }

    /** Null is a gap in a stamp, and leaves the cell alone. An eraser empties the cell whatever is given. */
    void put(int x, int y, @Nullable CellContent content) {
        if ((content != null || erasing) && !spill(x, y, content)) {
            set(x, y, erasing ? null : content);
        }
    }

    /** Writes a cell of this layer, whichever room it lies in. Null empties it. */
    void set(int x, int y, @Nullable CellContent content) {
        touched.set(x, y, content == null ? ERASED : content);
        target.set(x, y, byHand ? HandTiles.painted(target.cache.cells.get(x, y), content) : content);
        if (!followers.isEmpty()) {
            fresh.set(x, y, ERASED);
        }
    }

    private boolean spill(int column, int row, @Nullable CellContent content) {
        RoomLayers.Room own = rooms == null ? null : rooms.own();
        if (rooms == null || own == null) {
            return false;
        }
        double u = layer.grid().centerX(column, row);
        double v = layer.grid().centerY(column, row);
        double x = own.place().x(u, v);
        double y = own.place().y(u, v);
        RoomLayers.Room other = rooms.otherAt(x, y);
        // With other tilesets, the same numbers would be other tiles there.
        if (other != null && (erasing || TilesModel.sharePalette(layer, other.layer()))) {
            Affine2D back = other.place().inverse();
            TileGrid.Cell cell = other.layer().grid().cellAt(back.x(x, y), back.y(x, y));
            spills.computeIfAbsent(other.layer(), it -> new TilePaintStroke(it, erasing, null))
                    .put(cell.x(), cell.y(), content);
        }
        return other != null;
    }

    private Stream<TilePaintStroke> parts() {
        return Stream.concat(Stream.of(this), spills.values().stream());
    }

    private Stream<CellCacheChange> changes() {
        return parts().flatMap(part -> Stream.concat(Stream.of(part.target), part.followers.values().stream()));
    }

    /** Reverts all painted cells, for a shape that is still being dragged out. */
    void rewind() {
        changes().forEach(CellCacheChange::rewind);
        parts().forEach(part -> {
            part.touched = new Cells();
            part.fresh = new Cells();
            part.transitions = new Cells();
        });
    }

    void show() {
        parts().forEach(TilePaintStroke::showFollowers);
        changes().forEach(CellCacheChange::show);
    }

    private void showFollowers() {
        Cells changed = fresh;
        fresh = new Cells();
        for (AutoLayer follower : followers.keySet()) {
            if (target.cache.equals(follower.values())) {
                TerrainTransitions.around(follower.tiler(), target.cache.cells, changed, touched)
                        .forEach((x, y, value) -> {
                            CellContent content = value.top().id() == 0 ? ERASED : value;
                            transitions.set(x, y, content);
                            changed.set(x, y, content);
                            target.set(x, y, contentOf(content));
                        });
            }
        }
        followers.forEach((follower, tiles) -> {
            CellMask affected = follower.tiler()
                    .affectedBy(follower.input(cache -> cache.equals(target.cache) ? changed : new Cells()));
            if (affected.bounds().area() > MAX_UNSEEN_CELLS) {
                affected.keepNear(tiles.cache.shown());
            }
            follower.tiler().visit(follower.input(cache -> cache.cells), affected, tiles::set);
        });
    }

    void cancel() {
        rewind();
        show();
        changes().forEach(CellCacheChange::end);
    }

    private void addTo(Map<LayerCellCache, Cells> painted) {
        Cells all = painted.computeIfAbsent(target.cache, first -> new Cells());
        transitions.forEach(all::set);
        touched.forEach(all::set);
    }

    /** Sends every touched cell, as the world may differ from the cache. A stroke with no effect adds no undo step. */
    void commit(WorldSession session, String label) {
        session.reportFailure(label, commit(List.of(this), edits -> session.edit(label, edits)));
    }

    /**
     * Hands the edits of some strokes, with those of the automatic layers that follow them, to a sender that applies them
     * as one patch. A failure takes the strokes out of the editor's cells again.
     */
    static CompletableFuture<?> commit(
            List<TilePaintStroke> strokes, Function<List<Edit>, CompletableFuture<?>> sender) {
        strokes.forEach(TilePaintStroke::show);
        Map<LayerCellCache, Cells> painted = new LinkedHashMap<>();
        Set<AutoLayer> layers = new LinkedHashSet<>();
        strokes.stream().flatMap(TilePaintStroke::parts).forEach(part -> {
            part.addTo(painted);
            layers.addAll(part.followers.keySet());
        });
        List<Edit> edits = new ArrayList<>();
        painted.forEach((cache, cells) -> {
            if (layers.stream().noneMatch(it -> it.hand().equals(cache))) {
                CellRuns.Writer runs = new CellRuns.Writer();
                cells.forEach((x, y, content) -> runs.add(x, y, contentOf(content)));
                edits.add(cache.paint(runs.finish().build()));
            }
        });
        CompletableFuture<?> sent = layers.isEmpty()
                ? sender.apply(edits)
                : layers.iterator().next().owner().send(layers, painted, more -> {
                    edits.addAll(more);
                    return sender.apply(edits);
                });
        return sent.whenComplete((result, failure) -> {
            for (TilePaintStroke stroke : strokes) {
                if (failure == null) {
                    stroke.changes().forEach(CellCacheChange::end);
                } else {
                    stroke.cancel();
                }
            }
        });
    }
}
