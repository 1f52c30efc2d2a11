package dev.espalier.editor.panels.rules;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.editor.panels.rules.RuleChoices.Anchor;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** What the chosen rule places: its choices, and the palette to take them from. */
final class RuleTilesEditor extends VBox {
    private static final double SIDE = 34;

    private final RuleEditorModel model;
    private final HBox strip = Widgets.styled(new HBox(2), "rule-choices");
    private final CheckBox asStamp = new CheckBox("As a stamp, held at");
    private final ChoiceBox<Anchor> anchor = Widgets.named(new ChoiceBox<>(), "Anchor of the stamp");
    private List<CellContent> choices = List.of();
    private final BorderPane picker = new BorderPane();
    private int shownId;
    private boolean showing;

    RuleTilesEditor(RuleEditorModel model) {
        super(4);
        this.model = model;
        ScrollPane scroller = new ScrollPane(strip);
        scroller.setMinHeight(SIDE + 12);
        scroller.setPrefHeight(SIDE + 12);
        scroller.setFitToHeight(true);
        asStamp.setMinWidth(USE_PREF_SIZE);
        Widgets.tip(asStamp, () -> "A block of tiles is placed whole, in place of one of its tiles at random");
        anchor.getItems().setAll(Anchor.values());
        anchor.setConverter(Widgets.converter(Anchor::title));
        anchor.setValue(Anchor.TOP_LEFT);
        anchor.disableProperty().bind(asStamp.selectedProperty().not());
        anchor.valueProperty().subscribe((before, now) -> {
            if (!showing && now != null) {
                store(choices.stream()
                        .map(it -> RuleChoices.isStamp(it) ? anchored(it, now) : it)
                        .toList());
            }
        });
        picker.setMinHeight(0);
        setMinHeight(0);
        setVgrow(picker, Priority.ALWAYS);
        getChildren().addAll(scroller, Widgets.row("rule-controls", asStamp, Widgets.stretch(anchor)), picker);
    }

    private CellContent anchored(CellContent stamp, Anchor at) {
        return RuleChoices.anchored(stamp, at, model.target().isYUp());
    }

    void show(TileRule rule) {
        choices = RuleChoices.of(rule);
        picker.setCenter(model.target().tilePicker(choices, this::take));
        CellContent stamp =
                choices.stream().filter(RuleChoices::isStamp).findFirst().orElse(null);
        if (rule.id != shownId || stamp != null) {
            asStamp.setSelected(rule.id == shownId ? asStamp.isSelected() : stamp != null);
            showing = true;
            Stream.concat(Stream.of(anchor.getValue()), Stream.of(Anchor.values()))
                    .filter(it -> stamp != null && anchored(stamp, it).equals(stamp))
                    .findFirst()
                    .ifPresent(anchor::setValue);
            showing = false;
        }
        shownId = rule.id;
        strip.getChildren().clear();
        for (int i = 0; i < choices.size(); i++) {
            strip.getChildren().add(choiceButton(i));
        }
        if (choices.isEmpty()) {
            strip.getChildren().add(Widgets.label("Click or drag on the sheet. Ctrl or ⌘ adds.", "muted"));
        }
    }

    private Node choiceButton(int index) {
        Canvas picture = new Canvas(SIDE, SIDE);
        model.target().paintTiles(picture, choices.get(index));
        Button button = Widgets.button("", "Remove choice " + (index + 1), () -> {
            List<CellContent> rest = new ArrayList<>(choices);
            rest.remove(index);
            store(rest);
        });
        button.setGraphic(picture);
        return Widgets.tip(
                Widgets.styled(button, Styles.FLAT), () -> "One of these is chosen at random. Click to remove it.");
    }

    private void take(Cells block, boolean adding) {
        List<CellContent> next = new ArrayList<>(adding ? choices : List.of());
        next.addAll(
                asStamp.isSelected()
                        ? List.of(
                                anchored(RuleChoices.stamp(block, model.target().grid()), anchor.getValue()))
                        : RuleChoices.singly(block));
        store(next);
    }

    private void store(List<CellContent> next) {
        model.editRule(
                model.chosen.get(),
                "Change a rule's tiles",
                rule -> rule.tiles = next.stream().map(CellContent::toString).toList());
    }
}
