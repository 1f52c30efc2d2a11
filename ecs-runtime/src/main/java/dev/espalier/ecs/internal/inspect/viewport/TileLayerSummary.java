package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A frame's layers and tilesets, without the cells that {@link TileChunksJob} fetches. Equal while nothing changes.
 *
 * @param source the world's first file, which stands in for an entity that came from none
 * @param colorKeys by entity, as opaque ARGB
 */
public record TileLayerSummary(
        List<Layer> layers,
        List<TileComponent> tilesets,
        @Nullable String source,
        Map<Long, Integer> colorKeys,
        ImportMarks marks) {
    public static final TileLayerSummary NONE =
            new TileLayerSummary(List.of(), List.of(), null, Map.of(), ImportMarks.NONE);

    /**
     * One component.
     *
     * @param type its name as used in edits
     * @param source the file that its paths are relative to
     */
    public record TileComponent(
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

        static TileComponent fromValue(Value value) {
            Value.Struct it = value.asStruct();
            return new TileComponent(
                    it.get("entity").asLong(),
                    it.get("name").asText(),
                    it.get("type").asText(),
                    ViewportFrame.optional(it.get("source")),
                    it.get("fields").asStruct());
        }
    }

    /**
     * A {@code TileLayer}, or with {@code numbers} an {@code IntGrid}.
     *
     * @param reach how far its tiles are shifted from their cells at most
     * @param problem why its cells cannot be read, or the empty text
     */
    public record Layer(TileComponent held, boolean numbers, long hash, CellBox bounds, long reach, String problem) {
        public int order() {
            return (int) ViewportValues.number(held.fields().get("order"), 0);
        }

        Value toValue() {
            return Value.struct()
                    .put("held", held.toValue())
                    .put("numbers", numbers)
                    .put("hash", hash)
                    .put("bounds", TileChunksJob.toValue(bounds))
                    .put("reach", reach)
                    .put("problem", problem)
                    .build();
        }

        static Layer fromValue(Value value) {
            Value.Struct it = value.asStruct();
            return new Layer(
                    TileComponent.fromValue(it.get("held")),
                    it.get("numbers").asBoolean(),
                    it.get("hash").asLong(),
                    TileChunksJob.box(it.get("bounds")),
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
                        Value.items(
                                tilesets.stream().map(TileComponent::toValue).toList()))
                .put("source", source)
                .build();
    }

    static TileLayerSummary fromValue(Value value) {
        if (!(value instanceof Value.Struct it)) {
            return NONE;
        }
        Map<Long, Integer> colorKeys = new HashMap<>();
        if (it.get("colorKeys") instanceof Value.Struct keys) {
            keys.fields().forEach((entity, argb) -> colorKeys.put(Long.valueOf(entity), argb.asInt()));
        }
        return new TileLayerSummary(
                it.get("layers").asList().stream().map(Layer::fromValue).toList(),
                it.get("tilesets").asList().stream()
                        .map(TileComponent::fromValue)
                        .toList(),
                ViewportFrame.optional(it.get("source")),
                colorKeys,
                ImportMarks.fromValue(it.get("marks")));
    }
}
