package dev.espalier.editor.scene.tiled;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.StringTokenizer;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Decodes the global tile ids of one map's layers. Compressed data is streamed, and never read past its layer's size. */
final class TiledGidDecoder {

    private static final int MAX_DISTANCE = 1 << 29;

    /** How many cells are decoded at a time. */
    private static final int BLOCK = 8192;

    /** Receives the cells that are not empty. */
    interface Sink {
        void place(int x, int y, int gid);
    }

    private interface Source {
        /** Reads the next cells into the start of an array. */
        void next(int[] gids, int count) throws IOException;
    }

    /** Parses the numbers where they lie, since a string for each would take most of a map's time. */
    private static final class CsvCells implements Source {
        private static final String SEPARATORS = ", \t\r\n";
        private static final int PLAIN_DIGITS = 9;

        private final ImportNode data;
        private final String text;
        private final long size;
        private int at;

        CsvCells(ImportNode data, long size) {
            this.data = data;
            this.size = size;
            text = data.text();
        }

        @Override
        public void next(int[] gids, int count) {
            String csv = text;
            int next = at;
            for (int i = 0; i < count; i++) {
                while (next < csv.length() && isSeparator(csv.charAt(next))) {
                    next++;
                }
                int start = next;
                int gid = 0;
                int faults = 0;
                for (; next < csv.length() && !isSeparator(csv.charAt(next)); next++) {
                    char c = csv.charAt(next);
                    gid = gid * 10 + c - '0';
                    faults |= (c - '0') | ('9' - c);
                }
                if (next == start) {
                    requireCount();
                }
                gids[i] = faults >= 0 && next - start <= PLAIN_DIGITS ? gid : gid(data, csv.substring(start, next));
            }
            at = next;
        }

        private static boolean isSeparator(char c) {
            return c <= ',' && (c == ',' || SEPARATORS.indexOf(c) >= 0);
        }

        void requireEnd() {
            if (new StringTokenizer(text.substring(at), SEPARATORS).hasMoreTokens()) {
                requireCount();
            }
        }

        private void requireCount() {
            require(data, new StringTokenizer(text, SEPARATORS).countTokens(), size);
        }
    }

    private final SceneDraft draft;
    private final int[] block = new int[BLOCK];
    private final int[] filled = new int[BLOCK];
    private final byte[] blockBytes = new byte[BLOCK * Integer.BYTES];
    private long cells;

    TiledGidDecoder(SceneDraft draft) {
        this.draft = draft;
    }

    /** Reads a layer, or one chunk of it. */
    void read(ImportNode layer, ImportNode part, Sink sink) {
        int width = part.count("width", 0);
        long size = (long) width * part.count("height", 0);
        cells += size;
        if (cells > ResourceLimit.MAP_CELLS.value()) {
            throw part.tooLarge(ResourceLimit.MAP_CELLS.refusal("the map"));
        }
        ImportNode data = part.get("data");
        if (data.isAbsent()
                || (data.value() instanceof Value.Text text && text.value().isBlank())) {
            return;
        }
        try {
            if (data.value() instanceof Value.Items) {
                List<ImportNode> items = data.items();
                require(data, items.size(), size);
                var each = items.iterator();
                place(
                        part,
                        size,
                        (gids, count) -> {
                            for (int i = 0; i < count; i++) {
                                gids[i] = (int) each.next().whole(0, 0xffffffffL);
                            }
                        },
                        sink);
            } else if (layer.text("encoding").equals("base64")) {
                try (InputStream in = inflate(layer, data)) {
                    place(part, size, (gids, count) -> readBinary(in, gids, count), sink);
                    if (in.read() >= 0) {
                        throw data.fault("there are more than the " + size + " cells that the layer's size calls for");
                    }
                }
            } else if (layer.text("encoding").equals("csv")) {
                CsvCells csv = new CsvCells(data, size);
                place(part, size, csv, sink);
                csv.requireEnd();
            } else {
                throw layer.get("encoding").expected("csv or base64");
            }
        } catch (EOFException e) {
            throw data.fault("it ends before the " + size + " cells that the layer's size calls for");
        } catch (IOException | IllegalArgumentException e) {
            throw data.fault("the tiles cannot be decoded: " + e.getMessage());
        }
    }

    private void place(ImportNode part, long size, Source source, Sink sink) throws IOException {
        int width = part.count("width", 0);
        int left = part.has("x") ? (int) part.get("x").whole(-MAX_DISTANCE, MAX_DISTANCE) : 0;
        int top = part.has("y") ? (int) part.get("y").whole(-MAX_DISTANCE, MAX_DISTANCE) : 0;
        long rowStart = 0;
        int row = top;
        for (long done = 0; done < size; done += BLOCK) {
            int count = (int) Math.min(BLOCK, size - done);
            source.next(block, count);
            // Empty cells come in no pattern, so they are dropped without a branch.
            int tiles = 0;
            for (int i = 0; i < count; i++) {
                filled[tiles] = i;
                tiles += -(block[i] & TiledTilesetIndex.ID) >>> 31;
            }
            for (int i = 0; i < tiles; i++) {
                long cell = done + filled[i];
                for (; cell - rowStart >= width; rowStart += width) {
                    row++;
                }
                draft.countTile(part);
                sink.place(left + (int) (cell - rowStart), row, block[filled[i]]);
            }
        }
    }

    private void readBinary(InputStream in, int[] gids, int count) throws IOException {
        if (in.readNBytes(blockBytes, 0, count * Integer.BYTES) < count * Integer.BYTES) {
            throw new EOFException();
        }
        ByteBuffer.wrap(blockBytes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(gids, 0, count);
    }

    private static int gid(ImportNode data, String cell) {
        try {
            return Integer.parseUnsignedInt(cell);
        } catch (NumberFormatException e) {
            throw data.fault(
                    ValueException.expected("a tile's number", Value.of(cell)).problem());
        }
    }

    private static void require(ImportNode data, int found, long size) {
        if (found != size) {
            throw data.fault("there are " + found + " cells, and the layer's size calls for " + size);
        }
    }

    private static InputStream inflate(ImportNode layer, ImportNode data) throws IOException {
        String text = data.text().strip();
        boolean spaced = " \t\r\n".chars().anyMatch(space -> text.indexOf(space) >= 0);
        InputStream bytes =
                new ByteArrayInputStream(Base64.getDecoder().decode(spaced ? text.replaceAll("\\s+", "") : text));
        return switch (layer.text("compression")) {
            case "" -> bytes;
            case "gzip" -> new GZIPInputStream(bytes, BLOCK);
            case "zlib" ->
                new InflaterInputStream(bytes, new Inflater(), BLOCK) {
                    @Override
                    public void close() {
                        inf.end();
                    }
                };
            case "zstd" -> new ZstdInputStreamNoFinalizer(bytes);
            default -> throw layer.get("compression").expected("gzip, zlib or zstd");
        };
    }
}
