package dev.espalier.ecs.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.access.WorkTrace;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.Transform2D;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SceneryTest {
    /** Stands for a game's class in its jar. */
    public static final class Game {}

    private final World world = new World();
    private final Tileset sheet = new Tileset("sheet.png", 16, 16, 4);
    private final TileLayer layer = new TileLayer();
    private final Entity map = world.create(layer);

    SceneryTest() {
        layer.tilesets.add(TileLayer.TilesetLink.of(world.create(sheet)));
    }

    private static <T> List<T> drawn(World world, Area area, Function<Piece, T> reader) {
        List<T> found = new ArrayList<>();
        Scenery.of(world).draw(area, new Renderer() {
            @Override
            public int imageWidth(String image) {
                return 10;
            }

            @Override
            public int imageHeight(String image) {
                return 20;
            }

            @Override
            public void draw(Piece piece) {
                found.add(reader.apply(piece));
            }
        });
        return found;
    }

    @Test
    void aCapturedFrameLearnsWhoseEachPieceIs() {
        Sprite above = new Sprite("above.png");
        above.order = 1;
        List<Long> entities = List.of(
                world.create(above).bits(),
                world.create(new Sprite("below.png")).bits());
        long[] last = {0};
        WorldInternals.inside(world).loop().trace(new WorkTrace(system -> {}, entity -> last[0] = entity));

        assertThat(drawn(world, Area.EVERYWHERE, piece -> entities.indexOf(last[0])))
                .containsExactly(1, 0);
    }

    /** Where the picture's top left, top right and bottom left corners go. */
    private static String corners(Piece it) {
        return "%d,%d %d,%d %d,%d"
                .formatted(
                        Math.round(it.x(0, 0)),
                        Math.round(it.y(0, 0)),
                        Math.round(it.x(1, 0)),
                        Math.round(it.y(1, 0)),
                        Math.round(it.x(0, 1)),
                        Math.round(it.y(0, 1)));
    }

    private String cornersOf(Tile tile) {
        layer.set(1, 0, tile);
        return drawn(world, Area.EVERYWHERE, SceneryTest::corners).get(0);
    }

    @Test
    void aTileStandsOnItsCellAndIsFlippedDiagonallyFirst() {
        Tile tile = Tile.of(0, 0);
        assertThat(cornersOf(tile)).isEqualTo("16,0 32,0 16,16");
        assertThat(cornersOf(tile.withFlips(true, false, false))).isEqualTo("32,0 16,0 32,16");
        assertThat(cornersOf(tile.withFlips(true, false, true)))
                .isEqualTo("32,0 32,16 16,0")
                .isEqualTo(cornersOf(tile.withRotation(90)));
        sheet.tileHeight = 48;
        sheet.offsetX = 2;
        assertThat(cornersOf(tile.withOffset(0, 1))).isEqualTo("18,-31 34,-31 18,17");
        assertThat(cornersOf(tile.withFlips(false, false, true))).isEqualTo("18,0 18,16 66,0");
        sheet.fit = Tileset.Fit.STRETCH;
        assertThat(cornersOf(tile)).isEqualTo("18,0 34,0 18,16");
    }

    @Test
    void sourceRectanglesFollowMarginSpacingAndSeparatePictures() {
        sheet.margin = 1;
        sheet.spacing = 2;
        sheet.pictures.add(new Tileset.Picture(90, "tree.png", 3, 4, 30, 40));
        layer.tint = "#ff000080";
        layer.set(0, 0, Tile.of(0, 6), Tile.of(0, 90).withOpacity(0.5f), Tile.of(7, 0));
        assertThat(drawn(
                        world,
                        Area.EVERYWHERE,
                        it -> "%s %d,%d %dx%d %x"
                                .formatted(
                                        it.image(),
                                        it.sourceX(),
                                        it.sourceY(),
                                        it.sourceWidth(),
                                        it.sourceHeight(),
                                        it.color())))
                .containsExactly("sheet.png 37,19 16x16 80ff0000", "tree.png 3,4 30x40 40ff0000");
    }

    @Test
    void spritesAndLayersComeByOrderAndThenByHierarchy() {
        layer.set(0, 0, Tile.of(0, 0));
        Sprite under = new Sprite("under");
        under.order = -1;
        Entity second = world.create(new Sprite("second"));
        world.hierarchy().adopt(map, world.create(new Sprite("child")));
        world.hierarchy().adopt(second, world.create(under));
        world.create(new Sprite("far"), new Transform2D(500, 0));
        assertThat(drawn(world, Area.around(0, 0, 99, 99), Piece::image))
                .containsExactly("under", "sheet.png", "child", "second");
        assertThat(drawn(world, Area.around(500, 0, 9, 9), SceneryTest::corners))
                .containsExactly("495,-10 505,-10 495,10");
    }

    @Test
    void onEveryGridAnAreaGetsExactlyTheTilesThatTouchItAndLowerOnesLater() {
        Random random = new Random(2);
        sheet.tileHeight = 70;
        for (int i = 0; i < 1500; i++) {
            layer.set(
                    random.nextInt(-40, 40),
                    random.nextInt(-40, 40),
                    Tile.of(0, i).withRotation(60 * random.nextInt(6)));
        }
        for (TileGrid.Kind kind : TileGrid.Kind.values()) {
            for (TileGrid.Stagger stagger : TileGrid.Stagger.values()) {
                layer.grid = new TileGrid(kind, 20, 12);
                layer.grid.stagger = stagger;
                layer.grid.hexSide = 6;
                world.remove(map, Transform2D.class);
                assertThat(drawn(
                                world,
                                Area.EVERYWHERE,
                                it -> List.of(Math.round(it.y(0.5, 0.5)), Math.round(it.x(0.5, 0.5)))))
                        .hasSize(layer.size())
                        .isSortedAccordingTo(Comparator.<List<Long>, Long>comparing(it -> it.get(0))
                                .thenComparing(it -> it.get(1)));
                world.put(map, new Transform2D(30, -20)).rotation = random.nextInt(360);
                Area area = Area.around(random.nextInt(-99, 99), random.nextInt(-99, 99), 150, 90);
                List<String> touching = drawn(world, Area.EVERYWHERE, it -> it.touches(area) ? corners(it) : "");
                touching.removeIf(String::isEmpty);
                assertThat(drawn(world, area, SceneryTest::corners))
                        .isNotEmpty()
                        .isEqualTo(touching);
            }
        }
    }

    @Test
    void theRenderOrderTurnsRowsAndColumnsRound() {
        layer.set(0, 0, Tile.of(0, 0));
        layer.set(40, 0, Tile.of(0, 1));
        layer.set(0, 40, Tile.of(0, 2));
        layer.renderOrder = TileLayer.RenderOrder.LEFT_UP;
        assertThat(drawn(world, Area.EVERYWHERE, Piece::sourceX)).containsExactly(32, 16, 0);
    }

    @Test
    void aNumberIsFoundThroughTheGridsTransform() {
        IntGrid walls = new IntGrid();
        walls.set(-1, 2, 7);
        Transform2D place = new Transform2D(100, 0);
        place.scaleX = 2;
        Entity entity = world.create(walls, place);
        assertThat(Scenery.of(world).valueAt(entity, 70, 33)).isEqualTo(7);
        assertThat(Scenery.of(world).valueAt(entity, 67, 33)).isZero();
    }

    @Test
    void aLevelInAJarFindsItsTilesetFileAndThatItsImage(@TempDir Path folder) throws Exception {
        layer.tilesets.set(0, TileLayer.TilesetLink.of("../art/my cave.tileset.json"));
        layer.set(0, 0, Tile.of(0, 1));
        Archives.pack(world, folder.resolve("one.scene.json"));
        Path jar = folder.resolve("my game.jar");
        String game = Game.class.getName().replace('.', '/') + ".class";
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
                var code = Game.class.getResourceAsStream("/" + game)) {
            add(out, game, code.readAllBytes());
            add(out, "levels/one.scene.json", Files.readAllBytes(folder.resolve("one.scene.json")));
            add(out, "art/my cave.tileset.json", TilesetFiles.write("Cave", sheet));
        }
        World loaded = new World();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
            Archives.unpack(
                    loaded, ArchiveSource.resource(loader.loadClass(Game.class.getName()), "/levels/one.scene.json"));
        }
        assertThat(drawn(loaded, Area.EVERYWHERE, Piece::image))
                .singleElement()
                .asString()
                .startsWith("jar:file:")
                .endsWith("my%20game.jar!/art/sheet.png");
    }

    private static void add(ZipOutputStream jar, String name, byte[] bytes) throws IOException {
        jar.putNextEntry(new ZipEntry(name));
        jar.write(bytes);
    }
}
