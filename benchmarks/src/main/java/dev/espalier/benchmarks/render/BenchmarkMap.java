package dev.espalier.benchmarks.render;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import javax.imageio.ImageIO;

/** Writes a square Tiled map of four layers, and its tileset's image. */
final class BenchmarkMap {
    static final int TILE = 16;
    private static final int COLUMNS = 8;

    /** The share of each layer's cells that have a tile. */
    private static final double[] FILLED = {1, 0.5, 0.25, 0.1};

    private BenchmarkMap() {}

    /** Its layers are Base64 with zlib if they are compressed, and otherwise CSV. */
    static Path write(Path folder, int cells, int shades, boolean compressed) throws IOException {
        Random random = new Random(1);
        writeSheet(folder.resolve("sheet.png"), shades, random);
        int half = COLUMNS * COLUMNS / 2;
        StringBuilder map = new StringBuilder("""
                <map version="1.8" orientation="orthogonal" width="%1$d" height="%1$d" tilewidth="%2$d" tileheight="%2$d">
                <tileset firstgid="1" name="sheet" tilewidth="%2$d" tileheight="%2$d">
                <image source="sheet.png" width="%3$d" height="%3$d"/></tileset>
                """.formatted(cells, TILE, COLUMNS * TILE));
        for (double filled : FILLED) {
            int first = filled == 1 ? 1 : 1 + half;
            int[] gids = IntStream.range(0, cells * cells)
                    .map(i -> random.nextDouble() < filled ? first + random.nextInt(half) : 0)
                    .toArray();
            map.append("<layer width=\"%1$d\" height=\"%1$d\">%2$s</layer>\n".formatted(cells, data(gids, compressed)));
        }
        return Files.writeString(folder.resolve("map.tmx"), map.append("</map>"));
    }

    private static String data(int[] gids, boolean compressed) throws IOException {
        if (!compressed) {
            return IntStream.of(gids)
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(",", "<data encoding=\"csv\">", "</data>"));
        }
        ByteBuffer plain = ByteBuffer.allocate(gids.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        plain.asIntBuffer().put(gids);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(plain.array());
        }
        return "<data encoding=\"base64\" compression=\"zlib\">"
                + Base64.getEncoder().encodeToString(packed.toByteArray()) + "</data>";
    }

    /** Solid tiles for the ground, and below them discs for the other layers. */
    private static void writeSheet(Path file, int shades, Random random) throws IOException {
        BufferedImage image = new BufferedImage(COLUMNS * TILE, COLUMNS * TILE, BufferedImage.TYPE_INT_ARGB);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                boolean clear = y >= image.getHeight() / 2
                        && Math.hypot(x % TILE - TILE / 2.0, y % TILE - TILE / 2.0) > TILE / 3.0;
                image.setRGB(
                        x,
                        y,
                        clear
                                ? 0
                                : (0xff000000
                                        | ((x / TILE) << 21)
                                        | ((y / TILE) << 13)
                                        | (random.nextInt(shades) << 5)));
            }
        }
        ImageIO.write(image, "png", file.toFile());
    }
}
