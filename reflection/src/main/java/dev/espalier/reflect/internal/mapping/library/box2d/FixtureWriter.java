package dev.espalier.reflect.internal.mapping.library.box2d;

import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.call;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.object;
import static dev.espalier.reflect.internal.mapping.library.box2d.Box2dCalls.setField;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives a body other fixtures, and keeps each fixture object that can be changed in place. A new one has no density. */
final class FixtureWriter {
    private FixtureWriter() {}

    /** For each new fixture, the position of the old one that becomes it, or -1. */
    private static int[] match(List<FixtureState> now, List<FixtureState> next) {
        int[] sources = new int[next.size()];
        Arrays.fill(sources, -1);
        for (int old = 0; old < now.size(); old++) {
            for (int i = 0; i < sources.length; i++) {
                if (next.get(i).source == now.get(old).source && canBecome(now.get(old).shape, next.get(i).shape)) {
                    sources[i] = old;
                    break;
                }
            }
        }
        return sources;
    }

    /** A chain's vertices are fixed once it has any. */
    private static boolean canBecome(FixtureShape old, FixtureShape next) {
        return old instanceof FixtureShape.Chain ? old.equals(next) : old.getClass() == next.getClass();
    }

    /** The fixture objects that {@link #write} would destroy. */
    static List<Object> destroyedBy(Object body, List<FixtureState> now, List<FixtureState> next) {
        int[] sources = match(now, next);
        return IntStream.range(0, now.size())
                .filter(old -> Arrays.stream(sources).noneMatch(source -> source == old))
                .mapToObj(Box2dObjects.fixturesOf(body)::get)
                .toList();
    }

    static void write(Object body, List<FixtureState> now, List<FixtureState> next) {
        int[] sources = match(now, next);
        List<Object> old = List.copyOf(Box2dObjects.fixturesOf(body));
        List<Object> destroyed = destroyedBy(body, now, next);
        List<Object> result = new ArrayList<>();
        for (int i = 0; i < sources.length; i++) {
            boolean kept = sources[i] >= 0;
            Object fixture = kept ? old.get(sources[i]) : create(body, next.get(i).shape);
            update(fixture, kept ? now.get(sources[i]) : null, next.get(i));
            result.add(fixture);
        }
        destroyed.forEach(fixture -> call(body, "destroyFixture", fixture));
        // Games pick a fixture by its place in this list, which exists only in Java.
        List<Object> own = Box2dObjects.fixturesOf(body);
        for (int i = 0; i < result.size(); i++) {
            own.set(i, result.get(i));
        }
    }

    private static Object create(Object body, FixtureShape shape) {
        Object template = Box2dCalls.create(body, shape.getClass().getSimpleName() + "Shape");
        try {
            writeShape(template, shape);
            Object definition = Box2dCalls.create(body, "FixtureDef");
            setField(definition, "shape", template);
            return object(body, "createFixture", definition);
        } finally {
            call(template, "dispose");
        }
    }

    private static void update(Object fixture, @Nullable FixtureState old, FixtureState next) {
        if (old != null && !old.shape.equals(next.shape)) {
            writeShape(object(fixture, "getShape"), next.shape);
        }
        call(fixture, "setFriction", next.friction);
        call(fixture, "setRestitution", next.restitution);
        call(fixture, "setSensor", next.sensor);
        if (old == null || !old.filter.equals(next.filter)) {
            Object filter = Box2dCalls.create(fixture, "Filter");
            setField(filter, "categoryBits", next.filter.categoryBits());
            setField(filter, "maskBits", next.filter.maskBits());
            setField(filter, "groupIndex", next.filter.groupIndex());
            call(fixture, "setFilterData", filter);
        }
        Box2dObjects.setUserData(fixture, next.userData);
    }

    private static void writeShape(Object target, FixtureShape shape) {
        if (shape instanceof FixtureShape.Circle circle) {
            call(target, "setRadius", circle.radius());
            call(target, "setPosition", Box2dCalls.newVector(target, circle.center()));
        } else if (shape instanceof FixtureShape.Polygon polygon) {
            writePolygon(target, polygon.vertices());
        } else if (shape instanceof FixtureShape.Chain chain) {
            call(target, chain.loop() ? "createLoop" : "createChain", (Object) coordinates(chain.vertices()));
        } else if (shape instanceof FixtureShape.Edge edge) {
            call(
                    target,
                    "set",
                    edge.from().x(),
                    edge.from().y(),
                    edge.to().x(),
                    edge.to().y());
            writeNeighbour(target, 0, edge.previous());
            writeNeighbour(target, 3, edge.next());
        }
    }

    private static void writeNeighbour(Object edge, int number, @Nullable Vec2 vertex) {
        if (vertex != null) {
            call(edge, "setVertex" + number, vertex.x(), vertex.y());
            call(edge, "setHasVertex" + number, true);
        }
    }

    /** Only as a box can a rectangle be thin, or keep the order of its corners, on which games rely. */
    private static void writePolygon(Object target, List<Vec2> vertices) {
        if (!PolygonGeometry.isRectangle(vertices)
                || (PolygonGeometry.startsAsHull(vertices) && !PolygonGeometry.hasCloseVertices(vertices))) {
            call(target, "set", (Object) coordinates(vertices));
            return;
        }
        Vec2 a = vertices.get(0);
        Vec2 b = vertices.get(1);
        Vec2 c = vertices.get(2);
        // The longer side gives the more exact angle.
        double angle = a.distanceTo(b) >= b.distanceTo(c)
                ? Math.atan2((double) b.y() - a.y(), (double) b.x() - a.x())
                : Math.atan2((double) b.x() - c.x(), (double) c.y() - b.y());
        Object center = Box2dCalls.newVector(target, new Vec2((a.x() + c.x()) / 2, (a.y() + c.y()) / 2));
        call(target, "setAsBox", (float) a.distanceTo(b) / 2, (float) b.distanceTo(c) / 2, center, (float) angle);
    }

    private static float[] coordinates(List<Vec2> vertices) {
        float[] coordinates = new float[2 * vertices.size()];
        for (int i = 0; i < vertices.size(); i++) {
            coordinates[2 * i] = vertices.get(i).x();
            coordinates[2 * i + 1] = vertices.get(i).y();
        }
        return coordinates;
    }
}
