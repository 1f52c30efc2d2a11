package dev.espalier.editor.panels.game;

import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.WindowBox;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.panels.game.GameViewModel.Shown;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.BitSet;
import java.util.Optional;
import javafx.beans.Observable;
import javafx.beans.value.ObservableIntegerValue;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;

/** Paints a picture of the game's window as large as fits, with outlines over it. */
final class GameViewCanvas extends Region {
    private static final Color SELECTED = Color.web("#ffb020");
    private static final Color BATCH = Color.web("#ff40e0");
    private static final double BATCH_TINT = 0.25;

    private final Canvas canvas = new Canvas();
    private final GameViewModel model;
    private final EntitySelection selection;
    private final ObservableIntegerValue batch;

    GameViewCanvas(GameViewModel model, EntitySelection selection, ObservableIntegerValue batch) {
        this.model = model;
        this.selection = selection;
        this.batch = batch;
        getChildren().add(canvas);
        setMinSize(0, 0);
        // A new frame may come in the image of the last, and then equals it.
        model.shown.addListener((Observable changed) -> paint());
    }

    @Override
    protected void layoutChildren() {
        if (canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            double density = getScene() == null || getScene().getWindow() == null
                    ? 1
                    : getScene().getWindow().getOutputScaleX();
            model.resize((int) (getWidth() * density), (int) (getHeight() * density));
            paint();
        }
    }

    /** Maps the game's window to this node. */
    private Affine2D placement(Shown shown) {
        double scale = Math.min(getWidth() / shown.windowWidth(), getHeight() / shown.windowHeight());
        return new Affine2D(
                scale,
                0,
                0,
                scale,
                Math.floor((getWidth() - scale * shown.windowWidth()) / 2),
                Math.floor((getHeight() - scale * shown.windowHeight()) / 2));
    }

    /** The point of the game's window that shows at a point of this node, if any does. */
    Optional<Point2D> inWindow(double x, double y) {
        return model.shown.get().flatMap(shown -> {
            Affine2D back = placement(shown).inverse();
            return Optional.of(new Point2D(back.x(x, y), back.y(x, y)))
                    .filter(at -> new WindowBox(0, 0, shown.windowWidth(), shown.windowHeight())
                            .contains(at.getX(), at.getY()));
        });
    }

    private void paint() {
        GraphicsContext pen = canvas.getGraphicsContext2D();
        pen.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        Shown shown = model.shown.get().orElse(null);
        if (shown == null) {
            return;
        }
        Affine2D place = placement(shown);
        double width = place.xx() * shown.windowWidth();
        double height = place.yy() * shown.windowHeight();
        pen.setImageSmoothing(width < 2 * shown.image().getWidth());
        pen.drawImage(shown.image(), place.tx(), place.ty(), width, height);
        if (shown.drawn() != null) {
            outline(pen, shown.drawn(), place);
            // Shapes reach beyond the window. Clearing the margins costs less than a clip.
            pen.clearRect(0, 0, getWidth(), place.ty());
            pen.clearRect(0, 0, place.tx(), getHeight());
            pen.clearRect(0, place.ty() + height, getWidth(), getHeight());
            pen.clearRect(place.tx() + width, 0, getWidth(), getHeight());
        }
    }

    private void outline(GraphicsContext pen, DrawnFrame frame, Affine2D place) {
        BitSet selectedOwners = new BitSet();
        for (int i = 0; i < frame.owners().size(); i++) {
            long entity = frame.owners().get(i).entity();
            selectedOwners.set(i, entity != HandleBits.NONE && selection.contains(HandleBits.text(entity)));
        }
        pen.setLineWidth(1.5);
        pen.setFill(BATCH.deriveColor(0, 1, 1, BATCH_TINT));
        for (int index = 0; index < frame.batches().size(); index++) {
            DrawBatch each = frame.batches().get(index);
            DrawnShapes shapes = each.shapes();
            Affine2D map = place.times(each.camera().toWindow());
            int corners = shapes.kind().corners();
            double[] xs = new double[corners];
            double[] ys = new double[corners];
            boolean chosen = index == batch.get();
            pen.setStroke(chosen ? BATCH : SELECTED);
            for (int shape = 0; shape < shapes.count(); shape++) {
                if (chosen || selectedOwners.get(shapes.owner(shape))) {
                    for (int corner = 0; corner < corners; corner++) {
                        xs[corner] = map.x(shapes.x(shape, corner), shapes.y(shape, corner));
                        ys[corner] = map.y(shapes.x(shape, corner), shapes.y(shape, corner));
                    }
                    if (chosen) {
                        pen.fillPolygon(xs, ys, corners);
                    }
                    pen.strokePolygon(xs, ys, corners);
                }
            }
        }
    }
}
