package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Mass;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Refuses the values on which Box2D would assert, overflow or crash, since that ends the game's process. What a body
 * has already is not checked, so an odd value of the game's own does not stand in the way of other edits.
 */
public final class BodyValidator {
    /** These bounds keep every product in the solver within a float. */
    private static final float MAX_NUMBER = 1e6f;

    private static final float MAX_COORDINATE = 1e5f;
    private static final float MIN_POSITIVE = 1e-4f;
    private static final float MIN_RADIUS = 0.001f;
    private static final double MIN_SEGMENT = 0.0051;
    private static final int MAX_POLYGON_VERTICES = 8;

    private BodyValidator() {}

    /** Throws a {@link ValueException} whose path starts at the body. */
    public static void check(BodyState now, BodyState next) {
        required("type", next.type);
        vector("position", now.position, next.position, MAX_NUMBER);
        number("angle", now.angle, next.angle, -MAX_NUMBER);
        vector("linearVelocity", now.linearVelocity, next.linearVelocity, MAX_NUMBER);
        number("angularVelocity", now.angularVelocity, next.angularVelocity, -MAX_NUMBER);
        number("linearDamping", now.linearDamping, next.linearDamping, 0);
        number("angularDamping", now.angularDamping, next.angularDamping, 0);
        number("gravityScale", now.gravityScale, next.gravityScale, -MAX_NUMBER);
        required("fixtures", next.fixtures);
        for (int i = 0; i < next.fixtures.size(); i++) {
            String path = "fixtures[" + i + "]";
            FixtureState fixture = required(path, next.fixtures.get(i));
            FixtureState old = now.fixtures.stream()
                    .filter(each -> each.source == fixture.source)
                    .findAny()
                    .orElseGet(FixtureState::new);
            fixture(path, old, fixture);
        }
        if (BodyWriter.changesMass(now, next)
                && next.type == BodyState.Type.DynamicBody
                && !next.fixedRotation
                && !new FixtureMass(next.fixtures).hasUsableInertia()) {
            throw problem("fixtures", "the shapes are too small for their distance from the body's position");
        }
        if (next.massOverride != null && !next.massOverride.equals(now.massOverride)) {
            mass(next, next.massOverride);
        }
    }

    /** Refuses what Box2D would silently ignore. */
    static void checkEffect(BodyState now, BodyState next) {
        if (now.type == BodyState.Type.StaticBody && next.type == now.type) {
            if (!next.linearVelocity.equals(now.linearVelocity) && next.linearVelocity.lengthSquared() > 0) {
                throw problem("linearVelocity", "a static body has no velocity; change its type first");
            }
            if (next.angularVelocity != now.angularVelocity && next.angularVelocity != 0) {
                throw problem("angularVelocity", "a static body has no velocity; change its type first");
            }
        }
    }

    private static void mass(BodyState body, Mass mass) {
        if (body.type != BodyState.Type.DynamicBody) {
            throw problem("massOverride", "only a dynamic body has a mass");
        }
        range("massOverride.mass", mass.mass(), MIN_POSITIVE, MAX_NUMBER);
        vector("massOverride.center", null, mass.center(), MAX_COORDINATE);
        if (mass.inertia() != 0) {
            range("massOverride.inertia", mass.inertia(), MIN_POSITIVE * MIN_POSITIVE, MAX_NUMBER * MAX_NUMBER);
            if (FixtureMass.inertiaAtOrigin(mass) == 0) {
                throw problem("massOverride.inertia", "it is too small for this mass and center");
            }
        }
    }

    private static void fixture(String path, FixtureState old, FixtureState next) {
        boolean reweighed = Float.compare(old.density, next.density) != 0;
        if (reweighed && next.density != 0) {
            range(path + ".density", next.density, next.density > 0 ? MIN_POSITIVE : 0, MAX_NUMBER);
        }
        number(path + ".friction", old.friction, next.friction, 0);
        number(path + ".restitution", old.restitution, next.restitution, 0);
        required(path + ".filter", next.filter);
        // Box2D takes a flat polygon for as long as it has no density.
        if (!old.shape.equals(next.shape) || (reweighed && old.density == 0)) {
            shape(path + ".shape", required(path + ".shape", next.shape));
        }
    }

