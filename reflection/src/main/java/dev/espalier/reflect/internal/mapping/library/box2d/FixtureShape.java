package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of a fixture, in its body's coordinates. */
@StoredName(FixtureShape.NAME)
public sealed interface FixtureShape {
    String NAME = "box2d.FixtureShape";

    /** A solid circle. */
    @StoredName("box2d.Circle")
    record Circle(float radius, Vec2 center) implements FixtureShape {
        /** What a new one starts as, since Box2D takes no radius of 0. */
        public Circle() {
            this(0.5f, Vec2.ZERO);
        }
    }

    /** A solid convex polygon. */
    @StoredName("box2d.Polygon")
    record Polygon(List<Vec2> vertices) implements FixtureShape {}

    /** A line segment, with the vertices of its neighbours if it has any. */
    @StoredName("box2d.Edge")
    record Edge(
            Vec2 from,
            Vec2 to,
            @Nullable Vec2 previous,
            @Nullable Vec2 next) implements FixtureShape {}

    /** Connected line segments. A loop does not repeat its first vertex. */
    @StoredName("box2d.Chain")
    record Chain(List<Vec2> vertices, boolean loop) implements FixtureShape {}
}
