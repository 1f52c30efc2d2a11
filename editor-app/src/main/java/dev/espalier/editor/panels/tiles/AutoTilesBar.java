package dev.espalier.editor.panels.tiles;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The brushes that make the active layer's tiles by themselves: its tilesets' terrains, or the values that its rules follow. */
final class AutoTilesBar extends VBox {
    private final TerrainBrushes terrains;
    private final TilesModel model;
    private final AutoLayerActions actions;
    private final ObservableBooleanValue editingRules;
    private final BooleanProperty anyAutomatic = new SimpleBooleanProperty();
    private final BooleanProperty isAutomatic = new SimpleBooleanProperty();
    private final BooleanProperty holdsRules = new SimpleBooleanProperty();
    private final BooleanProperty canAddRules = new SimpleBooleanProperty();
    private final List<Node> rows = new ArrayList<>();

    /** All that {@link #rows} show and act on. */
    private List<@Nullable Object> shown = new ArrayList<>();

    /** While {@code editingRules}, the rule editor lies over a grid's palette, so its values are offered here. */
    AutoTilesBar(TilesModel model, ObservableBooleanValue editingRules) {
        super(4);
        this.editingRules = editingRules;
        editingRules.subscribe(this::update);
        this.model = model;
        terrains = new TerrainBrushes(model);
        actions = new AutoLayerActions(model);
        model.onChange(this::update);
        update();
    }

    private void update() {
        TileLayerView layer = model.active();
        AutoLayer automatic = layer == null ? null : layer.mirror.automatic;
        anyAutomatic.set(!model.automatic.all().isEmpty());
        isAutomatic.set(automatic != null);
        holdsRules.set(automatic != null && AutoLayerActions.holdsRules(automatic));
        canAddRules.set(layer != null && AutoLayerActions.canAddRules(layer));
        rows.clear();
        shown = new ArrayList<>(Collections.singletonList(layer));
        if (layer != null && layer.holdsNumbers()) {
            if (editingRules.get()
                    && layer.mirror.followers.stream().anyMatch(it -> it.setup().rules() != null)) {
                showValues(layer);
            }
            showFollowers(layer);
        } else if (layer != null) {
            if (automatic != null && automatic.setup().rules() != null && !automatic.hasTerrain()) {
                showValues(model.sourceGridOf(layer));
            } else {
                showTerrains(layer);
            }
            if (automatic != null) {
                showGroups(automatic);
                showFault(automatic);
            }
        }
        Widgets.rebuild(this, shown, () -> rows);
        Widgets.present(this, !rows.isEmpty());
    }

    private FlowPane row(String caption) {
        FlowPane row = Widgets.styled(new FlowPane(2, 2, Widgets.label(caption, "tiles-caption")), "auto-brushes");
        rows.add(row);
        return row;
    }

    private static Button brush(String name, @Nullable Node icon, String help, Runnable action) {
        Button button = Widgets.styled(Widgets.button(name, action), Styles.FLAT);
        button.setGraphic(icon);
        button.setMnemonicParsing(false);
        return Widgets.tip(Widgets.named(button, name), () -> help);
    }

    private static Node swatch(int argb) {
        return new Rectangle(12, 12, FxColors.of(argb));
    }

    private void showTerrains(TileLayerView layer) {
        AutoLayer automatic = layer.mirror.automatic;
        // Another set would change what the values mean to the rules.
        boolean fixed = automatic != null && automatic.setup().rules() != null;
        for (int position = 0; position < layer.links().size(); position++) {
            TilesetData data = layer.links().get(position).data();
            for (TerrainSet set : data == null ? List.<TerrainSet>of() : data.terrainSets()) {
                int tileset = position;
                if (set.terrains().isEmpty() || (fixed && !TerrainBrushes.follows(layer, tileset, set.name()))) {
                    continue;
                }
                shown.add(List.of(tileset, set));
                FlowPane row = row(set.name());
                for (TerrainType terrain : set.terrains()) {
                    String name = terrain.name().isEmpty() ? "Terrain " + terrain.id() : terrain.name();
                    row.getChildren()
                            .add(brush(
                                    name,
                                    swatch(ArgbColors.parse(terrain.color())),
                                    "Paints " + name + ", with its edges and corners",
                                    () -> terrains.use(layer, tileset, set, terrain.id())));
                }
            }
        }
    }

