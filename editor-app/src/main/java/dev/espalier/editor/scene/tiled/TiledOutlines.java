package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Converts a shape to a Tiled object's outline, which {@link TiledShapes} converts back. */
final class TiledOutlines {
    private static final double TOLERANCE = 0.01;
    private static final int CURVE_POINTS = 32;

    private TiledOutlines() {}

    /**
     * Takes a shape whose origin is its top left corner.
     *
     * @param sizeless the figure to write for a point, since a rectangle or an ellipse with no size is imported as one
     */
    static void give(
            TiledElement object,
            Shape.Kind kind,
            double width,
            double height,
            List<Shape.Vertex> points,
            TiledProjection projection,
            String sizeless) {
        boolean slanted = projection.isIsometric() || projection.isOblique();
        object.put("width", 0).put("height", 0);
        switch (kind) {
            case POINT -> mark(object, Set.of("", "ellipse", "capsule").contains(sizeless) ? sizeless : "point");
            case POLYLINE -> object.put("polyline", corners(points, projection));
            case POLYGON -> {
                if (!giveBox(object, points, projection)) {
                    object.put("polygon", corners(points, projection));
                }
            }
            case RECTANGLE, ELLIPSE -> {
                if (slanted) {
                    object.put("polygon", corners(around(kind, (float) width, (float) height), projection));
                } else {
                    mark(object.put("width", width).put("height", height), kind == Shape.Kind.ELLIPSE ? "ellipse" : "");
                }
            }
        }
    }

    private static void mark(TiledElement object, String figure) {
        if (!figure.isEmpty()) {
            object.put(figure, true);
        }
    }

    private static List<Shape.Vertex> around(Shape.Kind kind, float width, float height) {
        if (kind == Shape.Kind.RECTANGLE) {
            return List.of(
                    new Shape.Vertex(0, 0),
                    new Shape.Vertex(width, 0),
                    new Shape.Vertex(width, height),
                    new Shape.Vertex(0, height));
        }
        return IntStream.range(0, CURVE_POINTS)
                .mapToDouble(i -> 2 * Math.PI * i / CURVE_POINTS)
                .mapToObj(angle -> new Shape.Vertex((float) (width * (1 + StrictMath.cos(angle)) / 2), (float)
                        (height * (1 + StrictMath.sin(angle)) / 2)))
                .toList();
    }

    /** Recognizes the polygon that the import made of a capsule, or of a rectangle or an ellipse on a slanted grid. */
    private static boolean giveBox(TiledElement object, List<Shape.Vertex> points, TiledProjection projection) {
        if (points.size() != 4 && points.size() != CURVE_POINTS) {
            return false;
        }
        List<double[]> flat = points.stream()
                .map(it -> TiledMapFrame.unproject(projection, it.x(), it.y()))
                .toList();
        Value[] size = new Value[2];
        Arrays.setAll(size, axis -> {
            DoubleSummaryStatistics along =
                    flat.stream().mapToDouble(it -> it[axis]).summaryStatistics();
            return TiledElement.rounded(Math.rint((along.getMin() + along.getMax()) * 1000) / 1000);
        });
        for (String figure : points.size() == 4 ? List.of("") : List.of("ellipse", "capsule")) {
            ImportNode box = ImportNode.root(
                    Path.of(""),
                    Value.struct()
                            .put("width", size[0])
                            .put("height", size[1])
                            .put(figure, true)
                            .build());
            List<Shape.Vertex> expected =
                    TiledShapes.of(new ResolvedTiledObject(box, box.get("template")), projection).points;
            if (expected.size() == points.size()
                    && IntStream.range(0, points.size())
                            .allMatch(i -> Math.hypot(
                                            points.get(i).x() - expected.get(i).x(),
                                            points.get(i).y() - expected.get(i).y())
                                    < TOLERANCE)) {
                mark(object.put("width", size[0]).put("height", size[1]), figure);
                return true;
            }
        }
        return false;
    }

    private static Value corners(List<Shape.Vertex> points, TiledProjection projection) {
        return Value.items(points.stream()
                .map(it -> TiledMapFrame.unproject(projection, it.x(), it.y()))
                .map(at -> Value.struct()
                        .put("x", TiledElement.rounded(at[0]))
                        .put("y", TiledElement.rounded(at[1]))
                        .build())
                .toList());
    }
}
