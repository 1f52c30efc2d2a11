package dev.espalier.benchmarks.editor;

import dev.espalier.ecs.World;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.Transform2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import javax.imageio.ImageIO;

/** A square of random tiles under sprites, with a sheet of its own. */
final class BigLevel {
    static final int SIDE = 1000;
    static final int TILE = 16;

    /** The colour of the sheet's first tile, which the level does not use. */
    static final int PAINT = 0xffff00ff;

    static final int COLUMNS = 32;

    private BigLevel() {}

    static World make(int sprites, Path folder) throws IOException {
        Random random = new Random(1);
        String sheet = writeSheet(folder.resolve("sheet.png"), random).toString();
        return make(SIDE, SIDE, sprites, sheet, random);
    }

    static World make(int columns, int rows, int sprites, String sheet, Random random) {
        World world = new World();
        TileLayer layer = new TileLayer();
        layer.tilesets.add(TileLayer.TilesetLink.of(world.create(new Tileset(sheet, TILE, TILE, COLUMNS))));
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                layer.set(x, y, Tile.of(0, 1 + random.nextInt(COLUMNS - 1)));
            }
        }
        world.create(layer);
        for (int made = 0; made < sprites; ) {
            int y = TILE + random.nextInt((rows - 2) * TILE);
            // The brush runs along the middle, where no sprite may cover it.
            if (Math.abs(y - rows * TILE / 2) > 3 * TILE) {
                Sprite sprite = new Sprite(sheet);
                sprite.sourceX = TILE * random.nextInt(COLUMNS);
                sprite.sourceY = TILE;
                sprite.sourceWidth = TILE;
                sprite.sourceHeight = TILE;
                world.create(sprite, new Transform2D(TILE + random.nextInt((columns - 2) * TILE), y));
                made++;
            }
        }
        return world;
    }

    /** A row of speckled tiles, over a row of discs with soft edges. */
    static Path writeSheet(Path file, Random random) throws IOException {
        BufferedImage image = new BufferedImage(COLUMNS * TILE, 2 * TILE, BufferedImage.TYPE_INT_ARGB);
        for (int x = 0; x < image.getWidth(); x++) {
            for (int y = 0; y < TILE; y++) {
                int speckle = 0xff004000 | (x / TILE * 4) << 16 | random.nextInt(64);
                image.setRGB(x, y, x < TILE ? PAINT : speckle);
                double inside = TILE / 2.0 - Math.hypot(x % TILE - 7.5, y - 7.5);
                image.setRGB(
                        x, TILE + y, (int) Math.max(0, Math.min(255, inside * 128)) << 24 | 0xe0c000 | x / TILE * 4);
            }
        }
        ImageIO.write(image, "png", file.toFile());
        return file;
    }
}
