package dev.espalier.editor.panels.sprites;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** An image to zoom, pan, click and drag on, with some boxes outlined and some marked as chosen. */
final class SpriteSheetView extends Region {
    private static final Color OUTLINE = Color.gray(0.55, 0.3);
    private static final Color CHOSEN = Color.web("#58a6ff");
    private static final int MAX_OUTLINES = 5_000;

    private final Canvas canvas = new Canvas();
    private final BiConsumer<BoundingRect, Boolean> onPointed;
    private ViewportCamera camera = ViewportCamera.START;
    private @Nullable Image sheet;
    private Function<BoundingRect, List<BoundingRect>> outlines = view -> List.of();
    private List<BoundingRect> chosen = List.of();
    private Point2D pressed = Point2D.ZERO;
    private boolean steered;

    /** {@code onPointed} gets the box from the press to the pointer, in the image's pixels, and whether it was dragged. */
    SpriteSheetView(BiConsumer<BoundingRect, Boolean> onPointed) {
        this.onPointed = onPointed;
        getChildren().add(canvas);
        canvas.setManaged(false);
        setMinSize(0, 0);
        setCursor(Cursor.CROSSHAIR);
        setAccessibleText("Sprite sheet");
        setAccessibleHelp("Arrow keys go to the next cell or region");
        setFocusTraversable(true);
        setOnMousePressed(event -> {
            requestFocus();
            pressed = new Point2D(camera.worldX(event.getX()), camera.worldY(event.getY()));
            point(event);
        });
        setOnMouseDragged(this::point);
        setOnMouseReleased(event -> {
            if (event.getButton() == MouseButton.PRIMARY && !event.isStillSincePress()) {
                report(event);
            }
        });
        setOnScroll(event -> zoom(Math.pow(1.005, event.getDeltaY()), event.getX(), event.getY()));
        setOnZoom(event -> zoom(event.getZoomFactor(), event.getX(), event.getY()));
        setOnKeyPressed(this::key);
    }

    /** {@code newOutlines} gives those in a part of the image. */
    void show(
            @Nullable Image image,
            Function<BoundingRect, List<BoundingRect>> newOutlines,
            List<BoundingRect> newChosen) {
        steered &= Objects.equals(image, sheet);
        sheet = image;
        outlines = newOutlines;
        chosen = newChosen;
        requestLayout();
    }

    /** Where a pixel of the image is on the screen. */
    Point2D onScreen(double x, double y) {
        return localToScreen(camera.screenX(x), camera.screenY(y));
    }

    private void point(MouseEvent event) {
        if (event.isPrimaryButtonDown()) {
            report(event);
        } else {
            steer(camera.panned(
                    event.getX() - camera.screenX(pressed.getX()), event.getY() - camera.screenY(pressed.getY())));
        }
    }

    private void report(MouseEvent event) {
        BoundingRect box = BoundingRect.between(
                pressed.getX(), pressed.getY(), camera.worldX(event.getX()), camera.worldY(event.getY()));
        boolean dragged = Math.max(box.width(), box.height()) * camera.zoom() > 3;
        onPointed.accept(dragged ? box : BoundingRect.at(pressed.getX(), pressed.getY()), dragged);
    }

    private void key(KeyEvent event) {
        KeyCode code = event.getCode();
        if (code.isArrowKey() && sheet != null) {
            Point2D way = new Point2D(
                    code == KeyCode.RIGHT ? 1 : code == KeyCode.LEFT ? -1 : 0,
                    code == KeyCode.DOWN ? 1 : code == KeyCode.UP ? -1 : 0);
            Point2D from = chosen.isEmpty() ? way.multiply(-1) : middle(chosen.get(0));
            outlines.apply(whole(sheet)).stream()
                    .map(SpriteSheetView::middle)
                    .filter(it -> it.subtract(from).dotProduct(way) > 0)
                    .min(Comparator.comparingDouble(
                            it -> 2 * it.distance(from) - it.subtract(from).dotProduct(way)))
                    .ifPresent(it -> onPointed.accept(BoundingRect.at(it.getX(), it.getY()), false));
            event.consume();
        }
    }

    private static Point2D middle(BoundingRect box) {
        return new Point2D(box.centerX(), box.centerY());
    }

    static BoundingRect whole(Image image) {
        return new BoundingRect(0, 0, image.getWidth(), image.getHeight());
    }

    private void zoom(double factor, double x, double y) {
        steer(camera.zoomed(Math.max(1 / 32.0, Math.min(64, camera.zoom() * factor)), x, y));
    }

    private void steer(ViewportCamera next) {
        camera = next;
        steered = true;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, getWidth(), getHeight());
        if (sheet == null) {
            return;
        }
        camera = camera.resized(getWidth(), getHeight());
        camera = steered ? camera : camera.framing(whole(sheet), 0.96);
        BoundingRect seen = camera.visible(0).intersection(whole(sheet));
        if (seen.isEmpty()) {
            return;
        }
        // Only the pixels in view are drawn, since a canvas scales the whole of what it is given.
        BoundingRect part = new BoundingRect(
                Math.floor(seen.left()), Math.floor(seen.top()), Math.ceil(seen.right()), Math.ceil(seen.bottom()));
        BoundingRect at = part.through(camera.toScreen());
        g.setFill(Color.gray(0.5, 0.2));
        g.fillRect(at.left(), at.top(), at.width(), at.height());
        g.setImageSmoothing(camera.zoom() < 1);
        g.drawImage(
                sheet,
                part.left(),
                part.top(),
                part.width(),
                part.height(),
                at.left(),
                at.top(),
                at.width(),
                at.height());
        List<BoundingRect> inView = outlines.apply(seen);
        stroke(g, inView.size() > MAX_OUTLINES ? List.of() : inView, OUTLINE, 1);
        stroke(g, chosen, Color.BLACK, 4);
        stroke(g, chosen, CHOSEN, 2);
    }

    private void stroke(GraphicsContext g, List<BoundingRect> boxes, Color color, double width) {
        g.setStroke(color);
        g.setLineWidth(width);
        for (BoundingRect box : boxes) {
            BoundingRect at = box.through(camera.toScreen());
            g.strokeRect(at.left(), at.top(), at.width(), at.height());
        }
    }
}
