package dev.espalier.editor.panels.viewport.offscreen;

import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.panels.viewport.render.AtlasRegionLoader;
import dev.espalier.editor.panels.viewport.render.PixelRaster;
import dev.espalier.editor.panels.viewport.render.RasterTexture;
import dev.espalier.editor.panels.viewport.render.TileRasters;
import dev.espalier.editor.scene.importing.ImageSize;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** Decodes a level's images when they are first drawn, and keeps the tinted pieces that are cut from them. */
final class LevelTextures {
    private static final int SLOTS = 1 << 16;
    private static final long MAX_CUT_PIXELS = 32 << 20;

    /** The size of a sprite that takes its size from an image that cannot be read. */
    private static final int MISSING_SIDE = 32;

    private record Cut(String image, int x, int y, int width, int height, int rgb, int key, RasterTexture texture) {}

    private final Map<String, Optional<BufferedImage>> sheets = new HashMap<>();
    private final Consumer<String> warnings;
    private final @Nullable Cut[] cuts = new Cut[SLOTS];
    private final Map<String, List<Integer>> splits = new HashMap<>();
    private final AtlasRegionLoader atlases = new AtlasRegionLoader(uri -> {
        BufferedImage page = decode(LocalFileReader.bytes(uri));
        return new AtlasRegionLoader.Page(page.getWidth(), page.getHeight(), page::getRGB);
    });
    private long cutPixels;

    LevelTextures(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    int width(String image) {
        return sheet(image).map(BufferedImage::getWidth).orElse(MISSING_SIDE);
    }

    int height(String image) {
        return sheet(image).map(BufferedImage::getHeight).orElse(MISSING_SIDE);
    }

    /** Tinted, and not faded. It allocates nothing for a piece that it has seen. */
    RasterTexture of(Piece piece) {
        int rgb = piece.color() & 0xffffff;
        int slot = ((piece.image().hashCode() + rgb + piece.sourceX() * 4099 + piece.sourceY()) * 0x9e3779b9) >>> 16;
        Cut cut = cuts[slot];
        if (cut == null
                || cut.x != piece.sourceX()
                || cut.y != piece.sourceY()
                || cut.width != piece.sourceWidth()
                || cut.height != piece.sourceHeight()
                || cut.rgb != rgb
                || cut.key != piece.colorKey()
                || !cut.image.equals(piece.image())) {
            RasterTexture texture =
                    sheet(piece.image()).map(it -> cut(it, piece)).orElse(TileRasters.MISSING);
            cut = new Cut(
                    piece.image(),
                    piece.sourceX(),
                    piece.sourceY(),
                    piece.sourceWidth(),
                    piece.sourceHeight(),
                    rgb,
                    piece.colorKey(),
                    texture);
            cuts[slot] = cut;
        }
        return cut.texture;
    }

    private RasterTexture cut(BufferedImage sheet, Piece piece) {
        int width = piece.sourceWidth();
        int height = piece.sourceHeight();
        if ((piece.sourceX() | piece.sourceY()) < 0
                || Math.min(width, height) <= 0
                || width > sheet.getWidth() - piece.sourceX()
                || height > sheet.getHeight() - piece.sourceY()) {
            warnings.accept("a tile or a sprite reaches outside " + nameOf(piece.image()));
            return TileRasters.MISSING;
        }
        if (cutPixels > MAX_CUT_PIXELS) {
            Arrays.fill(cuts, null);
            cutPixels = 0;
        }
        int[] pixels = sheet.getRGB(piece.sourceX(), piece.sourceY(), width, height, null, 0, width);
        cutPixels += pixels.length;
        for (int i = 0; i < pixels.length; i++) {
            int tinted = 0xff000000;
            for (int shift = 0; shift < 24; shift += Byte.SIZE) {
                tinted |= PixelRaster.scaled(pixels[i] & 0xff << shift, piece.color() >>> shift & 0xff);
            }
            pixels[i] = pixels[i] == piece.colorKey() ? 0 : PixelRaster.scaled(tinted, pixels[i] >>> 24);
        }
        return new RasterTexture(pixels, width, height);
    }

    private Optional<BufferedImage> sheet(String uri) {
        return sheets.computeIfAbsent(uri, first -> {
            try {
                return Optional.of(AtlasRegionLoader.isRegion(uri) ? region(uri) : decode(LocalFileReader.bytes(uri)));
            } catch (IOException | RuntimeException e) {
                // The JDK's readers throw many kinds of exception for a damaged file.
                warnings.accept(nameOf(uri) + " cannot be drawn: " + e.getMessage());
                return Optional.empty();
            }
        });
    }

    private BufferedImage region(String uri) throws IOException {
        AtlasRegionLoader.RegionImage region = atlases.region(uri);
        BufferedImage image = new BufferedImage(region.width(), region.height(), BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, region.width(), region.height(), region.argb(), 0, region.width());
        splits.put(uri, region.splits());
        return image;
    }

    /** The borders of an atlas's nine-patch: left, right, top and bottom. None for any other image. */
    List<Integer> splits(String image) {
        return sheet(image).map(read -> splits.get(image)).orElse(List.of());
    }

    private static BufferedImage decode(byte[] bytes) throws IOException {
        ImageSize.of(bytes)
                .orElseThrow(() -> new IOException("it is not a PNG, JPEG, GIF or BMP image"))
                .check("it");
        BufferedImage image = ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)));
        if (image.getColorModel().getNumColorComponents() > 1) {
            return image;
        }
        // The JDK takes grey samples for linear light, and would brighten them.
        BufferedImage plain = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_ARGB);
        int excess = Math.max(0, image.getColorModel().getComponentSize(0) - Byte.SIZE);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int grey = image.getRaster().getSample(x, y, 0) >> excess;
                plain.setRGB(x, y, (image.getRGB(x, y) & 0xff000000) | grey * 0x010101);
            }
        }
        return plain;
    }

    private static String nameOf(String uri) {
        return LocalFileReader.isEmbedded(uri)
                ? "an embedded image"
                : "the image "
                        + LocalFileReader.placeOf(uri).map(Path::toString).orElse(uri);
    }
}
