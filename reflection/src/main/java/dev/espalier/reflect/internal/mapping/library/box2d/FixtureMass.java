package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Mass;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The mass that Box2D works out from a body's fixtures. */
final class FixtureMass {
    /** Box2D subtracts two floats to get the inertia about the center, and asserts that something is left. */
    private static final double MIN_INERTIA_SHARE = 1e-5;

    private static final double TOLERANCE = 1e-3;

    private double mass;
    private double momentX;
    private double momentY;
    private double inertiaAtOrigin;

    FixtureMass(List<FixtureState> fixtures) {
        for (FixtureState fixture : fixtures) {
            if (fixture.shape instanceof FixtureShape.Circle circle) {
                double squared = (double) circle.radius() * circle.radius();
                add(
                        fixture.density * Math.PI * squared,
                        circle.center().x(),
                        circle.center().y(),
                        squared / 2 + circle.center().lengthSquared());
            } else if (fixture.shape instanceof FixtureShape.Polygon polygon) {
                List<Vec2> corners = polygon.vertices();
                for (int i = 2; i < corners.size(); i++) {
                    addTriangle(fixture.density, corners.get(0), corners.get(i - 1), corners.get(i));
                }
            }
        }
    }

    private void addTriangle(double density, Vec2 a, Vec2 b, Vec2 c) {
        double x = ((double) a.x() + b.x() + c.x()) / 3;
        double y = ((double) a.y() + b.y() + c.y()) / 3;
        double corners = a.lengthSquared() + b.lengthSquared() + c.lengthSquared();
        add(density * Math.abs(PolygonGeometry.turn(a, b, c)) / 2, x, y, (corners + 9 * (x * x + y * y)) / 12);
    }

    /** @param spread the mean squared distance of the part from the origin */
    private void add(double part, double x, double y, double spread) {
        mass += part;
        momentX += part * x;
        momentY += part * y;
        inertiaAtOrigin += part * spread;
    }

    /** Whether Box2D can work out the inertia in floats. It cannot for a small shape that is far from the origin. */
    boolean hasUsableInertia() {
        return mass == 0 || isUsable(inertiaAtOrigin - (momentX * momentX + momentY * momentY) / mass, inertiaAtOrigin);
    }

    private static boolean isUsable(double inertia, double atOrigin) {
        return inertia > MIN_INERTIA_SHARE * atOrigin;
    }

    /** The inertia about the body's origin, as Box2D takes it; 0 if there is none that it could use. */
    static float inertiaAtOrigin(Mass given) {
        double atOrigin = given.inertia() + given.mass() * given.center().lengthSquared();
        return isUsable(given.inertia(), atOrigin) ? (float) atOrigin : 0;
    }

    /** The mass that a dynamic body has, or null if that is the one that its fixtures give. */
    static @Nullable Mass overrideOf(BodyState body, Vec2 center, float inertiaAtOrigin) {
        FixtureMass given = new FixtureMass(body.fixtures);
        // Box2D gives a dynamic body with no mass one kilogram.
        double mass = given.mass > 0 ? given.mass : 1;
        double offset = Math.hypot(center.x() - given.momentX / mass, center.y() - given.momentY / mass);
        if (isClose(body.mass, mass)
                && offset <= TOLERANCE * Math.sqrt(given.inertiaAtOrigin / mass)
                && (body.fixedRotation || isClose(inertiaAtOrigin, given.inertiaAtOrigin))) {
            return null;
        }
        double inertia = inertiaAtOrigin - body.mass * center.lengthSquared();
        return new Mass(body.mass, center, isUsable(inertia, inertiaAtOrigin) ? (float) inertia : 0);
    }

    private static boolean isClose(double actual, double expected) {
        return Math.abs(actual - expected) <= TOLERANCE * expected;
    }
}
