package dev.espalier.editor.panels.viewport;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.editor.panels.viewport.mapping.PositionFieldGuesser;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.model.ViewportModel.Plot;
import dev.espalier.editor.panels.viewport.model.ViewportToolKind;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.shape.SVGPath;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The buttons that float over the picture. In a narrow panel they take more rows. */
final class ViewportToolbar extends FlowPane {
    private static final String MAGNET = "M1 1h4v6a2 2 0 0 0 4 0V1h4v6a6 6 0 0 1-12 0zM1 4h4M9 4h4";

    private final ViewportModel model;
    private final ViewportCommands commands;

    /** Null while a panel's tool has the pointer. */
    private final ObservableValue<ViewportToolKind> chosen;

    private final MenuButton positions = new MenuButton();

    ViewportToolbar(ViewportModel model, ViewportCommands commands, ObservableBooleanValue panelToolActive) {
        this.model = model;
        this.commands = commands;
        getStyleClass().add("viewport-toolbar");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        chosen = Bindings.createObjectBinding(
                () -> panelToolActive.get() ? null : model.tool.get(), panelToolActive, model.tool);
        for (ViewportToolKind kind : ViewportToolKind.values()) {
            getChildren().add(tool(kind));
        }
        decorate(positions, Feather.MAP_PIN, "Positions to plot", "");
        positions.setId("viewport-positions");
        positions.setMnemonicParsing(false);
        positions.setOnShowing(event -> listPositions());
        model.onFrame(this::namePositions);
        listPositions();
        namePositions();
        Button frameSelection =
                button(Feather.CROSSHAIR, "Frame selection", "Frame Selection", model.framing::frameSelection);
        frameSelection.disableProperty().bind(model.canFrameSelection.not());
        Button follow = button(Feather.VIDEO, "Follow the game's camera", "", model.framing::followGameCamera);
        follow.visibleProperty().bind(model.picture.present);
        follow.managedProperty().bind(model.picture.present);
        Button zoom = new Button();
        describe(zoom, "Zoom to 100%", "Zoom to 100%");
        zoom.getStyleClass().add("zoom");
        Runnable showZoom = () -> zoom.setText(percent(model.camera.get().zoom() / model.pixelsPerUnit()));
        model.camera.subscribe(camera -> showZoom.run());
        model.onDrawing(showZoom);
        zoom.setOnAction(event -> model.framing.zoomToActualSize());
        getChildren()
                .addAll(
                        new Separator(Orientation.VERTICAL),
                        snapping(),
                        new Separator(Orientation.VERTICAL),
                        frameSelection,
                        button(Feather.MAXIMIZE, "Frame all", "Frame All", model.framing::frameAll),
                        follow,
                        zoom,
                        new Separator(Orientation.VERTICAL),
                        options(),
                        positions);
    }

    @Override
    protected double computePrefWidth(double height) {
        double buttons = getManagedChildren().stream()
                .mapToDouble(
                        child -> snapSizeX(Math.max(child.prefWidth(-1), child.minWidth(-1))) + snapSpaceX(getHgap()))
                .sum();
        return snappedLeftInset() + buttons + snappedRightInset();
    }

    private ToggleButton tool(ViewportToolKind kind) {
        ToggleButton button = new ToggleButton();
        decorate(button, kind.icon, kind.title + " tool", "Tool > " + kind.title);
        return Widgets.selector(button, chosen, kind, commands::choose);
    }

    private ToggleButton snapping() {
        SVGPath magnet = new SVGPath();
        magnet.setContent(MAGNET);
        magnet.getStyleClass().add("magnet");
        ToggleButton toggle = new ToggleButton(null, magnet);
        describe(toggle, "Snap to the grid", "Snap or Move Freely");
        toggle.selectedProperty().bindBidirectional(model.snapping);
        return toggle;
    }

