package dev.espalier.editor.panels.viewport.model;

import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.render.BodyFigures;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.FramedLevelBounds;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.function.LongPredicate;
import javafx.beans.property.ObjectProperty;
import org.jspecify.annotations.Nullable;

/** Moves the viewport's camera. It keeps the world, or what the game shows, in view until the user takes over. */
public final class ViewportFraming {
    private static final double SHARE_FOR_MANY = 0.86;
    private static final double SHARE_FOR_ONE = 0.25;
    private static final double SHARE_FOR_ONE_LEVEL = 0.75;
    private static final double TOOLBAR_PIXELS = 32;
    private static final double UNIT_JUMP = 3;
    private static final double SHARE_FOR_GAME = 0.96;

    private final ViewportModel model;
    private final ObjectProperty<ViewportCamera> camera;
    private boolean steered;

    /** What to frame in place of everything, until the user takes over. */
    private @Nullable BoundingRect wanted;

    /** The pixels for a unit in the last picture, which outlast a look at the past, where there is none; or 0. */
    private double pictureUnits;

    ViewportFraming(ViewportModel model) {
        this.model = model;
        camera = model.camera;
    }

    /** Whether the camera stays where it is when frames and images arrive. */
    void setSteered(boolean stays) {
        steered = stays;
    }

    /** After a jump in units, as from a menu to a level, the place that the user chose means nothing. */
    void pictureArrived(double unitsBefore) {
        if (model.picture.drawn() != null) {
            double before = pictureUnits > 0 ? pictureUnits : unitsBefore;
            pictureUnits = model.pixelsPerUnit();
            steered &= Math.abs(Math.log(pictureUnits / before)) < Math.log(UNIT_JUMP);
        }
        keepFramed();
    }

    public void resize(double width, double height) {
        if (width != camera.get().width() || height != camera.get().height()) {
            camera.set(camera.get().resized(width, height));
            keepFramed();
        }
    }

    /** Reframes the view while the window is laid out and images arrive, until the user takes over. */
    void keepFramed() {
        GamePicture drawn = model.picture.drawn();
        if (!steered && drawn != null) {
            frameGame(drawn);
        } else if (!steered && wanted != null) {
            setBelowToolbar(belowToolbar().framing(wanted, SHARE_FOR_ONE_LEVEL));
        } else if (!steered) {
            frameAll();
        }
    }

    /** Shows what the game's camera does, and keeps up with it until the user pans, zooms or clicks. */
    public void followGameCamera() {
        steered = false;
        keepFramed();
    }

    /** Prefers a whole multiple of the game's own size, at which its pixels stay even. */
    private void frameGame(GamePicture drawn) {
        ViewportCamera clear = belowToolbar().framing(drawn.cameraBounds(), SHARE_FOR_GAME);
        double even = Math.floor(clear.zoom() / SHARE_FOR_GAME / drawn.pixelsPerUnit()) * drawn.pixelsPerUnit();
        setBelowToolbar(even > 0.8 * clear.zoom() ? clear.zoomed(even, clear.width() / 2, clear.height() / 2) : clear);
    }

    private ViewportCamera belowToolbar() {
        ViewportCamera now = camera.get();
        return now.resized(now.width(), Math.max(0, now.height() - TOOLBAR_PIXELS));
    }

    private void setBelowToolbar(ViewportCamera clear) {
        ViewportCamera now = camera.get();
        camera.set(clear.resized(now.width(), now.height())
                .panned(0, model.drawing().isEmpty() ? 0 : TOOLBAR_PIXELS / 2));
    }

    public void steer(ViewportCamera next) {
        // A click while the first frame is loading must not leave that frame out of view.
        steered = !model.drawing().isEmpty() || model.empty.get();
        camera.set(next);
    }

    private void zoomTo(double zoom) {
        ViewportCamera now = camera.get();
        steer(now.zoomed(zoom, now.width() / 2, now.height() / 2));
    }

    /** Sets the camera, and keeps it when the first frame arrives. */
    void restore(double x, double y, double zoom) {
        steered = true;
        ViewportCamera now = camera.get();
        camera.set(new ViewportCamera(x, y, zoom, now.yUp(), now.width(), now.height()));
    }

    boolean isSteered() {
        return steered;
    }

    /** The zoom at which a pixel of an image is a pixel of the view. */
    public void zoomToActualSize() {
        zoomTo(model.pixelsPerUnit());
    }

    /** Goes to the next power of the square root of two, up or down, so that 100% and 200% are on the way. */
    public void zoomStep(int direction) {
        double level = 2 * Math.log(camera.get().zoom() / model.pixelsPerUnit()) / Math.log(2);
        zoomTo(model.pixelsPerUnit() * Math.pow(2, Math.rint(level + direction * 0.75) / 2));
    }

    /** Frames a part of the world, with some of what is around it. The view need not have its size yet. */
    public void frameArea(BoundingRect area) {
        wanted = area;
        steered = false;
        keepFramed();
    }

    public void frameAll() {
        wanted = null;
        GamePicture art = model.picture.shown();
        if (art == null) {
            look(model.drawing().everything(), entity -> entity != HandleBits.NONE);
        } else {
            steered = true;
            setBelowToolbar(belowToolbar().framing(art.bounds(), SHARE_FOR_GAME));
        }
    }

    public void frameSelection() {
        FrameSelection subtrees = model.selected().withDescendants(model.frame());
        if (!model.drawing().bounds(subtrees).isEmpty()) {
            steered = true;
            look(subtrees, model::isSelected);
        }
    }

    private void look(FrameSelection chosen, LongPredicate included) {
        BoundingRect fixtures =
                model.bodies.get() ? BodyFigures.bounds(model.frame().bodies(), included) : BoundingRect.EMPTY;
        BoundingRect levels = FramedLevelBounds.in(model.frame()).stream()
                .filter(level -> included.test(level.entity()))
                .map(FramedLevelBounds::inWorld)
                .reduce(BoundingRect.EMPTY, BoundingRect::union);
        long things = chosen.dots().cardinality()
                + chosen.nodes().stream()
                        .filter(i -> model.drawing().node(i).end() == i + 1)
                        .count();
        setBelowToolbar(belowToolbar()
                .framing(
                        model.drawing().bounds(chosen).union(fixtures).union(levels),
                        things > 1 || model.hasLayers() || !levels.isEmpty() ? SHARE_FOR_MANY : SHARE_FOR_ONE));
    }
}
