package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.assets.LocalFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javafx.scene.image.Image;

/** Decodes local image files. */
final class ImageFiles {

    private ImageFiles() {}

    /** Blocks. The exception's message is fit to show. */
    static Image read(String uri) throws IOException {
        if (uri.isEmpty()) {
            throw new IOException("the sprite names no image");
        }
        Image image = new Image(new ByteArrayInputStream(LocalFiles.bytes(uri)));
        if (image.isError() || image.getPixelReader() == null) {
            throw new IOException(uri.substring(uri.lastIndexOf('/') + 1) + " is not a PNG, JPEG, GIF or BMP image");
        }
        return image;
    }
}
