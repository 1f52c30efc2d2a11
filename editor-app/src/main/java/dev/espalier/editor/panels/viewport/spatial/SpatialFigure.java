package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.StoredVertices;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.arrange.StoredPointList;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * One entity's value of a spatial field, as it lies in the world.
 *
 * @param toWorld from the field's own numbers
 * @param anchor where the entity is; null if it has no position
 */
record SpatialFigure(
        long entity,
        SpatialField field,
        Value value,
        Affine2D toWorld,
        @Nullable Point2D anchor) {
    private static final int CIRCLE_STEPS = 72;

    SpatialFigure with(Value other) {
        return new SpatialFigure(entity, field, other, toWorld, anchor);
    }

    boolean isOf(SpatialFigure other) {
        return entity == other.entity && field.slot().equals(other.field.slot());
    }

    Edit edit() {
        return Edit.set(
                HandleBits.text(entity), field.slot().component(), field.slot().path(), value);
    }

    /** Whether there is no more room in its list. */
    boolean isFull() {
        return field.figure().isList() && grips().size() >= field.definition().maxItems();
    }

    private static double number(Value holder, String key) {
        return holder instanceof Value.Struct struct && struct.get(key) instanceof Num number
                ? number.asDouble()
                : Double.NaN;
    }

    private Point2D inWorld(double x, double y) {
        return new Point2D(toWorld.x(x, y), toWorld.y(x, y));
    }

    private Point2D point(Value stored) {
        return inWorld(number(stored, field.axis() + "x"), number(stored, field.axis() + "y"));
    }

    private StoredPointList list() {
        return new StoredPointList(
                field.slot(), value instanceof Value.Items list ? list.items() : List.of(), field.axis());
    }

    private double radius() {
        return value instanceof Num number ? number.asDouble() : number(value, "radius");
    }

    /**
     * The points that can be dragged. Those of a rectangle are its corners and then its middle, and those of a circle
     * its edge and then its middle. One that the value lacks is not finite. A radius of zero has none.
     */
    List<Point2D> grips() {
        if (value.isNull() || (field.figure() == Figure.RADIUS && radius() == 0)) {
            return List.of();
        }
        double x = number(value, "x");
        double y = number(value, "y");
        double width = number(value, "width");
        double height = number(value, "height");
        return switch (field.figure()) {
            case POINT -> List.of(point(value));
            case RADIUS -> List.of(inWorld(radius(), 0));
            case CIRCLE -> List.of(inWorld(x + radius(), y), inWorld(x, y));
            case RECTANGLE ->
                List.of(
                        inWorld(x, y),
                        inWorld(x + width, y),
                        inWorld(x + width, y + height),
                        inWorld(x, y + height),
                        inWorld(x + width / 2, y + height / 2));
            default ->
                field.flat()
                        ? StoredVertices.of(value).stream()
                                .map(vertex -> inWorld(vertex.x(), vertex.y()))
                                .toList()
                        : list().items().stream().map(this::point).toList();
        };
    }

    /** The line that is drawn. */
    List<Point2D> outline() {
        List<Point2D> points = grips();
        if (!points.isEmpty() && (field.figure() == Figure.RADIUS || field.figure() == Figure.CIRCLE)) {
            double x = field.figure() == Figure.RADIUS ? 0 : number(value, "x");
            double y = field.figure() == Figure.RADIUS ? 0 : number(value, "y");
            points = IntStream.range(0, CIRCLE_STEPS)
                    .mapToDouble(step -> 2 * Math.PI * step / CIRCLE_STEPS)
                    .mapToObj(angle -> inWorld(x + radius() * Math.cos(angle), y + radius() * Math.sin(angle)))
                    .toList();
        }
        return points.stream()
                .limit(field.figure() == Figure.RECTANGLE ? 4 : Long.MAX_VALUE)
                .filter(SpatialFigure::isFinite)
                .toList();
    }

    static boolean isFinite(Point2D point) {
        return Double.isFinite(point.getX() + point.getY());
    }

    /** With one of its {@link #grips} at a point of the world. Its numbers get at most so many decimals. */
    SpatialFigure moved(int grip, Point2D to, int decimals) {
        Affine2D back = toWorld.inverse();
        int kept = field.cell() > 0 && field.figure() != Figure.RADIUS ? 0 : decimals;
        double x = DraggedEntity.round(back.x(to.getX(), to.getY()), kept);
        double y = DraggedEntity.round(back.y(to.getX(), to.getY()), kept);
        AspectField slot = field.slot();
        Value.Struct old = value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
        return with(
                switch (field.figure()) {
                    case POINT -> old.with(field.axis() + "x", slot.value(x)).with(field.axis() + "y", slot.value(y));
                    case RADIUS -> slot.value(limited(DraggedEntity.round(Math.hypot(x, y), decimals)));
                    case CIRCLE ->
                        grip == 0
                                ? old.with(
                                        "radius",
                                        slot.value(DraggedEntity.round(
                                                Math.hypot(x - number(old, "x"), y - number(old, "y")), decimals)))
                                : old.with("x", slot.value(x)).with("y", slot.value(y));
                    case RECTANGLE -> resized(old, grip, x, y);
                    default -> Value.items(list().moved(grip, x, y).items());
                });
    }

    private double limited(double number) {
        FieldDef limits = field.definition();
        return Math.max(limits.min().orElse(0), Math.min(limits.max().orElse(number), number));
    }

    /** The opposite corner stays where it is. */
    private Value resized(Value.Struct old, int grip, double x, double y) {
        AspectField slot = field.slot();
        double width = number(old, "width");
        double height = number(old, "height");
        if (grip == 4) {
            return old.with("x", slot.value(x - width / 2)).with("y", slot.value(y - height / 2));
        }
        double fixedX = number(old, "x") + (grip == 0 || grip == 3 ? width : 0);
        double fixedY = number(old, "y") + (grip < 2 ? height : 0);
        return old.with("x", slot.value(Math.min(x, fixedX)))
                .with("y", slot.value(Math.min(y, fixedY)))
                .with("width", slot.value(Math.abs(x - fixedX)))
                .with("height", slot.value(Math.abs(y - fixedY)));
    }

    /** With a new point at this place in its list. */
    SpatialFigure inserted(int index, Point2D at, int decimals) {
        return with(Value.items(list().inserted(index, field.flat()).items())).moved(index, at, decimals);
    }

    SpatialFigure without(int index) {
        return with(Value.items(list().without(index).items()));
    }

    /** A rectangle between two corners, or a circle around one point and through another. */
    SpatialFigure spanning(Point2D from, Point2D to, int decimals) {
        Value.Struct old = value instanceof Value.Struct struct ? struct : ValueTrees.EMPTY;
        return field.figure() == Figure.CIRCLE
                ? moved(1, from, decimals).moved(0, to, decimals)
                : with(old.with("width", Value.of(0)).with("height", Value.of(0)))
                        .moved(4, from, decimals)
                        .moved(2, to, decimals);
    }
}
