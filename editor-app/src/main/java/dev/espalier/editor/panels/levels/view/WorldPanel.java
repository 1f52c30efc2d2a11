package dev.espalier.editor.panels.levels.view;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelPicture;
import dev.espalier.editor.panels.levels.WorldLevel;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.grid.SnapPopOver;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.geometry.Dimension2D;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The World view: every level as a thumbnail in its place, to arrange and open. */
public final class WorldPanel implements EditorPanel {
    private static final Pattern CELL = Pattern.compile("\\s*([1-9]\\d{0,6})\\s*(?:[×xX*, ]\\s*([1-9]\\d{0,6})\\s*)?");
    private static final double USUAL_CELL = 256;

    private final LevelActions actions;
    private final WorldModel model;
    private final WorldCanvas canvas;
    private final StackPane root = new StackPane();
    private final MenuButton worlds = tool(new MenuButton(), Feather.GLOBE, "The world that is shown");
    private final MenuButton depths = tool(new MenuButton(), Feather.LAYERS, "The depth that is in front");
    private final ToggleButton free = tool(new ToggleButton("Free"), Feather.MOVE, "Arrange levels freely");
    private final ToggleButton onGrid = tool(new ToggleButton("Grid"), Feather.GRID, "Arrange levels on a grid");
    private final Button cell = tool(new Button(), null, "The size of the grid's cells");
    private final Label status = pill(Pos.BOTTOM_LEFT);
    private final Label problem = Widgets.styled(pill(Pos.BOTTOM_RIGHT), "problem");
    private final Label hint = Widgets.hint("No levels yet. New Level makes the first.");
    private Runnable raise = () -> {};

    public WorldPanel(LevelActions actions) {
        this.actions = actions;
        model = actions.model;
        canvas = new WorldCanvas(model);
        HBox toolbar = Widgets.row("viewport-toolbar");
        LevelMenus menus =
                new LevelMenus(actions, toolbar, key -> model.level(key).ifPresent(canvas::reveal));
        var unused = new WorldInputHandler(canvas, actions, menus);
        free.setOnAction(event -> setGrid(0, 0));
        onGrid.setOnAction(event -> startGrid());
        cell.setOnAction(event -> askForCell());
        Button frameAll = tool(new Button(), Feather.MAXIMIZE, "Frame all levels (Shift+F)");
        frameAll.setOnAction(event -> canvas.frameAll());
        toolbar.getChildren()
                .addAll(
                        menus.newLevelButton("New Level"),
                        new Separator(Orientation.VERTICAL),
                        free,
                        onGrid,
                        cell,
                        new Separator(Orientation.VERTICAL),
                        worlds,
                        depths,
                        frameAll);
        toolbar.setMaxSize(Region.USE_PREF_SIZE, Region.USE_PREF_SIZE);
        StackPane.setAlignment(toolbar, Pos.TOP_CENTER);
        problem.setWrapText(true);
        problem.setMaxWidth(420);
        hint.setMouseTransparent(true);
        StackPane overlay = Widgets.styled(new StackPane(hint, toolbar, status, problem), "world-overlay");
        overlay.setPickOnBounds(false);
        overlay.setMinSize(0, 0);
        Widgets.clipToBounds(root);
        root.setMinSize(0, 0);
        root.getChildren().addAll(canvas, overlay);
        root.getStyleClass().add("viewport-panel");
        root.getStylesheets()
                .addAll(
                        EditorTheme.sheet(ViewportPanel.class, "viewport.css"),
                        EditorTheme.sheet(WorldPanel.class, "levels.css"));
        model.onLayout(this::update);
        model.depth.subscribe(this::update);
        List.of(canvas.hovered, canvas.dragged, model.chosen).forEach(state -> state.subscribe(this::describe));
        update();
    }

    /** Sets what brings the panel to the front, when a world has been opened. */
    public void onRaise(Runnable action) {
        raise = action;
    }

    public ViewportCamera camera() {
        return canvas.camera.get();
    }

    private static <B extends ButtonBase> B tool(B button, @Nullable Feather icon, String name) {
        button.setGraphic(icon == null ? null : new FontIcon(icon));
        button.setMnemonicParsing(false);
        return Widgets.styled(Widgets.described(button, name), Styles.FLAT);
    }

