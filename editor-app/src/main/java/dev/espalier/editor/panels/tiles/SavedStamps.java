package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.editor.document.project.JsonFiles;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** This user's saved stamps, in a file that all scenes and tabs share. Its methods block, and may be called on any thread. */
final class SavedStamps {
    /**
     * A stamp as it is seen, with its rows from the top.
     *
     * @param tilesets the names of those that its cells refer to by position
     */
    record Saved(String id, List<String> tilesets, TileStamp stamp) {}

    private static final String KEY = "stamps";

    private SavedStamps() {}

    private static Path file() {
        return EspalierHome.directory().resolve("stamps.json");
    }

    static synchronized List<Saved> read() throws IOException {
        if (!Files.exists(file())) {
            return List.of();
        }
        try {
            return JsonFiles.read(file()).asStruct().get(KEY).asList().stream()
                    .map(Value::asStruct)
                    .map(it -> new Saved(
                            it.get("id").asText(),
                            it.get("tilesets").asList().stream()
                                    .map(Value::asText)
                                    .toList(),
                            new TileStamp(
                                    Cells.fromValue(it.get("cells")),
                                    Math.max(1, it.get("width").asInt()),
                                    Math.max(1, it.get("height").asInt()))))
                    .toList();
        } catch (ValueException e) {
            throw new IOException(file() + ": " + e.getMessage(), e);
        }
    }

    /** Returns the stamps as they now are. A file that cannot be read is left alone. */
    static synchronized List<Saved> change(Consumer<List<Saved>> change) throws IOException {
        List<Saved> all = new ArrayList<>(read());
        change.accept(all);
        JsonFiles.write(
                file(),
                Value.struct()
                        .put(
                                KEY,
                                Value.items(
                                        all.stream().map(SavedStamps::toValue).toList()))
                        .build());
        return all;
    }

    private static Value toValue(Saved it) {
        return Value.struct()
                .put("id", it.id)
                .put(
                        "tilesets",
                        Value.items(it.tilesets.stream().<Value>map(Value::of).toList()))
                .put("width", it.stamp.width())
                .put("height", it.stamp.height())
                .put("cells", it.stamp.cells().toValue())
                .build();
    }
}
