package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.panels.viewport.render.ViewportImageCache;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.ChoiceBox;
import javafx.scene.layout.BorderPane;

/** The palette from which a rule takes its tiles. It leaves the brush alone. */
final class RuleTilePicker extends BorderPane {
    private final ObjectProperty<TileStamp> marked = new SimpleObjectProperty<>(TileStamp.NONE);
    private final ChoiceBox<Integer> tilesets = Widgets.named(new ChoiceBox<>(), "Tileset of the rule");
    private final TilePalette palette;
    private List<TilesetResolver.Found> links = List.of();
    private List<CellContent> shown = List.of();
    private BiConsumer<TileStamp, Boolean> onChosen = (block, adding) -> {};

    RuleTilePicker(ViewportImageCache images) {
        palette = new TilePalette(images, marked, marked::set);
        palette.setAccessibleText("Tiles for the rule");
        palette.onReleased((block, adding) -> onChosen.accept(block, adding));
        tilesets.setConverter(Widgets.converter(
                position -> position < links.size() ? links.get(position).name() : ""));
        tilesets.setMaxWidth(Double.MAX_VALUE);
        tilesets.valueProperty().subscribe(this::showTileset);
        setMinHeight(0);
    }

    void show(TileLayerView layer, List<CellContent> choices, BiConsumer<TileStamp, Boolean> chosen) {
        onChosen = chosen;
        if (!links.equals(layer.links())) {
            links = layer.links();
            tilesets.getItems().setAll(IntStream.range(0, links.size()).boxed().toList());
            tilesets.setValue(0);
            setTop(links.size() > 1 ? tilesets : null);
        }
        if (!choices.isEmpty() && !choices.equals(shown) && choices.get(0).top().tileset() < links.size()) {
            tilesets.setValue(choices.get(0).top().tileset());
        }
        shown = choices;
        showTileset();
        Cells cells = new Cells();
        IntStream.range(0, choices.size()).forEach(i -> cells.set(i, 0, choices.get(i)));
        if (cells.hash() != marked.get().cells().hash()) {
            marked.set(new TileStamp(cells, Math.max(1, choices.size()), 1));
        }
    }

    private void showTileset() {
        int position = Objects.requireNonNullElse(tilesets.getValue(), 0);
        Tileset tileset = position < links.size() ? links.get(position).tileset() : null;
        if (tileset != null) {
            palette.show(tileset, position);
        }
        setCenter(tileset == null ? Widgets.hint("Give the layer a tileset first.") : palette);
    }
}
