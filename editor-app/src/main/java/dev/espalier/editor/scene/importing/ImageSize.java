package dev.espalier.editor.scene.importing;

import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** An image's size in pixels, as its header gives it. */
public record ImageSize(int width, int height) {
    /** Counts each pixel twice: once decoded, and once in the copy for the screen. */
    private static final int BYTES_PER_PIXEL = 8;

    /** Empty for a file that cannot be read, or is not an image. */
    public static Optional<ImageSize> of(Path file) {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            return of(in);
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }

    /** Empty for bytes that are not an image. */
    public static Optional<ImageSize> of(byte[] bytes) {
        return of(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes)));
    }

    private static Optional<ImageSize> of(ImageInputStream in) {
        Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
        if (!readers.hasNext()) {
            return Optional.empty();
        }
        ImageReader reader = readers.next();
        try {
            reader.setInput(in, true, true);
            return Optional.of(new ImageSize(reader.getWidth(0), reader.getHeight(0)));
        } catch (IOException | RuntimeException broken) {
            // The JDK's readers throw many kinds of exception for a damaged header.
            return Optional.empty();
        } finally {
            reader.dispose();
        }
    }

    /** Refuses an image that is too large to decode. The exception's message can be shown to the user. */
    public void check(String name) throws IOException {
        long pixels = (long) width * height;
        String subject = name + ", at " + width + " × " + height + ",";
        if (pixels > ResourceLimit.IMAGE_PIXELS.value()) {
            throw new IOException(ResourceLimit.IMAGE_PIXELS.refusal(subject));
        }
        if (HeapSpace.cannotHold(pixels, BYTES_PER_PIXEL)) {
            throw new IOException(HeapSpace.refusal(subject));
        }
    }
}
