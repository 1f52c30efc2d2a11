package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.cells.CellBox;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A frame's layers and tilesets, without the cells that {@link ChunksJob} fetches. Equal while nothing changes.
 *
 * @param source the world's first file, which stands in for an entity that came from none
 * @param colorKeys by entity, as opaque ARGB
 */
public record Tiling(
        List<Layer> layers,
        List<Held> tilesets,
        @Nullable String source,
        Map<Long, Integer> colorKeys,
        ImportMarks marks) {
    public static final Tiling NONE = new Tiling(List.of(), List.of(), null, Map.of(), ImportMarks.NONE);

    /**
     * One component.
     *
     * @param type its name as used in edits
     * @param source the file that its paths are relative to
     */
    public record Held(
            long entity, String name, String type, @Nullable String source, Value.Struct fields) {
        Value toValue() {
            return Value.struct()
                    .put("entity", entity)
                    .put("name", name)
                    .put("type", type)
                    .put("source", source)
                    .put("fields", fields)
                    .build();
        }

        static Held fromValue(Value value) {
            Value.Struct it = value.asStruct();
            return new Held(
                    it.get("entity").asLong(),
                    it.get("name").asText(),
                    it.get("type").asText(),
                    Frame.optional(it.get("source")),
                    it.get("fields").asStruct());
        }
    }

    /**
     * A {@code TileLayer}, or with {@code numbers} an {@code IntGrid}.
     *
     * @param reach how far its tiles are shifted from their cells at most
     * @param problem why its cells cannot be read, or the empty text
     */
    public record Layer(Held held, boolean numbers, long hash, CellBox bounds, long reach, String problem) {
        public int order() {
            return (int) Coordinate.number(held.fields().get("order"), 0);
        }

        Value toValue() {
            return Value.struct()
                    .put("held", held.toValue())
                    .put("numbers", numbers)
                    .put("hash", hash)
                    .put("bounds", ChunksJob.toValue(bounds))
                    .put("reach", reach)
                    .put("problem", problem)
                    .build();
        }

        static Layer fromValue(Value value) {
            Value.Struct it = value.asStruct();
            return new Layer(
                    Held.fromValue(it.get("held")),
                    it.get("numbers").asBoolean(),
                    it.get("hash").asLong(),
                    ChunksJob.box(it.get("bounds")),
                    it.get("reach").asLong(),
                    it.get("problem").asText());
        }
    }

    Value toValue() {
        Value.Struct.Builder keys = Value.struct();
        colorKeys.forEach((entity, argb) -> keys.put(entity.toString(), argb));
        return Value.struct()
                .put("colorKeys", keys.build())
                .put("marks", marks.toValue())
                .put("layers", Value.items(layers.stream().map(Layer::toValue).toList()))
                .put(
                        "tilesets",
                        Value.items(tilesets.stream().map(Held::toValue).toList()))
                .put("source", source)
                .build();
    }

    static Tiling fromValue(Value value) {
        if (!(value instanceof Value.Struct it)) {
            return NONE;
        }
        Map<Long, Integer> colorKeys = new HashMap<>();
        if (it.get("colorKeys") instanceof Value.Struct keys) {
            keys.fields().forEach((entity, argb) -> colorKeys.put(Long.valueOf(entity), argb.asInt()));
        }
        return new Tiling(
                it.get("layers").asList().stream().map(Layer::fromValue).toList(),
                it.get("tilesets").asList().stream().map(Held::fromValue).toList(),
                Frame.optional(it.get("source")),
                colorKeys,
                ImportMarks.fromValue(it.get("marks")));
    }
}
