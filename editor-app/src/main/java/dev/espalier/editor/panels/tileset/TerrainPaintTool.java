package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.editor.document.session.PlatformKeys;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.theme.FxColors;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Paints the chosen terrain on the corners and edges of tiles. A stroke is one step. */
final class TerrainPaintTool implements SheetTool {
    private record Dab(int tile, TerrainMarkPainter.Place place) {}

    private final TilesetEditorModel model;
    private final TerrainChoice choice;
    private final Set<Dab> dabs = new LinkedHashSet<>();
    private @Nullable At last;
    private @Nullable TerrainMarkPainter places;
    private int terrain;

    TerrainPaintTool(TilesetEditorModel model, TerrainChoice choice) {
        this.model = model;
        this.choice = choice;
    }

    @Override
    public void press(At at) {
        TerrainSet set = choice.set();
        if (set != null && model.editable.get() && (at.shift() || choice.terrain() != null)) {
            places = TerrainMarkPainter.of(model.data(), set);
            terrain = at.shift() || choice.erasing.get() ? 0 : choice.target().terrain();
            last = at;
            drag(at);
        }
    }

    @Override
    public void drag(At at) {
        if (last == null || places == null) {
            return;
        }
        int before = dabs.size();
        int steps = (int) Math.min(4096, Math.ceil(Math.hypot(at.x() - last.x(), at.y() - last.y())));
        for (int i = 0; i <= steps; i++) {
            double part = steps == 0 ? 1 : (double) i / steps;
            dabs.addAll(dabsAt(
                    places,
                    last.x() + (at.x() - last.x()) * part,
                    last.y() + (at.y() - last.y()) * part,
                    at.shortcut()));
        }
        last = at;
        if (dabs.size() > before) {
            String set = choice.target().set();
            boolean middles = places.middles();
            model.preview(state -> state.withDetails(draft ->
                    dabs.forEach(dab -> draft.changeMarks(set, dab.tile, tile -> painted(tile, dab, middles)))));
        }
    }

    private TerrainTile painted(TerrainTile tile, Dab dab, boolean middles) {
        TerrainTile owned = middles && tile.at(0, 0) == 0 ? tile.with(0, 0, terrain) : tile;
        return owned.with(dab.place.dx(), dab.place.dy(), terrain);
    }

    private List<Dab> dabsAt(TerrainMarkPainter marks, double x, double y, boolean wholeTile) {
        int id = model.layout().idAt(x, y);
        BoundingRect box = model.layout().box(id);
        return box == null
                ? List.of()
                : (wholeTile ? marks.places() : List.of(marks.placeAt(box, x, y)))
                        .stream().map(place -> new Dab(id, place)).toList();
    }

    @Override
    public void release(At at) {
        if (last != null) {
            model.keepPreview(terrain == 0 ? "Erase terrain on the sheet" : "Paint terrain on the sheet");
            cancel();
        }
    }

    @Override
    public boolean cancel() {
        boolean painting = last != null;
        last = null;
        dabs.clear();
        if (painting) {
            model.dropPreview();
        }
        return painting;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        TerrainSet set = choice.set();
        if (set != null && pointer != null) {
            TerrainMarkPainter marks = TerrainMarkPainter.of(model.data(), set);
            boolean erasing = pointer.shift() || choice.erasing.get();
            for (Dab dab : dabsAt(marks, pointer.x(), pointer.y(), pointer.shortcut())) {
                BoundingRect tile = Objects.requireNonNull(painter.layout().box(dab.tile));
                BoundingRect box = marks.boxOf(tile, dab.place.dx(), dab.place.dy());
                painter.fill(
                        box,
                        FxColors.faded(
                                erasing
                                        ? Color.BLACK
                                        : marks.colors().apply(choice.target().terrain()),
                                0.6));
                painter.outline(box, Color.WHITE, 1);
            }
        }
    }

    @Override
    public String advice() {
        return choice.set() == null
                ? "Choose a template that matches the sheet, or add a set and paint it by hand."
                : "Paint where each tile shows the terrain. Shift erases, and "
                        + (PlatformKeys.isMac() ? "Cmd" : "Ctrl") + " paints whole tiles.";
    }
}
