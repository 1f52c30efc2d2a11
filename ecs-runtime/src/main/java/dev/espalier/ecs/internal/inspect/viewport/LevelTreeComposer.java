package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.core.hierarchy.ParentLinks;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts rows in the order of the hierarchy and composes their transforms, on the reader's side, with no recursion. The
 * rows may come from different frames: one whose parent is missing counts as a root, and a cycle is left out.
 */
final class LevelTreeComposer {
    private static final int NONE = -1;

    private LevelTreeComposer() {}

    static List<LevelNode> compose(List<LevelRow> unordered, AssetUriResolver links, ViewportMapping mapping) {
        List<LevelRow> rows = new ArrayList<>(unordered);
        rows.sort(Comparator.comparingInt(LevelRow::rank));
        int[] parents = parents(rows);
        int[] order =
                ParentLinks.preorder(Arrays.stream(parents).map(row -> row + 1).toArray());
        int[] sizes = new int[rows.size()];
        for (int i = order.length - 1; i >= 0; i--) {
            int row = order[i];
            sizes[row]++;
            if (parents[row] != NONE) {
                sizes[parents[row]] += sizes[row];
            }
        }
        int[] places = new int[rows.size()];
        List<LevelNode> nodes = new ArrayList<>(order.length);
        for (int at : order) {
            LevelRow row = rows.get(at);
            places[at] = nodes.size();
            int parent = parents[at] == NONE ? NONE : places[parents[at]];
            Affine2D above =
                    parent == NONE ? Affine2D.IDENTITY : nodes.get(parent).world();
            Sprite sprite = row.sprite();
            if (sprite != null) {
                sprite.image = links.resolve(row.source(), sprite.image);
            }
            EntityPose pose = poseOf(row.transform());
            LevelNode node = new LevelNode(
                    row.entity(),
                    parent,
                    nodes.size() + sizes[at],
                    row.name(),
                    EntityPose.below(above, pose),
                    row.transform(),
                    pose,
                    sprite,
                    row.shape(),
                    null);
            nodes.add(
                    row.readings().isEmpty() ? node : new MappedNodeBuilder(row, mapping).complete(node, above, links));
        }
        return nodes;
    }

    /** In an imported map, a game's own picture that has no order of its own is drawn over all that comes before it. */
    static void orderMapped(List<LevelNode> nodes, TileLayerSummary tiling) {
        if (tiling.marks().maps().isEmpty()) {
            return;
        }
        Map<Long, Integer> layers = new HashMap<>();
        tiling.layers().forEach(layer -> layers.merge(layer.held().entity(), layer.order(), Math::max));
        int end = 0;
        int top = 0;
        for (int i = 0; i < nodes.size(); i++) {
            LevelNode node = nodes.get(i);
            end = tiling.marks().maps().contains(node.entity()) ? Math.max(end, node.end()) : end;
            top = i < end ? Math.max(top, layers.getOrDefault(node.entity(), 0)) : 0;
            MappedAspects mapped = node.mapped();
            Sprite sprite = node.sprite();
            Shape shape = node.shape();
            if (sprite != null) {
                top = i < end ? Math.max(top, sprite.order) : 0;
                sprite.order = i < end && mapped != null && mapped.hasSprite() ? top : sprite.order;
            }
            if (shape != null) {
                top = i < end ? Math.max(top, shape.order) : 0;
                shape.order = i < end && mapped != null && mapped.hasShape() ? top : shape.order;
            }
        }
    }

    private static @Nullable EntityPose poseOf(@Nullable Transform2D it) {
        return it == null ? null : new EntityPose(it.x, it.y, it.rotation, it.scaleX, it.scaleY, false);
    }

    private static int[] parents(List<LevelRow> rows) {
        int slots = rows.stream()
                .mapToInt(row -> HandleBits.index(row.entity()) + 1)
                .max()
                .orElse(0);
        int[] bySlot = new int[slots];
        for (int i = 0; i < rows.size(); i++) {
            bySlot[HandleBits.index(rows.get(i).entity())] = i;
        }
        int[] parents = new int[rows.size()];
        for (int i = 0; i < rows.size(); i++) {
            long parent = rows.get(i).parent();
            int slot = HandleBits.index(parent);
            parents[i] = slot < slots && rows.get(bySlot[slot]).entity() == parent ? bySlot[slot] : NONE;
        }
        return parents;
    }
}