    private void showValues(@Nullable TileLayerView grid) {
        if (grid == null) {
            return;
        }
        shown.add(List.of(grid, grid.toString(), TerrainBrushes.valuesOf(grid)));
        FlowPane row = row("Paint");
        for (IntGrid.Meaning meaning : TerrainBrushes.valuesOf(grid)) {
            String name = Objects.toString(meaning.name(), "");
            row.getChildren()
                    .add(brush(
                            name.isEmpty() ? "Value " + meaning.value() : name,
                            swatch(IntGridPalette.colorOf(meaning, grid)),
                            "Paints this value in " + grid + ", and the tiles follow",
                            () -> {
                                model.choose(grid);
                                model.paintWith(TileStamp.of(CellContent.of(meaning.value())));
                            }));
        }
    }

    private void showGroups(AutoLayer layer) {
        TileRules rules = layer.setup().rules();
        MenuButton menu = Widgets.styled(new MenuButton("Optional rules"), Styles.SMALL);
        for (TileRules.Group group :
                rules == null || rules.groups == null ? List.<TileRules.Group>of() : rules.groups) {
            if (group != null && group.optional && group.name != null) {
                CheckMenuItem item = new CheckMenuItem(group.name);
                item.setMnemonicParsing(false);
                item.setSelected(layer.setup().settings().optionalGroups.contains(group.name));
                item.setOnAction(event -> actions.setGroup(layer, group.name, item.isSelected()));
                menu.getItems().add(item);
            }
        }
        if (!menu.getItems().isEmpty()) {
            shown.add(layer);
            rows.add(Widgets.enabledWhile(menu, model.session.editable()));
        }
    }

    private void showFollowers(TileLayerView grid) {
        if (grid.mirror.followers.isEmpty()) {
            return;
        }
        FlowPane row = row("Go to");
        for (TileLayerView layer : model.layers()) {
            if (layer.mirror.automatic != null && grid.mirror.followers.contains(layer.mirror.automatic)) {
                shown.add(List.of(layer, layer.toString()));
                row.getChildren()
                        .add(brush(
                                layer.toString(),
                                new FontIcon(Feather.GRID),
                                "This layer follows what you paint here. Go to it, to set tiles by hand.",
                                () -> model.choose(layer)));
            }
        }
        grid.mirror.followers.forEach(this::showFault);
    }

    private void showFault(AutoLayer layer) {
        if (!layer.isSound()) {
            String fault = layer.tiles().name() + " is not retiled: "
                    + layer.tiler().faults().get(0) + ".";
            shown.add(fault);
            rows.add(Widgets.paragraph(fault, Styles.DANGER));
        }
    }

    private AutoLayer activeLayer() {
        return Objects.requireNonNull(Objects.requireNonNull(model.active()).mirror.automatic);
    }

    List<EditorCommand> commands() {
        ObservableBooleanValue editable = model.session.editable();
        return List.of(
                ENTITY.command("Tiles > Add Rules", canAddRules.and(editable), () -> {
                    var unused = actions.addRules(Objects.requireNonNull(model.active()));
                }),
                ENTITY.command(
                        "Tiles > Move Rules to a File",
                        holdsRules.and(editable),
                        () -> actions.moveRulesToFile(activeLayer())),
                ENTITY.command("Tiles > Retile", anyAutomatic.and(editable), actions::retile),
                ENTITY.command(
                        "Tiles > Stop Automatic Tiles",
                        isAutomatic.and(editable),
                        () -> actions.detach(activeLayer())));
    }
}
