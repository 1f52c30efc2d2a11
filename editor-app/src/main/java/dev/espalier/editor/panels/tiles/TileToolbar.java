package dev.espalier.editor.panels.tiles;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tile tools, the options of the one in use, and the commands that go with them. */
final class TileToolbar extends VBox {
    private final TilesModel model;
    private final TileSelectionActions selecting;
    private final ObservableBooleanValue hasLayer;
    private final BooleanBinding selects;
    private final List<EditorCommand> commands = new ArrayList<>();
    private final Map<String, Runnable> editing;

    TileToolbar(
            TilesModel model,
            TileSelectionActions selecting,
            SavedStampsBar stamps,
            BooleanProperty hasLayer,
            BooleanProperty hasTileLayer) {
        super(2);
        this.model = model;
        this.selecting = selecting;
        this.hasLayer = hasLayer;
        editing = Map.of(
                "Cut", selecting::cut,
                "Copy", selecting::copy,
                "Delete", selecting::delete,
                "Select All", selecting::selectAll);
        selects = Bindings.createBooleanBinding(() -> model.mode.get().selects(), model.mode);
        BooleanBinding inUse = model.mode.isNotEqualTo(TileToolMode.SELECT);
        BooleanBinding selected = model.selection.isNotNull();
        BooleanBinding changeable = selected.and(model.session.editable());
        BooleanBinding holding = selected.or(model.pasting.isNotNull());
        BooleanBinding hasStamp = hasTileLayer.and(
                Bindings.createBooleanBinding(() -> !model.stamp.get().isEmpty(), model.stamp));
        BooleanBinding canTurn =
                selects.and(holding).or(selects.not().and(hasStamp).and(inUse));

        FlowPane tools = Widgets.styled(new FlowPane(1, 1), "tiles-tools");
        for (TileToolMode mode : TileToolMode.values()) {
            EditorCommand choose = add(
                    mode.title, mode.key, mode == TileToolMode.SELECT ? inUse : hasLayer, () -> model.mode.set(mode));
            if (mode == TileToolMode.BOX) {
                tools.getChildren().add(new Separator(Orientation.VERTICAL));
            }
            if (mode != TileToolMode.SELECT) {
                tools.getChildren().add(toolButton(mode, choose));
            }
        }
        Node flipX = button(Feather.CODE, add("Flip Left to Right", "X", canTurn, () -> turn(TileTurn.FLIP_X)));
        Node flipY = button(Feather.CODE, add("Flip Top to Bottom", "Y", canTurn, () -> turn(TileTurn.FLIP_Y)));
        flipY.setRotate(90);
        Node turn = button(Feather.ROTATE_CW, add("Turn Clockwise", "Z", canTurn, () -> turn(TileTurn.CLOCKWISE)));
        add("Deselect", "Esc", holding, this::deselect);
        BooleanBinding canSave =
                selects.and(selected).and(hasTileLayer).or(selects.not().and(hasStamp));
        Node save = button(Feather.STAR, add("Save as a Stamp", "", canSave, stamps::save));
        List<Node> forSelecting = List.of(
                button(Feather.SCISSORS, ENTITY.command("Cut tiles", "Shortcut+X", changeable, selecting::cut)),
                button(Feather.COPY, ENTITY.command("Copy tiles", "Shortcut+C", selected, selecting::copy)),
                button(
                        Feather.CLIPBOARD,
                        ENTITY.command("Paste tiles", "Shortcut+V", model.session.editable(), this::paste)),
                button(Feather.TRASH_2, ENTITY.command("Delete tiles", "Delete", changeable, selecting::delete)),
                option(
                        "All layers",
                        Feather.LAYERS,
                        model.allLayers,
                        "Select in All Layers or One",
                        "A",
                        "The selection takes in the room's unlocked layers and its entities"));
        Node random = option(
                "Random",
                Feather.SHUFFLE,
                model.random,
                "Paint at Random or as Chosen",
                "Shift+B",
                "Each cell gets one of the chosen tiles, by their weights");
        FlowPane options = Widgets.styled(new FlowPane(1, 1, flipX, flipY, turn, save, random), "tiles-tools");
        options.getChildren().addAll(forSelecting);
        selects.subscribe(now -> {
            forSelecting.forEach(node -> Widgets.present(node, now));
            Widgets.present(random, !now);
        });
        getChildren().addAll(tools, options);
    }

