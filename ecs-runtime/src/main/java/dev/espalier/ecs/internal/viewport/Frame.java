package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of everything that has a place in the plane. On the wire its description is the result, and its level
 * rows and then its dots are the binary data. A world that did not change gives the same of both.
 *
 * @param nodes parents before children, and siblings that draw something in order
 * @param position what the dots were asked to be read from
 * @param types what else they could be read from
 * @param transformType the name that edits call {@code Transform2D} by; null if the world does not know it
 */
public record Frame(
        List<LevelNode> nodes,
        Dots dots,
        @Nullable PositionFields position,
        List<NumericType> types,
        @Nullable String transformType,
        Tiling tiling) {
    public static final Frame EMPTY = new Frame(List.of(), Dots.none(), null, List.of(), null, Tiling.NONE);

    /** A pool that is larger than this travels without names. */
    public static final int MOST_NAMES = 2_000;

    static Value describe(
            int rows,
            Strings strings,
            @Nullable String source,
            @Nullable PositionFields position,
            List<NumericType> types,
            @Nullable String transformType,
            Tiling tiling) {
        return Value.struct()
                .put("rows", rows)
                .put("strings", strings.toValue())
                .put("source", source)
                .put("position", PositionFields.toValue(position))
                .put(
                        "types",
                        Value.items(types.stream().map(NumericType::toValue).toList()))
                .put("transformType", transformType)
                .put("tiling", tiling.toValue())
                .build();
    }

    /** Reads what a {@link ViewportJob} gave, and composes the transforms. */
    public static Frame decode(Value result, byte[] data) {
        Value.Struct it = result.asStruct();
        Strings strings = Strings.fromValue(it.get("strings"));
        ByteBuffer in = ByteBuffer.wrap(data).order(Sink.ORDER);
        List<LevelRow> rows = new ArrayList<>();
        for (int left = it.get("rows").asInt(); left > 0; left--) {
            rows.add(LevelRow.read(in, strings));
        }
        return new Frame(
                LevelTree.compose(rows, new AssetLinks(optional(it.get("source")))),
                Dots.read(in, strings),
                PositionFields.fromValue(it.get("position")),
                it.get("types").asList().stream().map(NumericType::fromValue).toList(),
                optional(it.get("transformType")),
                Tiling.fromValue(it.get("tiling")));
    }

    static @Nullable String optional(Value text) {
        return text.isNull() ? null : text.asText();
    }

    /** The same frame with things in other places. */
    public Frame with(List<LevelNode> otherNodes, Dots otherDots) {
        return new Frame(otherNodes, otherDots, position, types, transformType, tiling);
    }

    /** The type with this full name, if some entity has it. */
    public @Nullable NumericType type(String name) {
        return types.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
