package dev.espalier.ecs.level;

import java.util.List;
import java.util.Objects;

/**
 * A collision shape of a tile, in pixels from the top left corner of the tile's picture.
 *
 * @param id unique in its tile, for properties that refer to it; 0 if none does
 * @param x the top left corner of a rectangle or an ellipse, and the origin of {@code points}
 * @param rotation degrees clockwise about {@code x}, {@code y}
 * @param hidden whether it was hidden in Tiled; it is a collider all the same
 */
public record TileShape(
        Shape.Kind kind,
        float x,
        float y,
        float width,
        float height,
        float rotation,
        List<Shape.Vertex> points,
        int id,
        String name,
        String className,
        List<TileProperty> properties,
        boolean hidden) {
    public TileShape {
        kind = Objects.requireNonNullElse(kind, Shape.Kind.RECTANGLE);
        points = RecordDefaults.items(points);
        name = RecordDefaults.text(name);
        className = RecordDefaults.text(className);
        properties = RecordDefaults.items(properties);
    }

    /** A rectangle, or the ellipse that fills it. */
    public static TileShape box(Shape.Kind kind, float x, float y, float width, float height) {
        return new TileShape(kind, x, y, width, height, 0, List.of(), 0, "", "", List.of(), false);
    }

    /** A polygon or a line. */
    public static TileShape path(Shape.Kind kind, List<Shape.Vertex> points) {
        return new TileShape(kind, 0, 0, 0, 0, 0, points, 0, "", "", List.of(), false);
    }

    /** This shape with another place, size and points. */
    public TileShape withOutline(float x, float y, float width, float height, List<Shape.Vertex> points) {
        return new TileShape(kind, x, y, width, height, rotation, points, id, name, className, properties, hidden);
    }

    /** This shape with another class and properties. */
    public TileShape withClass(String className, List<TileProperty> properties) {
        return new TileShape(kind, x, y, width, height, rotation, points, id, name, className, properties, hidden);
    }
}
