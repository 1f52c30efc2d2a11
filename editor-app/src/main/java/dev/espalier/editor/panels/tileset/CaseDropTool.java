package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Gives the marks of a missing case to the tile that is clicked. */
record CaseDropTool(TilesetEditorModel model, TerrainChoice choice, TerrainTile wanted, Runnable done)
        implements SheetTool {

    @Override
    public void release(At at) {
        int id = model.layout().idAt(at.x(), at.y());
        BoundingRect box = model.layout().box(id);
        TerrainSet set = choice.set();
        if (box != null && set != null) {
            done.run();
            // It collides if the terrain's other tiles do, unless its marks cannot tell where.
            boolean solid = (wanted.at(0, 0) != 0 || set.dualGrid())
                    && model.data().terrainTiles(set.name()).stream()
                            .filter(it -> it.marks().contains(choice.target().terrain()))
                            .anyMatch(it -> !model.data().shapes(it.id()).isEmpty());
            model.editDetails("Give tile " + id + " a missing case", draft -> {
                draft.changeMarks(wanted.set(), id, old -> new TerrainTile(wanted.set(), id, wanted.marks()));
                draft.changeTile(
                        id,
                        tile -> solid && tile.shapes().isEmpty()
                                ? tile.withShapes(TerrainTemplate.solidShapes(wanted, box))
                                : tile);
            });
        }
    }

    @Override
    public boolean cancel() {
        done.run();
        return true;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        TerrainSet set = choice.set();
        BoundingRect box =
                pointer == null ? null : painter.layout().box(painter.layout().idAt(pointer.x(), pointer.y()));
        if (set != null && box != null) {
            TerrainMarkPainter.of(model.data(), set).paint(painter.g(), painter.onScreen(box), wanted, 0.7);
            painter.outline(box, Color.WHITE, 2);
        }
    }

    @Override
    public String advice() {
        return "Click the tile that shows this case. Escape puts it away.";
    }
}
