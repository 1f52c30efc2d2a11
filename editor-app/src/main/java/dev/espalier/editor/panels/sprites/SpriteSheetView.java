package dev.espalier.editor.panels.sprites;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ZoomableImageView;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** An image to zoom, pan, click and drag on, with some boxes outlined and some marked as chosen. */
final class SpriteSheetView extends ZoomableImageView {
    private static final Color OUTLINE = Color.gray(0.55, 0.3);
    private static final Color CHOSEN = Color.web("#58a6ff");
    private static final int MAX_OUTLINES = 5_000;

    private final BiConsumer<BoundingRect, Boolean> onPointed;
    private @Nullable Image sheet;
    private Function<BoundingRect, List<BoundingRect>> outlines = view -> List.of();
    private List<BoundingRect> chosen = List.of();
    private Point2D pressed = Point2D.ZERO;

    /** {@code onPointed} gets the box from the press to the pointer, in the image's pixels, and whether it was dragged. */
    SpriteSheetView(BiConsumer<BoundingRect, Boolean> onPointed) {
        super("Sprite sheet", "Arrow keys go to the next cell or region");
        this.onPointed = onPointed;
        setCursor(Cursor.CROSSHAIR);
        setOnMousePressed(event -> {
            requestFocus();
            pressed =
                    new Point2D(camera.get().worldX(event.getX()), camera.get().worldY(event.getY()));
            point(event);
        });
        setOnMouseDragged(this::point);
        setOnMouseReleased(event -> {
            if (event.getButton() == MouseButton.PRIMARY && !event.isStillSincePress()) {
                report(event);
            }
        });
        setOnKeyPressed(this::key);
    }

    /** {@code newOutlines} gives those in a part of the image. */
    void show(
            @Nullable Image image,
            Function<BoundingRect, List<BoundingRect>> newOutlines,
            List<BoundingRect> newChosen) {
        if (!Objects.equals(image, sheet)) {
            showAll();
        }
        sheet = image;
        outlines = newOutlines;
        chosen = newChosen;
        requestLayout();
    }

    /** Where a pixel of the image is on the screen. */
    Point2D onScreen(double x, double y) {
        return localToScreen(camera.get().screenX(x), camera.get().screenY(y));
    }

    private void point(MouseEvent event) {
        if (event.isPrimaryButtonDown()) {
            report(event);
        } else {
            steer(camera.get()
                    .panned(
                            event.getX() - camera.get().screenX(pressed.getX()),
                            event.getY() - camera.get().screenY(pressed.getY())));
        }
    }

    private void report(MouseEvent event) {
        BoundingRect box = BoundingRect.between(
                pressed.getX(),
                pressed.getY(),
                camera.get().worldX(event.getX()),
                camera.get().worldY(event.getY()));
        boolean dragged = Math.max(box.width(), box.height()) * camera.get().zoom() > 3;
        onPointed.accept(dragged ? box : BoundingRect.at(pressed.getX(), pressed.getY()), dragged);
    }

    private void key(KeyEvent event) {
        KeyCode code = event.getCode();
        if (code.isArrowKey() && sheet != null) {
            Point2D way = new Point2D(
                    code == KeyCode.RIGHT ? 1 : code == KeyCode.LEFT ? -1 : 0,
                    code == KeyCode.DOWN ? 1 : code == KeyCode.UP ? -1 : 0);
            Point2D from = chosen.isEmpty() ? way.multiply(-1) : middle(chosen.get(0));
            outlines.apply(BoundingRect.of(sheet)).stream()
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

    @Override
    protected ViewportCamera showingAll(ViewportCamera sized) {
        return sheet == null ? sized : sized.framing(BoundingRect.of(sheet), 0.96);
    }

    @Override
    protected void paint(GraphicsContext g, ViewportCamera now) {
        BoundingRect seen = sheet == null ? BoundingRect.EMPTY : now.visible(0).intersection(BoundingRect.of(sheet));
        if (sheet == null || seen.isEmpty()) {
            return;
        }
        BoundingRect at = ShapePainter.onWholePixels(now, seen);
        g.setFill(Color.gray(0.5, 0.2));
        g.fillRect(at.left(), at.top(), at.width(), at.height());
        ShapePainter.visiblePart(g, now, sheet, BoundingRect.of(sheet));
        List<BoundingRect> inView = outlines.apply(seen);
        stroke(g, inView.size() > MAX_OUTLINES ? List.of() : inView, OUTLINE, 1);
        stroke(g, chosen, Color.BLACK, 4);
        stroke(g, chosen, CHOSEN, 2);
    }

    private void stroke(GraphicsContext g, List<BoundingRect> boxes, Color color, double width) {
        g.setStroke(color);
        g.setLineWidth(width);
        for (BoundingRect box : boxes) {
            BoundingRect at = ShapePainter.onWholePixels(camera.get(), box);
            g.strokeRect(at.left(), at.top(), at.width(), at.height());
        }
    }
}
