package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Turns drags in the viewport into strokes on the active layer. */
final class TilePaintTool implements ViewportTool {
    private static final TileStamp ONE_CELL = TileStamp.of(CellContent.of(1));

    /** A drag; only those tools that paint as they go have a stroke. */
    private record Press(
            TileLayerView layer,
            TileToolMode mode,
            TileStamp stamp,
            @Nullable TileScatter scatter,
            boolean erasing,
            Cell from,
            @Nullable TilePaintStroke stroke) {
        /** What goes into a cell when the stamp is repeated from another one. */
        @Nullable
        CellContent content(int x, int y, int originX, int originY) {
            return scatter != null ? scatter.at(x, y) : stamp.patternAt(x - originX, y - originY);
        }
    }

    private final TilesModel model;
    private @Nullable Press press;
    private Cell last = new Cell(0, 0);

    /** Of the next stroke, so that the random brush's preview is what a click paints. */
    private long seed = ThreadLocalRandom.current().nextLong();

    TilePaintTool(TilesModel model) {
        this.model = model;
    }

    @Override
    public boolean claims(At at) {
        return isActive() && model.active() != null;
    }

    private boolean isActive() {
        return model.mode.get() != TileToolMode.SELECT && !model.mode.get().selects();
    }

    @Override
    public void deactivate() {
        model.mode.set(TileToolMode.SELECT);
    }

    @Override
    public @Nullable At step(At from, int right, int down) {
        return model.step(from, right, down);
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
            last = model.cellAt(layer, at);
            TilePaintStroke stroke =
                    mode == TileToolMode.PICKER || mode == TileToolMode.FILL || mode == TileToolMode.REPLACE
                            ? null
                            : new TilePaintStroke(layer, erases(at), model.roomsOf(layer));
            press = new Press(
                    layer,
                    mode,
                    erases(at) ? ONE_CELL : model.stamp.get(),
                    erases(at) ? null : scatter(layer),
                    erases(at),
                    last,
                    stroke);
            seed++;
            extend(press, last);
        }
    }

    private @Nullable String refusal(TileLayerView layer, boolean erasing) {
        String refusal = model.refusal(layer);
        return refusal != null || erasing || !model.stamp.get().isEmpty()
                ? refusal
                : "Choose what to paint in the Tiles panel first.";
    }

    /** Null unless the random brush is on. */
    private @Nullable TileScatter scatter(TileLayerView layer) {
        return !model.random.get()
                ? null
                : new TileScatter(
                        model.stamp.get(),
                        content -> {
                            int position = content.top().tileset();
                            TilesetData data = position < layer.links().size()
                                    ? layer.links().get(position).data()
                                    : null;
                            return data == null ? 1 : data.weight(content.top().id());
                        },
                        seed);
    }

    @Override
    public void drag(At at) {
        if (press != null && !model.cellAt(press.layer, at).equals(last)) {
            extend(press, model.cellAt(press.layer, at));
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
                    .forEach(cell -> {
                        if (it.scatter != null) {
                            put(stroke, cell.x(), cell.y(), it.scatter.at(cell.x(), cell.y()));
                        } else {
                            it.stamp.place(cell.x(), cell.y(), (x, y, content) -> put(stroke, x, y, content));
                        }
                    });
        } else if (box.area() <= CellRegions.MAX_CELLS) {
            for (int y = box.top(); y <= box.bottom(); y++) {
                for (int x = box.left(); x <= box.right(); x++) {
                    put(stroke, x, y, it.content(x, y, box.left(), box.top()));
                }
            }
        }
        stroke.show();
    }

    private void put(TilePaintStroke stroke, int x, int y, @Nullable CellContent content) {
        TileSelection selection = model.selection.get();
        if (selection == null || selection.mask().get(x, y) != null) {
            stroke.put(x, y, content);
        }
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
        } else if (it.mode == TileToolMode.REPLACE) {
            replaceLater(it, last);
        } else if (it.stroke == null) {
            fillLater(it, last);
        } else if (it.mode == TileToolMode.RECTANGLE && box.area() > CellRegions.MAX_CELLS) {
            it.stroke.cancel();
            model.session.announce(CellRegions.TOO_MANY);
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
        CellBox view = model.cellsInView(it.layer);
        var unused = it.layer.mirror.fetchAll().thenAccept(fetched -> {
            Cells area = fetched ? CellRegions.fill(it.layer.grid(), it.layer.mirror.cells, start, view) : null;
            if (area == null) {
                model.session.announce(
                        fetched ? CellRegions.TOO_MANY : "Nothing was filled, as " + it.layer + " could not be read.");
                return;
            }
            TilePaintStroke stroke = new TilePaintStroke(it.layer, it.erasing, null);
            RoomLayers.Room room = model.roomsOf(it.layer).own();
            area.forEach((x, y, mark) -> {
                // A fill that starts in a room ends at its edges.
                if (room == null || room.containsCell(x, y) || !room.containsCell(start.x(), start.y())) {
                    put(stroke, x, y, it.content(x, y, start.x(), start.y()));
                }
            });
            stroke.commit(model.session, (it.erasing ? "Erase in " : "Fill ") + it.layer);
        });
    }

    private void replaceLater(Press it, Cell like) {
        var unused = it.layer.mirror.fetchAll().thenAccept(fetched -> {
            Cells found = fetched ? CellRegions.alike(it.layer.mirror.cells, like) : new Cells();
            if (found.size() == 0 || found.size() > CellRegions.MAX_CELLS) {
                model.session.announce(
                        found.size() > 0
                                ? CellRegions.TOO_MANY
                                : fetched
                                        ? "Click the tile that is to be replaced."
                                        : "Nothing was replaced, as " + it.layer + " could not be read.");
                return;
            }
            TilePaintStroke stroke = new TilePaintStroke(it.layer, it.erasing, null);
            found.forEach((x, y, old) -> put(stroke, x, y, flippedLike(old, it.content(x, y, like.x(), like.y()))));
            stroke.commit(model.session, "Replace in " + it.layer);
        });
    }

    /** A tile that is not flipped itself takes on the flips of the one that it replaces. */
    private static @Nullable CellContent flippedLike(CellContent old, @Nullable CellContent next) {
        CellContent.Part was = old.top();
        return next != null
                        && next.parts()
                                .equals(List.of(CellContent.Part.of(
                                        next.top().tileset(), next.top().id())))
                ? new CellContent(List.of(
                        TileTurn.with(next.top(), was.flipX(), was.flipY(), was.diagonal(), was.rotation(), 0, 0)))
                : next;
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
        if (layer == null || !isActive()) {
            return;
        }
        TileToolOverlay overlay =
                new TileToolOverlay(g, camera, layer, camera.toScreen().times(model.placeOf(layer)));
        if (press != null && (press.mode == TileToolMode.PICKER || press.mode == TileToolMode.RECTANGLE)) {
            overlay.frame(CellRegions.between(press.from, last), press.erasing);
        } else if (pointer != null) {
            Cell cell = model.cellAt(layer, pointer);
            overlay.cellsAround(cell);
            if (press == null && !erases(pointer) && modeAt(pointer) != TileToolMode.PICKER) {
                TileScatter scatter = scatter(layer);
                CellContent drawn = scatter == null ? null : scatter.at(cell.x(), cell.y());
                overlay.ghost(
                        drawn == null ? model.stamp.get() : TileStamp.of(drawn),
                        cell,
                        modeAt(pointer) == TileToolMode.BRUSH || modeAt(pointer) == TileToolMode.LINE,
                        model.textures);
            }
            overlay.frame(CellBox.at(cell.x(), cell.y()), erases(pointer));
        }
    }
}
