package dev.espalier.editor.panels.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.kordamp.ikonli.feather.Feather;

/** A palette of the numbers that an integer grid names. */
final class IntGridPalette extends ScrollPane {
    private final TilesModel model;
    private final VBox rows = Widgets.styled(new VBox(2), "number-palette");

    IntGridPalette(TilesModel model) {
        this.model = model;
        setContent(rows);
        setFitToWidth(true);
        setAccessibleText("Values");
        model.stamp.subscribe(this::mark);
    }

    void show(TileLayerView layer) {
        TileLayerActions actions = new TileLayerActions(model);
        List<IntGrid.Meaning> values = TerrainBrushes.valuesOf(layer);
        List<TileLayerView> under = actions.tilesUnder(layer);
        String hint = layer.mirror.followers.stream().anyMatch(AutoLayer::hasTerrain)
                ? "Change terrains in the tileset editor, and other values in the inspector."
                : "Change names and colours in the inspector.";
        List<Object> shown =
                List.of(layer, values, under, under.stream().map(model::titleOf).toList(), hint);
        Widgets.rebuild(rows, shown, () -> {
            List<Node> all = new ArrayList<>();
            values.forEach(meaning -> all.add(row(meaning, layer)));
            all.add(button(Feather.PLUS, "Add value", "Adds a number to paint with", () -> actions.addMeaning(layer)));
            under.forEach(tiles -> all.add(button(
                    Feather.LAYERS,
                    "Cover " + model.titleOf(tiles),
                    "Paints the chosen value wherever that layer has a tile",
                    () -> actions.cover(layer, tiles))));
            all.add(Widgets.hint(hint));
            return all;
        });
        mark();
    }

    private Node row(IntGrid.Meaning meaning, TileLayerView layer) {
        ToggleButton row = new ToggleButton(
                meaning.value() + "  " + Objects.toString(meaning.name(), ""),
                new Rectangle(14, 14, FxColors.of(colorOf(meaning, layer))));
        row.setMnemonicParsing(false);
        row.setMaxWidth(Double.MAX_VALUE);
        row.setUserData(CellContent.of(meaning.value()));
        row.setOnAction(event -> {
            if (meaning.value() == 0) {
                model.mode.set(TileToolMode.ERASER);
            } else {
                model.paintWith(TileStamp.of(CellContent.of(meaning.value())));
            }
            mark();
        });
        return Widgets.styled(row, Styles.FLAT);
    }

    static int colorOf(IntGrid.Meaning meaning, TileLayerView grid) {
        return grid.meanings().contains(meaning) ? grid.colorOf(meaning.value()) : ArgbColors.parse(meaning.color());
    }

    private Node button(Feather icon, String text, String help, Runnable action) {
        Button button = Widgets.button(icon, text, action, Styles.FLAT);
        button.setMnemonicParsing(false);
        button.setTooltip(new Tooltip(help));
        button.disableProperty().bind(Bindings.not(model.session.editable()));
        return button;
    }

    private void mark() {
        rows.getChildren().forEach(row -> {
            if (row instanceof ToggleButton toggle) {
                toggle.setSelected(toggle.getUserData().equals(model.stamp.get().patternAt(0, 0)));
            }
        });
    }
}
