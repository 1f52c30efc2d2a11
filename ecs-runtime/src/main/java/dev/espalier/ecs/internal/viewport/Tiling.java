package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.cells.CellBox;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A frame's layers and tilesets, without their cells, which {@link ChunksJob} brings. Equal while nothing changed.
 *
 * @param source the world's first file, which stands in for an entity that came from none
 */
public record Tiling(
        List<Layer> layers, List<Held> tilesets, @Nullable String source) {
    public static final Tiling NONE = new Tiling(List.of(), List.of(), null);

    /**
     * One component.
     *
     * @param type what edits call it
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
        return Value.struct()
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
        return new Tiling(
                it.get("layers").asList().stream().map(Layer::fromValue).toList(),
                it.get("tilesets").asList().stream().map(Held::fromValue).toList(),
                Frame.optional(it.get("source")));
    }
}