    private static Label pill(Pos corner) {
        Label label = Widgets.hiddenWhileEmpty(Widgets.label("", "viewport-pill"));
        label.setMouseTransparent(true);
        StackPane.setAlignment(label, corner);
        return label;
    }

    private void update() {
        Dimension2D grid = model.grid();
        free.setSelected(grid.getWidth() == 0);
        onGrid.setSelected(grid.getWidth() > 0);
        cell.setText(SnapPopOver.text(grid.getWidth()) + " × " + SnapPopOver.text(grid.getHeight()));
        Widgets.present(cell, grid.getWidth() > 0);
        List<MenuItem> choices = new ArrayList<>();
        if (model.hasRooms()) {
            choices.add(Widgets.item("This Scene", () -> chooseWorld(null)));
        }
        model.worlds().forEach(file -> choices.add(Widgets.item(AssetFile.stem(file), () -> chooseWorld(file))));
        worlds.getItems().setAll(choices);
        worlds.setText(model.worldFile().map(AssetFile::stem).orElse("This Scene"));
        Widgets.present(worlds, choices.size() > 1);
        depths.getItems()
                .setAll(model.depths().stream()
                        .map(depth -> Widgets.item("Depth " + depth, () -> {
                            model.chosen.set(Set.of());
                            model.depth.set(depth);
                        }))
                        .toList());
        depths.setText("Depth " + model.depth.get());
        Widgets.present(depths, model.depths().size() > 1);
        hint.setVisible(model.isReady() && model.levels().isEmpty());
        describe();
        if (model.isReady() && model.takeWishForWorldView()) {
            raise.run();
        }
    }

    private void chooseWorld(@Nullable Path file) {
        model.chooseWorld(file);
        canvas.frameAll();
    }

    private void describe() {
        Optional<WorldLevel> subject = model.level(canvas.hovered.get().orElse(null))
                .or(() -> model.chosenLevels().stream().findFirst());
        Point2D move = canvas.dragged.get();
        status.setText(subject.map(level -> level.name() + "   " + level.sizeText() + "   at "
                        + SnapPopOver.text(level.box().left() + move.getX()) + ", "
                        + SnapPopOver.text(level.box().top() + move.getY()))
                .orElse(
                        model.levels().isEmpty()
                                ? ""
                                : DisplayText.count(model.levels().size(), "level", "levels")
                                        + ". Drag one to move it, and double-click to edit it"));
        problem.setText(subject.map(level -> model.picture(level.key()))
                .map(LevelPicture::problem)
                .filter(text -> !text.isEmpty())
                .orElse(model.problem()));
    }

    /** The largest cell of which every level is a whole number, unless that is tiny. */
    private void startGrid() {
        if (model.grid().getWidth() > 0) {
            update();
            return;
        }
        setGrid(commonSize(BoundingRect::width), commonSize(BoundingRect::height));
    }

    private double commonSize(ToDoubleFunction<BoundingRect> side) {
        double smallest = model.levels().stream()
                .map(WorldLevel::box)
                .mapToDouble(side)
                .min()
                .orElse(USUAL_CELL);
        double common = model.levels().stream()
                .map(level -> BigInteger.valueOf(Math.round(side.applyAsDouble(level.box()))))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .doubleValue();
        return Math.max(1, common >= smallest / 16 ? common : Math.rint(smallest));
    }

    private void setGrid(double width, double height) {
        actions.session()
                .reportFailure(
                        "Could not change the grid",
                        actions.setGrid(width, height).whenComplete((done, failure) -> update()));
    }

    private void askForCell() {
        FormPopOver.ask(
                cell,
                "The world's grid",
                "Levels snap to it when they are moved.",
                Widgets.named(new TextField(cell.getText()), "Cell size"),
                "OK",
                typed -> {
                    Matcher size = CELL.matcher(typed);
                    if (!size.matches()) {
                        return CompletableFuture.failedFuture(
                                new IllegalArgumentException("a size is two whole numbers, such as 256 x 128"));
                    }
                    return actions.setGrid(
                            Integer.parseInt(size.group(1)),
                            Integer.parseInt(Objects.requireNonNullElse(size.group(2), size.group(1))));
                });
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        canvas.setShown(shown);
    }
}
