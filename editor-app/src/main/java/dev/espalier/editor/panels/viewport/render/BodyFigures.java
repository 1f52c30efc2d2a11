package dev.espalier.editor.panels.viewport.render;

import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.Comparator;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The fixtures of a frame's bodies as shapes, to draw and to pick. */
public final class BodyFigures {
    /** One fixture, whose shape belongs to no node. */
    record Fixture(BodyOutline body, BodyOutline.Part part, ViewportFigure.OfShape shape) {}

    private BodyFigures() {}

    static Stream<Fixture> of(ViewportBodies bodies, BodyOutline body) {
        Affine2D world = body.world(bodies.unitsPerMetre());
        return body.parts().stream()
                .map(part -> new Fixture(body, part, figure(world, part)))
                .filter(fixture -> ViewportCamera.REACH.contains(fixture.shape.bounds()));
    }

    private static ViewportFigure.OfShape figure(Affine2D world, BodyOutline.Part part) {
        Shape shape = new Shape();
        // A click inside a sensor, which is often large, is meant for what lies in it.
        shape.fill = part.sensor() ? "#00000000" : "#000000";
        if (part.isCircle()) {
            Vec2 center = part.points().get(0);
            shape.kind = Shape.Kind.ELLIPSE;
            shape.width = 2 * part.radius();
            shape.height = shape.width;
            shape.pivotX = 0.5f;
            shape.pivotY = 0.5f;
            return ViewportFigure.OfShape.of(-1, world.times(Affine2D.of(center.x(), center.y(), 0, 1, 1)), shape);
        }
        shape.kind = part.solid() ? Shape.Kind.POLYGON : Shape.Kind.POLYLINE;
        part.points().forEach(point -> shape.points.add(new Shape.Vertex(point.x(), point.y())));
        return ViewportFigure.OfShape.of(-1, world, shape);
    }

    /** The entity with a fixture at a point of the world, or 0: a selected one, or else the one with the smallest. */
    public static long pick(FrameLayout drawing, double x, double y, double slack, LongPredicate selected) {
        return allAt(drawing, x, y, slack, selected).findFirst().orElse(HandleBits.NONE);
    }

    /** All the entities that {@link #pick} chooses from, in its order. */
    public static LongStream allAt(FrameLayout drawing, double x, double y, double slack, LongPredicate selected) {
        ViewportBodies bodies = drawing.frame().bodies();
        BoundingRect near = BoundingRect.at(x, y).grown(slack);
        return bodies.all().stream()
                .filter(body -> body.entity() != HandleBits.NONE)
                .flatMap(body -> of(bodies, body))
                .filter(fixture -> fixture.shape.bounds().touches(near) && fixture.shape.hits(x, y, slack))
                .sorted(Comparator.<Fixture, Boolean>comparing(fixture -> !selected.test(fixture.body.entity()))
                        .thenComparingDouble(fixture -> fixture.shape.bounds().width()
                                + fixture.shape.bounds().height()))
                .mapToLong(fixture -> fixture.body.entity())
                .filter(entity -> !FrameSelection.in(drawing.frame(), entity)
                        .without(drawing.locked())
                        .isEmpty());
    }

    /** The extent of the fixtures of some entities. */
    public static BoundingRect bounds(ViewportBodies bodies, LongPredicate wanted) {
        return bodies.all().stream()
                .filter(body -> wanted.test(body.entity()))
                .flatMap(body -> of(bodies, body))
                .map(fixture -> fixture.shape.bounds())
                .reduce(BoundingRect.EMPTY, BoundingRect::union);
    }
}
