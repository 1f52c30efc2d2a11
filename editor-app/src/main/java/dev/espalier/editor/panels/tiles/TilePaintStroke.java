package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellRuns;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cells painted by one press of a tool. They show at once, and reach the world as one patch on release. */
final class TilePaintStroke {
    private static final CellContent ERASED = CellContent.of(-1);

    private final TileLayerView layer;
    private final boolean erasing;
    private final Cells before;
    private final @Nullable RoomLayers rooms;

    /** The parts that reach into other rooms. */
    private final Map<TileLayerView, TilePaintStroke> spills = new LinkedHashMap<>();

    private Cells touched = new Cells();
    private CellBox unshown = CellBox.EMPTY;

    /** With {@code rooms}, a cell that lies in another room goes into the same layer of that room. */
    TilePaintStroke(TileLayerView layer, boolean erasing, @Nullable RoomLayers rooms) {
        this.rooms = rooms;
        this.layer = layer;
        this.erasing = erasing;
        this.before = layer.mirror.cells.copy();
        layer.mirror.beginStroke();
    }

    /** Null is a gap in a stamp, and leaves the cell alone. An eraser empties the cell whatever is given. */
    void put(int x, int y, @Nullable CellContent content) {
        if ((content != null || erasing) && !spill(x, y, content)) {
            touched.set(x, y, erasing ? ERASED : content);
            layer.mirror.cells.set(x, y, erasing ? null : content);
            unshown = unshown.contains(x, y) ? unshown : unshown.union(CellBox.at(x, y));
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

    /** Reverts all painted cells, for a shape that is still being dragged out. */
    void rewind() {
        spills.values().forEach(TilePaintStroke::rewind);
        unshown = unshown.union(touched.bounds());
        touched.chunksIn(CellBox.ALL)
                .forEach(chunk -> layer.mirror.cells.takeChunk(
                        before, chunk.box().left(), chunk.box().top()));
        touched = new Cells();
    }

    void show() {
        spills.values().forEach(TilePaintStroke::show);
        layer.changed(unshown);
        unshown = CellBox.EMPTY;
    }

    void cancel() {
        rewind();
        show();
        parts().forEach(part -> part.layer.mirror.endStroke());
    }

    private Stream<TilePaintStroke> parts() {
        return Stream.concat(Stream.of(this), spills.values().stream());
    }

    private Edit paint() {
        CellRuns.Writer runs = new CellRuns.Writer();
        touched.forEach((x, y, content) -> runs.add(x, y, erasing ? null : content));
        return Edit.paint(
                HandleBits.text(layer.entity()),
                layer.state().held().type(),
                runs.finish().build());
    }

    /** Sends every touched cell, as the world may differ from the cache. A stroke with no effect adds no undo step. */
    void commit(WorldSession session, String label) {
        show();
        var unused = session.edit(label, parts().map(TilePaintStroke::paint).toList())
                .whenComplete((result, failure) -> {
                    if (failure == null) {
                        parts().forEach(part -> part.layer.mirror.endStroke());
                    } else {
                        session.report(label, failure);
                        cancel();
                    }
                });
    }
}
