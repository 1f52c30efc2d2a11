package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.assets.LocalFiles;
import dev.espalier.editor.images.ImageSize;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javafx.scene.image.Image;

/** Decodes local image files. */
public final class ImageFiles {

    private ImageFiles() {}

    /** Blocks. The exception's message is fit to show. */
    public static Image read(String uri) throws IOException {
        if (uri.isEmpty()) {
            throw new IOException("the sprite names no image");
        }
        return decode(LocalFiles.bytes(uri), uri.substring(uri.lastIndexOf('/') + 1));
    }

    /** Refuses by the header an image that is too large, since a small file may promise gigabytes. */
    public static Image decode(byte[] bytes, String name) throws IOException {
        ImageSize.of(bytes).orElse(new ImageSize(0, 0)).check(name);
        Image image = new Image(new ByteArrayInputStream(bytes));
        if (image.isError() || image.getPixelReader() == null) {
            throw new IOException(name + " is not a PNG, JPEG, GIF or BMP image");
        }
        return image;
    }
}
