package dev.espalier.editor.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.cells.Content;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.editor.theme.Widgets;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;

/** A palette of the numbers that an integer grid names. */
final class NumberPalette extends ScrollPane {
    private final TilesModel model;
    private final VBox rows = Widgets.styled(new VBox(2), "number-palette");

    NumberPalette(TilesModel model) {
        this.model = model;
        setContent(rows);
        setFitToWidth(true);
        setAccessibleText("Values");
        model.stamp.subscribe(this::mark);
    }

    void show(LayerView layer) {
        rows.getChildren().clear();
        for (IntGrid.Meaning meaning : layer.meanings()) {
            ToggleButton row = new ToggleButton(
                    meaning.value() + "  " + Objects.toString(meaning.name(), ""),
                    new Rectangle(14, 14, Overlay.color(layer.colorOf(meaning.value()))));
            row.setMnemonicParsing(false);
            row.setMaxWidth(Double.MAX_VALUE);
            row.setUserData(Content.of(meaning.value()));
            row.setOnAction(event -> {
                if (meaning.value() == 0) {
                    model.mode.set(Mode.ERASER);
                } else {
                    model.paintWith(Stamp.of(Content.of(meaning.value())));
                }
                mark();
            });
            rows.getChildren().add(Widgets.styled(row, Styles.FLAT));
        }
        LayerActions actions = new LayerActions(model);
        addButton(Feather.PLUS, "Add value", "Adds a number to paint with", () -> actions.addMeaning(layer));
        for (LayerView tiles : actions.tilesUnder(layer)) {
            addButton(
                    Feather.LAYERS,
                    "Cover " + model.titleOf(tiles),
                    "Paints the chosen value wherever that layer has a tile",
                    () -> actions.cover(layer, tiles));
        }
        rows.getChildren().add(Widgets.hint("Change names and colours in the inspector."));
        mark();
    }

    private void addButton(Feather icon, String text, String help, Runnable action) {
        Button button = Widgets.button(icon, text, action, Styles.FLAT);
        button.setMnemonicParsing(false);
        button.setTooltip(new Tooltip(help));
        button.disableProperty().bind(Bindings.not(model.session.editable()));
        rows.getChildren().add(button);
    }

    private void mark() {
        rows.getChildren().forEach(row -> {
            if (row instanceof ToggleButton toggle) {
                toggle.setSelected(toggle.getUserData().equals(model.stamp.get().patternAt(0, 0)));
            }
        });
    }
}
