package dev.espalier.editor.panels.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Tiles panel's ways into the tileset editor, and its switch for the tiles' collision shapes. */
final class TilesetButtons {
    private static final int MAX_EXAMPLE_CELLS = 10_000;

    /** Sits beside the choice of tileset. */
    final HBox row;

    /** Is there only while tiles are selected. */
    final Button learn = Widgets.button(Feather.ZAP, "Learn from selection", this::learn, Styles.SMALL);

    private final TilesModel model;
    private final IntSupplier shownTileset;
    private final TileCollisionOverlay overlay;
    private final BooleanProperty canEdit = new SimpleBooleanProperty();
    private final BooleanBinding canLearn;

    /** {@code shownTileset} gives the position of the palette's tileset in the active layer. */
    TilesetButtons(TilesModel model, IntSupplier shownTileset) {
        this.model = model;
        this.shownTileset = shownTileset;
        overlay = new TileCollisionOverlay(model);
        model.viewport.addTool(overlay);
        ToggleButton collision = Widgets.styled(new ToggleButton(null, new FontIcon(Feather.SHIELD)), Styles.FLAT);
        collision.selectedProperty().bindBidirectional(overlay.shown);
        row = Widgets.row(
                "tiles-tools",
                Widgets.enabledWhile(Widgets.iconButton(Feather.EDIT, "Edit tileset", this::edit), canEdit),
                Widgets.described(collision, "Show tile collision"));
        row.setMinWidth(Region.USE_PREF_SIZE);
        canLearn = Bindings.createBooleanBinding(
                () -> model.selection.get() != null
                        && !model.selection.get().layer().holdsNumbers(),
                model.selection);
        learn.setMaxWidth(Double.MAX_VALUE);
        learn.setFocusTraversable(false);
        learn.setTooltip(new Tooltip("Proposes a terrain whose tiles go where they do in the selection"));
        canLearn.subscribe(can -> Widgets.present(learn, can));
        model.onChange(() -> {
            TileLayerView layer = model.active();
            canEdit.set(layer != null && !layer.links().isEmpty());
            if (layer != null && model.sourceOf(layer) == null) {
                model.tilesets.host().anchorPaths();
            }
        });
    }

    List<EditorCommand> commands() {
        return List.of(
                EditorCommand.Menu.ENTITY.command("Tiles > Edit Tileset", canEdit, this::edit),
                EditorCommand.Menu.ENTITY.command("Tiles > Learn from Selection", canLearn, this::learn),
                EditorCommand.Menu.ENTITY.command(
                        "Tiles > Show or Hide Tile Collision",
                        EditorCommand.ALWAYS,
                        () -> overlay.shown.set(!overlay.shown.get())));
    }

    private void edit() {
        open(Objects.requireNonNull(model.active()), Math.max(0, shownTileset.getAsInt()), null);
    }

    private void open(TileLayerView layer, int position, @Nullable TileExample example) {
        TilesetResolver.Found found =
                position < layer.links().size() ? layer.links().get(position) : null;
        if (found == null || (found.file().isEmpty() && found.data() == null)) {
            model.session.announce("This tileset of " + layer + " is missing.");
        } else {
            model.tilesets.host().edit(found.file(), found.entity(), example);
        }
    }

    private void learn() {
        TileSelection selection = Objects.requireNonNull(model.selection.get());
        TileLayerView layer = selection.layer();
        if (GridGeometry.isStaggered(layer.grid())) {
            model.session.announce("A terrain can be learned only on a rectangular or isometric grid.");
        } else if (selection.mask().size() > MAX_EXAMPLE_CELLS) {
            model.session.announce("Select an example of at most " + DisplayText.number(MAX_EXAMPLE_CELLS) + " cells.");
        } else {
            var unused = layer.mirror.fetchAll().thenAccept(whole -> {
                if (whole) {
                    learnFrom(layer, selection.mask());
                } else {
                    model.session.announce("The tiles of " + layer + " cannot be read.");
                }
            });
        }
    }

    /** Takes the bottom tile of each cell, since those above it are decoration. */
    private void learnFrom(TileLayerView layer, Cells mask) {
        Map<TileGrid.Cell, CellContent.Part> selected = new HashMap<>();
        mask.forEach((x, y, mark) -> {
            CellContent content = layer.mirror.cells.get(x, y);
            if (content != null) {
                selected.put(new TileGrid.Cell(x, y), content.parts().get(0));
            }
        });
        Set<Integer> tilesets =
                selected.values().stream().map(CellContent.Part::tileset).collect(Collectors.toSet());
        if (tilesets.size() != 1) {
            model.session.announce(
                    tilesets.isEmpty()
                            ? "The selection holds no tiles."
                            : "Select tiles of one tileset to learn from.");
            return;
        }
        int tileset = tilesets.iterator().next();
        Set<Integer> ids = selected.values().stream().map(CellContent.Part::id).collect(Collectors.toSet());
        int down = layer.isDrawnYUp() ? -1 : 1;
        Map<TileGrid.Cell, Tile> tiles = new HashMap<>();
        Set<TileGrid.Cell> filled = new HashSet<>();
        selected.forEach((cell, part) -> {
            tiles.put(
                    new TileGrid.Cell(cell.x(), down * cell.y()),
                    Tile.of(0, part.id()).withFlips(part.flipX(), part.flipY(), part.diagonal()));
            // Where the selection cuts through the ground, the same tiles go on outside it.
            for (int y = cell.y() - 1; y <= cell.y() + 1; y++) {
                for (int x = cell.x() - 1; x <= cell.x() + 1; x++) {
                    CellContent near = layer.mirror.cells.get(x, y);
                    if (near != null
                            && near.parts().get(0).tileset() == tileset
                            && ids.contains(near.parts().get(0).id())) {
                        filled.add(new TileGrid.Cell(x, down * y));
                    }
                }
            }
        });
        open(layer, tileset, new TileExample(tiles, filled));
    }
}
