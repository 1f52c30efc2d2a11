package dev.espalier.editor.panels.tiles;

import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Slider;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The layers of the current room from the top down, to choose, show, lock, fade and reorder them. */
public final class LayersPanel implements EditorPanel {
    /** What a line shows. The list is only rebuilt when one of these changes, which most frames do not do. */
    private record Line(
            RoomLayerRow.Key key, String name, int percent, boolean visible, boolean locked, boolean solo) {}

    final LayersModel model;

    private final WorldSession session;
    private final PanelList<Line> list = new PanelList<>("layers", "Layers", "This scene has no layers yet.");
    private final Label room = Widgets.label("", Styles.TEXT_BOLD);
    private final Slider opacity = Widgets.named(new Slider(0, 100, 100), "Opacity");
    private final BooleanProperty hasCurrent = new SimpleBooleanProperty();
    private final List<EditorCommand> commands;
    private final VBox root;
    private WorldSession.@Nullable Gesture fading;
    private @Nullable RoomLayerRow faded;
    private boolean updating;

    public LayersPanel(TilesPanel tiles) {
        model = new LayersModel(tiles.model);
        session = tiles.model.session;
        BooleanBinding changeable = hasCurrent.and(session.editable());
        EditorCommand raise = ENTITY.command("Layers > Raise Layer", changeable, () -> moveCurrent(-1));
        EditorCommand lower = ENTITY.command("Layers > Lower Layer", changeable, () -> moveCurrent(1));
        commands = List.of(
                raise,
                lower,
                ENTITY.command("Layers > Hide or Show Layer", hasCurrent, () -> withCurrent(model::toggleVisible)),
                ENTITY.command("Layers > Lock or Unlock Layer", hasCurrent, () -> withCurrent(model::toggleLocked)),
                ENTITY.command("Layers > Solo Layer", hasCurrent, () -> withCurrent(model::toggleSolo)),
                ENTITY.command(
                        "Layers > Dim Other Layers",
                        EditorCommand.ALWAYS,
                        () -> model.dimOthers.set(!model.dimOthers.get())));
        ToggleButton dim = Widgets.styled(new ToggleButton(null, new FontIcon(Feather.SUNSET)), Styles.FLAT);
        dim.selectedProperty().bindBidirectional(model.dimOthers);
        HBox header = Widgets.row(
                "tiles-tools",
                Widgets.stretch(room),
                Widgets.described(dim, "Dim the other layers"),
                raise.iconButton(Feather.ARROW_UP, "frame-button"),
                lower.iconButton(Feather.ARROW_DOWN, "frame-button"),
                tiles.layerAdder());
        header.getStyleClass().add("layers-bar");
        Label percent = Widgets.wholeLabel("", "layers-percent");
        percent.textProperty().bind(opacity.valueProperty().map(it -> Math.round(it.doubleValue()) + "%"));
        opacity.setBlockIncrement(5);
        opacity.valueProperty().subscribe(this::fade);
        opacity.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> beginFading());
        opacity.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> endFading());
        HBox footer = Widgets.row(
                "layers-bar", Widgets.wholeLabel("Opacity", "tiles-caption"), Widgets.stretch(opacity), percent);
        list.setCellFactory(view -> new LineCell());
        list.getSelectionModel().selectedItemProperty().subscribe((before, line) -> {
            if (!updating && line != null) {
                withRow(line, model::choose);
            }
        });
        Widgets.onKey(list, Set.of(KeyCode.SPACE), () -> withCurrent(model::toggleVisible));
        root = Widgets.styled(Widgets.column(list, header), "layers-panel");
        root.getChildren().add(footer);
        root.getStylesheets().add(EditorTheme.sheet(TilesPanel.class, "tiles.css"));
        model.onChange(this::update);
        session.editable().subscribe(this::update);
    }

    private void update() {
        List<Line> lines = model.rows().stream()
                .map(row -> new Line(
                        row.key(),
                        row.name(),
                        (int) Math.round(100 * row.opacity()),
                        model.isVisible(row),
                        model.isLocked(row),
                        model.isSolo(row)))
                .toList();
        RoomLayerRow current = model.current();
        updating = true;
        room.setText(model.roomName());
        if (!lines.equals(list.getItems())) {
            list.getItems().setAll(lines);
        }
        list.getSelectionModel().select(current == null ? -1 : model.rows().indexOf(current));
        hasCurrent.set(current != null);
        opacity.setDisable(current == null
                || current.parts().isEmpty()
                || !session.editable().get());
        if (fading == null && current != null && !current.equals(faded)) {
            // Until now the frames still showed the row as it was before the drag.
            faded = null;
            opacity.setValue(100 * current.opacity());
        }
        updating = false;
    }

    private void withCurrent(Consumer<RoomLayerRow> action) {
        Optional.ofNullable(model.current()).ifPresent(action);
    }

    private void withRow(Line line, Consumer<RoomLayerRow> action) {
        model.rows().stream()
                .filter(row -> row.key().equals(line.key))
                .findFirst()
                .ifPresent(action);
    }

    private void moveCurrent(int by) {
        withCurrent(row -> model.move(row.key(), model.rows().indexOf(row) + by));
    }

    private void beginFading() {
        endFading();
        faded = model.current();
        fading = faded == null ? null : session.begin("Set the opacity of " + faded.name());
    }

    private void endFading() {
        if (fading != null) {
            fading.commit();
            fading = null;
        }
    }

    private void fade() {
        boolean byKey = fading == null;
        if (!updating && byKey) {
            beginFading();
        }
        if (!updating && fading != null && faded != null) {
            fading.update(model.fading(faded, Math.round(opacity.getValue()) / 100.0));
        }
        if (byKey) {
            endFading();
        }
    }

    private final class LineCell extends ListCell<Line> {
        private static final PseudoClass ON = PseudoClass.getPseudoClass("on");
        private static final PseudoClass DROP_ABOVE = PseudoClass.getPseudoClass("drop-above");
        private static final PseudoClass DROP_BELOW = PseudoClass.getPseudoClass("drop-below");

        private final FontIcon icon = new FontIcon();
        private final Label name = Widgets.stretch(new Label("", icon));
        private final Label percent = Widgets.wholeLabel("", "muted");
        private final Button solo = toggle(Feather.DISC, "Show only this layer", model::toggleSolo);
        private final Button lock = toggle(Feather.UNLOCK, "Lock or unlock", model::toggleLocked);
        private final Button eye = toggle(Feather.EYE, "Hide or show", model::toggleVisible);
        private final HBox parts = Widgets.row("layers-line", name, percent, solo, lock, eye);
        private RoomLayerRow.@Nullable Key dragged;

        LineCell() {
            setPrefWidth(0);
            name.setMnemonicParsing(false);
            setOnDragDetected(event -> {
                if (getItem() != null && session.editable().get()) {
                    dragged = getItem().key;
                    startFullDrag();
                }
            });
            setOnMouseReleased(event -> dragged = null);
            setOnMouseDragEntered(event -> {
                if (event.getGestureSource() instanceof LineCell from && !from.equals(this) && getItem() != null) {
                    pseudoClassStateChanged(from.getIndex() > getIndex() ? DROP_ABOVE : DROP_BELOW, true);
                }
            });
            setOnMouseDragExited(
                    event -> List.of(DROP_ABOVE, DROP_BELOW).forEach(it -> pseudoClassStateChanged(it, false)));
            setOnMouseDragReleased(event -> {
                if (event.getGestureSource() instanceof LineCell from && from.dragged != null) {
                    model.move(
                            from.dragged, Math.min(getIndex(), list.getItems().size() - 1));
                }
            });
        }

        private Button toggle(Ikon picture, String help, Consumer<RoomLayerRow> action) {
            Button button = Widgets.toolButton(picture, help, () -> withRow(getItem(), action));
            button.setFocusTraversable(false);
            return button;
        }

        @Override
        protected void updateItem(@Nullable Line line, boolean empty) {
            super.updateItem(line, empty);
            setGraphic(line == null ? null : parts);
            setAccessibleText(line == null ? null : line.name);
            if (line != null) {
                Widgets.setIcon(
                        icon,
                        switch (line.key.kind()) {
                            case TILES -> Feather.GRID;
                            case NUMBERS -> Feather.HASH;
                            case IMAGE -> Feather.IMAGE;
                            case ENTITIES -> Feather.BOX;
                        });
                name.setText(line.name);
                name.setOpacity(line.visible ? 1 : 0.72);
                percent.setText(line.percent == 100 ? "" : line.percent + "%");
                show(solo, Feather.DISC, line.solo, (line.solo ? "End the solo of " : "Solo ") + line.name);
                show(
                        lock,
                        line.locked ? Feather.LOCK : Feather.UNLOCK,
                        line.locked,
                        (line.locked ? "Unlock " : "Lock ") + line.name);
                show(
                        eye,
                        line.visible ? Feather.EYE : Feather.EYE_OFF,
                        !line.visible,
                        (line.visible ? "Hide " : "Show ") + line.name);
            }
        }

        private static void show(Button button, Ikon picture, boolean on, String name) {
            Widgets.setIcon((FontIcon) button.getGraphic(), picture);
            button.pseudoClassStateChanged(ON, on);
            button.setAccessibleText(name);
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        endFading();
        model.setShown(shown);
    }

    @Override
    public List<EditorCommand> commands() {
        return commands;
    }
}
