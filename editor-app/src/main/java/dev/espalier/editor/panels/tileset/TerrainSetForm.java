package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls for a tileset's terrain sets, and for the terrains of the chosen one. */
final class TerrainSetForm {
    /** The kinds of set as the user chooses them. */
    private enum Matching {
        CORNERS("Corners", TerrainSet.Kind.CORNER),
        DUAL_GRID("Dual grid", TerrainSet.Kind.CORNER),
        EDGES("Edges", TerrainSet.Kind.EDGE),
        MIXED("Corners and edges", TerrainSet.Kind.MIXED);

        final String title;
        final TerrainSet.Kind kind;

        Matching(String title, TerrainSet.Kind kind) {
            this.title = title;
            this.kind = kind;
        }

        static Matching of(TerrainSet set) {
            return switch (set.kind()) {
                case CORNER -> set.dualGrid() ? DUAL_GRID : CORNERS;
                case EDGE -> EDGES;
                case MIXED -> MIXED;
            };
        }
    }

    final VBox root;

    private final TilesetEditorModel model;
    private final TerrainChoice choice;
    private final ComboBox<String> sets = Widgets.named(Widgets.stretch(new ComboBox<>()), "Terrain set");
    private final HBox setRow = TilesetWidgets.row("Set", sets);
    private final TilesetField name = new TilesetField("Name of the set", this::rename);
    private final ComboBox<Matching> matching = Widgets.named(Widgets.stretch(new ComboBox<>()), "Tiles match by");
    private final CheckBox flipX = TilesetWidgets.check("Flip X", on -> changeTurns());
    private final CheckBox flipY = TilesetWidgets.check("Flip Y", on -> changeTurns());
    private final CheckBox rotate = TilesetWidgets.check("Turn", on -> changeTurns());
    private final VBox terrains = Widgets.styled(new VBox(), "terrain-list");
    private final TilesetField terrainName =
            new TilesetField("Name of the terrain", text -> changeTerrain(text, null, null));
    private final TilesetField color =
            new TilesetField("Colour of the terrain", text -> changeTerrain(null, TilesetField.color(text), null));
    private final TilesetField weight = new TilesetField(
            "Weight of the terrain", text -> changeTerrain(null, null, TilesetField.notNegative(text)));
    private final Button removeSet;
    private final Button removeTerrain;
    private final VBox ofTerrain;
    private final VBox ofSet;
    private boolean refreshing;

    TerrainSetForm(TilesetEditorModel model, TerrainChoice choice) {
        this.model = model;
        this.choice = choice;
        MenuButton add = Widgets.described(
                Widgets.styled(
                        new MenuButton(null, new FontIcon(Feather.PLUS)), Styles.FLAT, "no-arrow", "tileset-button"),
                "Add a terrain set");
        for (Matching it : Matching.values()) {
            add.getItems()
                    .add(Widgets.item(
                            it == Matching.MIXED
                                    ? "Corners and Edges"
                                    : it == Matching.DUAL_GRID ? "Dual Grid" : it.title,
                            () -> choice.edit(
                                    "Add a terrain set",
                                    draft -> new TerrainTemplate.Target(
                                            draft.addSet(it.kind, it == Matching.DUAL_GRID)
                                                    .name(),
                                            1))));
        }
        removeSet = TilesetWidgets.small(
                Feather.TRASH_2,
                "Delete the terrain set",
                () -> model.editDetails("Delete the terrain set " + setName(), draft -> draft.removeSet(setName())));
        removeTerrain = TilesetWidgets.small(
                Feather.TRASH_2,
                "Delete the terrain",
                () -> model.editDetails(
                        "Delete a terrain",
                        draft -> draft.removeTerrain(setName(), choice.target().terrain())));
        sets.valueProperty().subscribe((before, now) -> {
            if (!refreshing && now != null) {
                choice.choose(new TerrainTemplate.Target(now, 0));
            }
        });
        matching.getItems().setAll(Matching.values());
        matching.setConverter(Widgets.converter(it -> it.title));
        matching.valueProperty().subscribe((before, now) -> {
            if (!refreshing) {
                changeSet(set -> set.withKind(now.kind, now == Matching.DUAL_GRID));
            }
        });
        ToggleButton eraser = Widgets.described(
                Widgets.styled(new ToggleButton(null, new FontIcon(Feather.DELETE)), Styles.FLAT, "tileset-button"),
                "Erase terrains");
        eraser.selectedProperty().bindBidirectional(choice.erasing);
        Button addTerrain = TilesetWidgets.small(
                Feather.PLUS,
                "Add a terrain",
                () -> choice.edit(
                        "Add a terrain", draft -> new TerrainTemplate.Target(setName(), draft.addTerrain(setName()))));
        ofTerrain = TilesetWidgets.group(
                TilesetWidgets.row("Name", terrainName),
                TilesetWidgets.row("Colour", color, Widgets.wholeLabel("Weight", "muted"), weight));
        color.setPrefWidth(40);
        ofSet = TilesetWidgets.group(
                setRow,
                TilesetWidgets.row("Name", name),
                TilesetWidgets.row("Match by", matching),
                TilesetWidgets.row(
                        "Tiles may",
                        Widgets.styled(Widgets.stretch(new FlowPane(8, 4, flipX, flipY, rotate)), "tileset-checks")),
                TilesetWidgets.heading("Terrains", eraser, addTerrain, removeTerrain),
                terrains,
                ofTerrain);
        root = TilesetWidgets.group(TilesetWidgets.heading("Terrain set", add, removeSet), ofSet);
    }

