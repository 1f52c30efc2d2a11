package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Dots;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Mapped;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.editor.session.Restraints;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javafx.geometry.Dimension2D;
import org.jspecify.annotations.Nullable;

/**
 * A frame laid out in three layers: figures, then markers, then the game's dots on top.
 *
 * @param figures from the bottom up
 * @param markers the nodes that have a position and nothing visible to draw there
 * @param hidden what the user has hidden, which is left out
 * @param locked what cannot be picked or moved, the hidden included
 */
record Drawing(Frame frame, List<Figure> figures, BitSet markers, Chosen hidden, Chosen locked) {
    /** An icon can be hit from this many times as far as a cross. */
    private static final double ICON_REACH = 2;

    private static final double SMALL_SLACKS = 8;

    static final Drawing EMPTY =
            new Drawing(Frame.EMPTY, List.of(), new BitSet(), Chosen.in(Frame.EMPTY), Chosen.in(Frame.EMPTY));

    /** Takes the size of each image, or null while that is not known. */
    static Drawing of(Frame frame, Function<String, @Nullable Dimension2D> imageSizes) {
        return of(frame, imageSizes, List.of(), new Restraints());
    }

    static Drawing of(
            Frame frame,
            Function<String, @Nullable Dimension2D> imageSizes,
            List<Layer> layers,
            Restraints restraints) {
        Chosen hidden = Chosen.in(frame, restraints.hidden()).withDescendants(frame);
        Chosen locked = Chosen.in(frame, restraints.locked()).withDescendants(frame);
        locked.nodes().or(hidden.nodes());
        locked.dots().or(hidden.dots());
        Map<Long, List<Layer>> byEntity = layers.stream().collect(Collectors.groupingBy(Layer::entity));
        List<Figure> figures = new ArrayList<>();
        BitSet markers = new BitSet();
        BitSet mirrored = frame.inMirroredMaps();
        for (int i = hidden.nodes().nextClearBit(0);
                i < frame.nodes().size();
                i = hidden.nodes().nextClearBit(i + 1)) {
            LevelNode node = frame.nodes().get(i);
            Sprite sprite = node.sprite();
            Shape shape = node.shape();
            int before = figures.size();
            for (Layer layer : byEntity.getOrDefault(node.entity(), List.of())) {
                keep(Figure.OfLayer.of(i, node, layer, mirrored.get(i)), figures);
            }
            if (sprite != null && sprite.visible && sprite.opacity > 0) {
                boolean inUnits = node.mapped() != null && node.mapped().hasSprite();
                double pixelsPerUnit = inUnits ? frame.mapping().pixelsPerUnit() : 1;
                String image = ImageFiles.keyed(
                        sprite.image, frame.tiling().colorKeys().getOrDefault(node.entity(), 0));
                keep(
                        Figure.OfSprite.of(
                                i, node, sprite, image, imageSizes.apply(image), pixelsPerUnit, mirrored.get(i)),
                        figures);
            }
            if (shape != null && shape.visible && shape.opacity > 0) {
                keep(Figure.OfShape.of(i, node, shape), figures);
            }
            if (figures.size() == before
                    && node.isPlaced()
                    && Camera.REACH.contains(node.world().tx(), node.world().ty())) {
                markers.set(i);
            }
        }
        figures.sort(Comparator.comparingDouble(figure -> orderOf(frame, figure)));
        return new Drawing(withoutDots(frame, hidden.dots()), figures, markers, hidden, locked);
    }

    /** A game's own order may be a fraction, which a figure's cannot hold. */
    static double orderOf(Frame frame, Figure figure) {
        Mapped mapped = frame.nodes().get(figure.node()).mapped();
        return mapped != null && mapped.slots().containsKey(Aspect.ORDER) && !(figure instanceof Figure.OfLayer)
                ? mapped.order() + 0.0
                : figure.order();
    }

    private static Frame withoutDots(Frame frame, BitSet hidden) {
        if (hidden.isEmpty()) {
            return frame;
        }
        Dots dots = frame.dots().copy();
        hidden.stream().forEach(dot -> dots.move(dot, Double.NaN, Double.NaN));
        return frame.with(frame.nodes(), dots);
    }

    private static void keep(Figure figure, List<Figure> figures) {
        if (Camera.REACH.contains(figure.bounds()) && figure.world().determinant() != 0) {
            figures.add(figure);
        }
    }

    boolean isEmpty() {
        return figures.isEmpty() && markers.isEmpty() && frame.dots().size() == 0 && hidden.isEmpty();
    }

    LevelNode node(int index) {
        return frame.nodes().get(index);
    }

    Box origin(int node) {
        Affine world = node(node).world();
        return Box.at(world.tx(), world.ty());
    }

    Chosen everything() {
        Chosen all = new Chosen(new BitSet(), new BitSet());
        all.nodes().set(0, frame.nodes().size());
        all.dots().set(0, frame.dots().size());
        return all;
    }

    /** The extent of these, without their descendants. A parent's marker counts only when nothing else does. */
    Box bounds(Chosen chosen) {
        Box box = dotBounds(chosen.dots());
        for (Figure figure : figures) {
            box = chosen.nodes().get(figure.node()) ? box.union(figure.bounds()) : box;
        }
        Box parents = Box.EMPTY;
        for (int i = markers.nextSetBit(0); i >= 0; i = markers.nextSetBit(i + 1)) {
            if (chosen.nodes().get(i) && node(i).end() > i + 1) {
                parents = parents.union(origin(i));
            } else if (chosen.nodes().get(i)) {
                box = box.union(origin(i));
            }
        }
        return box.isEmpty() ? parents : box;
    }

