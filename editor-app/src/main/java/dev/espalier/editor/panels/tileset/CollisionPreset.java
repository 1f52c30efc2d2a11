package dev.espalier.editor.panels.tileset;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.image.Image;
import javafx.scene.image.PixelReader;

/** The collision shapes that one click gives, as corners in a tile of size 1. */
enum CollisionPreset {
    SOLID("Whole tile", 0, 0, 1, 1),
    TOP("Top half", 0, 0, 1, 0.5f),
    BOTTOM("Bottom half", 0, 0.5f, 1, 1),
    RISING("Rising slope", 0, 1, 1, 0, 1, 1),
    FALLING("Falling slope", 0, 0, 1, 1, 0, 1);

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Never written.
    private final float[] corners;

    /** Two corners are a rectangle. */
    CollisionPreset(String title, float... corners) {
        this.title = title;
        this.corners = corners;
    }

    List<TileShape> shapes(BoundingRect tile) {
        List<Shape.Vertex> points = IntStream.range(0, corners.length / 2)
                .mapToObj(i -> new Shape.Vertex(
                        corners[2 * i] * (float) tile.width(), corners[2 * i + 1] * (float) tile.height()))
                .toList();
        return List.of(
                points.size() == 2
                        ? between(Shape.Kind.RECTANGLE, points.get(0), points.get(1))
                        : TileShape.path(Shape.Kind.POLYGON, points));
    }

    static TileShape between(Shape.Kind kind, Shape.Vertex one, Shape.Vertex other) {
        return TileShape.box(
                kind,
                Math.min(one.x(), other.x()),
                Math.min(one.y(), other.y()),
                Math.abs(one.x() - other.x()),
                Math.abs(one.y() - other.y()));
    }

    /** The box around the pixels that are mostly opaque; none for an empty picture. */
    static List<TileShape> around(Image picture) {
        BoundingRect box = BoundingRect.EMPTY;
        PixelReader pixels = picture.getPixelReader();
        for (int y = 0; y < (int) picture.getHeight(); y++) {
            for (int x = 0; x < (int) picture.getWidth(); x++) {
                if (pixels.getArgb(x, y) < 0 && !box.contains(x + 0.5, y + 0.5)) {
                    box = box.union(new BoundingRect(x, y, x + 1, y + 1));
                }
            }
        }
        return box.isEmpty()
                ? List.of()
                : List.of(TileShape.box(
                        Shape.Kind.RECTANGLE, (float) box.left(), (float) box.top(), (float) box.width(), (float)
                                box.height()));
    }
}
