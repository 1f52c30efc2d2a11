package dev.espalier.editor.panels.tiles;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.history.FollowUpEdits;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The layer to paint, the tools and the palette. Making it also gives the viewport its layers. */
public final class TilesPanel implements EditorPanel {

    final TilesModel model;

    private final TileLayerActions actions;
    private final BorderPane root = Widgets.styled(new BorderPane(), "tiles-panel");
    private final ComboBox<TileLayerView> layers = new ComboBox<>();
    private final ComboBox<String> tilesets = new ComboBox<>();
    private final MenuButton addTileset = adder("Add tileset");
    private final HBox tilesetRow = row("Tileset", tilesets, addTileset);
    private final Button useTileset;
    private final Node noLayer;
    private final Node noTileset;
    private final AutoTilesBar automatic;
    private final TileFindings findings;
    private final MissingTileFindings missing;
    private final RuleEditing rules;
    private final VBox header;
    private final TilePalette tiles;
    private final IntGridPalette numbers;
    private final Label advice = Widgets.paragraph("", "tiles-advice");
    private final BooleanProperty hasLayer = new SimpleBooleanProperty();
    private final BooleanProperty hasTileLayer = new SimpleBooleanProperty();
    private final TilesetButtons tilesetButtons;
    private final TileToolbar toolbar;
    private final SavedStampsBar stamps;
    private final VBox footer;
    private @Nullable TileLayerView listed;
    private boolean updating;

