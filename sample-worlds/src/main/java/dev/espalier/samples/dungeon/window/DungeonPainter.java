package dev.espalier.samples.dungeon.window;

import dev.espalier.ecs.level.Shape;
import java.util.Arrays;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.shape.ArcType;

/** Draws the level, around the hero. */
final class DungeonPainter {
    private static final Color VOID = Color.web("#14111f");

    /** The minimum area of the level that is in view, in its own pixels. */
    private static final double VIEW_WIDTH = 400;

    private static final double VIEW_HEIGHT = 280;

    /** Beyond this, coordinates overflow the renderer. */
    private static final double LIMIT = 1e6;

    private final GraphicsContext g;
    private final SpriteImageCache pictures;
    private double cameraX;
    private double cameraY;

    DungeonPainter(GraphicsContext g, SpriteImageCache pictures) {
        this.g = g;
        this.pictures = pictures;
    }

    void paint(DungeonFrame frame, double width, double height) {
        g.setImageSmoothing(false);
        g.setFill(VOID);
        g.fillRect(0, 0, width, height);
        DungeonFrame.Player player = frame.player();
        if (player != null && isSane(player.place().matrix())) {
            cameraX = player.place().x();
            cameraY = player.place().y();
        }
        // A whole zoom and whole offsets keep every pixel of the art square.
        double zoom = Math.max(1, Math.floor(Math.min(width / VIEW_WIDTH, height / VIEW_HEIGHT)));
        double left = Math.rint(width / 2) - Math.rint(cameraX * zoom);
        double top = Math.rint(height / 2) - Math.rint(cameraY * zoom);
        for (DungeonFrame.Figure figure : frame.figures()) {
            double[] m = figure.matrix();
            if (isSane(m)) {
                g.save();
                g.setTransform(
                        m[0] * zoom,
                        m[1] * zoom,
                        m[2] * zoom,
                        m[3] * zoom,
                        left + Math.rint(m[4] * zoom),
                        top + Math.rint(m[5] * zoom));
                if (figure.look() instanceof SpriteImageCache.Cut cut) {
                    draw(cut);
                } else if (figure.look() instanceof Shape shape) {
                    draw(shape);
                }
                g.restore();
            }
        }
        if (player != null && player.swing() > 0.5) {
            double radius = 18 * zoom;
            g.setStroke(Color.color(1, 1, 1, 0.85));
            g.setLineWidth(2 * zoom);
            g.strokeArc(
                    width / 2 - radius,
                    height / 2 - radius,
                    2 * radius,
                    2 * radius,
                    player.swing() * 720,
                    130,
                    ArcType.OPEN);
        }
    }

    static boolean isSane(double... numbers) {
        return Arrays.stream(numbers).allMatch(number -> Math.abs(number) < LIMIT);
    }

    private void draw(SpriteImageCache.Cut cut) {
        Image image = pictures.of(cut);
        if (image == null) {
            g.setFill(Color.MAGENTA);
            g.fillRect(0, 0, 1, 1);
        } else {
            g.scale(1 / image.getWidth(), 1 / image.getHeight());
            g.drawImage(image, 0, 0);
        }
    }

    private void draw(Shape shape) {
        if (!isSane(shape.width, shape.height, shape.pivotX, shape.pivotY, shape.opacity, shape.strokeWidth)) {
            return;
        }
        double left = -shape.width * shape.pivotX;
        double top = -shape.height * shape.pivotY;
        g.beginPath();
        if (shape.kind == Shape.Kind.RECTANGLE) {
            g.rect(left, top, shape.width, shape.height);
        } else if (shape.kind == Shape.Kind.ELLIPSE) {
            g.arc(left + shape.width / 2, top + shape.height / 2, shape.width / 2, shape.height / 2, 0, 360);
        } else if (shape.kind == Shape.Kind.POINT) {
            g.arc(0, 0, 1, 1, 0, 360);
        } else if (shape.points != null) {
            shape.points.stream()
                    .filter(point -> point != null && isSane(point.x(), point.y()))
                    .forEach(point -> g.lineTo(point.x(), point.y()));
        }
        g.setGlobalAlpha(shape.opacity);
        if (shape.kind != Shape.Kind.POLYLINE) {
            g.closePath();
            g.setFill(SpriteImageCache.color(shape.fill));
            g.fill();
        }
        if (shape.strokeWidth > 0) {
            g.setStroke(SpriteImageCache.color(shape.stroke));
            g.setLineWidth(shape.strokeWidth);
            g.stroke();
        }
    }
}
