package dev.espalier.editor.scene.tiled.document;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes a layer's cells as text. */
final class GidText {
    private static final Pattern NUMBER =
            Pattern.compile("//[^\\n]*+|/\\*(?s:.*?)\\*/|<!--(?s:.*?)-->|(\\d[\\d.eE+]*+)");
    private static final int ZSTD_LEVEL = 3;

    private GidText() {}

    static String rows(int[] gids, int width, String inRow, String betweenRows) {
        StringBuilder text = new StringBuilder(gids.length * 3);
        for (int i = 0; i < gids.length; i++) {
            text.append(i == 0 ? "" : i % width == 0 ? betweenRows : inRow).append(Integer.toUnsignedLong(gids[i]));
        }
        return text.toString();
    }

    /** A list of numbers with those replaced that have changed; null if it has not one number for each cell. */
    static @Nullable String edited(String list, int[] gids, int[] before) {
        StringBuilder text = new StringBuilder(list.length());
        Matcher number = NUMBER.matcher(list);
        int copied = 0;
        int cell = 0;
        while (number.find()) {
            if (number.start(1) < 0) {
                continue;
            }
            if (cell < gids.length && gids[cell] != before[cell]) {
                text.append(list, copied, number.start()).append(Integer.toUnsignedLong(gids[cell]));
                copied = number.end();
            }
            cell++;
        }
        return cell == gids.length ? text.append(list, copied, list.length()).toString() : null;
    }

    /** The level is the map's {@code compressionlevel}, which is -1 for the algorithm's own default. */
    static String base64(int[] gids, String compression, int level) {
        ByteBuffer plain = ByteBuffer.allocate(gids.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        plain.asIntBuffer().put(gids);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Math.max(-1, Math.min(Deflater.BEST_COMPRESSION, level)));
        try (OutputStream out = switch (compression) {
            case "gzip" -> new GZIPOutputStream(packed);
            case "zlib" -> new DeflaterOutputStream(packed, deflater);
            default -> packed;
        }) {
            // Tiled reads a Zstandard frame only if it states its size, which a stream's does not.
            out.write(
                    compression.equals("zstd")
                            ? Zstd.compress(plain.array(), level < 0 ? ZSTD_LEVEL : level)
                            : plain.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }
}
