package dev.espalier.inspector;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes edits of a body, of which many are at or beyond the limits of what Box2D can take. */
final class RandomBodyEdits {
    private static final List<String> ODD_NUMBERS =
            List.of("0", "-1", "1e-30", "1e-4", "0.001", "0.004", "0.04", "0.06", "99999", "1e6", "3e38", "'NaN'");
    private static final List<String> NUMBERS = List.of(
            "position.x",
            "position.y",
            "angle",
            "linearVelocity.x",
            "angularVelocity",
            "linearDamping",
            "angularDamping",
            "gravityScale",
            "fixtures[0].density",
            "fixtures[1].density",
            "fixtures[0].friction",
            "fixtures[0].restitution",
            "fixtures[1].shape.vertices[0].x");
    private static final List<String> FLAGS = List.of(
            "fixedRotation",
            "bullet",
            "awake",
            "active",
            "sleepingAllowed",
            "fixtures[0].sensor",
            "fixtures[1].sensor");

    private RandomBodyEdits() {}

    static String next(Random random, String entity) {
        return switch (random.nextInt(8)) {
            case 0 -> Box2dContract.set(entity, "." + any(random, FLAGS), Boolean.toString(random.nextBoolean()));
            case 1 ->
                Box2dContract.set(
                        entity,
                        ".type",
                        any(random, List.of("'StaticBody'", "'KinematicBody'", "'DynamicBody'", "'DynamicBody'")));
            case 2 ->
                Box2dContract.set(
                        entity,
                        ".massOverride",
                        "{'mass': %s, 'center': %s, 'inertia': %s}"
                                .formatted(number(random), point(random), number(random)));
            case 3 -> Box2dContract.set(entity, ".fixtures[" + random.nextInt(2) + "].shape", shape(random));
            case 4 ->
                "{'op': 'item', 'entity': '%s', 'component': 'Physics', 'path': 'body.fixtures', 'action': 'add', 'value': {'shape': %s, 'density': %s}}"
                        .formatted(entity, shape(random), number(random));
            default -> Box2dContract.set(entity, "." + any(random, NUMBERS), number(random));
        };
    }

    private static String shape(Random random) {
        String vertices = IntStream.range(0, 3 + random.nextInt(2))
                .mapToObj(i -> point(random))
                .collect(Collectors.joining(", ", "[", "]"));
        return switch (random.nextInt(4)) {
            case 0 -> "{'$type': 'Circle', 'radius': %s, 'center': %s}".formatted(number(random), point(random));
            case 1 -> "{'$type': 'Edge', 'from': %s, 'to': %s}".formatted(point(random), point(random));
            case 2 -> "{'$type': 'Chain', 'vertices': %s, 'loop': %s}".formatted(vertices, random.nextBoolean());
            default -> "{'$type': 'Polygon', 'vertices': %s}".formatted(vertices);
        };
    }

    private static String point(Random random) {
        return "{'x': %s, 'y': %s}".formatted(number(random), number(random));
    }

    private static String number(Random random) {
        return random.nextInt(4) == 0 ? any(random, ODD_NUMBERS) : Float.toString(4 * random.nextFloat());
    }

    private static String any(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
