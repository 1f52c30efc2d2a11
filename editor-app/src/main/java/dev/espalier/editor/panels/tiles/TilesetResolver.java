package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Resolves links to tilesets with absolute image URIs. Call it on the UI thread; it reads files on another. */
final class TilesetResolver {
    /**
     * Where a link leads.
     *
     * @param file an absolute URI; empty for an entity's
     * @param problem why there is no tileset; empty while it is being read
     */
    record Found(
            String name, String file, long entity, @Nullable TilesetData data, String problem) {
        @Nullable
        Tileset tileset() {
            return data == null ? null : data.tileset();
        }

        boolean isSameAs(Found other) {
            return file.equals(other.file) && entity == other.entity;
        }
    }

    private record Reading(@Nullable ByteBuffer content, Found found) {}

    private final Map<String, Found> files = new HashMap<>();
    private final Map<String, Reading> readings = new HashMap<>();
    private final SerialTaskQueue loader = new SerialTaskQueue();
    private TilesetHost host = TilesetHost.NONE;
    private final Runnable onLoaded;
    private List<TileLayerSummary.TileComponent> held = List.of();
    private Map<Long, Integer> colorKeys = Map.of();
    private List<Found> inWorld = List.of();
    private AssetUriResolver links = new AssetUriResolver(null);

    TilesetResolver(Runnable onLoaded) {
        this.onLoaded = onLoaded;
    }

    void follow(TileLayerSummary tiling) {
        links = new AssetUriResolver(tiling.source());
        if (!held.equals(tiling.tilesets()) || !colorKeys.equals(tiling.colorKeys())) {
            colorKeys = tiling.colorKeys();
            held = tiling.tilesets();
            inWorld = held.stream().map(this::decode).toList();
        }
    }

    private Found decode(TileLayerSummary.TileComponent it) {
        Tileset tileset = TileComponentCodec.into(
                new Tileset(), Tileset.class, it.fields().without(TileLayerSummary.DETAILS));
        int colorKey = colorKeys.getOrDefault(it.entity(), 0);
        UnaryOperator<String> locate = path -> links.resolve(it.source(), path);
        TilesetFiles.relocated(tileset, image -> ImageFileDecoder.keyed(locate.apply(image), colorKey));
        TilesetDetails details = TilesetDetailsReader.fromValue(it.fields().get(TileLayerSummary.DETAILS));
        return new Found(it.name(), "", it.entity(), new TilesetData(tileset, details, colorKey, locate), "");
    }

    /** Those of the world's entities, and the files that its layers have named. */
    List<Found> known() {
        List<Found> all = new ArrayList<>(inWorld);
        all.addAll(files.values());
        return all;
    }

    /** Takes the file that holds the link. */
    Found find(TileLayer.@Nullable TilesetLink link, @Nullable String source) {
        Entity entity = link == null ? null : link.entity();
        for (Found found : inWorld) {
            if (entity != null && found.entity == entity.bits()) {
                return found;
            }
        }
        // One file has one name, whether or not its URI was written with an empty host.
        String file = link == null
                ? ""
                : links.resolve(source, Objects.toString(link.file(), "")).replace("file:///", "file:/");
        if (file.isEmpty()) {
            return new Found("Missing tileset", "", 0, null, "This link names no file, and no entity with a Tileset.");
        }
        Found reading = new Found(nameOf(file), file, 0, null, "");
        if (files.putIfAbsent(file, reading) == null) {
            load(file);
        }
        return files.getOrDefault(file, reading);
    }

    static String nameOf(String file) {
        return file.substring(file.lastIndexOf('/') + 1)
                .replace(TilesetFiles.ENDING, "")
                .replace("%20", " ");
    }

    TilesetHost host() {
        return host;
    }

    void setHost(TilesetHost window) {
        host = window;
    }

    private void load(String file) {
        Reading last = readings.get(file);
        var unused = loader.submit(() -> host.unsaved(file)
                .exceptionally(noFile -> Optional.empty())
                .thenCompose(unsaved -> UserFeedback.quietly(progress -> read(file, unsaved, last)))
                .thenAccept(reading -> {
                    readings.put(file, reading);
                    if (!reading.found.equals(files.put(file, reading.found))) {
                        onLoaded.run();
                    }
                }));
    }

    /** An unchanged file keeps its objects, so that the layers keep their pixels. */
    private static Reading read(String file, Optional<byte[]> unsaved, @Nullable Reading last) {
        try {
            byte[] bytes = unsaved.isPresent() ? unsaved.get() : LocalFileReader.bytes(file);
            if (last != null && ByteBuffer.wrap(bytes).equals(last.content)) {
                return last;
            }
            TilesetData read = TilesetFiles.read(bytes, file);
            TilesetFiles.relocated(read.tileset(), image -> ImageFileDecoder.keyed(image, read.colorKey()));
            return new Reading(ByteBuffer.wrap(bytes), new Found(nameOf(file), file, 0, read, ""));
        } catch (IOException | IllegalArgumentException e) {
            return new Reading(
                    null, new Found(nameOf(file), file, 0, null, "This tileset cannot be read: " + e.getMessage()));
        }
    }

    /** Reads every file again; each keeps its old tileset until the new one is there. */
    void reload() {
        files.keySet().forEach(this::load);
    }
}