    private EditorCommand add(String title, String keys, ObservableBooleanValue enabled, Runnable action) {
        EditorCommand command = ENTITY.command("Tiles > " + title, keys, enabled, action);
        commands.add(command);
        return command;
    }

    /** The Space that starts a pan would press a focused button again, so none takes the focus. */
    private static <B extends ButtonBase> B unfocused(B button) {
        button.setFocusTraversable(false);
        return button;
    }

    private static Node button(Ikon icon, EditorCommand command) {
        return unfocused(command.iconButton(icon, "frame-button"));
    }

    /** Pressing the tool in use puts it away. */
    private Node toolButton(TileToolMode mode, EditorCommand choose) {
        ToggleButton button = Widgets.styled(new ToggleButton(null, new FontIcon(mode.icon)), Styles.FLAT);
        button.setAccessibleText(mode.title);
        button.setTooltip(choose.tooltipWithKey(mode.title));
        model.mode.subscribe(now -> button.setSelected(now == mode));
        button.setOnAction(event -> model.mode.set(button.isSelected() ? mode : TileToolMode.SELECT));
        return unfocused(button);
    }

    private Node option(String text, Ikon icon, BooleanProperty state, String title, String keys, String help) {
        EditorCommand toggle = add(title, keys, hasLayer, () -> state.set(!state.get()));
        ToggleButton button = Widgets.styled(new ToggleButton(text, new FontIcon(icon)), Styles.FLAT, "worded");
        button.setTooltip(toggle.tooltipWithKey(help));
        button.selectedProperty().bindBidirectional(state);
        return unfocused(button);
    }

    private void turn(TileTurn turn) {
        TileClipboard.Copy pasted = model.pasting.get();
        TileLayerView layer = model.active();
        if (pasted != null && layer != null && pasted.block().allows(turn)) {
            model.pasting.set(pasted.with(pasted.block().turned(turn, layer.isDrawnYUp())));
        } else if (pasted != null) {
            model.session.announce(TileSelectionActions.NOT_SQUARE);
        } else if (selects.get()) {
            selecting.turn(turn);
        } else {
            model.turnStamp(turn);
        }
    }

    private void deselect() {
        if (model.pasting.get() != null) {
            model.pasting.set(null);
        } else {
            model.selection.set(null);
        }
    }

    private void paste() {
        selecting.afterwards(() -> {
            TileClipboard.Copy copy = TileClipboard.get();
            if (copy == null || !hasLayer.get()) {
                model.session.announce(
                        copy == null ? "Nothing to paste: copy some tiles." : "There is no layer to paste into.");
                return;
            }
            model.mode.set(selects.get() ? model.mode.get() : TileToolMode.BOX);
            model.pasting.set(copy);
        });
    }

    List<EditorCommand> commands() {
        return commands;
    }

    /** The selected entity is the layer while tiles are selected, and must not be what these commands cut or delete. */
    EditorCommand alsoForTiles(EditorCommand command, Runnable showPanel) {
        Runnable own = editing.get(command.title());
        if (command.title().equals("Paste")) {
            return command.doing(command.enabled(), () -> {
                if (TileClipboard.get() == null && !selecting.isBusy()) {
                    command.action().run();
                } else {
                    showPanel.run();
                    paste();
                }
            });
        }
        BooleanBinding forTiles = selects.or(model.selection.isNotNull());
        return own == null
                ? command
                : command.doing(forTiles.or(command.enabled()), () -> (forTiles.get() ? own : command.action()).run());
    }
}
