package dev.espalier.editor.viewport;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.PositionFields;
import dev.espalier.editor.viewport.ViewportModel.Plot;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The buttons that float over the picture. */
final class Toolbar extends HBox {
    private final ViewportModel model;
    private final MenuButton positions = new MenuButton();

    Toolbar(ViewportModel model) {
        this.model = model;
        getStyleClass().add("viewport-toolbar");
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);

        dress(positions, Feather.MAP_PIN, "Positions to plot", "");
        positions.setMnemonicParsing(false);
        positions.setOnShowing(event -> listPositions());
        model.onFrame(this::namePositions);
        listPositions();
        namePositions();

        Button frameSelection = button(Feather.CROSSHAIR, "Frame selection", " (F)", model::frameSelection);
        frameSelection.disableProperty().bind(model.canFrameSelection.not());
        Button zoom = new Button();
        describe(zoom, "Zoom to 100%", " (0)");
        zoom.getStyleClass().add("zoom");
        zoom.textProperty().bind(model.camera.map(camera -> percent(camera.zoom())));
        zoom.setOnAction(event -> model.zoomTo(1));
        getChildren()
                .addAll(
                        positions,
                        new Separator(Orientation.VERTICAL),
                        frameSelection,
                        button(Feather.MAXIMIZE, "Frame all", " (Shift+F)", model::frameAll),
                        zoom,
                        new Separator(Orientation.VERTICAL),
                        toggle(Feather.HASH, "Show grid", model.grid),
                        toggle(Feather.TAG, "Show labels", model.labels),
                        toggle(Feather.ARROW_UP, "Y axis points up", model.yUp));
    }

    static String percent(double zoom) {
        double percent = zoom * 100;
        BigDecimal rounded =
                percent >= 10 ? BigDecimal.valueOf(Math.round(percent)) : new BigDecimal(percent, new MathContext(2));
        return rounded.stripTrailingZeros().toPlainString() + "%";
    }

    private void namePositions() {
        PositionFields plotted = model.frame().position();
        positions.setText(plotted == null ? "" : PositionGuess.title(plotted, model.frame()));
    }

    private void listPositions() {
        Frame frame = model.frame();
        PositionFields best = PositionGuess.best(frame);
        List<PositionFields> choices = new ArrayList<>(PositionGuess.candidates(frame.types()));
        PositionFields chosen = model.plot.get().fields();
        if (chosen != null && !choices.contains(chosen)) {
            choices.add(chosen);
        }
        List<MenuItem> items = new ArrayList<>();
        String guess = best == null ? "none found" : PositionGuess.title(best, frame);
        items.add(choice("Automatic (" + guess + ")", Plot.AUTOMATIC));
        items.add(choice("Level components only", Plot.NONE));
        choices.forEach(fields -> items.add(choice(PositionGuess.title(fields, frame), new Plot(false, fields))));
        MenuItem other = new MenuItem("Choose fields…");
        other.setDisable(frame.types().isEmpty());
        other.setOnAction(event -> chooseFields());
        items.addAll(List.of(new SeparatorMenuItem(), other));
        positions.getItems().setAll(items);
    }

    private MenuItem choice(String title, Plot plot) {
        RadioMenuItem item = new RadioMenuItem(title);
        item.setMnemonicParsing(false);
        item.setSelected(plot.equals(model.plot.get()));
        item.setOnAction(event -> model.plot.set(plot));
        return item;
    }

    void chooseFields() {
        if (!model.frame().types().isEmpty()) {
            PositionDialog dialog = new PositionDialog(model.frame());
            dialog.initOwner(getScene().getWindow());
            dialog.resultProperty().addListener((property, before, fields) -> model.plot.set(new Plot(false, fields)));
            dialog.show();
        }
    }

    private static Button button(Feather icon, String name, String keys, Runnable action) {
        Button button = new Button();
        dress(button, icon, name, keys);
        button.setOnAction(event -> action.run());
        return button;
    }

    private static ToggleButton toggle(Feather icon, String name, BooleanProperty state) {
        ToggleButton toggle = new ToggleButton();
        dress(toggle, icon, name, "");
        toggle.selectedProperty().bindBidirectional(state);
        return toggle;
    }

    private static void dress(ButtonBase button, Feather icon, String name, String keys) {
        button.setGraphic(new FontIcon(icon));
        describe(button, name, keys);
    }

    private static void describe(ButtonBase button, String name, String keys) {
        button.getStyleClass().add(Styles.FLAT);
        button.setAccessibleText(name);
        button.setTooltip(new Tooltip(name + keys));
        // A click must leave the focus alone, or the Space that starts a pan would press the button again.
        button.setFocusTraversable(false);
    }
}
