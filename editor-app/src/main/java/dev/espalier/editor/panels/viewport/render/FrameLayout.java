package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.editor.document.session.HiddenAndLocked;
import dev.espalier.editor.panels.viewport.mapping.GdxMappings;
import dev.espalier.reflect.internal.values.HandleBits;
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
 * @param drawn what a running game drew, by entity; null if there is no picture
 */
public record FrameLayout(
        ViewportFrame frame,
        List<ViewportFigure> figures,
        BitSet markers,
        FrameSelection hidden,
        FrameSelection locked,
        @Nullable Map<Long, DrawnThing> drawn) {
    /** An icon can be hit from this many times as far as a cross. */
    private static final double ICON_REACH = 2;

    private static final double SMALL_SLACKS = 8;

    public static final FrameLayout EMPTY = new FrameLayout(
            ViewportFrame.EMPTY,
            List.of(),
            new BitSet(),
            FrameSelection.in(ViewportFrame.EMPTY),
            FrameSelection.in(ViewportFrame.EMPTY),
            null);

    /** Takes the size of each image, or null while that is not known. */
    public static FrameLayout of(ViewportFrame frame, Function<String, @Nullable Dimension2D> imageSizes) {
        return of(frame, imageSizes, List.of(), new HiddenAndLocked(), LevelEffects.NONE, null);
    }

    public static FrameLayout of(
            ViewportFrame frame,
            Function<String, @Nullable Dimension2D> imageSizes,
            List<ViewportLayer> layers,
            HiddenAndLocked hiddenAndLocked,
            LevelEffects effects,
            @Nullable Map<Long, DrawnThing> drawn) {
        FrameSelection hidden =
                FrameSelection.in(frame, hiddenAndLocked.outOfSight()).withDescendants(frame);
        FrameSelection locked =
                FrameSelection.in(frame, hiddenAndLocked.locked()).withDescendants(frame);
        locked.nodes().or(hidden.nodes());
        locked.dots().or(hidden.dots());
        Map<Long, List<ViewportLayer>> byEntity = layers.stream().collect(Collectors.groupingBy(ViewportLayer::entity));
        List<ViewportFigure> figures = new ArrayList<>();
        BitSet markers = new BitSet();
        BitSet mirrored = frame.inMirroredMaps();
        for (int i = hidden.nodes().nextClearBit(0);
                i < frame.nodes().size();
                i = hidden.nodes().nextClearBit(i + 1)) {
            LevelNode node = frame.nodes().get(i);
            Sprite sprite = node.sprite();
            Shape shape = node.shape();
            int before = figures.size();
            for (ViewportLayer layer : byEntity.getOrDefault(node.entity(), List.of())) {
                keep(ViewportFigure.OfLayer.of(i, node, layer, mirrored.get(i)), figures);
            }
            if (sprite != null && sprite.visible && sprite.opacity > 0) {
                boolean inUnits = node.mapped() != null && node.mapped().hasSprite();
                double pixelsPerUnit = inUnits ? frame.mapping().pixelsPerUnit() : 1;
                String image = ImageFileDecoder.keyed(
                        sprite.image, frame.tiling().colorKeys().getOrDefault(node.entity(), 0));
                keep(
                        ViewportFigure.OfSprite.of(
                                i,
                                node,
                                sprite,
                                image,
                                imageSizes.apply(image),
                                pixelsPerUnit,
                                mirrored.get(i),
                                effects.slices().get(node.entity())),
                        figures);
            }
            if (shape != null && shape.visible && shape.opacity > 0) {
                keep(
                        ViewportFigure.OfShape.of(i, node.world(), shape)
                                .with(effects.texts().get(node.entity())),
                        figures);
            }
            DrawnThing thing = drawn == null ? null : drawn.get(node.entity());
            if (thing != null) {
                figures.add(new ViewportFigure.OfDrawn(i, thing.outline(), thing.bounds()));
            }
            if (figures.size() == before
                    && node.isPlaced()
                    && ViewportCamera.REACH.contains(
                            node.world().tx(), node.world().ty())) {
                markers.set(i);
            }
        }
        figures.sort(Comparator.comparingDouble(figure -> orderOf(frame, figure)));
        return new FrameLayout(withoutDots(frame, hidden.dots()), figures, markers, hidden, locked, drawn);
    }

    /** A game's own order may be a fraction, which a figure's cannot hold. */
    public static double orderOf(ViewportFrame frame, ViewportFigure figure) {
        MappedAspects mapped = frame.nodes().get(figure.node()).mapped();
        return mapped != null
                        && mapped.slots().containsKey(MappedAspect.ORDER)
                        && !(figure instanceof ViewportFigure.OfLayer)
                ? mapped.order() + 0.0
                : figure.order();
    }

    private static ViewportFrame withoutDots(ViewportFrame frame, BitSet hidden) {
        if (hidden.isEmpty()) {
            return frame;
        }
        PositionDots dots = frame.dots().copy();
        hidden.stream().forEach(dot -> dots.move(dot, Double.NaN, Double.NaN));
        return frame.with(frame.nodes(), dots);
    }

    private static void keep(ViewportFigure figure, List<ViewportFigure> figures) {
        if (ViewportCamera.REACH.contains(figure.bounds()) && figure.world().determinant() != 0) {
            figures.add(figure);
        }
    }

    /** Whether a figure is only an actor's bounds, which a game's picture needs no box for until it is selected. */
    boolean isUnseen(ViewportFigure figure) {
        return drawn != null && figure instanceof ViewportFigure.OfShape && GdxMappings.isActor(node(figure.node()));
    }

    /** Whether a click or a box goes by a figure. Where the game has drawn a sprite, they go by the game's pixels. */
    private boolean isPickable(ViewportFigure figure) {
        return !locked.nodes().get(figure.node())
                && !isUnseen(figure)
                && !(figure instanceof ViewportFigure.OfSprite && thingAt(figure.node()) != null);
    }

    private @Nullable DrawnThing thingAt(int index) {
        return drawn == null ? null : drawn.get(node(index).entity());
    }

    public boolean isEmpty() {
        return drawn == null
                && figures.isEmpty()
                && markers.isEmpty()
                && frame.dots().size() == 0
                && hidden.isEmpty();
    }

    public LevelNode node(int index) {
        return frame.nodes().get(index);
    }

    public BoundingRect origin(int node) {
        Affine2D world = node(node).world();
        return BoundingRect.at(world.tx(), world.ty());
    }

    public FrameSelection everything() {
        FrameSelection all = new FrameSelection(new BitSet(), new BitSet());
        all.nodes().set(0, frame.nodes().size());
        all.dots().set(0, frame.dots().size());
        return all;
    }

    /** The extent of these, without their descendants. A parent's marker counts only when nothing else does. */
    public BoundingRect bounds(FrameSelection chosen) {
        BoundingRect box = dotBounds(chosen.dots());
        for (ViewportFigure figure : figures) {
            box = chosen.nodes().get(figure.node()) ? box.union(figure.bounds()) : box;
        }
        BoundingRect parents = BoundingRect.EMPTY;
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
    Map<Long, BoundingRect> boundsOf(LongPredicate wanted) {
        Map<Long, BoundingRect> found = new HashMap<>();
        for (ViewportFigure figure : figures) {
            if (wanted.test(node(figure.node()).entity())) {
                found.merge(node(figure.node()).entity(), figure.bounds(), BoundingRect::union);
            }
        }
        markers.stream()
                .filter(i -> wanted.test(node(i).entity()))
                .forEach(i -> found.put(node(i).entity(), origin(i)));
        return found;
    }

    private BoundingRect dotBounds(BitSet chosen) {
        PositionDots dots = frame.dots();
        BoundingRect box = BoundingRect.EMPTY;
        for (int i = chosen.nextSetBit(0); i >= 0; i = chosen.nextSetBit(i + 1)) {
            if (!box.contains(dots.x(i), dots.y(i)) && ViewportCamera.REACH.contains(dots.x(i), dots.y(i))) {
                box = box.union(BoundingRect.at(dots.x(i), dots.y(i)));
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
    public long pick(double x, double y, double slack, BitSet handles) {
        long found = nearestNode(handles, x, y, slack);
        found = found != HandleBits.NONE ? found : nearestDot(x, y, slack);
        if (found != HandleBits.NONE) {
            return found;
        }
        long marker = nearestNode(markers, x, y, slack);
        BoundingRect near = BoundingRect.at(x, y).grown(2 * slack);
        for (int i = figures.size() - 1; i >= 0; i--) {
            ViewportFigure figure = figures.get(i);
            if (figure.bounds().touches(near) && isPickable(figure) && figure.hits(x, y, slack * 0.6)) {
                // A group's cross lies on whatever stands at its origin, and would leave nothing of a small thing to
                // click.
                boolean small =
                        Math.max(figure.bounds().width(), figure.bounds().height()) <= SMALL_SLACKS * slack;
                boolean wins = marker == HandleBits.NONE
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

    /** The entities with a dot, a marker or a figure at a point of the world, topmost first. One may be listed twice. */
    public LongStream allAt(double x, double y, double slack) {
        BoundingRect near = BoundingRect.at(x, y).grown(slack);
        PositionDots dots = frame.dots();
        LongStream.Builder found = LongStream.builder();
        for (int i = 0; i < dots.size(); i++) {
            if (near.contains(dots.x(i), dots.y(i))) {
                found.add(dots.entity(i));
            }
        }
        markers.stream().filter(i -> near.contains(origin(i))).forEach(i -> found.add(node(i).entity()));
        for (int i = figures.size() - 1; i >= 0; i--) {
            ViewportFigure figure = figures.get(i);
            if (figure.bounds().touches(near) && isPickable(figure) && figure.hits(x, y, slack * 0.6)) {
                found.add(node(figure.node()).entity());
            }
        }
        return found.build();
    }

    /**
     * The entity that a drag from this one moves. A level or a background covers so much that a drag on it is meant to
     * box-select, so this returns 0, unless it or a level that holds it is selected already.
     */
    public long dragged(long entity, BitSet selected) {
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
        return at < 0 ? HandleBits.NONE : node(at).entity();
    }

    private boolean isBackdrop(int index) {
        DrawnThing thing = thingAt(index);
        return isMarkedBackdrop(index)
                || (thing != null && thing.backdrop())
                || (node(index).shape() != null
                        && figures.stream()
                                .anyMatch(it -> it instanceof ViewportFigure.OfLayer
                                        && node(it.node()).parent() == index));
    }

    private boolean isMarkedBackdrop(int index) {
        return frame.tiling().marks().backdrops().contains(node(index).entity());
    }

    private long nearestNode(BitSet among, double x, double y, double slack) {
        long found = HandleBits.NONE;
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
        PositionDots dots = frame.dots();
        long found = HandleBits.NONE;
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
    public LongStream within(BoundingRect box) {
        PositionDots dots = frame.dots();
        LongStream.Builder found = LongStream.builder();
        figures.stream()
                .filter(figure -> !(figure instanceof ViewportFigure.OfLayer)
                        && !(figure instanceof ViewportFigure.OfSprite && isMarkedBackdrop(figure.node()))
                        && box.contains(figure.bounds())
                        && isPickable(figure))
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

    public boolean isLocked(long entity) {
        FrameSelection places = FrameSelection.in(frame(), entity);
        return !places.equals(places.without(locked()));
    }
}
