package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of everything that has a 2D position. In the protocol its description is the result, and its level rows
 * and then its dots are the binary data. A world that did not change gives the same result and data.
 *
 * @param nodes parents before children, and siblings that draw something in order
 * @param position what the dots were asked to be read from
 * @param types what else they could be read from
 */
public record Frame(
        List<LevelNode> nodes,
        Dots dots,
        @Nullable PositionFields position,
        List<NumericType> types,
        Standard standard,
        Tiling tiling,
        List<Arrow> arrows,
        Mapping mapping) {

    public static final Frame EMPTY =
            new Frame(List.of(), Dots.none(), null, List.of(), Standard.NONE, Tiling.NONE, List.of(), Mapping.NONE);

    /** A pool that is larger than this is sent without names. */
    public static final int MOST_NAMES = 2_000;

    /** Reads what a {@link ViewportJob} gave when it was asked with this mapping, and composes the transforms. */
    public static Frame decode(Value result, byte[] data, Mapping mapping) {
        Value.Struct it = result.asStruct();
        Strings strings = Strings.fromValue(it.get("strings"));
        List<Value> lists = it.get("lists").asList();
        ByteBuffer in = ByteBuffer.wrap(data).order(Sink.ORDER);
        List<LevelRow> rows = new ArrayList<>();
        for (int left = it.get("rows").asInt(); left > 0; left--) {
            rows.add(LevelRow.read(in, strings, lists, mapping));
        }
        List<LevelNode> nodes = LevelTree.compose(rows, new AssetLinks(optional(it.get("source"))), mapping);
        Tiling tiling = Tiling.fromValue(it.get("tiling"));
        LevelTree.orderMapped(nodes, tiling);
        return new Frame(
                nodes,
                Dots.read(in, strings),
                PositionFields.fromValue(it.get("position")),
                it.get("types").asList().stream().map(NumericType::fromValue).toList(),
                Standard.fromValue(it.get("standard")),
                tiling,
                it.get("arrows").asList().stream().map(Arrow::fromValue).toList(),
                mapping);
    }

    static @Nullable String optional(Value text) {
        return text.isNull() ? null : text.asText();
    }

    /** The same frame with updated positions. */
    public Frame with(List<LevelNode> otherNodes, Dots otherDots) {
        return new Frame(otherNodes, otherDots, position, types, standard, tiling, arrows, mapping);
    }

    /** The nodes of imported maps that are mirrored for a y axis that points up, and whose pictures are so already. */
    public BitSet inMirroredMaps() {
        BitSet mirrored = new BitSet();
        for (int i = 0; i < nodes.size() && !tiling.marks().maps().isEmpty(); i++) {
            LevelNode node = nodes.get(i);
            boolean isMap = tiling.marks().maps().contains(node.entity());
            mirrored.set(
                    i,
                    isMap
                            ? node.world().determinant() < 0 && node.world().yy() < 0
                            : node.followsParent() && mirrored.get(node.parent()));
        }
        return mirrored;
    }

    /** The transform from the space of a node's parent to the world. */
    public Affine above(LevelNode node) {
        return node.parent() < 0 ? Affine.IDENTITY : nodes.get(node.parent()).world();
    }

    /** The type with this full name, if some entity has it. */
    public @Nullable NumericType type(String name) {
        return types.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