    public TilesPanel(ClientSession session, Viewport viewport) {
        model = new TilesModel(session, viewport);
        actions = new TileLayerActions(model);
        tiles = new TilePalette(viewport.images(), model.stamp, block -> model.paintWith(model.asOnScreen(block)));
        numbers = new IntGridPalette(model);
        useTileset = button(Feather.LINK, "Use a tileset…", this::offerTilesets);
        noLayer = card(
                "Paint floors and walls on a tile layer, and collision on an integer grid.",
                button(Feather.GRID, "New tile layer", () -> actions.newLayer(false)),
                button(Feather.HASH, "New integer grid", () -> actions.newLayer(true)));
        noTileset = card(
                "This layer has no tileset yet.", button(Feather.IMAGE, "New tileset…", this::newTileset), useTileset);
        TileSelectionActions selecting = new TileSelectionActions(model, session.history());
        stamps = new SavedStampsBar(model);
        toolbar = new TileToolbar(model, selecting, stamps, hasLayer, hasTileLayer);
        rules = new RuleEditing(model, session.history());
        viewport.addTool(rules);
        viewport.addTool(new TilePaintTool(model));
        viewport.addTool(new TileSelectTool(model, selecting));
        tilesetButtons =
                new TilesetButtons(model, () -> tilesets.getSelectionModel().getSelectedIndex());
        tilesetRow.getChildren().add(tilesetButtons.row);
        Widgets.enabledWhile(addTileset, session.editable());
        addTileset.getItems().add(Widgets.item("New Tileset…", this::newTileset));
        addTileset.setOnShowing(event -> listOffers());
        layers.setConverter(Widgets.converter(model::titleOf));
        layers.setOnAction(event -> {
            if (!updating && layers.getValue() != null && !layers.getValue().equals(model.active())) {
                model.choose(layers.getValue());
            }
        });
        tilesets.getSelectionModel().selectedIndexProperty().subscribe(this::showPalette);
        automatic = new AutoTilesBar(model, rules.open);
        findings = new TileFindings(model.automatic);
        missing = new MissingTileFindings(model);
        HBox layerRow = row("Layer", layers, layerAdder());
        layerRow.getChildren().add(rules.button());
        header = Widgets.styled(
                new VBox(6, layerRow, toolbar, tilesetButtons.learn, automatic, tilesetRow), "tiles-header");

        advice.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> model.pasting.get() != null
                                ? "Click to put it down. X, Y and Z flip and turn it, and Escape drops it."
                                : model.mode.get().advice,
                        model.mode,
                        model.pasting));
        footer = new VBox(stamps, Widgets.row("tiles-footer", Widgets.stretch(advice), zoomButtons()));
        root.getStylesheets().add(EditorTheme.sheet(TilesPanel.class, "tiles.css"));
        model.onChange(this::update);
        rules.open.subscribe(this::update);
        model.stamp.subscribe(this::showStampsTileset);
        viewport.images().onLoaded(this::showPalette);
        update();
    }

    /** A new button that offers each kind of layer. */
    MenuButton layerAdder() {
        MenuButton button = Widgets.enabledWhile(adder("Add layer"), model.session.editable());
        button.getItems()
                .addAll(
                        Widgets.item("New Tile Layer", () -> actions.newLayer(false)),
                        Widgets.item("New Integer Grid", () -> actions.newLayer(true)));
        return button;
    }

    private static MenuButton adder(String name) {
        MenuButton button = Widgets.styled(new MenuButton(null, new FontIcon(Feather.PLUS)), Styles.FLAT, "no-arrow");
        button.setMinWidth(Region.USE_PREF_SIZE);
        return Widgets.described(button, name);
    }

    private static HBox row(String title, ComboBox<?> choice, Node adder) {
        Widgets.named(Widgets.stretch(choice), title);
        return Widgets.styled(new HBox(6, Widgets.label(title, "tiles-caption"), choice, adder), "tiles-row");
    }

    private Node zoomButtons() {
        HBox buttons = Widgets.row(
                "tiles-tools",
                Widgets.iconButton(Feather.ZOOM_OUT, "Zoom the palette out", () -> tiles.zoomStep(-1)),
                Widgets.iconButton(Feather.ZOOM_IN, "Zoom the palette in", () -> tiles.zoomStep(1)),
                Widgets.iconButton(Feather.MINIMIZE, "Fit the palette", tiles::zoomToFit));
        buttons.getChildren().forEach(button -> button.setFocusTraversable(false));
        buttons.setMinWidth(Region.USE_PREF_SIZE);
        tiles.parentProperty().subscribe(parent -> Widgets.present(buttons, parent != null));
        return buttons;
    }

    private void update() {
        TileLayerView layer = model.active();
        hasLayer.set(layer != null);
        hasTileLayer.set(layer != null && !layer.holdsNumbers());
        updating = true;
        // Emptied first, so that a renamed layer is shown afresh.
        layers.setValue(null);
        layers.getItems().setAll(model.layers());
        layers.setValue(layer);
        List<String> names = new ArrayList<>();
        (layer == null ? List.<TilesetResolver.Found>of() : layer.links())
                .forEach(link ->
                        names.add(names.contains(link.name()) ? link.name() + " (" + names.size() + ")" : link.name()));
        if (!names.equals(tilesets.getItems())) {
            boolean grew = Objects.equals(layer, listed)
                    && names.size() > tilesets.getItems().size();
            tilesets.getItems().setAll(names);
            tilesets.getSelectionModel().clearAndSelect(grew ? names.size() - 1 : 0);
        }
        listed = layer;
        updating = false;
        boolean editingRules = rules.node() != null;
        Widgets.present(tilesetRow, hasTileLayer.get() && !editingRules);
        root.setTop(layer == null ? null : header);
        root.setBottom(layer == null || editingRules ? null : footer);
        if (layer != null && layer.holdsNumbers()) {
            numbers.show(layer);
        }
        stamps.update();
        showPalette();
    }

    private void showPalette() {
        TileLayerView layer = model.active();
        int position = Math.max(0, tilesets.getSelectionModel().getSelectedIndex());
        if (updating) {
            return;
        }
        Node ruleEditor = rules.node();
        if (ruleEditor != null) {
            root.setCenter(ruleEditor);
        } else if (layer == null) {
            root.setCenter(noLayer);
        } else if (!layer.state().problem().isEmpty()) {
            root.setCenter(card(
                    "The cells of this layer cannot be read: " + layer.state().problem()));
        } else if (layer.holdsNumbers()) {
            root.setCenter(numbers);
        } else if (position >= layer.links().size()) {
            root.setCenter(noTileset);
        } else {
            showTileset(layer.links().get(position), position);
        }
    }

    private void showTileset(TilesetResolver.Found found, int position) {
        Tileset tileset = found.tileset();
        String problem = tileset == null
                ? found.problem()
                : tileset.image.isEmpty()
                        ? null
                        : model.viewport.images().problem(tileset.image, BoundingRect.at(0, 0));
        if (tileset != null && problem == null) {
            tiles.show(tileset, position);
            root.setCenter(tiles);
        } else {
            root.setCenter(card(Objects.toString(problem, "")));
        }
    }

    private void showStampsTileset() {
        CellContent first = model.stamp.get().patternAt(0, 0);
        if (hasTileLayer.get()
                && first != null
                && first.top().tileset() < tilesets.getItems().size()) {
            tilesets.getSelectionModel().select(first.top().tileset());
        }
    }

    private Button button(Ikon icon, String text, Runnable action) {
        return Widgets.enabledWhile(Widgets.button(icon, text, action), model.session.editable());
    }

    private static Node card(String text, Node... buttons) {
        VBox card = Widgets.styled(new VBox(8, Widgets.hint(text)), "tiles-card");
        card.getChildren().addAll(buttons);
        return card;
    }

    private void listOffers() {
        addTileset.getItems().remove(1, addTileset.getItems().size());
        withOffers(items -> {
            addTileset.getItems().remove(1, addTileset.getItems().size());
            addTileset.getItems().addAll(items);
        });
    }

    private void offerTilesets() {
        withOffers(items -> {
            if (items.isEmpty()) {
                model.session.announce(
                        "There is no tileset yet, in this scene or its project. Make one with Entity > Tiles > New Tileset.");
            } else {
                new ContextMenu(items.toArray(MenuItem[]::new))
                        .show(useTileset.getScene() == null ? addTileset : useTileset, Side.BOTTOM, 0, 0);
            }
        });
    }

    private void offerLayersToCover() {
        TileLayerView grid = Objects.requireNonNull(model.active());
        List<TileLayerView> under = actions.tilesUnder(grid);
        if (under.isEmpty()) {
            model.session.announce("No tile layer has this grid and place.");
        } else {
            SearchableChoiceBox.ask(
                    layers, "Layer to cover", under, model::titleOf, layer -> actions.cover(grid, layer));
        }
    }

    private void withOffers(Consumer<List<MenuItem>> show) {
        TileLayerView layer = model.active();
        if (layer != null) {
            var unused = actions.offers(layer)
                    .thenAccept(offers -> show.accept(offers.stream()
                            .map(found -> Widgets.item("Use " + found.name(), () -> actions.addTileset(layer, found)))
                            .toList()));
        }
    }

    private void newTileset() {
        TileLayerView layer = model.active();
        if (layer != null) {
            var unused = actions.filesEndingIn(TilesetDialog.IMAGE_ENDINGS).thenAccept(files -> {
                TilesetDialog dialog = new TilesetDialog(model.viewport.images(), actions.assetFolder(), files);
                dialog.resultProperty()
                        .subscribe((before, it) -> actions.createTileset(layer, it.name(), it.tileset(), it.folder()));
                Widgets.open(dialog, root.getScene().getWindow());
            });
        }
    }

    /** Retiles after an edit of rules or settings, for the history. */
    public FollowUpEdits followUp() {
        return new SettingsRetiler(model.session, model.automatic);
    }

    /** The tilesets of the world and of its layers, with absolute images. */
    public List<Tileset> knownTilesets() {
        return model.tilesets.known().stream()
                .map(TilesetResolver.Found::tileset)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The project's assets, or else the files beside the scene, that have one of some endings. */
    public CompletableFuture<List<Path>> assetsEndingIn(List<String> endings) {
        return actions.filesEndingIn(endings);
    }

    /** The problems of the automatic layers. */
    public CompletableFuture<List<DocumentFinding>> findings() {
        return findings.find()
                .thenCombine(
                        missing.find(),
                        (rules, tiles) ->
                                Stream.concat(rules.stream(), tiles.stream()).toList());
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setShown(shown);
        rules.setShown(shown);
        if (shown) {
            stamps.reload();
        }
    }

    public void setHost(TilesetHost host) {
        model.tilesets.setHost(host);
    }

    /** Reads the tileset files again, as their tabs have them. */
    public void reloadTilesets() {
        model.tilesets.reload();
    }

    /** Makes one of the window's commands, such as Cut, act on tiles while they are being selected or were copied last. */
    public EditorCommand alsoForTiles(EditorCommand command, Runnable showPanel) {
        return toolbar.alsoForTiles(command, showPanel);
    }

    @Override
    public List<EditorCommand> commands() {
        ObservableBooleanValue editable = model.session.editable();
        BooleanBinding hasGrid = hasLayer.and(hasTileLayer.not()).and(editable);
        List<EditorCommand> commands = new ArrayList<>(List.of(
                ENTITY.command("Tiles > New Tile Layer", editable, () -> actions.newLayer(false)),
                ENTITY.command("Tiles > New Integer Grid", editable, () -> actions.newLayer(true)),
                ENTITY.command("Tiles > New Tileset…", hasTileLayer.and(editable), this::newTileset),
                ENTITY.command("Tiles > Use a Tileset…", hasTileLayer.and(editable), this::offerTilesets),
                ENTITY.command(
                        "Tiles > Add a Value",
                        hasGrid,
                        () -> actions.addMeaning(Objects.requireNonNull(model.active()))),
                ENTITY.command("Tiles > Cover a Layer…", hasGrid, this::offerLayersToCover)));
        commands.addAll(automatic.commands());
        commands.add(rules.command());
        commands.addAll(tilesetButtons.commands());
        commands.addAll(toolbar.commands());
        return commands;
    }
}