    private MenuButton options() {
        MenuButton options = new MenuButton();
        decorate(options, Feather.EYE, "What the viewport shows", "");
        CheckMenuItem all = check("Labels of Pictures Too", model.allLabels);
        all.disableProperty().bind(model.labels.not());

        CheckMenuItem world = check("The Game's World", model.picture.world);
        CheckMenuItem userInterface = check("The Game's User Interface", model.picture.userInterface);
        List.of(world, userInterface).forEach(item -> item.visibleProperty().bind(model.picture.present));
        options.getItems()
                .addAll(
                        world,
                        userInterface,
                        check("Grid", model.grid),
                        check("Labels", model.labels),
                        all,
                        check("Arrows for References", model.arrows),
                        check("Physics Bodies", model.bodies),
                        check("Animations", model.presenter.clock.playing),
                        check("Parallax", model.presenter.parallax),
                        check("Y Axis Points Up", model.yUp),
                        new SeparatorMenuItem(),
                        Widgets.item("Grid and Snapping…", commands::askForSnap));
        return options;
    }

    private static CheckMenuItem check(String title, BooleanProperty state) {
        CheckMenuItem item = new CheckMenuItem(title);
        item.selectedProperty().bindBidirectional(state);
        return item;
    }

    static String percent(double zoom) {
        double percent = zoom * 100;
        BigDecimal rounded =
                percent >= 10 ? BigDecimal.valueOf(Math.round(percent)) : new BigDecimal(percent, new MathContext(2));
        return rounded.stripTrailingZeros().toPlainString() + "%";
    }

    private void namePositions() {
        PositionFields plotted = model.frame().position();
        positions.setText(plotted == null ? "" : PositionFieldGuesser.title(plotted, model.frame()));
    }

    private void listPositions() {
        ViewportFrame frame = model.frame();
        PositionFields best = model.automaticPlot(frame);
        List<PositionFields> choices = new ArrayList<>(PositionFieldGuesser.candidates(frame.types()));
        PositionFields chosen = model.plot.get().fields();
        if (chosen != null && !choices.contains(chosen)) {
            choices.add(chosen);
        }
        List<MenuItem> items = new ArrayList<>();
        String guess = best == null
                ? (model.picture.present.get() ? "the game's picture" : "none found")
                : PositionFieldGuesser.title(best, frame);
        items.add(choice("Automatic (" + guess + ")", Plot.AUTOMATIC));
        items.add(choice("Level Components Only", Plot.NONE));
        choices.forEach(
                fields -> items.add(choice(PositionFieldGuesser.title(fields, frame), new Plot(false, fields))));
        MenuItem other = Widgets.item("Choose Fields…", !frame.types().isEmpty(), commands::askForPositions);
        items.addAll(List.of(new SeparatorMenuItem(), other));
        if (model.picture.present.get()) {
            items.add(Widgets.item(
                    "Choose the Fields That Move the Selection…", commands.canAskWhatMoves(), commands::askWhatMoves));
        }
        positions.getItems().setAll(items);
    }

    private MenuItem choice(String title, Plot plot) {
        RadioMenuItem item = new RadioMenuItem(title);
        item.setMnemonicParsing(false);
        item.setSelected(plot.equals(model.plot.get()));
        item.setOnAction(event -> model.plot.set(plot));
        return item;
    }

    private Button button(Feather icon, String name, String command, Runnable action) {
        Button button = new Button();
        decorate(button, icon, name, command);
        button.setOnAction(event -> action.run());
        return button;
    }

    private void decorate(ButtonBase button, Feather icon, String name, String command) {
        button.setGraphic(new FontIcon(icon));
        describe(button, name, command);
    }

    /** The tooltip gives the key of the command with that title, if there is one. */
    private void describe(ButtonBase button, String name, String command) {
        button.getStyleClass().add(Styles.FLAT);
        button.setAccessibleText(name);
        button.setTooltip(commands.all().stream()
                .filter(it -> it.title().equals(command))
                .findFirst()
                .map(it -> it.tooltipWithKey(name))
                .orElseGet(() -> new Tooltip(name)));
        // A click must leave the focus alone, or the Space that starts a pan would press the button again.
        button.setFocusTraversable(false);
    }
}