    private String setName() {
        return choice.target().set();
    }

    private void changeSet(UnaryOperator<TerrainSet> change) {
        model.editDetails("Change the terrain set " + setName(), draft -> draft.changeSet(setName(), change));
    }

    private void changeTurns() {
        changeSet(set ->
                set.withTurns(flipX.isSelected(), flipY.isSelected(), rotate.isSelected(), set.preferUnturned()));
    }

    private void rename(String text) {
        TerrainSet owner = model.data().terrainSet(text);
        if (text.isEmpty() || (owner != null && !owner.name().equals(setName()))) {
            throw new IllegalArgumentException("Enter a name that no other set has or had.");
        }
        choice.edit("Rename the terrain set " + setName(), draft -> {
            draft.changeSet(setName(), set -> set.withName(text));
            return new TerrainTemplate.Target(text, choice.target().terrain());
        });
    }

    private void changeTerrain(@Nullable String newName, @Nullable String newColor, @Nullable Float newWeight) {
        model.editDetails(
                "Change a terrain",
                draft -> draft.changeTerrain(
                        setName(),
                        choice.target().terrain(),
                        it -> new TerrainType(
                                it.id(),
                                Objects.requireNonNullElse(newName, it.name()),
                                Objects.requireNonNullElse(newColor, it.color()),
                                Objects.requireNonNullElse(newWeight, it.weight()),
                                it.icon(),
                                it.className(),
                                it.properties())));
    }

    void refresh() {
        TerrainSet set = choice.set();
        TerrainType terrain = choice.terrain();
        Widgets.present(ofSet, set != null);
        Widgets.present(ofTerrain, terrain != null);
        removeSet.setDisable(set == null);
        removeTerrain.setDisable(terrain == null);
        if (set == null) {
            return;
        }
        refreshing = true;
        List<String> names =
                model.data().terrainSets().stream().map(TerrainSet::name).toList();
        if (!names.equals(sets.getItems())) {
            sets.getItems().setAll(names);
        }
        sets.setValue(set.name());
        Widgets.present(setRow, names.size() > 1);
        matching.setValue(Matching.of(set));
        refreshing = false;
        name.show(set.name());
        flipX.setSelected(set.flipX());
        flipY.setSelected(set.flipY());
        rotate.setSelected(set.rotate());
        Widgets.rebuild(
                terrains,
                List.of(set.name(), set.terrains()),
                () -> set.terrains().stream().map(this::terrainButton).toList());
        terrains.getChildren()
                .forEach(it -> ((ToggleButton) it).setSelected(it.getUserData().equals(terrain)));
        if (terrain != null) {
            terrainName.show(terrain.name());
            color.show(terrain.color());
            weight.show(TilesetField.text(terrain.weight()));
        }
    }

    private ToggleButton terrainButton(TerrainType terrain) {
        Rectangle swatch = new Rectangle(14, 14, FxColors.parse(terrain.color()));
        swatch.setArcWidth(4);
        swatch.setArcHeight(4);
        ToggleButton button =
                new ToggleButton(terrain.name().isEmpty() ? "Terrain " + terrain.id() : terrain.name(), swatch);
        button.setMnemonicParsing(false);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setUserData(terrain);
        button.setOnAction(event -> choice.choose(new TerrainTemplate.Target(setName(), terrain.id())));
        return Widgets.styled(button, Styles.FLAT);
    }
}
