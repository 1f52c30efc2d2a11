package dev.espalier.editor.scene.tiled.document;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the cells of a map's tile layers, in the encoding and the chunks that each layer has. */
final class LayerDataPatcher {
    private static final int CHUNK_SIDE = 16;

    private final int compressionLevel;
    private final boolean xml;
    private final @Nullable TiledPart firstLayer;
    private final int chunkWidth;
    private final int chunkHeight;
    private boolean infinite;
    private boolean reshaped;
    private CellBox mapBox = CellBox.EMPTY;

    LayerDataPatcher(TiledPart map) {
        xml = map instanceof XmlTiledPart;
        compressionLevel = map.whole("compressionlevel", -1);
        firstLayer = tileLayers(map).findFirst().orElse(null);
        Optional<TiledPart> chunk =
                tileLayers(map).flatMap(it -> it.list("chunks").stream()).findFirst();
        chunkWidth = Math.max(1, chunk.map(it -> it.whole("width", CHUNK_SIDE)).orElse(CHUNK_SIDE));
        chunkHeight =
                Math.max(1, chunk.map(it -> it.whole("height", CHUNK_SIDE)).orElse(CHUNK_SIDE));
    }

    private static Stream<TiledPart> tileLayers(TiledPart group) {
        return group.list("layers").stream().flatMap(layer -> {
            boolean hasTiles = layer instanceof XmlTiledPart it
                    ? it.element().name.equals("layer")
                    : layer.text("type").equals("tilelayer");
            return hasTiles ? Stream.of(layer) : tileLayers(layer);
        });
    }

    void describeMap(@Nullable TiledElement before, TiledElement after) {
        infinite = after.get("infinite").equals(Value.of(true));
        mapBox = new CellBox(
                0,
                0,
                after.get("width").isNull() ? 0 : after.get("width").asInt() - 1,
                after.get("height").isNull() ? 0 : after.get("height").asInt() - 1);
        reshaped = before == null
                || Stream.of("infinite", "width", "height")
                        .limit(infinite ? 1 : 3)
                        .anyMatch(key -> !before.get(key).equals(after.get(key)));
    }

    void patch(TiledPart layer, @Nullable GidGrid before, GidGrid after) {
        if (before == null) {
            adoptEncoding(layer);
        } else if (!reshaped && before.equals(after)) {
            return;
        }
        boolean chunked = !layer.list("chunks").isEmpty();
        boolean keeps = before != null
                && !reshaped
                && (infinite ? chunked : !chunked && boxOf(layer).contains(after.bounds()));
        if (!keeps) {
            layer.clearGids();
            setBox(layer, mapBox, layer.has("x"));
        }
        if (infinite) {
            patchChunks(layer, keeps && before != null ? before : new GidGrid(), after);
        } else {
            write(layer, layer, keeps ? before : null, after);
        }
    }

    /** A new layer is stored as the map's first one is. */
    private void adoptEncoding(TiledPart layer) {
        if (firstLayer == null) {
            layer.set("encoding", Value.of(xml ? "csv" : null));
        } else {
            Stream.of("encoding", "compression")
                    .filter(firstLayer::has)
                    .forEach(key -> layer.set(key, Value.of(firstLayer.text(key))));
        }
    }

    private void patchChunks(TiledPart layer, GidGrid before, GidGrid after) {
        List<TiledPart> chunks = new ArrayList<>();
        GidGrid covered = new GidGrid();
        for (TiledPart chunk : layer.list("chunks")) {
            CellBox box = boxOf(chunk);
            int[] gids = after.rows(box);
            boolean changed = !Arrays.equals(gids, before.rows(box));
            if (changed && Arrays.stream(gids).allMatch(gid -> gid == 0)) {
                continue;
            }
            if (changed) {
                write(layer, chunk, before, after);
            }
            chunks.add(chunk);
            int width = box.right() - box.left() + 1;
            for (int i = 0; i < gids.length; i++) {
                covered.fill(box.left() + i % width, box.top() + i / width, 1);
            }
        }
        Set<CellBox> missing = new HashSet<>();
        after.forEach((x, y, gid) -> {
            if (covered.get(x, y) == 0) {
                int left = x - Math.floorMod(x, chunkWidth);
                int top = y - Math.floorMod(y, chunkHeight);
                missing.add(new CellBox(left, top, left + chunkWidth - 1, top + chunkHeight - 1));
            }
        });
        for (CellBox box : missing) {
            TiledPart chunk = layer.create("chunks", "chunk");
            setBox(chunk, box, true);
            write(layer, chunk, null, after);
            chunks.add(chunk);
        }
        if (!missing.isEmpty()) {
            chunks.sort(Comparator.comparingInt((TiledPart it) -> it.whole("y", 0))
                    .thenComparingInt(it -> it.whole("x", 0)));
        }
        boolean sameChunks = !chunks.isEmpty() && chunks.equals(layer.list("chunks"));
        layer.setList("chunks", chunks);
        CellBox all = chunks.stream().map(LayerDataPatcher::boxOf).reduce(CellBox.EMPTY, CellBox::union);
        if (!xml && !sameChunks && !all.isEmpty()) {
            layer.set("startx", Value.of(all.left()));
            layer.set("starty", Value.of(all.top()));
            setBox(layer, all, false);
        }
    }

    private void write(TiledPart layer, TiledPart holder, @Nullable GidGrid before, GidGrid after) {
        CellBox box = boxOf(holder);
        if (layer.text("encoding").equals("base64")) {
            holder.setEncodedGids(GidText.base64(after.rows(box), layer.text("compression"), compressionLevel));
        } else {
            holder.setGids(
                    after.rows(box),
                    before == null ? null : before.rows(box),
                    box.right() - box.left() + 1,
                    layer.text("encoding").equals("csv"));
        }
    }

    private static CellBox boxOf(TiledPart part) {
        int left = part.whole("x", 0);
        int top = part.whole("y", 0);
        return new CellBox(left, top, left + part.whole("width", 0) - 1, top + part.whole("height", 0) - 1);
    }

    private static void setBox(TiledPart part, CellBox box, boolean withCorner) {
        if (withCorner) {
            part.set("x", Value.of(box.left()));
            part.set("y", Value.of(box.top()));
        }
        part.set("width", Value.of(box.right() - box.left() + 1));
        part.set("height", Value.of(box.bottom() - box.top() + 1));
    }
}
