package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The Box2D bodies of a frame.
 *
 * @param unitsPerMetre how the game's other positions relate to its bodies', which are often in pixels and in metres
 */
public record ViewportBodies(List<BodyOutline> all, Map<Long, List<BodyOutline>> byEntity, double unitsPerMetre) {
    public static final ViewportBodies NONE = new ViewportBodies(List.of(), Map.of(), 1);

    private static final int MAX_SAMPLES = 64;
    private static final double MIN_METRES = 0.5;

    /** A sprite's corner is not its body's centre, so a measured scale is only near the game's. */
    private static final double SCALE_TOLERANCE = 0.12;

    /** The pixels for a metre that games commonly use. */
    public static final List<Double> USUAL_SCALES = DoubleStream.of(
                    1, 2, 4, 8, 10, 16, 20, 24, 30, 32, 40, 48, 50, 64, 100, 128, 200, 256)
            .boxed()
            .toList();

    /** An entity's own position, and its body's. */
    private record Sample(double x, double y, Vec2 body) {}

    /** Reads to the end of the data. An entity whose only position is its body's is given one among the nodes. */
    static ViewportBodies read(
            ByteReader in, ViewportStringTable strings, List<LevelNode> nodes, PositionDots dots, double knownScale) {
        if (!in.hasMore()) {
            return NONE;
        }
        List<BodyOutline> all = new ArrayList<>();
        while (in.hasMore()) {
            all.add(BodyOutline.read(in, strings));
        }
        Map<Long, List<BodyOutline>> byEntity = all.stream()
                .filter(body -> body.entity() != HandleBits.NONE)
                .collect(Collectors.groupingBy(BodyOutline::entity, LinkedHashMap::new, Collectors.toList()));
        Map<Long, Integer> places = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            places.put(nodes.get(i).entity(), i);
        }
        List<Sample> samples = new ArrayList<>();
        List<BodyOutline> unplaced = new ArrayList<>();
        byEntity.forEach((entity, bodies) -> {
            LevelNode node = places.containsKey(entity) ? nodes.get(places.get(entity)) : null;
            int dot = dots.find(entity);
            Vec2 position = bodies.get(0).position();
            if (node != null && node.pose() != null) {
                samples.add(new Sample(node.world().tx(), node.world().ty(), position));
            } else if (dot >= 0) {
                samples.add(new Sample(dots.x(dot), dots.y(dot), position));
            } else {
                unplaced.add(bodies.get(0));
            }
        });
        double scale = knownScale > 0 ? knownScale : scaleOf(samples.subList(0, Math.min(samples.size(), MAX_SAMPLES)));
        unplaced.forEach(body -> place(body, scale, nodes, places.get(body.entity())));
        return new ViewportBodies(all, byEntity, scale);
    }

    /** The median ratio of the distances between entities, or from the origin if there is only one. */
    private static double scaleOf(List<Sample> samples) {
        double[] ratios = IntStream.range(samples.size() == 1 ? 0 : 1, samples.size())
                .mapToDouble(i -> ratio(i == 0 ? new Sample(0, 0, Vec2.ZERO) : samples.get(i - 1), samples.get(i)))
                .filter(ratio -> ratio > 0 && Double.isFinite(ratio))
                .sorted()
                .toArray();
        if (ratios.length == 0) {
            return 1;
        }
        double median = ratios[ratios.length / 2];
        double nearest = USUAL_SCALES.stream()
                .reduce((a, b) -> Math.abs(a - median) <= Math.abs(b - median) ? a : b)
                .orElseThrow();
        return median < 2 ? 1 : Math.abs(nearest - median) <= SCALE_TOLERANCE * nearest ? nearest : Math.rint(median);
    }

    private static double ratio(Sample a, Sample b) {
        double metres = Math.hypot(a.body.x() - b.body.x(), a.body.y() - b.body.y());
        return metres < MIN_METRES ? 0 : Math.hypot(a.x - b.x, a.y - b.y) / metres;
    }

    private static void place(BodyOutline body, double scale, List<LevelNode> nodes, @Nullable Integer index) {
        LevelNode node = index != null
                ? nodes.get(index)
                : new LevelNode(
                        body.entity(), -1, nodes.size() + 1, null, Affine2D.IDENTITY, null, null, null, null, null);
        MappedAspects old = Objects.requireNonNullElse(
                node.mapped(), new MappedAspects(Map.of(), "", 0, Value.ofNull(), false, false));
        Map<MappedAspect, AspectField> slots = new EnumMap<>(MappedAspect.class);
        slots.putAll(old.slots());
        List.of(MappedAspect.X, MappedAspect.Y, MappedAspect.ROTATION)
                .forEach(aspect -> slots.put(aspect, body.field(aspect, scale)));
        EntityPose pose = new EntityPose(
                body.position().x() * scale, body.position().y() * scale, body.angle() * (180 / Math.PI), 1, 1, true);
        LevelNode placed = node.with(
                EntityPose.below(Affine2D.IDENTITY, pose),
                pose,
                node.sprite(),
                node.shape(),
                new MappedAspects(slots, old.icon(), old.order(), old.points(), old.hasSprite(), old.hasShape()));
        if (index == null) {
            nodes.add(placed);
        } else {
            nodes.set(index, placed);
        }
    }

    public List<BodyOutline> of(long entity) {
        return byEntity.getOrDefault(entity, List.of());
    }
}
