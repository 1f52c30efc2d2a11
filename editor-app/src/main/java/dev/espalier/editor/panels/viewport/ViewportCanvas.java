package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.ChangeMarks;
import dev.espalier.editor.document.session.HiddenAndLocked;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.grid.GridPainter;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.picture.PicturePainter;
import dev.espalier.editor.panels.viewport.render.ArrowPainter;
import dev.espalier.editor.panels.viewport.render.BodyPainter;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ChangeMarkPainter;
import dev.espalier.editor.panels.viewport.render.FigurePainter;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.render.FramedLevelBounds;
import dev.espalier.editor.panels.viewport.render.HoveredEntityName;
import dev.espalier.editor.panels.viewport.render.IconPainter;
import dev.espalier.editor.panels.viewport.render.LabelPainter;
import dev.espalier.editor.panels.viewport.render.PointPixelLayer;
import dev.espalier.editor.panels.viewport.render.SelectionPainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.panels.viewport.render.ViewportRasterPool;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.editor.panels.viewport.render.WorldPainter;
import dev.espalier.editor.panels.viewport.tools.PointerGestures;
import dev.espalier.editor.panels.viewport.tools.ToolDispatcher;
import dev.espalier.editor.panels.viewport.tools.ViewportSurroundings;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import javafx.animation.AnimationTimer;
import javafx.beans.value.ChangeListener;
import javafx.geometry.Point2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;

/** The viewport's canvases for the world and the selection marks. Each is redrawn only at the pulse after a change. */
final class ViewportCanvas extends Region {
    private final Canvas world = new Canvas();
    private final PointPixelLayer pixels = new PointPixelLayer();
    private final PointPixelLayer matches = new PointPixelLayer();
    private final Canvas marks = new Canvas();
    private final ViewportThemeColors palette;
    private final LabelPainter labels;
    private final ArrowPainter arrows;
    private final IconPainter icons;
    private final ViewportModel model;
    private final HiddenAndLocked hiddenAndLocked;
    private final ChangeMarks changes;
    private final PointerGestures pointer;
    private final ToolDispatcher tools;
    private final ViewportRasterPool rasters = new ViewportRasterPool();
    private final ViewportImageCache images;
    private final HoveredEntityName hoverName;
    private ViewportSurroundings surroundings = ViewportSurroundings.NONE;
    private boolean worldStale;
    private final AnimationTimer nextPulse = new AnimationTimer() {
        @Override
        public void handle(long now) {
            model.advance();
            // What has just been taken up is painted now, and needs no further pulse.
            if (!model.isGliding()) {
                stop();
            }
            paint();
        }
    };

    ViewportCanvas(
            WorldSession session,
            ViewportModel model,
            PointerGestures pointer,
            ToolDispatcher tools,
            ViewportImageCache images,
            ViewportThemeColors palette) {
        this.palette = palette;
        labels = new LabelPainter(marks.getGraphicsContext2D(), palette);
        arrows = new ArrowPainter(marks.getGraphicsContext2D(), palette);
        icons = new IconPainter(marks.getGraphicsContext2D(), palette);
        this.tools = tools;
        this.model = model;
        hiddenAndLocked = session.hiddenAndLocked();
        changes = session.changeMarks();
        changes.compared.subscribe(all -> redrawMarks());
        changes.conflicts.subscribe(all -> redrawMarks());
        this.pointer = pointer;
        this.images = images;
        this.hoverName = new HoveredEntityName(session, this::redrawMarks);
        getStyleClass().add("viewport-surface");
        setAccessibleText("Viewport");
        setAccessibleHelp("Arrow keys nudge the selection or pan, plus and minus zoom, and F frames the selection."
                + " With a tile tool, arrow keys choose a cell, Shift drags, and Enter paints");
        getChildren().addAll(palette.node(), world, pixels.node(), matches.node(), marks);
        getChildren().forEach(layer -> {
            layer.setManaged(false);
            layer.setMouseTransparent(true);
        });
        ChangeListener<Object> changed = (property, before, now) -> redraw();
        model.camera.addListener(changed);
        model.grid.addListener(changed);
        List.of(model.bodies, model.labels, model.allLabels, model.snapping, model.snap, model.tool)
                .forEach(state -> state.addListener(changed));
        model.shown.addListener(changed);
        model.onDrawing(this::redraw);
        model.onStale(this::redrawMarks);
    }

