package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Turns drags in the viewport into strokes on the active layer. */
final class TilePaintTool implements ViewportTool {
    private static final TileStamp ONE_CELL = TileStamp.of(CellContent.of(1));
    private static final String TOO_MANY = "That is more than 2,000,000 cells; paint it in parts.";

    /** A drag; only those tools that paint as they go have a stroke. */
    private record Press(
            TileLayerView layer,
            TileToolMode mode,
            TileStamp stamp,
            boolean erasing,
            Cell from,
            @Nullable TilePaintStroke stroke) {}

    private final TilesModel model;
    private @Nullable Press press;
    private Cell last = new Cell(0, 0);

    TilePaintTool(TilesModel model) {
        this.model = model;
    }

    @Override
    public boolean claims(At at) {
        return model.mode.get() != TileToolMode.SELECT && model.active() != null;
    }

    @Override
    public void deactivate() {
        model.mode.set(TileToolMode.SELECT);
    }

    private Cell cellAt(TileLayerView layer, At at) {
        Affine2D back = model.placeOf(layer).inverse();
        return layer.grid().cellAt(back.x(at.x(), at.y()), back.y(at.x(), at.y()));
    }

    @Override
    public @Nullable At step(At from, int right, int down) {
        TileLayerView layer = model.active();
        if (layer == null) {
            return null;
        }
        Affine2D place = model.placeOf(layer);
        Affine2D toScreen = model.viewport.camera().toScreen().times(place);
        Cell cell = cellAt(layer, from);
        int column = cell.x() + (toScreen.x(1, 0) < toScreen.x(0, 0) ? -right : right);
        int row = cell.y() + (toScreen.y(0, 1) < toScreen.y(0, 0) ? -down : down);
        double x = layer.grid().centerX(column, row);
        double y = layer.grid().centerY(column, row);
        return new At(place.x(x, y), place.y(x, y), false, false, false);
    }

    private TileToolMode modeAt(At at) {
        return at.alt() ? TileToolMode.PICKER : model.mode.get();
    }

    private boolean erases(At at) {
        return modeAt(at) == TileToolMode.ERASER || at.shift();
    }

    @Override
    public void press(At at) {
        TileLayerView layer = model.activeAt(at.x(), at.y());
        if (layer != null && !layer.equals(model.active())) {
            model.choose(layer);
        }
        TileToolMode mode = modeAt(at);
        String refusal = layer == null || mode == TileToolMode.PICKER ? null : refusal(layer, erases(at));
        if (refusal != null) {
            model.session.announce(refusal);
        } else if (layer != null) {
            last = cellAt(layer, at);
            TilePaintStroke stroke = mode == TileToolMode.PICKER || mode == TileToolMode.FILL
                    ? null
                    : new TilePaintStroke(layer, erases(at), model.roomsOf(layer));
            press = new Press(layer, mode, erases(at) ? ONE_CELL : model.stamp.get(), erases(at), last, stroke);
            extend(press, last);
        }
    }

    private @Nullable String refusal(TileLayerView layer, boolean erasing) {
        if (!model.session.editable().get()) {
            return "This world cannot be changed.";
        }
        if (model.viewport.isLocked(layer.entity())) {
            return layer + " is locked or hidden; use Entity > Hide and Lock to paint it.";
        }
        if (layer.isHidden()) {
            return layer + " is hidden; tick Visible in the inspector to paint it.";
        }
        if (!model.placeOf(layer).inverse().isFinite()
                || !(layer.grid().cellWidth > 0 && layer.grid().cellHeight > 0)) {
            return layer + " has no size; check its scale and its cells' size in the inspector.";
        }
        return erasing || !model.stamp.get().isEmpty() ? null : "Choose what to paint in the Tiles panel first.";
    }

    @Override
    public void drag(At at) {
        if (press != null && !cellAt(press.layer, at).equals(last)) {
            extend(press, cellAt(press.layer, at));
        }
    }

