package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.EncodedFrame;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One reading of everything that has a 2D position. In the protocol its description is the result, and its level rows,
 * its dots and then its bodies are the binary data. A world that did not change gives the same result and data.
 *
 * @param nodes parents before children, and siblings that draw something in order
 * @param position what the dots were asked to be read from
 * @param types what else they could be read from
 */
public record ViewportFrame(
        List<LevelNode> nodes,
        PositionDots dots,
        @Nullable PositionFields position,
        List<NumericComponentType> types,
        StandardComponentNames standard,
        TileLayerSummary tiling,
        List<ReferenceArrow> arrows,
        ViewportBodies bodies,
        ViewportMapping mapping) {

    public static final ViewportFrame EMPTY = new ViewportFrame(
            List.of(),
            PositionDots.none(),
            null,
            List.of(),
            StandardComponentNames.NONE,
            TileLayerSummary.NONE,
            List.of(),
            ViewportBodies.NONE,
            ViewportMapping.NONE);

    /** A pool that is larger than this is sent without names. */
    public static final int MAX_NAMES = 2_000;

    /** Reads what a {@link ViewportJob} gave when it was asked with this mapping, and composes the transforms. */
    public static ViewportFrame decode(EncodedFrame it, ViewportMapping mapping) {
        ViewportStringTable strings = ViewportStringTable.of(it.strings());
        ByteReader in = new ByteReader(it.data(), "the viewport's frame");
        List<LevelRow> rows = new ArrayList<>();
        for (int left = it.rows(); left > 0; left--) {
            rows.add(LevelRow.read(in, strings, it.lists(), mapping));
        }
        List<LevelNode> nodes = LevelTreeComposer.compose(rows, new AssetUriResolver(it.source()), mapping);
        TileLayerSummary tiling = RecordCodec.fromValue(TileLayerSummary.class, it.tiling());
        LevelTreeComposer.orderMapped(nodes, tiling);
        PositionDots dots = PositionDots.read(in, strings);
        ViewportBodies bodies = ViewportBodies.read(in, strings, nodes, dots, mapping.unitsPerMetre());
        return new ViewportFrame(
                nodes,
                dots,
                PositionFields.fromValue(it.position()),
                it.types().stream().map(NumericComponentType::fromValue).toList(),
                StandardComponentNames.fromValue(it.standard()),
                tiling,
                it.arrows().stream().map(ReferenceArrow::fromValue).toList(),
                bodies,
                mapping);
    }

    /** The same frame with updated positions. */
    public ViewportFrame with(List<LevelNode> otherNodes, PositionDots otherDots) {
        return new ViewportFrame(otherNodes, otherDots, position, types, standard, tiling, arrows, bodies, mapping);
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
    public Affine2D above(LevelNode node) {
        return node.parent() < 0 ? Affine2D.IDENTITY : nodes.get(node.parent()).world();
    }

    /** The type with this full name, if some entity has it. */
    public @Nullable NumericComponentType type(String name) {
        return types.stream()
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
