package dev.espalier.editor.assets.actions;

import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Mapped;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.internal.viewport.Tiling;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the draw order that makes a placed entity draw with the layer into which it was put. */
final class LayerOrder {
    /** One thing that is drawn, and the field that holds its order. */
    private record Ordered(long entity, Slot slot, double order) {}

    private final Frame frame;
    private final List<LevelNode> nodes;
    private final Map<Long, List<Tiling.Layer>> layers;
    private final int placed;

    private LayerOrder(Frame frame, long entity) {
        this.frame = frame;
        nodes = frame.nodes();
        layers = frame.tiling().layers().stream()
                .collect(Collectors.groupingBy(layer -> layer.held().entity()));
        placed = indexOf(entity);
    }

    /**
     * In an imported map it takes the layer's order. Elsewhere a prefab's own orders stand, unless they would put it
     * beneath all of its group.
     *
     * @param selected what was selected before; a layer that cannot hold children is meant all the same
     */
    static List<Edit> edits(Frame frame, long entity, long selected) {
        LayerOrder order = new LayerOrder(frame, entity);
        return order.placed < 0 || order.nodes.get(order.placed).parent() < 0 ? List.of() : order.edits(selected);
    }

    private List<Edit> edits(long selected) {
        int parent = nodes.get(placed).parent();
        int beside = indexOf(selected);
        boolean isLayer = layers.containsKey(selected)
                || frame.tiling().marks().backdrops().contains(selected);
        int host = beside >= 0 && isLayer && nodes.get(beside).parent() == parent ? beside : parent;
        List<Ordered> own = drawnIn(IntStream.range(placed, nodes.get(placed).end()));
        DoubleSummaryStatistics others = ordersIn(host, nodes.get(host).end());
        int map = mapAbove();
        if (map < 0) {
            boolean beneath = others.getCount() > 0 && own.stream().allMatch(it -> it.order < others.getMin());
            return beneath ? restack(own, others.getMax()) : List.of();
        }
        // An empty layer lies over those before it.
        for (int at = host;
                others.getCount() == 0 && at != map;
                at = nodes.get(at).parent()) {
            others.combine(ordersIn(nodes.get(at).parent(), at));
        }
        return restack(own, others.getCount() == 0 ? 0 : others.getMax());
    }

    /** Parts share one order as far as the hierarchy stacks them as they were, so that they stay under the next layer. */
    private static List<Edit> restack(List<Ordered> parts, double lowest) {
        List<Integer> upwards = IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> parts.get(i).order))
                .toList();
        List<Edit> edits = new ArrayList<>();
        double order = lowest;
        int below = -1;
        for (int index : upwards) {
            Ordered part = parts.get(index);
            order += index < below ? 1 : 0;
            below = index;
            if (part.order != order) {
                edits.add(part.slot.set(part.entity, order));
            }
        }
        return edits;
    }

    private int indexOf(long entity) {
        return IntStream.range(0, nodes.size())
                .filter(i -> nodes.get(i).entity() == entity)
                .findFirst()
                .orElse(-1);
    }

    private int mapAbove() {
        int at = nodes.get(placed).parent();
        while (at >= 0 && !frame.tiling().marks().maps().contains(nodes.get(at).entity())) {
            at = nodes.get(at).parent();
        }
        return at;
    }

    private DoubleSummaryStatistics ordersIn(int from, int to) {
        return drawnIn(IntStream.range(from, to)
                        .filter(i -> i < placed || i >= nodes.get(placed).end()))
                .stream()
                .mapToDouble(Ordered::order)
                .summaryStatistics();
    }

    /** In the order in which they are drawn where their orders are equal. */
    private List<Ordered> drawnIn(IntStream indexes) {
        List<Ordered> drawn = new ArrayList<>();
        indexes.mapToObj(nodes::get).forEach(node -> {
            for (Tiling.Layer layer : layers.getOrDefault(node.entity(), List.of())) {
                add(drawn, node, layer.held().type(), layer.order());
            }
            Mapped mapped = node.mapped();
            Slot slot = mapped == null ? null : mapped.slots().get(Aspect.ORDER);
            // A game that draws in the order of y has no order to change.
            if (mapped != null && slot != null && !slot.equals(mapped.slots().get(Aspect.Y))) {
                drawn.add(new Ordered(node.entity(), slot, mapped.order()));
            }
            if (node.sprite() != null && (mapped == null || !mapped.hasSprite())) {
                add(drawn, node, frame.standard().sprite(), node.sprite().order);
            }
            if (node.shape() != null && (mapped == null || !mapped.hasShape())) {
                add(drawn, node, frame.standard().shape(), node.shape().order);
            }
        });
        return drawn;
    }

    private static void add(List<Ordered> drawn, LevelNode node, @Nullable String component, int order) {
        if (component != null) {
            Slot slot = new Slot(component, FieldPath.root().key(Aspect.ORDER.key()), Kind.Scalar.INT, 1);
            drawn.add(new Ordered(node.entity(), slot, order));
        }
    }
}
