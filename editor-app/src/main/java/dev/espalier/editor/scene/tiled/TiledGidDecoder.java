package dev.espalier.editor.scene.tiled;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.StringTokenizer;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decodes the global tile ids of one map's layers. Compressed data is streamed, and never read past its layer's size. */
final class TiledGidDecoder {

    private static final int MAX_DISTANCE = 1 << 29;

    /** Receives the cells that are not empty. */
    interface Sink {
        void place(int x, int y, int gid);
    }

    private interface Source {
        int next() throws IOException;
    }

    private final SceneDraft draft;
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
                place(part, size, () -> (int) each.next().whole(0, 0xffffffffL), sink);
            } else if (layer.text("encoding").equals("base64")) {
                try (DataInputStream in = new DataInputStream(new BufferedInputStream(inflate(layer, data)))) {
                    place(part, size, () -> Integer.reverseBytes(in.readInt()), sink);
                    if (in.read() >= 0) {
                        throw data.fault("there are more than the " + size + " cells that the layer's size calls for");
                    }
                }
            } else if (layer.text("encoding").equals("csv")) {
                StringTokenizer csv = new StringTokenizer(data.text(), ", \t\r\n");
                require(data, csv.countTokens(), size);
                place(part, size, () -> gid(data, csv.nextToken()), sink);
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
        for (int i = 0; i < size; i++) {
            int gid = source.next();
            if ((gid & TiledTilesetIndex.ID) != 0) {
                draft.countTile(part);
                sink.place(left + i % width, top + i / width, gid);
            }
        }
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
        InputStream bytes =
                new ByteArrayInputStream(Base64.getDecoder().decode(data.text().replaceAll("\\s+", "")));
        return switch (layer.text("compression")) {
            case "" -> bytes;
            case "gzip" -> new GZIPInputStream(bytes);
            case "zlib" -> new InflaterInputStream(bytes);
            case "zstd" -> new ZstdInputStreamNoFinalizer(bytes);
            default -> throw layer.get("compression").expected("gzip, zlib or zstd");
        };
    }
}
