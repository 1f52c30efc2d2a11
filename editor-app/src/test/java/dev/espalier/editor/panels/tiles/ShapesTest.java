package dev.espalier.editor.panels.tiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Pieces;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.reflect.internal.json.JsonValueReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ShapesTest {
    private static Cells cells(String runs) {
        return Cells.fromValue(JsonValueReader.parse(runs.replace('\'', '"')));
    }

    private static Set<List<Long>> drawn(TileStamp stamp, double... matrix) {
        TileLayer layer = new TileLayer();
        LayerCells.setCells(layer, stamp.cells());
        Set<List<Long>> found = new HashSet<>();
        Pieces.ofTiles(
                layer,
                List.of(new Tileset("a", 16, 16, 9)),
                matrix,
                Area.EVERYWHERE,
                it -> found.add(List.of(
                        (long) it.sourceX(),
                        Math.round(it.x(0, 0)),
                        Math.round(it.y(0, 0)),
                        Math.round(it.x(1, 0)),
                        Math.round(it.y(1, 0)),
                        Math.round(it.x(0, 1)),
                        Math.round(it.y(0, 1)))));
        return found;
    }

    @Test
    void aFlippedOrTurnedStampLooksAsTheWholePictureWould() {
        TileStamp stamp =
                TileStamp.cut(cells("{'0,0': '0 1h 2v', '0,1': '3d 4hd+6@2,5 5vr60'}"), new CellBox(0, 0, 2, 1));
        assertThat(drawn(stamp.turned(TileTurn.FLIP_X), 1, 0, 0, 1, 0, 0))
                .hasSize(7)
                .isEqualTo(drawn(stamp, -1, 0, 0, 1, 48, 0));
        assertThat(drawn(stamp.turned(TileTurn.FLIP_Y), 1, 0, 0, 1, 0, 0)).isEqualTo(drawn(stamp, 1, 0, 0, -1, 0, 32));
        assertThat(drawn(stamp.turned(TileTurn.CLOCKWISE), 1, 0, 0, 1, 0, 0))
                .isEqualTo(drawn(stamp, 0, 1, -1, 0, 32, 0));
        assertThat(stamp.turnedHexagons().cells().get(2, 1)).hasToString("5vr120");
    }

    @Test
    void onEveryGridARingOfLinesHoldsAFillIn() {
        Random random = new Random(1);
        for (TileGrid.Kind kind : TileGrid.Kind.values()) {
            for (TileGrid.Stagger stagger : TileGrid.Stagger.values()) {
                TileGrid grid = new TileGrid(kind, 32, 28);
                grid.stagger = stagger;
                grid.hexSide = 14;
                assertThat(CellRegions.neighbours(grid, -1, 2))
                        .hasSize(kind == TileGrid.Kind.HEXAGONAL ? 6 : 4)
                        .doesNotHaveDuplicates();
                List<Cell> corners = new ArrayList<>();
                for (int i = 0; i < 5; i++) {
                    double radius = random.nextDouble(150, 400);
                    corners.add(grid.cellAt(radius * Math.cos(i * 1.257), radius * Math.sin(i * 1.257)));
                }
                Cells ring = new Cells();
                for (int i = 0; i < 5; i++) {
                    CellRegions.line(grid, corners.get(i), corners.get((i + 1) % 5))
                            .forEach(it -> ring.set(it.x(), it.y(), CellContent.of(1)));
                }
                CellBox view = new CellBox(-50, -50, 50, 50);
                Cells inside = CellRegions.fill(grid, ring, new Cell(0, 0), view);
                Cells outside = CellRegions.fill(grid, ring, new Cell(49, 49), view);
                assertThat(ring.bounds().contains(inside.bounds()))
                        .as(kind + " " + stagger)
                        .isTrue();
                assertThat(outside.bounds()).isEqualTo(view);
                assertThat(outside.get(0, 0)).isNull();
            }
        }
    }

    @Test
    void pagesDrawAgainOnlyWhatAPanUncoversOrAStrokeTouches() {
        LayerPixelCache pages = new LayerPixelCache();
        PixelRaster screen = new PixelRaster(256, 256);
        RasterTexture red = new RasterTexture(new int[] {0xffff0000}, 1, 1);
        List<BoundingRect> drawn = new ArrayList<>();
        LayerPixelCache.Painter painter = (raster, map, part) -> {
            raster.draw(red, map.times(new Affine2D(10, 0, 0, 10, 200, 20)), PixelRaster.SOLID);
            return drawn.add(part);
        };
        BoundingRect extent = BoundingRect.at(0, 0).grown(9999);
        pages.paint(screen, Affine2D.IDENTITY, extent, 0, painter);
        assertThat(drawn).hasSize(4);
        screen.restart(0, 0, 256, 256);
        pages.paint(screen, Affine2D.IDENTITY.shifted(-30, 0), extent, 0, painter);
        assertThat(drawn).hasSize(6);
        assertThat(screen.pixels()[20 * 256 + 170]).isEqualTo(0xffff0000);
        assertThat(screen.pixels()[20 * 256 + 169]).isZero();
        pages.invalidate(new BoundingRect(40, 40, 56, 56));
        pages.paint(screen, Affine2D.IDENTITY.shifted(-30, 0), extent, 0, painter);
        assertThat(drawn).hasSize(7).last().isEqualTo(new BoundingRect(38, 38, 58, 58));
    }

    @Test
    void aRasterTurnsBlendsAndShrinksPictures() {
        int red = 0xffff0000;
        int blue = 0xff0000ff;
        RasterTexture pair = new RasterTexture(new int[] {red, blue}, 2, 1);
        PixelRaster raster = new PixelRaster(2, 2);
        raster.draw(pair, new Affine2D(-2, 0, 0, 2, 2, 0), PixelRaster.SOLID);
        assertThat(raster.pixels()).containsExactly(blue, red, blue, red);
        raster.draw(pair, new Affine2D(0, 2, 2, 0, 0, 0), 51);
        assertThat(raster.pixels()).containsExactly(0xff3300cc, red, blue, 0xffcc0033);
        raster.draw(pair, Affine2D.IDENTITY, PixelRaster.SOLID);
        assertThat(raster.pixels()[0]).isEqualTo(0xff7f007f);
        raster.wipe();
        assertThat(raster.pixels()).containsOnly(0);
        raster.draw(pair, Affine2D.IDENTITY.shifted(1, 0), PixelRaster.SOLID);
        assertThat(raster.drawn()).isEqualTo(new PixelRaster.Part(1, 0, 1, 1));
    }
}