    /** The extent of each of these entities that is in sight, without its descendants. */
    Map<Long, Box> boundsOf(LongPredicate wanted) {
        Map<Long, Box> found = new HashMap<>();
        for (Figure figure : figures) {
            if (wanted.test(node(figure.node()).entity())) {
                found.merge(node(figure.node()).entity(), figure.bounds(), Box::union);
            }
        }
        markers.stream()
                .filter(i -> wanted.test(node(i).entity()))
                .forEach(i -> found.put(node(i).entity(), origin(i)));
        return found;
    }

    private Box dotBounds(BitSet chosen) {
        Dots dots = frame.dots();
        Box box = Box.EMPTY;
        for (int i = chosen.nextSetBit(0); i >= 0; i = chosen.nextSetBit(i + 1)) {
            if (!box.contains(dots.x(i), dots.y(i)) && Camera.REACH.contains(dots.x(i), dots.y(i))) {
                box = box.union(Box.at(dots.x(i), dots.y(i)));
            }
        }
        return box;
    }

    /**
     * The topmost entity at a point of the world, or 0.
     *
     * @param slack the distance within which a dot, a marker or a line is hit
     * @param handles nodes whose origins are picked before anything else, so that a covered one can be moved
     */
    long pick(double x, double y, double slack, BitSet handles) {
        long found = nearestNode(handles, x, y, slack);
        found = found != Handles.NONE ? found : nearestDot(x, y, slack);
        if (found != Handles.NONE) {
            return found;
        }
        long marker = nearestNode(markers, x, y, slack);
        Box near = Box.at(x, y).grown(2 * slack);
        for (int i = figures.size() - 1; i >= 0; i--) {
            Figure figure = figures.get(i);
            if (figure.bounds().touches(near) && !locked.nodes().get(figure.node()) && figure.hits(x, y, slack * 0.6)) {
                // A group's cross lies on whatever stands at its origin, and would leave nothing of a small thing to
                // click.
                boolean small =
                        Math.max(figure.bounds().width(), figure.bounds().height()) <= SMALL_SLACKS * slack;
                boolean wins = marker == Handles.NONE
                        || (small
                                && markers.stream()
                                        .mapToObj(this::node)
                                        .noneMatch(it -> it.entity() == marker
                                                && !it.icon().isEmpty()));
                return wins ? node(figure.node()).entity() : marker;
            }
        }
        return marker;
    }

    /**
     * The entity that a drag from this one moves. A level or a background covers so much that a drag on it is meant to
     * box-select, so this returns 0, unless it or a level that holds it is selected already.
     */
    long dragged(long entity, BitSet selected) {
        int at = IntStream.range(0, frame.nodes().size())
                .filter(i -> node(i).entity() == entity)
                .findFirst()
                .orElse(-1);
        if (at < 0 || !isBackdrop(at)) {
            return entity;
        }
        while (at >= 0 && !(selected.get(at) && isBackdrop(at))) {
            at = node(at).parent();
        }
        return at < 0 ? Handles.NONE : node(at).entity();
    }

    private boolean isBackdrop(int index) {
        return isMarkedBackdrop(index)
                || (node(index).shape() != null
                        && figures.stream()
                                .anyMatch(it -> it instanceof Figure.OfLayer
                                        && node(it.node()).parent() == index));
    }

    private boolean isMarkedBackdrop(int index) {
        return frame.tiling().marks().backdrops().contains(node(index).entity());
    }

    private long nearestNode(BitSet among, double x, double y, double slack) {
        long found = Handles.NONE;
        double least = slack * slack;
        for (int i = among.nextSetBit(0); i >= 0; i = among.nextSetBit(i + 1)) {
            LevelNode node = node(i);
            double distance = squared(node.world().tx() - x, node.world().ty() - y);
            distance /= node.icon().isEmpty() ? 1 : ICON_REACH * ICON_REACH;
            if (distance <= least && node.isPlaced() && !locked.nodes().get(i)) {
                least = distance;
                found = node.entity();
            }
        }
        return found;
    }

    private long nearestDot(double x, double y, double slack) {
        Dots dots = frame.dots();
        long found = Handles.NONE;
        double least = slack * slack;
        for (int i = 0; i < dots.size(); i++) {
            double distance = squared(dots.x(i) - x, dots.y(i) - y);
            if (distance <= least && !locked.dots().get(i)) {
                least = distance;
                found = dots.entity(i);
            }
        }
        return found;
    }

    private static double squared(double dx, double dy) {
        return dx * dx + dy * dy;
    }

    /** The entities that lie wholly in a box, so that a floor under it is left alone. One may be listed twice. */
    LongStream within(Box box) {
        Dots dots = frame.dots();
        LongStream.Builder found = LongStream.builder();
        figures.stream()
                .filter(figure -> !(figure instanceof Figure.OfLayer)
                        && !(figure instanceof Figure.OfSprite && isMarkedBackdrop(figure.node()))
                        && box.contains(figure.bounds())
                        && !locked.nodes().get(figure.node()))
                .forEach(figure -> found.add(node(figure.node()).entity()));
        markers.stream()
                .filter(i -> box.contains(origin(i)) && !locked.nodes().get(i))
                .forEach(i -> found.add(node(i).entity()));
        for (int i = 0; i < dots.size(); i++) {
            if (box.contains(dots.x(i), dots.y(i)) && !locked.dots().get(i)) {
                found.add(dots.entity(i));
            }
        }
        return found.build();
    }
}
