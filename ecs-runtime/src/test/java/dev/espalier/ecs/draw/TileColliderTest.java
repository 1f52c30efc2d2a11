package dev.espalier.ecs.draw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

@SuppressWarnings("EnumOrdinal") // Any constant will do.
class TileColliderTest {
    private static final TileShape SLOPE = TileShape.path(
            Shape.Kind.POLYGON, List.of(new Shape.Vertex(0, 16), new Shape.Vertex(16, 4), new Shape.Vertex(16, 16)));

    private final World world = new World();
    private final Scenery scenery = Scenery.of(world);
    private final Tileset tileset = new Tileset("cave.png", 16, 16, 4);
    private final TileLayer layer = new TileLayer();
    private final Transform2D place = new Transform2D();
    private final Entity floor = world.create(layer, place);

    private void give(TileShape shape) {
        TilesetDetails details = new TilesetDetails();
        details.tiles.add(TileInfo.of(1).withShapes(List.of(shape)));
        layer.tilesets.add(TileLayer.TilesetLink.of(world.create(tileset, details)));
    }

    @Test
    void aFlippedTileHasItsShapeFlippedAndKeepsItsWinding() {
        give(SLOPE);
        layer.set(0, 0, Tile.of(0, 0));
        layer.set(2, 1, Tile.of(0, 1).withFlips(true, false, false));
        layer.set(9, 9, Tile.of(0, 1));

        List<TileCollider> found = scenery.colliders(floor, new Area(0, 0, 64, 64));

        assertThat(found).hasSize(1);
        assertThat(found.get(0).cell()).isEqualTo(new TileGrid.Cell(2, 1));
        assertThat(found.get(0).vertices()).containsExactly(32, 32, 32, 20, 48, 32);
        assertThat(found.get(0).bounds()).isEqualTo(new Area(32, 20, 48, 32));
        assertThat(found.get(0).mirroredInTile().bounds()).isEqualTo(new Area(32, 16, 48, 28));
        assertThat(scenery.colliders(floor, new Area(32, 16, 48, 19))).isEmpty();
    }

    @Test
    void aShapeFarOutsideItsTileIsFoundWhereItLies() {
        give(TileShape.box(Shape.Kind.ELLIPSE, 200, 0, 10, 10));
        tileset.fit = Tileset.Fit.STRETCH;
        layer.grid = new TileGrid(TileGrid.Kind.ORTHOGONAL, 32, 32);
        layer.set(0, 0, Tile.of(0, 1));

        assertThat(scenery.colliders(floor, Area.around(410, 10, 2, 2)))
                .extracting(TileCollider::bounds)
                .containsExactly(new Area(400, 0, 420, 20));
    }

    @Test
    void aShapeLiesOnThePixelsThatItWasDrawnOnHoweverItsTileIsPlaced() {
        give(TileShape.box(Shape.Kind.POINT, 3, 11, 0, 0));
        Random random = new Random(15);
        for (int round = 0; round < 200; round++) {
            tileset.fit = Tileset.Fit.values()[random.nextInt(3)];
            tileset.tileHeight = 16 + random.nextInt(16);
            tileset.offsetX = random.nextInt(9);
            layer.grid = new TileGrid(TileGrid.Kind.values()[random.nextInt(4)], 32, 20);
            place.rotation = random.nextInt(360);
            place.scaleY = random.nextBoolean() ? 2 : -1;
            layer.set(
                    3,
                    -2,
                    Tile.of(0, 1)
                            .withFlips(random.nextBoolean(), random.nextBoolean(), random.nextBoolean())
                            .withRotation(60 * random.nextInt(6))
                            .withOffset(random.nextInt(99), 0));
            List<Area> pixel = new ArrayList<>();
            double v = 11.0 / tileset.tileHeight;
            Pieces.ofTiles(
                    layer,
                    List.of(tileset),
                    WorldTransform.of(world, floor).matrix(),
                    Area.EVERYWHERE,
                    piece -> pixel.add(Area.around(piece.x(3 / 16.0, v), piece.y(3 / 16.0, v), 1, 1)));

            TileCollider found = scenery.colliders(floor, pixel.get(0)).get(0);

            assertThat(found.x(0)).isCloseTo(pixel.get(0).left() + 0.5, within(1e-6));
            assertThat(found.y(0)).isCloseTo(pixel.get(0).top() + 0.5, within(1e-6));
        }
    }
}
