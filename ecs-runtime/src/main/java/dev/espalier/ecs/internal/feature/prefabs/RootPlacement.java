package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the overrides that placed an instance by its old root into those that place it by its new one. */
final class RootPlacement {
    private static final List<String> POSE = List.of("x", "y", "rotation", "scaleX", "scaleY");
    private static final double TOLERANCE = 1e-6;

    private final Map<String, PrefabNode> nodes;
    private final String oldRoot;
    private final String root;
    private final String transform;

    /** @param oldRoot among the nodes, unless it was a holder */
    RootPlacement(ComponentNormalizer normalizer, Map<String, PrefabNode> nodes, String oldRoot, String root) {
        this.nodes = nodes;
        this.oldRoot = oldRoot;
        this.root = root;
        this.transform =
                normalizer.fullName(normalizer.find(TypeNames.TRANSFORM) != null ? TypeNames.TRANSFORM : "Transform2D");
    }

    /** Moves the new root so that the old one is where the instance had it. */
    void place(List<PrefabOverride> changes) {
        if (changes.stream().noneMatch(change -> isPose(change, oldRoot))) {
            return;
        }
        Affine2D between = Affine2D.IDENTITY;
        for (String at = parentOf(oldRoot); at != null && !at.equals(root); at = parentOf(at)) {
            between = poseOf(inherited(at)).times(between);
        }
        Affine2D top = poseOf(inherited(root));
        // A holder was the parent of the prefab's roots.
        Affine2D inPrefab =
                nodes.containsKey(oldRoot) ? top.times(between).times(poseOf(inherited(oldRoot))) : Affine2D.IDENTITY;
        Affine2D placed = overridden(inPrefab, changes, oldRoot);
        Affine2D next = placed.times(overridden(inPrefab.inverse().times(top), changes, root));
        Affine2D below = next.times(between).inverse().times(placed);
        if (next.isFinite() && below.isFinite()) {
            changes.removeIf(change -> isPose(change, oldRoot) || isPose(change, root));
            override(root, next, changes);
            if (nodes.containsKey(oldRoot)) {
                override(oldRoot, below, changes);
            }
        }
    }

    private @Nullable String parentOf(String id) {
        return nodes.containsKey(id) ? nodes.get(id).parent() : null;
    }

    private Value.Struct inherited(String id) {
        return Objects.requireNonNull(nodes.get(id)).components().get(transform) instanceof Value.Struct it
                ? it
                : Value.struct().build();
    }

    private boolean isPose(PrefabOverride change, String part) {
        return change.part().equals(part)
                && change.component().equals(transform)
                && (change.kind() == PrefabOverride.Kind.COMPONENT
                        || (change.kind() == PrefabOverride.Kind.FIELD
                                && POSE.contains(change.path().toString())));
    }

    private Affine2D overridden(Affine2D pose, List<PrefabOverride> changes, String part) {
        Value value = valueOf(pose);
        for (PrefabOverride change : changes) {
            if (isPose(change, part) && value instanceof Value.Struct) {
                value = change.path().set(value, change.value());
            }
        }
        return value instanceof Value.Struct it ? poseOf(it) : pose;
    }

    private void override(String part, Affine2D pose, List<PrefabOverride> changes) {
        Value.Struct base = inherited(part);
        Value.Struct wanted = valueOf(pose);
        Value.Struct usual = valueOf(poseOf(base));
        List<String> differing = POSE.stream()
                .filter(field -> {
                    double number = wanted.get(field).asDouble();
                    return Math.abs(number - usual.get(field).asDouble()) > TOLERANCE * Math.max(1, Math.abs(number));
                })
                .toList();
        // A mirror can be written as a rotation and a scale in two ways, so with one the three go together.
        boolean mirrored = !valueOf(poseOf(base)).get("scaleX").equals(Value.of((float) number(base, "scaleX", 1)));
        List<String> fields = mirrored && !POSE.subList(0, 2).containsAll(differing) ? POSE : differing;
        if (Objects.requireNonNull(nodes.get(part)).components().containsKey(transform)) {
            fields.forEach(field -> changes.add(new PrefabOverride(
                    PrefabOverride.Kind.FIELD, part, transform, FieldPath.root().key(field), wanted.get(field))));
        } else if (!fields.isEmpty()) {
            changes.add(PrefabOverride.of(PrefabOverride.Kind.COMPONENT, part, transform, wanted));
        }
    }

    /** Returns NaN for a non-number, which leaves the overrides as they are, for the load to refuse. */
    private static double number(Value.Struct pose, String field, double otherwise) {
        try {
            return pose.has(field) ? pose.get(field).asFloat() : otherwise;
        } catch (ValueException misfit) {
            return Double.NaN;
        }
    }

    private static Affine2D poseOf(Value.Struct it) {
        return Affine2D.of(
                number(it, "x", 0),
                number(it, "y", 0),
                number(it, "rotation", 0),
                number(it, "scaleX", 1),
                number(it, "scaleY", 1));
    }

    private static Value.Struct valueOf(Affine2D pose) {
        double[] numbers = {pose.tx(), pose.ty(), pose.rotation(), pose.scaleX(), pose.scaleY()};
        Value.Struct.Builder value = Value.struct();
        // Adding zero turns a negative zero into a plain one.
        IntStream.range(0, numbers.length).forEach(i -> value.put(POSE.get(i), Value.of((float) numbers[i] + 0f)));
        return value.build();
    }
}
