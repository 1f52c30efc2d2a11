package dev.espalier.inspector.internal.gdx.pixels;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes opaque PNG images quickly. ImageIO would start AWT in the game, which on macOS competes with GLFW for the first
 * thread, and which a game's own runtime may lack.
 */
final class PngEncoder {
    private static final long SIGNATURE = 0x89504e470d0a1a0aL;
    private static final byte[] EIGHT_BIT_RGB = {8, 2, 0, 0, 0};

    /** The filter that stores each byte as its difference from the one above. */
    private static final byte UP = 2;

    private PngEncoder() {}

    static byte[] encode(RgbRows image) {
        byte[] header = ByteBuffer.allocate(13)
                .putInt(image.width)
                .putInt(image.height)
                .put(EIGHT_BIT_RGB)
                .array();
        byte[] rows = deflate(image);
        ByteBuffer file = ByteBuffer.allocate(Long.BYTES + 3 * 12 + header.length + rows.length)
                .putLong(SIGNATURE);
        chunk(file, "IHDR", header);
        chunk(file, "IDAT", rows);
        chunk(file, "IEND", new byte[0]);
        return file.array();
    }

    private static byte[] deflate(RgbRows image) {
        byte[] row = new byte[3 * image.width];
        byte[] above = new byte[row.length];
        byte[] filtered = new byte[1 + row.length];
        filtered[0] = UP;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (OutputStream out = new DeflaterOutputStream(bytes, deflater, 8192)) {
            for (int y = 0; y < image.height; y++) {
                image.read(y, row, 0);
                for (int i = 0; i < row.length; i++) {
                    filtered[i + 1] = (byte) (row[i] - above[i]);
                    above[i] = row[i];
                }
                out.write(filtered);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    private static void chunk(ByteBuffer file, String type, byte[] body) {
        byte[] name = type.getBytes(StandardCharsets.US_ASCII);
        CRC32 crc = new CRC32();
        crc.update(name);
        crc.update(body);
        file.putInt(body.length).put(name).put(body).putInt((int) crc.getValue());
    }
}
