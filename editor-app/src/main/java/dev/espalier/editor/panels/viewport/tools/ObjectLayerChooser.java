package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FramedLevelBounds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the layer of an imported map that a new object joins. */
public record ObjectLayerChooser(ViewportFrame frame) {
    /**
     * The layer for an object at a point of the world; null if there is no map, or no layer for objects there. That of
     * the selection is preferred, or its namesake in another level, then the usual one, and then the layer that
     * holds the most of its name.
     */
    public @Nullable LevelNode at(double x, double y, long selected, String name, String usualLayer) {
        List<LevelNode> nodes = frame.nodes();
        Set<Long> tiled = frame.tiling().layers().stream()
                .map(layer -> layer.held().entity())
                .collect(Collectors.toSet());
        List<Integer> layers = IntStream.range(0, frame.tiling().marks().maps().isEmpty() ? 0 : nodes.size())
                .filter(index -> holdsObjects(index, tiled))
                .boxed()
                .toList();
        int current = layers.stream()
                .filter(layer -> subtree(layer).anyMatch(node -> node.entity() == selected))
                .findFirst()
                .orElse(-1);
        Map<Long, BoundingRect> levels = new HashMap<>();
        FramedLevelBounds.in(frame).forEach(level -> levels.put(level.entity(), level.inWorld()));
        ToDoubleFunction<Integer> distance = layer -> distanceToLevel(nodes.get(layer), levels, x, y);
        return layers.stream()
                .max(Comparator.comparingDouble(distance)
                        .reversed()
                        .thenComparing(layer -> layer == current)
                        .thenComparing(layer -> current >= 0
                                && Objects.equals(
                                        nodes.get(layer).name(),
                                        nodes.get(current).name()))
                        .thenComparing(
                                layer -> usualLayer.equals(nodes.get(layer).name()))
                        .thenComparingLong(layer -> subtree(layer)
                                .filter(node -> name.equals(node.name()))
                                .count())
                        .thenComparingInt(layer -> nodes.get(layer).end() - layer)
                        .thenComparingInt(layer -> layer))
                .map(nodes::get)
                .orElse(null);
    }

    private Stream<LevelNode> subtree(int index) {
        return frame.nodes().subList(index, frame.nodes().get(index).end()).stream();
    }

    /** Such a layer lies in a map, draws nothing itself, and has only objects as its children. */
    private boolean holdsObjects(int index, Set<Long> tiled) {
        LevelNode layer = frame.nodes().get(index);
        if (isObject(layer) || layer.pose() == null || isScenery(layer, tiled)) {
            return false;
        }
        boolean inMap = false;
        for (LevelNode above : ancestors(layer)) {
            if (isObject(above)) {
                return false;
            }
            inMap |= frame.tiling().marks().maps().contains(above.entity());
        }
        List<LevelNode> children =
                subtree(index).filter(node -> node.parent() == index).toList();
        return inMap
                && subtree(index).noneMatch(node -> isScenery(node, tiled))
                && (children.isEmpty() || children.stream().anyMatch(this::isObject));
    }

    private boolean isScenery(LevelNode node, Set<Long> tiled) {
        return tiled.contains(node.entity())
                || frame.tiling().marks().backdrops().contains(node.entity());
    }

    private boolean isObject(LevelNode node) {
        ImportMarks marks = frame.tiling().marks();
        return (node.sprite() != null || node.shape() != null)
                && !marks.backdrops().contains(node.entity())
                && !marks.maps().contains(node.entity());
    }

    private List<LevelNode> ancestors(LevelNode node) {
        List<LevelNode> above = new ArrayList<>();
        for (int at = node.parent(); at >= 0; at = frame.nodes().get(at).parent()) {
            above.add(frame.nodes().get(at));
        }
        return above;
    }

    /** How far a point is from the level that a layer lies in, for a map of several levels. */
    private double distanceToLevel(LevelNode layer, Map<Long, BoundingRect> levels, double x, double y) {
        for (LevelNode above : ancestors(layer)) {
            Shape ground = above.shape();
            BoundingRect box = ground == null
                    ? levels.get(above.entity())
                    : new BoundingRect(0, 0, ground.width, ground.height).through(above.world());
            if (box != null) {
                return Math.hypot(
                        Math.max(0, Math.max(box.left() - x, x - box.right())),
                        Math.max(0, Math.max(box.top() - y, y - box.bottom())));
            }
        }
        return 0;
    }
}
