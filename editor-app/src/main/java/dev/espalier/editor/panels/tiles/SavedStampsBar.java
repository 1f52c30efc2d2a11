package dev.espalier.editor.panels.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.editor.panels.tiles.SavedStamps.Saved;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.FlowPane;

/** Pictures of the saved stamps whose tilesets the active layer has. A click paints with one. */
final class SavedStampsBar extends ScrollPane {
    private static final double SIDE = 40;
    private static final int MAX_CELLS = 65_536;

    private final TilesModel model;
    private final FlowPane row = Widgets.styled(new FlowPane(2, 2), "saved-stamps");
    private final SerialTaskQueue files = new SerialTaskQueue();
    private List<Saved> all = List.of();

    SavedStampsBar(TilesModel model) {
        this.model = model;
        setContent(row);
        setFitToWidth(true);
        setMaxHeight(2.6 * SIDE);
        setAccessibleText("Saved stamps");
        model.viewport.images().onLoaded(this::update);
    }

    void reload() {
        access("Reading the saved stamps", SavedStamps::read);
    }

    private void access(String label, Callable<List<Saved>> work) {
        model.session.reportFailure(
                label, UiFutures.onUi(files.submitBlocking(work)).thenAccept(now -> {
                    all = now;
                    update();
                }));
    }

    /** Saves the selected tiles of the active layer while a selecting tool is in use, and otherwise the brush's. */
    void save() {
        TileSelection selection = model.selection.get();
        if (selection == null || !model.mode.get().selects()) {
            save(model.stamp.get());
            return;
        }
        model.session.reportFailure(
                "Saving the stamp", selection.layer().mirror.fetchAll().thenAccept(whole -> {
                    Cells cells = new Cells();
                    selection
                            .mask()
                            .forEach((x, y, mark) -> cells.set(
                                    x, y, selection.layer().mirror.cells.get(x, y)));
                    save(whole && cells.size() > 0 ? TileStamp.cut(cells, cells.bounds()) : TileStamp.NONE);
                }));
    }

    private void save(TileStamp stamp) {
        TileLayerView layer = model.active();
        if (layer == null || stamp.isEmpty() || stamp.cells().size() > MAX_CELLS) {
            model.session.announce("A stamp holds from 1 to " + DisplayText.number(MAX_CELLS) + " tiles.");
            return;
        }
        TileStamp seen = model.asOnScreen(stamp);
        Saved saved = new Saved(
                UUID.randomUUID().toString(),
                layer.links().stream().map(TilesetResolver.Found::name).toList(),
                new TileStamp(seen.cells().copy(), seen.width(), seen.height()));
        access("Saving the stamp", () -> SavedStamps.change(stamps -> stamps.add(saved)));
    }

    void update() {
        TileLayerView layer = model.active();
        row.getChildren().clear();
        for (Saved saved : all) {
            TilesetMatcher tilesets = layer == null || layer.holdsNumbers()
                    ? null
                    : TilesetMatcher.named(saved.tilesets(), layer.links());
            if (layer != null
                    && tilesets != null
                    && tilesets.missing(saved.stamp().cells()) == null) {
                Cells cells = new Cells();
                saved.stamp().cells().forEach((x, y, content) -> cells.set(x, y, tilesets.renumber(content)));
                row.getChildren()
                        .add(button(
                                saved,
                                layer,
                                new TileStamp(
                                        cells,
                                        saved.stamp().width(),
                                        saved.stamp().height())));
            }
        }
        Widgets.present(this, !row.getChildren().isEmpty());
    }

    private Node button(Saved saved, TileLayerView layer, TileStamp stamp) {
        Canvas picture = new Canvas(SIDE, SIDE);
        TileThumbnails.paint(picture, layer, model.asOnScreen(stamp).cells(), model.textures);
        String name = "Stamp " + (row.getChildren().size() + 1) + ", " + stamp.width() + " × " + stamp.height();
        Button button =
                Widgets.styled(Widgets.button("", name, () -> model.paintWith(model.asOnScreen(stamp))), Styles.FLAT);
        button.setGraphic(picture);
        Widgets.tip(button, () -> name + ". Right-click to remove it.");
        Runnable remove = () -> access(
                "Removing the stamp",
                () -> SavedStamps.change(stamps -> stamps.removeIf(it -> it.id().equals(saved.id()))));
        button.setContextMenu(new ContextMenu(Widgets.item("Remove Stamp", remove)));
        Widgets.onKey(button, Set.of(KeyCode.DELETE), remove);
        return button;
    }
}
