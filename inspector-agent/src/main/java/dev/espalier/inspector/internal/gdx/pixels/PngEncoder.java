package dev.espalier.inspector.internal.gdx.pixels;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/**
 * Writes PNG images quickly. ImageIO would start AWT in the game, which on macOS competes with GLFW for the first
 * thread, and which a game's own runtime may lack.
 */
public final class PngEncoder {
    private static final long SIGNATURE = 0x89504e470d0a1a0aL;
    private static final byte[] EIGHT_BIT_RGB = {8, 2, 0, 0, 0};
    private static final byte[] EIGHT_BIT_RGBA = {8, 6, 0, 0, 0};

    private static final byte[] ZLIB_HEADER = {0x78, 0x01};

    /** The filter that leaves a row as it is, which suits art that repeats. */
    private static final byte PLAIN = 0;

    /** The filter that stores each byte as its difference from the one above. */
    private static final byte UP = 2;

    private static final int BLOCK_BYTES = 1 << 20;
    private static final int MAX_WAITING_BLOCKS = 16;

    /** Gives the bytes of each row in turn, from the top. */
    public interface RowSource {
        void read(int y, byte[] into, int offset);
    }

    private PngEncoder() {}

    static byte[] encode(RgbRows image) {
        byte[] above = new byte[3 * image.width];
        RowSource differences = (y, into, offset) -> {
            image.read(y, into, offset);
            for (int i = 0; i < above.length; i++) {
                byte plain = into[offset + i];
                into[offset + i] = (byte) (plain - above[i]);
                above[i] = plain;
            }
        };
        return file(
                image.width,
                image.height,
                EIGHT_BIT_RGB,
                deflate(above.length, image.height, UP, differences, Runnable::run));
    }

    /** Takes straight, not premultiplied, RGBA. Rows are read on this thread, and compressed on the workers. */
    public static byte[] encodeRgba(int width, int height, RowSource image, Executor workers) {
        return file(width, height, EIGHT_BIT_RGBA, deflate(4 * width, height, PLAIN, image, workers));
    }

    private static byte[] file(int width, int height, byte[] format, byte[] rows) {
        byte[] header =
                ByteBuffer.allocate(13).putInt(width).putInt(height).put(format).array();
        ByteBuffer file = ByteBuffer.allocate(Long.BYTES + 3 * 12 + header.length + rows.length)
                .putLong(SIGNATURE);
        chunk(file, "IHDR", header);
        chunk(file, "IDAT", rows);
        chunk(file, "IEND", new byte[0]);
        return file.array();
    }

    /** Blocks of rows are compressed apart, and each ends on a whole byte, so together they are one zlib stream. */
    private static byte[] deflate(int rowBytes, int height, byte filter, RowSource image, Executor workers) {
        ByteArrayOutputStream stream = new ByteArrayOutputStream();
        stream.writeBytes(ZLIB_HEADER);
        Adler32 checksum = new Adler32();
        Deque<CompletableFuture<byte[]>> waiting = new ArrayDeque<>();
        int stride = 1 + rowBytes;
        for (int y = 0; y < height; ) {
            byte[] block = new byte[Math.min(height - y, 1 + BLOCK_BYTES / stride) * stride];
            for (int at = 0; at < block.length; at += stride) {
                block[at] = filter;
                image.read(y++, block, at + 1);
            }
            checksum.update(block);
            boolean last = y == height;
            waiting.add(CompletableFuture.supplyAsync(() -> compress(block, last), workers));
            while (waiting.size() > (last ? 0 : MAX_WAITING_BLOCKS)) {
                stream.writeBytes(waiting.remove().join());
            }
        }
        stream.writeBytes(ByteBuffer.allocate(Integer.BYTES)
                .putInt((int) checksum.getValue())
                .array());
        return stream.toByteArray();
    }

    private static byte[] compress(byte[] block, boolean last) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED, true);
        try {
            DeflaterOutputStream out = new DeflaterOutputStream(bytes, deflater, 1 << 16, true);
            out.write(block);
            if (last) {
                out.finish();
            } else {
                out.flush();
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