    private void extend(Press it, Cell to) {
        Cell previous = last;
        last = to;
        TilePaintStroke stroke = it.stroke;
        if (stroke == null) {
            return;
        }
        if (it.mode == TileToolMode.RECTANGLE || it.mode == TileToolMode.LINE) {
            stroke.rewind();
        }
        CellBox box = CellRegions.between(it.from, to);
        if (it.mode != TileToolMode.RECTANGLE) {
            CellRegions.line(it.layer.grid(), it.mode == TileToolMode.LINE ? it.from : previous, to)
                    .forEach(cell -> it.stamp.place(cell.x(), cell.y(), stroke::put));
        } else if (box.area() <= CellRegions.MAX_CELLS) {
            for (int y = box.top(); y <= box.bottom(); y++) {
                for (int x = box.left(); x <= box.right(); x++) {
                    stroke.put(x, y, it.stamp.patternAt(x - box.left(), y - box.top()));
                }
            }
        }
        stroke.show();
    }

    @Override
    public void release(At at) {
        drag(at);
        Press it = press;
        press = null;
        if (it == null) {
            return;
        }
        CellBox box = CellRegions.between(it.from, last);
        if (it.mode == TileToolMode.PICKER) {
            pick(TileStamp.cut(it.layer.mirror.cells, box));
        } else if (it.stroke == null) {
            fillLater(it, last);
        } else if (it.mode == TileToolMode.RECTANGLE && box.area() > CellRegions.MAX_CELLS) {
            it.stroke.cancel();
            model.session.announce(TOO_MANY);
        } else {
            it.stroke.commit(model.session, (it.erasing ? "Erase in " : "Paint ") + it.layer);
        }
    }

    private void pick(TileStamp picked) {
        if (picked.isEmpty()) {
            model.session.announce("There is nothing there in " + model.active() + ".");
        } else {
            model.paintWith(picked);
        }
    }

    /** An area may reach far beyond the view, so all of the layer is fetched first. */
    private void fillLater(Press it, Cell start) {
        ViewportCamera camera = model.viewport.camera();
        Affine2D toScreen = camera.toScreen().times(model.placeOf(it.layer));
        CellBox view = GridGeometry.cellsNear(it.layer.grid(), toScreen, 0, 0, camera.width(), camera.height(), 0);
        var unused = it.layer.mirror.fetchAll().thenAccept(fetched -> {
            Cells area = fetched ? CellRegions.fill(it.layer.grid(), it.layer.mirror.cells, start, view) : null;
            if (area == null) {
                model.session.announce(
                        fetched ? TOO_MANY : "Nothing was filled, as " + it.layer + " could not be read.");
                return;
            }
            TilePaintStroke stroke = new TilePaintStroke(it.layer, it.erasing, null);
            RoomLayers.Room room = model.roomsOf(it.layer).own();
            area.forEach((x, y, mark) -> {
                // A fill that starts in a room ends at its edges.
                if (room == null || room.containsCell(x, y) || !room.containsCell(start.x(), start.y())) {
                    stroke.put(x, y, it.stamp.patternAt(x - start.x(), y - start.y()));
                }
            });
            stroke.commit(model.session, (it.erasing ? "Erase in " : "Fill ") + it.layer);
        });
    }

    @Override
    public void cancel() {
        if (press != null && press.stroke != null) {
            press.stroke.cancel();
        }
        press = null;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        TileLayerView layer =
                press != null || pointer == null ? model.active() : model.activeAt(pointer.x(), pointer.y());
        if (layer == null || model.mode.get() == TileToolMode.SELECT) {
            return;
        }
        TileToolOverlay overlay =
                new TileToolOverlay(g, camera, layer, camera.toScreen().times(model.placeOf(layer)));
        if (press != null && (press.mode == TileToolMode.PICKER || press.mode == TileToolMode.RECTANGLE)) {
            overlay.frame(CellRegions.between(press.from, last), press.erasing);
        } else if (pointer != null) {
            Cell cell = cellAt(layer, pointer);
            overlay.cellsAround(cell);
            if (press == null && !erases(pointer) && modeAt(pointer) != TileToolMode.PICKER) {
                overlay.ghost(
                        model.stamp.get(),
                        cell,
                        modeAt(pointer) == TileToolMode.BRUSH || modeAt(pointer) == TileToolMode.LINE,
                        model.textures);
            }
            overlay.frame(CellBox.at(cell.x(), cell.y()), erases(pointer));
        }
    }
}
