package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.EntitySelection;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.hierarchy.EntityThumbnails;
import dev.espalier.editor.panels.viewport.model.FramePresenter;
import dev.espalier.editor.panels.viewport.model.SelectionRevealer;
import dev.espalier.editor.panels.viewport.model.ViewStateStore;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.panels.viewport.picture.GamePicture;
import dev.espalier.editor.panels.viewport.picture.PictureThumbnails;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.BrokenImage;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.panels.viewport.render.ViewportLayer;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.spatial.SpatialFieldTool;
import dev.espalier.editor.panels.viewport.tools.BatchOutlineTool;
import dev.espalier.editor.panels.viewport.tools.EntityPickTool;
import dev.espalier.editor.panels.viewport.tools.KeyboardNudge;
import dev.espalier.editor.panels.viewport.tools.LevelBoundsHandles;
import dev.espalier.editor.panels.viewport.tools.LevelLinkTool;
import dev.espalier.editor.panels.viewport.tools.LinkTool;
import dev.espalier.editor.panels.viewport.tools.MissingPrefabTool;
import dev.espalier.editor.panels.viewport.tools.PointerGestures;
import dev.espalier.editor.panels.viewport.tools.ShapeHandles;
import dev.espalier.editor.panels.viewport.tools.ToolDispatcher;
import dev.espalier.editor.panels.viewport.tools.TransformGizmo;
import dev.espalier.editor.panels.viewport.tools.ViewportDragEdit;
import dev.espalier.editor.panels.viewport.tools.ViewportSurroundings;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The panel that shows the world's sprites, shapes and positions in two dimensions, to view, select and move them. */
public final class ViewportPanel implements EditorPanel, Viewport {
    private static final int LANDING_MILLIS = 2000;
    private static final int POLL_MILLIS = 1000;

    private final StackPane root = new StackPane();
    private final Label coordinates = new Label();
    private final ViewportImageCache images = new ViewportImageCache(this::imagesChanged);
    private final BooleanProperty panelToolActive = new SimpleBooleanProperty();
    private final ViewportModel model;
    private final PointerGestures pointer;
    private final ViewportCommands commands;
    private final ViewStateStore memory;
    private final ToolDispatcher tools;
    private final ViewportCanvas surface;
    private final RepeatingTask following;
    private final LevelThumbnails thumbnails;
    private final BatchOutlineTool batchOutline;
    private final SpatialFieldTool spatial;
    private final ViewportThemeColors palette;

