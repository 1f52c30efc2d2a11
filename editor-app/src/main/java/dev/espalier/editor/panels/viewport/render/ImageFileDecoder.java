package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.scene.importing.ImageSize;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/** Decodes local image files. */
public final class ImageFileDecoder {

    private static final Pattern KEYED = Pattern.compile("#key=\\p{XDigit}{6}");
    private static final int KEY_LENGTH = "#key=rrggbb".length();

    private ImageFileDecoder() {}

    /** The URI that stands for an image with one colour made transparent. A key of 0 is none. */
    public static String keyed(String uri, int colorKey) {
        return colorKey == 0 || uri.isEmpty() || AtlasRegionLoader.isRegion(uri)
                ? uri
                : uri + "#key=" + Integer.toHexString(colorKey | 0xff000000).substring(2);
    }

    public static String withoutKey(String uri) {
        int start = Math.max(0, uri.length() - KEY_LENGTH);
        return KEYED.matcher(uri).region(start, uri.length()).matches() ? uri.substring(0, start) : uri;
    }

    /** Blocks. The exception's message is fit to show. */
    public static Image read(String uri) throws IOException {
        if (uri.isEmpty()) {
            throw new IOException("the sprite names no image");
        }
        String file = withoutKey(uri);
        String name =
                LocalFileReader.isEmbedded(file) ? "an embedded image" : file.substring(file.lastIndexOf('/') + 1);
        Image image = decode(LocalFileReader.bytes(file), name);
        return file.equals(uri) ? image : without(image, Integer.parseInt(uri.substring(uri.length() - 6), 16));
    }

    private static Image without(Image image, int rgb) {
        int width = (int) image.getWidth();
        WritableImage copy = new WritableImage(width, (int) image.getHeight());
        var format = PixelFormat.getIntArgbInstance();
        int[] row = new int[width];
        for (int y = 0; y < image.getHeight(); y++) {
            image.getPixelReader().getPixels(0, y, width, 1, format, row, 0, width);
            Arrays.setAll(row, x -> row[x] == (rgb | 0xff000000) ? 0 : row[x]);
            copy.getPixelWriter().setPixels(0, y, width, 1, format, row, 0, width);
        }
        return copy;
    }

    /** Rejects an image whose header says that it is too large, since a small file may decode to gigabytes. */
    public static Image decode(byte[] bytes, String name) throws IOException {
        ImageSize.of(bytes).orElse(new ImageSize(0, 0)).check(name);
        Image image = new Image(new ByteArrayInputStream(bytes));
        if (image.isError() || image.getPixelReader() == null) {
            throw new IOException(name + " is not a PNG, JPEG, GIF or BMP image");
        }
        return image;
    }
}
