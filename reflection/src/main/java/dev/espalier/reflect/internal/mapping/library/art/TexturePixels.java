package dev.espalier.reflect.internal.mapping.library.art;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.zip.Deflater;
import java.util.zip.InflaterInputStream;

/** The form in which a texture's pixels travel: RGBA bytes, deflated, starting with the row where v is 0. */
public final class TexturePixels {
    private TexturePixels() {}

    public static byte[] encode(ByteBuffer rgba) {
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            deflater.setInput(rgba);
            deflater.finish();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            byte[] chunk = new byte[1 << 16];
            while (!deflater.finished()) {
                out.write(chunk, 0, deflater.deflate(chunk));
            }
            return out.toByteArray();
        } finally {
            deflater.end();
        }
    }

    /** The pixels as ARGB, with the colours as the texture holds them. */
    public static int[] decode(byte[] data, int width, int height) {
        int[] argb = new int[Math.multiplyExact(width, height)];
        byte[] row = new byte[width * 4];
        IntBuffer texels = ByteBuffer.wrap(row).asIntBuffer();
        try (DataInputStream in = new DataInputStream(new InflaterInputStream(new ByteArrayInputStream(data)))) {
            for (int y = 0; y < height; y++) {
                in.readFully(row);
                for (int x = 0; x < width; x++) {
                    argb[y * width + x] = Integer.rotateRight(texels.get(x), 8);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("the texture's pixels are damaged", e);
        }
        return argb;
    }
}