    public ViewportPanel(WorldSession session) {
        model = new ViewportModel(session, images::size);
        PictureThumbnails drawn = new PictureThumbnails(model.picture);
        thumbnails = new LevelThumbnails(model, images, drawn);
        SelectionRevealer.install(session, model);
        palette = new ViewportThemeColors(this::redraw);
        ViewportDragEdit dragging = new ViewportDragEdit(session, model, UiFutures.delayed(LANDING_MILLIS)::execute);
        pointer = new PointerGestures(session, model, dragging);
        MissingPrefabTool missing = new MissingPrefabTool(session, model, palette, this::redrawMarks);
        spatial = new SpatialFieldTool(session, model, palette, this::hold, this::redrawMarks);
        session.fieldActions().offer(spatial);
        tools = new ToolDispatcher(
                model,
                new EntityPickTool(session, model, palette),
                List.of(
                        spatial,
                        new ShapeHandles(session, model, dragging, palette),
                        new TransformGizmo(session, model, dragging, palette),
                        new LevelBoundsHandles(session, model, palette),
                        new LinkTool(session, model, palette, root),
                        missing));
        batchOutline = new BatchOutlineTool(model.picture, palette);
        tools.add(batchOutline);
        LevelLinkHost levels = session.levelLinks();
        if (levels != null) {
            tools.addHandle(new LevelLinkTool(levels, model, palette));
            levels.changes().subscribe(this::redrawMarks);
        }
        surface = new ViewportCanvas(session, model, pointer, tools, images, palette);
        commands = new ViewportCommands(session, model, dragging, tools, images, drawn, surface, palette);
        memory = new ViewStateStore(session, model);
        following = RepeatingTask.stopped(POLL_MILLIS, missing::refresh);
        ViewportToolbar toolbar = new ViewportToolbar(model, commands, panelToolActive);
        model.positions.askBeside(() -> toolbar);
        ViewportInputHandler controls = new ViewportInputHandler(
                surface,
                model,
                pointer,
                tools,
                new KeyboardNudge(model, dragging),
                session.picking(),
                commands::showMenu);
        session.picking().onChange(this::redrawMarks);
        pointer.onChange(() -> {
            surface.redrawMarks();
            controls.showCursor();
            showCoordinates();
        });
        model.camera.addListener((property, before, now) -> showCoordinates());

        Label problem = new Label();
        problem.textProperty().bind(model.problem);
        problem.setWrapText(true);
        problem.setMaxWidth(420);
        Label omissions = new Label();
        omissions.textProperty().bind(model.picture.omissions);
        omissions.setWrapText(true);
        omissions.setMaxWidth(420);
        VBox corner = new VBox(
                4,
                pill(omissions, "omissions", Pos.BOTTOM_LEFT),
                pill(problem, "problem", Pos.BOTTOM_LEFT),
                matchChip(session.selection().highlight()));
        corner.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        corner.setPickOnBounds(false);
        corner.getChildren().forEach(note -> note.managedProperty().bind(note.visibleProperty()));
        StackPane.setAlignment(corner, Pos.BOTTOM_LEFT);
        StackPane overlay =
                new StackPane(emptyState(), toolbar, corner, pill(coordinates, "coordinates", Pos.BOTTOM_RIGHT));
        StackPane.setAlignment(toolbar, Pos.TOP_CENTER);
        overlay.getStyleClass().add("viewport-overlay");
        overlay.setPickOnBounds(false);
        overlay.setMinSize(0, 0);

        Widgets.clipToBounds(root);
        root.setMinSize(0, 0);
        root.getChildren().addAll(surface, overlay);
        root.getStyleClass().add("viewport-panel");
        root.getStylesheets().add(EditorTheme.sheet(ViewportPanel.class, "viewport.css"));
    }

    private void imagesChanged() {
        model.imagesChanged();
        thumbnails.refreshSoon();
    }

    private Node emptyState() {
        Label title = Widgets.label("Nothing to draw yet", "headline");
        Label advice = new Label(
                "Paint with Tiles, place something from the Palette, or right-click for a shape.\n\nFor a game's own"
                        + " components, use File > Project > Map the Game's Types, or the pin above.");
        advice.setWrapText(true);
        VBox card = new VBox(new FontIcon(Feather.IMAGE), title, advice);
        card.getStyleClass().add("viewport-empty");
        card.setMaxHeight(Region.USE_PREF_SIZE);
        card.setMouseTransparent(true);
        card.visibleProperty().bind(model.empty);
        return card;
    }

    private static Node matchChip(ObservableValue<EntitySelection.Highlight> highlight) {
        Label chip = new Label();
        chip.textProperty()
                .bind(highlight.map(it -> DisplayText.count(it.entities().length, "matches ", "match ") + it.query()));
        chip.setGraphic(Widgets.iconButton(
                Feather.X,
                "Stop highlighting",
                () -> highlight.getValue().dismiss().run()));
        chip.visibleProperty().bind(highlight.map(it -> !it.query().isEmpty()));
        chip.getStyleClass().addAll("viewport-pill", "matches");
        return chip;
    }

    private static Node pill(Label label, String style, Pos corner) {
        label.getStyleClass().addAll("viewport-pill", style);
        label.setMouseTransparent(true);
        label.visibleProperty().bind(label.textProperty().isNotEmpty());
        StackPane.setAlignment(label, corner);
        return label;
    }