    @Override
    protected void layoutChildren() {
        world.setWidth(getWidth());
        world.setHeight(getHeight());
        marks.setWidth(getWidth());
        marks.setHeight(getHeight());
        model.framing.resize(getWidth(), getHeight());
    }

    void setSurroundings(ViewportSurroundings others) {
        surroundings = others;
        redraw();
    }

    void redraw() {
        worldStale = true;
        redrawMarks();
    }

    void redrawMarks() {
        if (model.shown.get()) {
            nextPulse.start();
        }
    }

    private void paint() {
        ViewportCamera camera = model.camera.get();
        FrameLayout drawing = model.drawing();
        if (getScene() == null || getScene().getWindow() == null) {
            return;
        }
        if (worldStale) {
            worldStale = false;
            GraphicsContext g = cleared(world);
            List<FramedLevelBounds> levels = FramedLevelBounds.in(drawing.frame());
            surroundings.paintUnder(g, camera);
            levels.forEach(level -> level.paintBackground(g, camera));
            if (model.grid.get()) {
                GridPainter.paint(g, camera, palette, drawing.frame().dots().size() > 0 ? 10 : 4);
            }
            double deviceScale = getScene().getWindow().getRenderScaleX();
            FigurePainter figures = new FigurePainter(g, camera, deviceScale, palette, images);
            GamePicture picture = model.picture.shown();
            Affine2D toPixels = new Affine2D(deviceScale, 0, 0, deviceScale, 0, 0).times(camera.toScreen());
            new WorldPainter(
                            figures,
                            rasters,
                            pixels,
                            drawing,
                            model.selected(),
                            picture == null ? null : raster -> new PicturePainter(picture, raster, toPixels).paint())
                    .paint();
            surroundings.paintOver(g, camera);
            levels.forEach(level -> level.paintOutline(g, camera, palette.get(ColorRole.MARKER)));
            matches.begin(camera, deviceScale);
            new SelectionPainter(g, camera, palette, drawing).matches(model.matches(), matches);
            matches.end();
        }
        paintMarks(camera, drawing);
    }

    private void paintMarks(ViewportCamera camera, FrameLayout drawing) {
        SelectionPainter painter = new SelectionPainter(cleared(marks), camera, palette, drawing);
        long hovered = tools.claimant() == null ? pointer.hovered() : HandleBits.NONE;
        if (model.snapping.get() && model.grid.get()) {
            GridPainter.paintSnap(marks.getGraphicsContext2D(), camera, palette, model.snap());
        }
        GamePicture picture = model.picture.shown();
        if (picture != null) {
            painter.gameCamera(picture.cameraCorners(camera.toScreen()));
        }
        if (model.bodies.get()) {
            new BodyPainter(marks.getGraphicsContext2D(), palette)
                    .paint(camera, drawing.frame().bodies(), hiddenAndLocked.hidden(), model::isSelected);
        }
        ChangeMarkPainter.paint(marks.getGraphicsContext2D(), camera, palette, changes);
        arrows.paint(camera, drawing, model::isSelected);
        icons.paint(camera, drawing);
        FrameSelection places = hovered == HandleBits.NONE ? null : FrameSelection.in(drawing.frame(), hovered);
        if (places != null) {
            painter.hover(places);
        }
        painter.selection(model.selected());
        labels.paint(camera, drawing, model.selected(), model.labels.get(), model.allLabels.get());
        tools.paint(marks.getGraphicsContext2D(), camera);
        BoundingRect box = pointer.box();
        if (box != null) {
            painter.box(box);
        }
        Point2D at = pointer.at();
        if (places != null && at != null) {
            String name = hoverName.of(hovered, drawing, places);
            String problem = null;
            for (ViewportFigure figure : drawing.figures()) {
                if (places.nodes().get(figure.node()) && figure instanceof ViewportFigure.OfSprite sprite) {
                    problem = images.problem(sprite);
                }
            }
            String line = problem == null ? name : name + ": " + problem;
            // A selected entity's name is written below it already.
            if (problem != null || !model.labels.get() || !model.isSelected(hovered)) {
                labels.tip(camera, at.getX(), at.getY(), line, problem == null ? ColorRole.TEXT : ColorRole.MISSING);
            }
        }
    }

    private static GraphicsContext cleared(Canvas canvas) {
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        return g;
    }
}
