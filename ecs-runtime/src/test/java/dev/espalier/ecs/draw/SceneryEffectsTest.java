package dev.espalier.ecs.draw;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.SpriteFrames;
import dev.espalier.ecs.level.TextBlock;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileBorders;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.level.WorldTransform;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SceneryEffectsTest {
    private final World world = new World();
    private final Scenery scenery = Scenery.of(world);
    private final List<Long> changes = new ArrayList<>();

    /** Each piece as its source's left edge and width, and where its left and right edges are drawn. */
    private List<String> drawn(double viewX, long millis) {
        List<String> found = new ArrayList<>();
        changes.clear();
        scenery.draw(Area.around(viewX, 0, 1000, 1000), millis, new Renderer() {
            @Override
            public int imageWidth(String image) {
                return 16;
            }

            @Override
            public int imageHeight(String image) {
                return 16;
            }

            @Override
            public void draw(Piece piece) {
                found.add(piece.sourceX() + "+" + piece.sourceWidth() + " at " + Math.round(piece.x(0, 0)) + ".."
                        + Math.round(piece.x(1, 0)));
                changes.add(piece.changesAt());
            }

            @Override
            public void draw(TextBlock text, Shape box, WorldTransform place) {
                found.add(text.text + " at " + Math.round(place.x()));
            }
        });
        return found;
    }

    private static Sprite sprite(float width) {
        Sprite sprite = new Sprite("a.png");
        sprite.pivotX = 0;
        sprite.width = width;
        return sprite;
    }

    private TileLayer layerOf(TileInfo tile, Tileset.Fit fit) {
        TilesetDetails details = new TilesetDetails();
        details.tiles.add(tile);
        Tileset tileset = new Tileset("a.png", 16, 16, 4);
        tileset.fit = fit;
        TileLayer layer = new TileLayer();
        layer.tilesets.add(TileLayer.TilesetLink.of(world.create(tileset, details)));
        layer.set(0, 0, Tile.of(0, 0));
        world.create(layer);
        return layer;
    }

    @Test
    void tilesAndSpritesShowTheFrameOfTheGivenTime() {
        layerOf(
                TileInfo.of(0).withFrames(List.of(new TileFrame(1, 100), new TileFrame(3, 0), new TileFrame(2, 50))),
                Tileset.Fit.ORIGINAL);
        SpriteFrames animation = new SpriteFrames();
        animation.frames.addAll(
                List.of(new SpriteFrames.Frame("", 4, 0, 4, 4, 10), new SpriteFrames.Frame("", 8, 0, 8, 4, 10)));
        animation.startMillis = 5;
        world.create(sprite(0), animation);
        assertThat(drawn(0, 99)).containsExactly("16+16 at 0..16", "8+8 at 0..8");
        assertThat(changes).containsExactly(100L, 105L);
        assertThat(drawn(0, 250)).containsExactly("32+16 at 0..16", "4+4 at 0..4");
        animation.playing = false;
        assertThat(drawn(0, -1)).containsExactly("32+16 at 0..16", "0+16 at 0..16");
        assertThat(changes).containsExactly(0L, Long.MAX_VALUE);
    }

    @Test
    void theNearestParallaxCountsInItsParentsSpace() {
        Entity room = world.create(new Transform2D(100, 0));
        LayerParallax far = new LayerParallax(0.25f, 1);
        far.originX = 20;
        Entity hills = world.create(far, sprite(0));
        world.hierarchy().adopt(room, hills);
        world.hierarchy().adopt(hills, world.create(new Transform2D(5, 0), new Shape(), new TextBlock("Hi")));
        world.hierarchy().adopt(hills, world.create(new LayerParallax(), sprite(0)));
        assertThat(drawn(120, 0)).containsExactly("0+16 at 100..116", "Hi at 105", "0+16 at 100..116");
        assertThat(drawn(160, 0)).containsExactly("0+16 at 130..146", "Hi at 135", "0+16 at 100..116");
        far.scale = 0.5f;
        assertThat(drawn(120, 0)).startsWith("0+16 at 110..118");
    }

    @Test
    void bordersKeepTheirSizeAndTheMiddleStretchesOrRepeats() {
        Sprite sprite = sprite(30);
        NineSlice slices = new NineSlice(2, 0, 4, 0);
        world.create(sprite, slices);
        assertThat(drawn(0, 0)).containsExactly("0+2 at 0..2", "2+10 at 2..26", "12+4 at 26..30");
        slices.repeat = true;
        assertThat(drawn(0, 0))
                .containsExactly("0+2 at 0..2", "2+10 at 2..12", "2+10 at 12..22", "2+4 at 22..26", "12+4 at 26..30");
        sprite.width = 3;
        assertThat(drawn(0, 0)).containsExactly("0+2 at 0..1", "12+4 at 1..3");
    }

    /** The file is never rewritten. */
    @Test
    void aStoredLevelIsDrawnAsWhenItWasSaved() {
        Archives.unpack(world, ArchiveSource.resource(SceneryEffectsTest.class, "version-1-effects.scene.json"));
        assertThat(drawn(40, 110)).containsExactly("16+2 at 10..12", "18+10 at 12..36", "28+4 at 36..40", "Hi at 15");
    }

    @Test
    void aStretchedTileKeepsItsBorders() {
        layerOf(TileInfo.of(0).withBorders(new TileBorders(2, 0, 4, 0)), Tileset.Fit.STRETCH).grid.cellWidth = 40;
        assertThat(drawn(0, 0)).containsExactly("0+2 at 0..2", "2+10 at 2..36", "12+4 at 36..40");
    }
}
