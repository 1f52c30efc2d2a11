package dev.espalier.editor.panels.tiles;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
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

    private void learnFrom(TileLayerView layer, Cells mask) {
        Map<TileGrid.Cell, CellContent.Part> ground = TileExample.groundIn(layer.mirror.cells, mask);
        Set<Integer> tilesets =
                ground.values().stream().map(CellContent.Part::tileset).collect(Collectors.toSet());
        if (tilesets.size() == 1) {
            open(layer, tilesets.iterator().next(), TileExample.of(layer.mirror.cells, ground, layer.isDrawnYUp()));
        } else {
            model.session.announce(
                    tilesets.isEmpty()
                            ? "The selection holds no tiles, or only the background."
                            : "Select tiles of one tileset to learn from.");
        }
    }
}
