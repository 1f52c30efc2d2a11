package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the draw order that makes an entity draw with the layer into which it was put. */
public final class LayerOrderPlanner {
    /** One thing that is drawn, and the field that holds its order. */
    private record Ordered(long entity, AspectField slot, double order) {}

    private final ViewportFrame frame;
    private final List<LevelNode> nodes;
    private final Map<Long, List<TileLayerSummary.Layer>> layers;
    private final Map<Long, Integer> indexes = new HashMap<>();

    /** The nodes that are being moved, with all their descendants. */
    private final BitSet moving = new BitSet();

    private LayerOrderPlanner(ViewportFrame frame, Collection<Long> entities) {
        this.frame = frame;
        nodes = frame.nodes();
        layers = frame.tiling().layers().stream()
                .collect(Collectors.groupingBy(layer -> layer.held().entity()));
        IntStream.range(0, nodes.size()).forEach(i -> indexes.put(nodes.get(i).entity(), i));
        entities.stream()
                .mapToInt(this::indexOf)
                .filter(i -> i >= 0)
                .forEach(i -> moving.set(i, nodes.get(i).end()));
    }

    /**
     * Plans the order of an entity that was just placed. In an imported map it takes the layer's order. Elsewhere a
     * prefab's own orders are kept, unless they would put it beneath all of its group.
     *
     * @param selected what was selected before; a layer counts as the target even if it cannot hold children
     */
    public static List<Edit> ofPlaced(ViewportFrame frame, long entity, long selected) {
        return new LayerOrderPlanner(frame, List.of(entity)).placed(entity, selected);
    }

    /** For entities that are about to get these parents. Only a move into another layer of an imported map counts. */
    static List<Edit> ofReparented(ViewportFrame frame, Map<Long, Long> parents) {
        LayerOrderPlanner order = new LayerOrderPlanner(frame, parents.keySet());
        Map<Integer, Double> tops = new HashMap<>();
        List<Edit> edits = new ArrayList<>();
        parents.forEach((entity, parent) -> {
            int at = order.indexOf(entity);
            int host = order.indexOf(parent);
            // The children of a map's root are its layers and levels, which are stacked by hand.
            if (at >= 0
                    && order.nodes.get(at).parent() != host
                    && order.mapAbove(host) >= 0
                    && order.mapAbove(host) != host
                    && order.subtree(at)
                            .noneMatch(i -> order.isLayer(order.nodes.get(i).entity()))) {
                edits.addAll(restack(order.drawnIn(order.subtree(at)), tops.computeIfAbsent(host, order::topOf)));
            }
        });
        return edits;
    }

    private List<Edit> placed(long entity, long selected) {
        int at = indexOf(entity);
        int parent = at < 0 ? -1 : nodes.get(at).parent();
        if (parent < 0) {
            return List.of();
        }
        int beside = indexOf(selected);
        int host = beside >= 0 && isLayer(selected) && nodes.get(beside).parent() == parent ? beside : parent;
        List<Ordered> own = drawnIn(subtree(at));
        if (mapAbove(parent) >= 0) {
            return restack(own, topOf(host));
        }
        DoubleSummaryStatistics others = ordersIn(subtree(host));
        boolean beneath = others.getCount() > 0 && own.stream().allMatch(it -> it.order < others.getMin());
        return beneath ? restack(own, others.getMax()) : List.of();
    }

    /** The highest order in a layer of a map. An empty layer lies over those before it. */
    private double topOf(int layer) {
        DoubleSummaryStatistics orders = ordersIn(subtree(layer));
        int map = mapAbove(layer);
        for (int at = layer;
                orders.getCount() == 0 && at != map;
                at = nodes.get(at).parent()) {
            orders.combine(ordersIn(IntStream.range(nodes.get(at).parent(), at)));
        }
        return orders.getCount() == 0 ? 0 : orders.getMax();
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
        return indexes.getOrDefault(entity, -1);
    }

    private IntStream subtree(int index) {
        return IntStream.range(index, nodes.get(index).end());
    }

    private boolean isLayer(long entity) {
        return layers.containsKey(entity) || frame.tiling().marks().backdrops().contains(entity);
    }

    /** The root of the imported map that is or holds a node; -1 if there is none. */
    private int mapAbove(int index) {
        int at = index;
        while (at >= 0 && !frame.tiling().marks().maps().contains(nodes.get(at).entity())) {
            at = nodes.get(at).parent();
        }
        return at;
    }

    private DoubleSummaryStatistics ordersIn(IntStream range) {
        return drawnIn(range.filter(i -> !moving.get(i))).stream()
                .mapToDouble(Ordered::order)
                .summaryStatistics();
    }

    /** In the order in which they are drawn where their orders are equal. */
    private List<Ordered> drawnIn(IntStream range) {
        List<Ordered> drawn = new ArrayList<>();
        range.mapToObj(nodes::get).forEach(node -> {
            for (TileLayerSummary.Layer layer : layers.getOrDefault(node.entity(), List.of())) {
                add(drawn, node, layer.held().type(), layer.order());
            }
            MappedAspects mapped = node.mapped();
            AspectField slot = mapped == null ? null : mapped.slots().get(MappedAspect.ORDER);
            // A game that draws in the order of y has no order to change.
            if (mapped != null && slot != null && !slot.equals(mapped.slots().get(MappedAspect.Y))) {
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
            AspectField slot =
                    new AspectField(component, FieldPath.root().key(MappedAspect.ORDER.key()), Kind.Scalar.INT, 1);
            drawn.add(new Ordered(node.entity(), slot, order));
        }
    }
}