    private void showCoordinates() {
        Point2D at = pointer.at();
        ViewportCamera camera = model.camera.get();
        String number = "%." + (int) Math.max(0, Math.ceil(Math.log10(camera.zoom()))) + "f";
        coordinates.setText(
                at == null
                        ? ""
                        : String.format(
                                Locale.ROOT,
                                "x " + number + "   y " + number,
                                camera.worldX(at.getX()),
                                camera.worldY(at.getY())));
    }

    /** The pictures that it draws as crossed boxes, each once. */
    public List<BrokenImage> brokenImages() {
        return BrokenImage.in(model.drawing(), images);
    }

    /** Small pictures and icons of the entities. */
    public EntityThumbnails thumbnails() {
        return thumbnails;
    }

    /** Outlines the shapes of the game's draw call of this index in every frame; -1 for none. */
    public void outlineBatch(int batch) {
        batchOutline.choose(batch);
        redrawMarks();
    }

    /** Sets what answers "What Drew This?". It is given the point in the game's window, or beyond it, and on the screen. */
    public void onExplainPixel(BiConsumer<Point2D, Point2D> listener) {
        commands.onExplainPixel(listener);
    }

    ViewportTool spatialTool() {
        return spatial;
    }

    /** Sets what draws the levels around this one, and takes what is dragged into them. */
    public void setSurroundings(ViewportSurroundings others) {
        surface.setSurroundings(others);
        pointer.setSurroundings(others);
    }

    /** Brings a part of the world into view. */
    public void show(BoundingRect area) {
        model.framing.frameArea(area);
    }

    public ViewportThemeColors palette() {
        return palette;
    }

    /** The part of the world that a running game's camera shows; null without its picture. */
    public @Nullable BoundingRect gameView() {
        GamePicture drawn = model.picture.drawn();
        return drawn == null ? null : drawn.cameraBounds();
    }

    ViewportModel model() {
        return model;
    }

    @Override
    public void addTool(ViewportTool tool) {
        tools.add(tool);
    }

    @Override
    public void hold(ViewportTool tool) {
        tools.hold(tool);
        model.tool.set(ViewportToolKind.SELECT);
        surface.requestFocus();
        redrawMarks();
    }

    @Override
    public void setPanelToolActive(boolean active) {
        tools.cancel();
        panelToolActive.set(active);
        if (active) {
            tools.endHold();
            model.tool.set(ViewportToolKind.SELECT);
        }
    }

    @Override
    public void setLayers(List<? extends ViewportLayer> layers) {
        model.setLayers(layers);
    }

    @Override
    public ViewportCamera camera() {
        return model.camera.get();
    }

    @Override
    public ViewportFrame frame() {
        return model.frame();
    }

    @Override
    public ViewportFrame drawnFrame() {
        return model.drawing().frame();
    }

    @Override
    public FramePresenter presenter() {
        return model.presenter;
    }

    @Override
    public void beforeFrame(Runnable listener) {
        model.beforeFrame(listener);
    }

    @Override
    public boolean isLocked(long entity) {
        return model.drawing().isLocked(entity);
    }

    @Override
    public Point2D snapped(double x, double y) {
        double steps = Math.pow(10, Math.max(0, Math.floor(Math.log10(camera().zoom()))));
        return model.snapping.get()
                ? model.snap().place(x, y)
                : new Point2D(Math.rint(x * steps) / steps, Math.rint(y * steps) / steps);
    }

    @Override
    public void paintHint(GraphicsContext g, String text) {
        new HandlePainter(g, palette).hint(camera(), text);
    }

    @Override
    public ViewportImageCache images() {
        return images;
    }

    @Override
    public void redraw() {
        surface.redraw();
    }

    @Override
    public void redrawMarks() {
        surface.redrawMarks();
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.shown.set(shown);
        images.setWatching(shown);
        following.setRunning(shown);
    }

    @Override
    public List<EditorCommand> commands() {
        return commands.all();
    }

    @Override
    public void close() {
        setShown(false);
        images.close();
        memory.close();
        spatial.close();
        model.close();
    }
}
