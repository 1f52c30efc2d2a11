package dev.espalier.editor.panels.viewport.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.panels.viewport.ViewportTestFrames;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;
import dev.espalier.editor.panels.viewport.model.DotInterpolator;
import java.util.BitSet;
import java.util.List;
import javafx.geometry.Dimension2D;
import org.junit.jupiter.api.Test;

class FrameLayoutTest {
    record Position(float x, float y) {}

    record PreviousPosition(float x, float y) {}

    record Velocity(float x, float y) {}

    record Cell(int x, int y) {}

    record Movement(Cell velocity, Cell position) {}

    private final World world = new World();

    private FrameLayout drawing() {
        return FrameLayout.of(ViewportTestFrames.of(world), image -> new Dimension2D(64, 16));
    }

    private Entity pick(double x, double y) {
        return Entity.of(drawing().pick(x, y, 2, new BitSet()));
    }

    private static Shape shape(Shape.Kind kind, float... corners) {
        Shape shape = new Shape();
        shape.kind = kind;
        for (int i = 0; i < corners.length; i += 2) {
            shape.points.add(new Shape.Vertex(corners[i], corners[i + 1]));
        }
        return shape;
    }

    private String plotted() {
        FrameLayout drawing = drawing();
        return drawing.frame().position() == null
                ? ""
                : PositionFieldGuesser.title(drawing.frame().position(), drawing.frame());
    }

    @Test
    void theTopmostIsPickedByOrderAndThenByHierarchy() {
        Entity first = world.create(new Shape());
        Entity second = world.create(new Sprite());
        assertThat(pick(1, 1)).isEqualTo(second);

        world.hierarchy().reorder(second, 0);
        assertThat(pick(1, 1)).isEqualTo(first);

        world.get(second, Sprite.class).order = 1;
        assertThat(pick(1, 1)).isEqualTo(second);
    }

    @Test
    void aCrossGivesWayToASmallThingUnderItButNotToAFloor() {
        Shape shape = new Shape();
        Entity thing = world.create(shape);
        Entity cross = world.create(new Transform2D());
        assertThat(pick(0, 0)).isEqualTo(cross);

        shape.width = 12;
        shape.height = 12;
        assertThat(pick(0, 0)).isEqualTo(thing);
    }

    @Test
    void aTurnedSpriteIsPickedInsideItsOwnRectangleOnly() {
        Transform2D turned = new Transform2D(100, 0);
        turned.rotation = 45;
        Entity sprite = world.create(turned, new Sprite());

        assertThat(pick(120, 20)).isEqualTo(sprite);
        assertThat(pick(120, -20)).isEqualTo(Entity.NONE);
    }

    @Test
    void eachKindOfShapeIsPickedByItsOwnOutline() {
        Entity ellipse = world.create(shape(Shape.Kind.ELLIPSE));
        Entity polygon = world.create(new Transform2D(100, 0), shape(Shape.Kind.POLYGON, 0, 0, 40, 0, 0, 40));
        Entity line = world.create(new Transform2D(200, 0), shape(Shape.Kind.POLYLINE, 0, 0, 40, 0, 40, 40));
        Entity point = world.create(new Transform2D(300, 0), shape(Shape.Kind.POINT));
        Shape hollow = new Shape();
        hollow.fill = "#00000000";
        Entity outline = world.create(new Transform2D(400, 0), hollow);

        assertThat(List.of(pick(10, 10), pick(110, 10), pick(240, 20), pick(301, 1), pick(416, 0)))
                .containsExactly(ellipse, polygon, line, point, outline);
        assertThat(List.of(pick(15, 15), pick(130, 30), pick(220, 20), pick(310, 0), pick(400, 0)))
                .containsOnly(Entity.NONE);
    }

    @Test
    void aBoxTakesWhatLiesWhollyInItAndLeavesTheFloor() {
        Shape floor = new Shape();
        floor.width = 1000;
        world.create(floor);
        Entity crate = world.create(new Shape());
        Entity marker = world.create(new Transform2D(30, 30));
        Entity dot = world.create(new Position(-30, 5));
        world.create(new Position(90, 5));

        assertThat(drawing().within(new BoundingRect(-50, -50, 50, 50)).mapToObj(Entity::of))
                .containsExactlyInAnyOrder(crate, marker, dot);
    }

    @Test
    void whatIsNowhereIsNeitherFramedNorPicked() {
        world.create(new Transform2D(Float.NaN, 0), new Shape());
        world.create(new Transform2D(0, Float.POSITIVE_INFINITY));
        world.create(new Position(Float.NaN, 0));
        world.create(new Position(1e30f, Float.NEGATIVE_INFINITY));
        world.create(new Position(10, 20));
        world.create(new Position(30, 40));

        assertThat(drawing().bounds(drawing().everything())).isEqualTo(new BoundingRect(10, 20, 30, 40));
        assertThat(pick(0, 0)).isEqualTo(Entity.NONE);
    }

    @Test
    void theLikeliestPositionIsPlottedAndAVelocityNever() {
        world.create(new Velocity(1, 1));
        assertThat(plotted()).isEmpty();
        world.create(new Cell(1, 1));
        assertThat(plotted()).isEqualTo("Cell");
        world.create(new Transform2D());
        assertThat(plotted()).isEmpty();
        world.create(new Movement(new Cell(0, 0), new Cell(1, 1)), new PreviousPosition(0, 0));
        assertThat(plotted()).isEqualTo("Movement.position");
        world.create(new Position(1, 1));
        assertThat(plotted()).isEqualTo("Position");
    }

    @Test
    void aGlidePassesBetweenTwoReadingsAndAJumpDoesNot() {
        Entity walker = world.create(new Position(0, 0));
        Entity jumper = world.create(new Position(0, 0));
        PositionDots before = drawing().frame().dots();
        world.put(walker, new Position(8, 4));
        world.put(jumper, new Position(500, 0));
        world.create(new Position(1, 1));
        DotInterpolator glide = new DotInterpolator(before, drawing().frame().dots(), 100, 1000, 40);

        assertThat(glide.advance(1010)).isTrue();
        assertThat(List.of(
                        glide.dots().x(0),
                        glide.dots().y(0),
                        glide.dots().x(1),
                        glide.dots().x(2)))
                .containsExactly(2.0, 1.0, 500.0, 1.0);
        assertThat(glide.advance(1040)).isFalse();
    }
}
