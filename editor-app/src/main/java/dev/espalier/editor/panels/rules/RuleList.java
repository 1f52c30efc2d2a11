package dev.espalier.editor.panels.rules;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.rules.RulePattern;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules.Group;
import dev.espalier.editor.panels.rules.RuleEditorModel.Place;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The groups and their rules in the order in which they are tried, each rule as its pattern and its tiles. */
final class RuleList extends ListView<Place> {
    private static final double PICTURE = 36;
    private static final int MAX_OPEN_AT_FIRST = 12;
    private static final PseudoClass GROUP = PseudoClass.getPseudoClass("group");
    private static final PseudoClass DROP = PseudoClass.getPseudoClass("drop");

    private final RuleEditorModel model;
    private final Runnable open;

    /** Whether each group that the user has folded or unfolded is open, by its id. */
    private final Map<Integer, Boolean> unfolded = new HashMap<>();

    private @Nullable Place revealed;
    private boolean showing;

    /** {@code open} shows the page of what is chosen. */
    RuleList(RuleEditorModel model, Runnable open) {
        this.model = model;
        this.open = open;
        getStyleClass().add("rule-list");
        setAccessibleText("Rules");
        setPlaceholder(
                Widgets.hint("A rule places tiles where the values around a cell fit its pattern. Add the first."));
        setCellFactory(view -> new RuleCell());
        getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (!showing && now != null) {
                revealed = now;
                model.chosen.set(now);
            }
        });
        addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        setContextMenu(new ContextMenu(
                Widgets.item("Edit", open),
                Widgets.item("Duplicate", () -> withChosen(model::duplicate)),
                Widgets.item("Move Up", () -> withChosen(it -> model.step(it, -1))),
                Widgets.item("Move Down", () -> withChosen(it -> model.step(it, 1))),
                Widgets.item("Delete", () -> withChosen(model::remove))));
    }

    private void withChosen(Consumer<Place> action) {
        Optional.ofNullable(model.chosen.get()).ifPresent(action);
    }

    private void key(KeyEvent event) {
        KeyCode code = event.getCode();
        if (event.isAltDown() && (code == KeyCode.UP || code == KeyCode.DOWN)) {
            withChosen(it -> model.step(it, code == KeyCode.UP ? -1 : 1));
        } else if (code == KeyCode.LEFT || code == KeyCode.RIGHT) {
            withChosen(it -> fold(it, code == KeyCode.RIGHT));
        } else if (code == KeyCode.ENTER) {
            open.run();
        } else if (code == KeyCode.DELETE || code == KeyCode.BACK_SPACE) {
            withChosen(model::remove);
        } else {
            return;
        }
        event.consume();
    }

    private boolean isOpen(Group group) {
        return unfolded.getOrDefault(
                group.id, model.rules().groups.size() == 1 || model.order().size() <= MAX_OPEN_AT_FIRST);
    }

    private void fold(Place place, boolean nowOpen) {
        unfolded.put(place.group(), nowOpen);
        model.chosen.set(new Place(place.group(), null));
        show();
    }

    void show() {
        Place chosen = model.chosen.get();
        boolean reveal = chosen != null && !chosen.equals(revealed);
        if (chosen != null && reveal && chosen.rule() != null) {
            unfolded.put(chosen.group(), true);
        }
        List<Place> places = new ArrayList<>();
        for (Group group : model.rules().groups) {
            places.add(new Place(group.id, null));
            if (isOpen(group)) {
                group.rules.forEach(rule -> places.add(new Place(group.id, rule.id)));
            }
        }
        showing = true;
        if (!places.equals(getItems())) {
            getItems().setAll(places);
        }
        getSelectionModel().select(places.indexOf(chosen));
        if (reveal) {
            scrollTo(Math.max(0, places.indexOf(chosen) - 3));
        }
        showing = false;
        revealed = chosen;
        // The cells are kept, so that a click which chooses a row still reaches the button that it was on.
        lookupAll(".list-cell").stream().filter(RuleCell.class::isInstance).forEach(cell -> ((RuleCell) cell).fill());
    }

    /** What sets a rule apart, besides its pictures and its buttons. */
    private static String traits(TileRule rule) {
        List<String> words = new ArrayList<>();
        if (RulePatternPainter.patternOf(rule) == null || rule.tiles.isEmpty()) {
            words.add(rule.tiles.isEmpty() ? "no tiles" : "broken");
        }
        if (rule.tiles.size() > 1) {
            words.add("1 of " + rule.tiles.size());
        }
        if (rule.chance < 1) {
            words.add(Math.round(rule.chance * 100) + "%");
        }
        if (rule.moduloX > 1 || rule.moduloY > 1) {
            words.add("every " + rule.moduloX + "×" + rule.moduloY);
        }
        if (rule.noise) {
            words.add("noise");
        }
        return String.join(", ", words);
    }

    private final class RuleCell extends ListCell<Place> {
        private static final PseudoClass ON = PseudoClass.getPseudoClass("on");

        private final Canvas pattern = new Canvas(PICTURE, PICTURE);
        private final Canvas tiles = new Canvas(PICTURE, PICTURE);
        private final Label traits = Widgets.stretch(Widgets.paragraph("", "rule-traits"));
        private final Label name = Widgets.stretch(Widgets.label("", Styles.TEXT_BOLD));
        private final Label notes = Widgets.wholeLabel("", "rule-traits");
        private final Button arrow = tool(Feather.CHEVRON_DOWN, "Fold or unfold", it -> fold(it, !unfoldedNow(it)));
        private final Button flipX = toggle(Feather.CODE, "Also flipped left to right", it -> it.flipX ^= true);
        private final Button flipY = toggle(Feather.CODE, "Also flipped top to bottom", it -> it.flipY ^= true);
        private final Button stop =
                toggle(Feather.STOP_CIRCLE, "Skip the later rules on a match", it -> it.stop ^= true);
        private final Button ruleEye = toggle(Feather.EYE, "Enable or disable the rule", it -> it.enabled ^= true);
        private final Button groupEye = tool(
                Feather.EYE,
                "Enable or disable the group",
                place -> model.editGroup(place, "Enable or disable a group of rules", it -> it.enabled ^= true));
        private final Button edit = tool(null, "Edit the rule", place -> open.run());
        private final HBox ruleParts = Widgets.row("rule-line", edit, traits, flipX, flipY, stop, ruleEye);
        private final HBox groupParts = Widgets.row(
                "rule-line",
                arrow,
                name,
                notes,
                tool(Feather.PLUS, "Add a rule to the group", place -> {
                    model.addRule();
                    open.run();
                }),
                tool(Feather.SLIDERS, "Edit the group", place -> open.run()),
                groupEye);
        private @Nullable Place dragged;

        RuleCell() {
            setPrefWidth(0);
            name.setMnemonicParsing(false);
            flipY.setRotate(90);
            edit.setGraphic(Widgets.row("rule-line", pattern, new FontIcon(Feather.CHEVRON_RIGHT), tiles));
            edit.getStyleClass().add("pictures");
            setOnMouseClicked(event -> {
                if (getItem() != null && event.getClickCount() == 2) {
                    open.run();
                }
            });
            setOnDragDetected(event -> {
                dragged = getItem();
                startFullDrag();
            });
            setOnMouseDragEntered(event ->
                    pseudoClassStateChanged(DROP, getItem() != null && event.getGestureSource() instanceof RuleCell));
            setOnMouseDragExited(event -> pseudoClassStateChanged(DROP, false));
            setOnMouseDragReleased(event -> {
                if (event.getGestureSource() instanceof RuleCell from && from.dragged != null && getItem() != null) {
                    model.move(from.dragged, getItem());
                }
            });
        }

        private boolean unfoldedNow(Place place) {
            return isOpen(Objects.requireNonNull(RuleEditorModel.groupIn(model.rules(), place)));
        }

        private Button tool(@Nullable Ikon icon, String help, Consumer<Place> action) {
            Button button = Widgets.toolButton(icon, help, () -> {
                Place place = getItem();
                revealed = place;
                model.chosen.set(place);
                action.accept(place);
            });
            button.setFocusTraversable(false);
            return button;
        }

        private Button toggle(Ikon icon, String help, Consumer<TileRule> change) {
            return tool(icon, help, place -> model.editRule(place, "Change a rule: " + help, change));
        }

        @Override
        protected void updateItem(@Nullable Place place, boolean empty) {
            super.updateItem(place, empty);
            fill();
        }

        void fill() {
            Group group = model.isReady() ? RuleEditorModel.groupIn(model.rules(), getItem()) : null;
            TileRule rule = RuleEditorModel.ruleIn(model.rules(), getItem());
            pseudoClassStateChanged(GROUP, group != null && rule == null);
            setGraphic(group == null ? null : rule == null ? groupParts : ruleParts);
            setAccessibleText(
                    group == null
                            ? null
                            : rule == null
                                    ? "Group " + group.name
                                    : group.name + ", rule " + (group.rules.indexOf(rule) + 1));
            if (group != null && rule != null) {
                fill(group, rule);
            } else if (group != null) {
                name.setText(group.name);
                name.setOpacity(group.enabled ? 1 : 0.5);
                notes.setText((group.optional ? "optional · " : "")
                        + (group.biomes.isEmpty() ? "" : "biomes · ")
                        + group.rules.size());
                Widgets.setIcon(
                        (FontIcon) arrow.getGraphic(), isOpen(group) ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
                showEye(groupEye, group.enabled);
            }
        }

        private void fill(Group group, TileRule rule) {
            new RulePatternPainter(model.target(), model.rules())
                    .paint(
                            pattern,
                            Objects.requireNonNullElse(RulePatternPainter.patternOf(rule), RulePattern.blank(1)));
            tiles.getGraphicsContext2D().clearRect(0, 0, PICTURE, PICTURE);
            RuleChoices.of(rule).stream()
                    .limit(1)
                    .forEach(first -> model.target().paintTiles(tiles, first));
            edit.getGraphic().setOpacity(rule.enabled && group.enabled ? 1 : 0.35);
            traits.setText(traits(rule) + " ");
            flipX.pseudoClassStateChanged(ON, rule.flipX);
            flipY.pseudoClassStateChanged(ON, rule.flipY);
            stop.pseudoClassStateChanged(ON, rule.stop);
            showEye(ruleEye, rule.enabled);
        }

        private static void showEye(Button eye, boolean enabled) {
            Widgets.setIcon((FontIcon) eye.getGraphic(), enabled ? Feather.EYE : Feather.EYE_OFF);
            eye.pseudoClassStateChanged(ON, !enabled);
        }
    }
}
