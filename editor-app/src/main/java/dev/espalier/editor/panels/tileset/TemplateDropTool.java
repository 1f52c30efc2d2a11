package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Carries a template over the sheet, and marks the tiles where it is dropped. */
record TemplateDropTool(TilesetEditorModel model, TerrainChoice choice, TerrainTemplate template, Runnable done)
        implements SheetTool {

    @Override
    public void release(At at) {
        SheetLayout sheet = model.layout();
        if (template.fits(sheet) && sheet.bounds().contains(at.x(), at.y())) {
            TileGrid.Cell corner = template.cornerAt(sheet, at.x(), at.y());
            done.run();
            choice.edit(
                    "Drop the template " + template.title,
                    draft -> template.drop(model.data(), draft, sheet, corner, choice.target(), choice.solid.get()));
        }
    }

    @Override
    public boolean cancel() {
        done.run();
        return true;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        SheetLayout sheet = painter.layout();
        if (pointer != null && template.fits(sheet) && sheet.bounds().contains(pointer.x(), pointer.y())) {
            TileGrid.Cell corner = template.cornerAt(sheet, pointer.x(), pointer.y());
            TerrainMarkPainter marks = painterOf(template);
            template.marks(1).forEach((cell, tile) -> {
                BoundingRect box = sheet.cell(corner.x() + cell.x(), corner.y() + cell.y());
                marks.paint(painter.g(), painter.onScreen(box), tile, 0.45);
            });
            BoundingRect last = sheet.cell(corner.x() + template.columns() - 1, corner.y() + template.rows() - 1);
            painter.outline(sheet.cell(corner.x(), corner.y()).union(last), Color.WHITE, 2);
        }
    }

    static TerrainMarkPainter painterOf(TerrainTemplate template) {
        return new TerrainMarkPainter(
                template.kind, template.kind != TerrainSet.Kind.CORNER, id -> SheetPainter.ACCENT);
    }

    @Override
    public String advice() {
        return "Click the top left tile of the terrain. Escape puts the template away.";
    }
}
