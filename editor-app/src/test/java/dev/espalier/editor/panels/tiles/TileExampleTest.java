package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import org.junit.jupiter.api.Test;

class TileExampleTest {
    /** Takes rows of tiles, with a dot for an empty cell and a star before each selected one. */
    private static TileExample example(String... rows) {
        Cells cells = new Cells();
        Cells selection = new Cells();
        for (int y = 0; y < rows.length; y++) {
            String[] row = rows[y].split(" ", -1);
            for (int x = 0; x < row.length; x++) {
                cells.set(x, y, row[x].endsWith(".") ? null : CellContent.parse(row[x].replace("*", "")));
                selection.set(x, y, row[x].startsWith("*") ? CellContent.of(1) : null);
            }
        }
        return TileExample.of(cells, TileExample.groundIn(cells, selection), false);
    }

    @Test
    void theWaterAroundAnIslandIsNoPartOfIt() {
        TileExample island = example("9 9 9 9 9 7", "9 *9h *1 *2 *9 9", "9 *9 *9 *9 *9 9", "9 9 9 9 9 9");

        assertThat(island.tiles().values()).extracting(Tile::id).containsExactlyInAnyOrder(1, 2);
        assertThat(island.filled()).containsExactlyInAnyOrder(new TileGrid.Cell(2, 1), new TileGrid.Cell(3, 1));
    }

    @Test
    void theInsideOfGroundThatBordersOnNothingIsNoBackground() {
        TileExample surface = example("1 *1 1", "5 *5 5", "5 *5 5", "5 *5 5", "5 5 5");

        assertThat(surface.tiles()).hasSize(4);
        assertThat(surface.filled()).hasSize(15);
    }
}
