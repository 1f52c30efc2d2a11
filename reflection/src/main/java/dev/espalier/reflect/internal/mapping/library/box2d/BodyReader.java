package dev.espalier.reflect.internal.mapping.library.box2d;

import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.call;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.field;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.flag;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.number;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.object;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.sharedVector;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a body for which {@link Box2dObjects#whyUnusable} is null. */
public final class BodyReader {
    private static final int MIN_LOOP_VERTICES = 3;

    private BodyReader() {}

    public static BodyState read(Object body) {
        BodyState state = readWithoutFixtures(body);
        Box2dObjects.fixturesOf(body).forEach(fixture -> state.fixtures.add(fixture(fixture)));
        if (state.type == BodyState.Type.DynamicBody) {
            Vec2 center = sharedVector(body, "localCenter", "getLocalCenter");
            state.massOverride = FixtureMass.overrideOf(state, center, number(body, "getInertia"));
        }
        return state;
    }

    /** Reads only what a drawing shows: the type, the transform, {@code active}, and each shape and {@code sensor}. */
    public static BodyState readOutline(Object body) {
        BodyState state = readPlacement(body);
        for (Object fixture : Box2dObjects.fixturesOf(body)) {
            FixtureState outline = new FixtureState();
            outline.shape = shape(object(fixture, "getShape"));
            outline.sensor = flag(fixture, "isSensor");
            state.fixtures.add(outline);
        }
        return state;
    }

    private static BodyState readPlacement(Object body) {
        BodyState state = new BodyState();
        state.type = BodyState.Type.valueOf(((Enum<?>) object(body, "getType")).name());
        state.position = sharedVector(body, "position", "getPosition");
        state.angle = number(body, "getAngle");
        state.active = flag(body, "isActive");
        return state;
    }

    /** Leaves out the fixtures and the mass override, which take most of the time. */
    public static BodyState readWithoutFixtures(Object body) {
        BodyState state = readPlacement(body);
        state.linearVelocity = sharedVector(body, "linearVelocity", "getLinearVelocity");
        state.angularVelocity = number(body, "getAngularVelocity");
        state.linearDamping = number(body, "getLinearDamping");
        state.angularDamping = number(body, "getAngularDamping");
        state.gravityScale = number(body, "getGravityScale");
        state.fixedRotation = flag(body, "isFixedRotation");
        state.bullet = flag(body, "isBullet");
        state.sleepingAllowed = flag(body, "isSleepingAllowed");
        state.awake = flag(body, "isAwake");

        state.mass = number(body, "getMass");
        state.userData = Box2dObjects.userDataOf(body);
        return state;
    }

    private static FixtureState fixture(Object fixture) {
        FixtureState state = new FixtureState();
        Object shape = object(fixture, "getShape");
        state.source = shape;
        state.shape = shape(shape);
        state.density = number(fixture, "getDensity");
        state.friction = number(fixture, "getFriction");
        state.restitution = number(fixture, "getRestitution");
        state.sensor = flag(fixture, "isSensor");
        Object filter = object(fixture, "getFilterData");
        state.filter = new FixtureState.CollisionFilter(
                (short) field(filter, "categoryBits"), (short) field(filter, "maskBits"), (short)
                        field(filter, "groupIndex"));
        state.userData = Box2dObjects.userDataOf(fixture);
        return state;
    }

    private static FixtureShape shape(Object shape) {
        return switch (((Enum<?>) object(shape, "getType")).name()) {
            case "Circle" ->
                new FixtureShape.Circle(number(shape, "getRadius"), sharedVector(shape, "position", "getPosition"));
            case "Polygon" -> new FixtureShape.Polygon(vertices(shape));
            case "Edge" ->
                new FixtureShape.Edge(
                        edgeVertex(shape, 1), edgeVertex(shape, 2), neighbour(shape, 0), neighbour(shape, 3));
            default -> chain(vertices(shape));
        };
    }

    /** A fixture's shape does not know that it is a loop, but ends where it starts. */
    private static FixtureShape chain(List<Vec2> vertices) {
        int last = vertices.size() - 1;
        boolean loop = last >= MIN_LOOP_VERTICES && vertices.get(0).equals(vertices.get(last));
        if (loop) {
            vertices.remove(last);
        }
        return new FixtureShape.Chain(vertices, loop);
    }

    private static List<Vec2> vertices(Object shape) {
        int count = (int) object(shape, "getVertexCount");
        List<Vec2> vertices = new ArrayList<>(count);
        Object into = Box2dCalls.newVector(shape, Vec2.ZERO);
        for (int i = 0; i < count; i++) {
            call(shape, "getVertex", i, into);
            vertices.add(Box2dCalls.vector(into));
        }
        return vertices;
    }

    private static @Nullable Vec2 neighbour(Object edge, int number) {
        return flag(edge, "hasVertex" + number) ? edgeVertex(edge, number) : null;
    }

    private static Vec2 edgeVertex(Object edge, int number) {
        Object into = Box2dCalls.newVector(edge, Vec2.ZERO);
        call(edge, "getVertex" + number, into);
        return Box2dCalls.vector(into);
    }
}
