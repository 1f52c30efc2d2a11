package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TileBlockTest {
    private static TileBlock block(TileGrid grid, Random random) {
        Cells cells = new Cells();
        int left = random.nextInt(9) - 4;
        int top = random.nextInt(9) - 4;
        for (int i = random.nextInt(12); i >= 0; i--) {
            cells.set(left + random.nextInt(5), top + random.nextInt(4), CellContent.of(i));
        }
        TileBlock.Slice slice = new TileBlock.Slice("", false, List.of(), grid, Affine2D.of(3.5, -7, 0, 2, 2), cells);
        return new TileBlock(slice, List.of(slice), List.of());
    }

    @ParameterizedTest
    @EnumSource(TileGrid.Kind.class)
    void flipsAndMovesLoseNoCellOnAnyGrid(TileGrid.Kind kind) {
        TileGrid grid = new TileGrid(kind, 32, 16);
        grid.hexSide = 8;
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            TileBlock block = block(grid, random).turned(TileTurn.FLIP_X, false);
            TileBlock flipped = block.turned(TileTurn.FLIP_Y, false);
            TileGrid.Cell to = new TileGrid.Cell(random.nextInt(9), random.nextInt(9));
            Affine2D place = block.outline().place();
            Cells landed = new Cells();
            flipped.layers().get(0).land(flipped.shift(flipped.middle(), grid, place, to), grid, place, landed::set);
            assertThat(landed.size()).isEqualTo(block.layers().get(0).cells().size());
        }
    }

    @ParameterizedTest
    @CsvSource({"FLIP_X, 2", "FLIP_Y, 2", "CLOCKWISE, 4"})
    void aFullCircleChangesNothing(TileTurn turn, int times) {
        Random random = new Random(2);
        for (int round = 0; round < 200; round++) {
            TileBlock block = block(new TileGrid(), random);
            TileBlock turned = block;
            for (int i = 0; i < times; i++) {
                turned = turned.turned(turn, round % 2 == 0);
            }
            assertThat(turned.layers().get(0).cells().toValue())
                    .isEqualTo(block.layers().get(0).cells().toValue());
        }
    }

    @Test
    void theRandomBrushFollowsTheWeights() {
        Cells cells = new Cells();
        IntStream.range(0, 3).forEach(id -> cells.set(id, 0, CellContent.of(id == 2 ? 3 : id)));
        TileScatter scatter =
                new TileScatter(new TileStamp(cells, 3, 1), it -> it.top().id(), 5);
        int[] counts = new int[4];
        IntStream.range(0, 10_000)
                .forEach(at -> counts[scatter.at(at % 100, at / 100).top().id()]++);
        assertThat(counts[0]).isZero();
        assertThat(counts[1]).isBetween(2_350, 2_650);
    }
}
