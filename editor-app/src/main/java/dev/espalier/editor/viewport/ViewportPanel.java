package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The world in two dimensions: its sprites, shapes and positions, to look at, select and move. */
public final class ViewportPanel implements Panel, Viewport {
    private static final Duration LANDING_TIME = Duration.seconds(2);

    private final StackPane root = new StackPane();
    private final Label coordinates = new Label();
    private final Images images = new Images(this::imagesChanged);
    private final ViewportModel model;
    private final Pointer pointer;
    private final Toolbar toolbar;
    private final Tools tools;
    private final Surface surface;

    public ViewportPanel(WorldSession session) {
        model = new ViewportModel(session, images::size);
        pointer = new Pointer(session, model, ViewportPanel::soon);
        toolbar = new Toolbar(model);
        tools = new Tools(model);
        surface = new Surface(session, model, pointer, tools, images);
        Controls controls = new Controls(surface, model, pointer, tools);
        pointer.onChange(() -> {
            surface.redrawMarks();
            controls.showCursor();
            showCoordinates();
        });
        model.camera.addListener((property, before, now) -> showCoordinates());

        Label problem = new Label();
        problem.textProperty().bind(model.problem);
        StackPane overlay = new StackPane(
                emptyState(),
                toolbar,
                pill(problem, "problem", Pos.BOTTOM_LEFT),
                pill(coordinates, "coordinates", Pos.BOTTOM_RIGHT));
        StackPane.setAlignment(toolbar, Pos.TOP_RIGHT);
        overlay.getStyleClass().add("viewport-overlay");
        overlay.setPickOnBounds(false);
        overlay.setMinSize(0, 0);

        Rectangle clip = new Rectangle();
        clip.widthProperty().bind(root.widthProperty());
        clip.heightProperty().bind(root.heightProperty());
        root.setClip(clip);
        root.setMinSize(0, 0);
        root.getChildren().addAll(surface, overlay);
        root.getStyleClass().add("viewport-panel");
        root.getStylesheets()
                .add(Objects.requireNonNull(ViewportPanel.class.getResource("viewport.css"))
                        .toExternalForm());
    }

    private static void soon(Runnable action) {
        PauseTransition wait = new PauseTransition(LANDING_TIME);
        wait.setOnFinished(event -> action.run());
        wait.play();
    }

    private void imagesChanged() {
        model.imagesChanged();
    }

    private Node emptyState() {
        Label title = new Label("Nothing to draw yet");
        title.getStyleClass().add("headline");
        Label advice = new Label(
                "Make a tile layer in the Tiles panel, or give an entity a Shape or a Sprite. A component of your own"
                        + " with x and y fields is plotted as dots; choose other fields with the pin above.");
        advice.setWrapText(true);
        VBox card = new VBox(new FontIcon(Feather.IMAGE), title, advice);
        card.getStyleClass().add("viewport-empty");
        card.setMaxHeight(Region.USE_PREF_SIZE);
        card.setMouseTransparent(true);
        card.visibleProperty().bind(model.empty);
        return card;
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
        Camera camera = model.camera.get();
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

    ViewportModel model() {
        return model;
    }

    @Override
    public void addTool(Tool tool) {
        tools.add(tool);
    }

    @Override
    public void setLayers(List<? extends Layer> layers) {
        model.setLayers(layers);
    }

    @Override
    public Camera camera() {
        return model.camera.get();
    }

    @Override
    public Frame frame() {
        return model.frame();
    }

    @Override
    public void beforeFrame(Runnable listener) {
        model.beforeFrame(listener);
    }

    @Override
    public Images images() {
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
    }

    @Override
    public List<Command> commands() {
        BooleanProperty shown = model.shown;
        return List.of(
                command("Frame Selection", "F", shown.and(model.canFrameSelection), model::frameSelection),
                command("Frame All", "Shift+F", shown, model::frameAll),
                command("Zoom In", "Shortcut+Equals", shown, () -> model.zoomStep(1)),
                command("Zoom Out", "Shortcut+Minus", shown, () -> model.zoomStep(-1)),
                command("Zoom to 100%", "Shortcut+0", shown, () -> model.zoomTo(1)),
                command("Show or Hide Grid", null, shown, () -> flip(model.grid)),
                command("Show or Hide Labels", null, shown, () -> flip(model.labels)),
                command("Flip Y Axis", null, shown, () -> flip(model.yUp)),
                command("Plot Positions…", null, shown.and(model.canPlot), toolbar::chooseFields),
                command("Reload Images", null, shown, images::reload));
    }

    private static Command command(
            String title, @Nullable String keys, ObservableBooleanValue enabled, Runnable action) {
        return new Command(
                Command.Menu.VIEW, title, keys == null ? null : KeyCombination.valueOf(keys), enabled, action);
    }

    private static void flip(BooleanProperty state) {
        state.set(!state.get());
    }

    @Override
    public void close() {
        setShown(false);
        images.close();
    }
}