    private static void shape(String path, FixtureShape shape) {
        if (shape instanceof FixtureShape.Circle circle) {
            range(path + ".radius", circle.radius(), MIN_RADIUS, MAX_COORDINATE);
            vector(path + ".center", null, circle.center(), MAX_COORDINATE);
        } else if (shape instanceof FixtureShape.Polygon polygon) {
            polygon(path + ".vertices", polygon.vertices());
        } else if (shape instanceof FixtureShape.Chain chain) {
            List<Vec2> vertices = chain.vertices();
            vertices(path + ".vertices", vertices, chain.loop() ? 3 : 2);
            for (int i = chain.loop() ? 0 : 1; i < vertices.size(); i++) {
                segment(
                        path + ".vertices[" + i + "]",
                        vertices.get(Math.floorMod(i - 1, vertices.size())),
                        vertices.get(i));
            }
        } else if (shape instanceof FixtureShape.Edge edge) {
            vector(path + ".from", null, edge.from(), MAX_COORDINATE);
            segment(path + ".to", edge.from(), edge.to());
            if (edge.previous() != null) {
                segment(path + ".previous", edge.from(), edge.previous());
            }
            if (edge.next() != null) {
                segment(path + ".next", edge.to(), edge.next());
            }
        }
    }

    private static void polygon(String path, List<Vec2> vertices) {
        vertices(path, vertices, 3);
        if (vertices.size() > MAX_POLYGON_VERTICES) {
            throw problem(path, "a polygon has at most " + MAX_POLYGON_VERTICES + " vertices");
        }
        if (!PolygonGeometry.isConvex(vertices)) {
            throw problem(path, "a polygon must be convex, with no three vertices in a line");
        }
        if (PolygonGeometry.hasCloseVertices(vertices) && !PolygonGeometry.isRectangle(vertices)) {
            throw problem(path, "a polygon's vertices must be more than 0.05 apart, unless it is a rectangle");
        }
    }

    private static void vertices(String path, List<Vec2> vertices, int least) {
        if (required(path, vertices).size() < least) {
            throw problem(path, "this shape needs at least " + least + " vertices");
        }
        for (int i = 0; i < vertices.size(); i++) {
            vector(path + "[" + i + "]", null, vertices.get(i), MAX_COORDINATE);
        }
    }

    private static void segment(String path, Vec2 from, Vec2 to) {
        vector(path, null, to, MAX_COORDINATE);
        if (from.distanceTo(to) < MIN_SEGMENT) {
            throw problem(path, "a vertex must be more than 0.005 from its neighbour");
        }
    }

    private static void vector(String path, @Nullable Vec2 old, Vec2 next, float limit) {
        if (!Objects.equals(old, required(path, next))) {
            range(path + ".x", next.x(), -limit, limit);
            range(path + ".y", next.y(), -limit, limit);
        }
    }

    private static void number(String path, float old, float next, float least) {
        if (Float.compare(old, next) != 0) {
            range(path, next, least, MAX_NUMBER);
        }
    }

    private static void range(String path, float value, float least, float most) {
        if (!(value >= least && value <= most)) {
            throw problem(path, "Box2D needs a number from " + plain(least) + " to " + plain(most) + ", not " + value);
        }
    }

    private static String plain(float bound) {
        return new BigDecimal(Float.toString(bound)).stripTrailingZeros().toPlainString();
    }

    private static <T> T required(String path, @Nullable T value) {
        if (value == null) {
            throw problem(path, "a body cannot have null here");
        }
        return value;
    }

    private static ValueException problem(String path, String text) {
        return new ValueException(FieldPath.parse(path), text);
    }
}
