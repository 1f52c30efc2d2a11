package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.internal.level.rules.RulePattern;
import dev.espalier.ecs.internal.level.rules.RulePattern.Condition;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.ChoiceBox;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** The chosen rule's pattern, to paint with the values beside it. */
final class RulePatternEditor extends HBox {
    private static final double SIDE = 162;
    private static final Condition ANY_VALUE = Condition.ofValue(0, true);

    private record Brush(String title, Condition required) {}

    private final RuleEditorModel model;
    private final Canvas grid = new Canvas(SIDE, SIDE);
    private final Canvas cursor = new Canvas(SIDE, SIDE);
    private final StackPane board = Widgets.styled(new StackPane(grid, cursor), "rule-pattern");
    private final PanelList<Brush> brushes = new PanelList<>("rule-values", "Value to ask for", "");
    private final ChoiceBox<Integer> size = Widgets.named(new ChoiceBox<>(), "Pattern size");
    private RulePattern pattern = RulePattern.blank(3);

    /** What the present drag writes. */
    private @Nullable Condition writing;

    private int column = 1;
    private int row = 1;
    private boolean showing;

    RulePatternEditor(RuleEditorModel model) {
        super(8);
        this.model = model;
        board.setFocusTraversable(true);
        board.setAccessibleText("Pattern");
        board.setAccessibleHelp("Arrow keys choose a cell. Enter requires the value there, and Shift+Enter forbids it");
        board.setMaxHeight(SIDE);
        board.focusVisibleProperty().subscribe(this::paintCursor);
        board.setOnMousePressed(event -> {
            board.requestFocus();
            pointAt(event);
            begin(event.getButton() == MouseButton.SECONDARY || event.isShiftDown());
            event.consume();
        });
        board.setOnMouseDragged(event -> {
            pointAt(event);
            write();
        });
        board.setOnMouseReleased(event -> commit());
        board.setOnKeyPressed(this::key);
        brushes.setPainter((cell, brush) -> {
            Canvas swatch = new Canvas(13, 13);
            painter().paint(swatch.getGraphicsContext2D(), brush.required, 0, 0, 13);
            cell.setText(brush.title);
            cell.setGraphic(swatch);
        });
        brushes.setPrefHeight(0);
        size.getItems().setAll(1, 3, 5, 7, RulePattern.MAX_SIDE);
        size.setConverter(Widgets.converter(side -> side + " × " + side));
        size.setMaxWidth(Double.MAX_VALUE);
        size.valueProperty().subscribe((before, side) -> {
            if (!showing && side != null) {
                store("Resize a rule's pattern", resized(side));
            }
        });
        VBox beside = Widgets.column(brushes, size);
        beside.setSpacing(4);
        getChildren().addAll(board, Widgets.stretch(beside));
    }

    private RulePatternPainter painter() {
        return new RulePatternPainter(model.target(), model.rules());
    }

    void show(TileRule rule) {
        List<Brush> offered = new ArrayList<>();
        model.target().meanings().stream()
                .filter(it -> it.value() != 0)
                .forEach(it -> offered.add(new Brush(
                        it.value() + " " + Objects.toString(it.name(), ""), Condition.ofValue(it.value(), false))));
        model.rules().valueGroups.forEach(it -> offered.add(new Brush(it.name(), Condition.ofGroup(it.name(), false))));
        offered.add(new Brush("Any value", ANY_VALUE));
        if (!offered.equals(brushes.getItems())) {
            brushes.offer(offered);
        }
        if (writing == null) {
            pattern = Objects.requireNonNullElse(RulePatternPainter.patternOf(rule), RulePattern.blank(3));
        }
        showing = true;
        size.setValue(pattern.side());
        showing = false;
        moveTo(column, row);
        painter().paint(grid, pattern);
    }

    private RulePattern resized(int side) {
        List<Condition> conditions = new ArrayList<>();
        for (int dy = -side / 2; dy <= side / 2; dy++) {
            for (int dx = -side / 2; dx <= side / 2; dx++) {
                conditions.add(
                        Math.max(Math.abs(dx), Math.abs(dy)) > pattern.radius() ? Condition.ANY : pattern.at(dx, dy));
            }
        }
        return new RulePattern(side, conditions);
    }

    private void pointAt(MouseEvent event) {
        moveTo((int) Math.floor(event.getX() * pattern.side() / SIDE), (int)
                Math.floor(event.getY() * pattern.side() / SIDE));
    }

    private void moveTo(int x, int y) {
        column = Math.max(0, Math.min(pattern.side() - 1, x));
        row = Math.max(0, Math.min(pattern.side() - 1, y));
        paintCursor();
    }

    private void paintCursor() {
        GraphicsContext g = cursor.getGraphicsContext2D();
        double step = SIDE / pattern.side();
        g.clearRect(0, 0, SIDE, SIDE);
        if (board.isFocusVisible()) {
            g.setStroke(Color.web("#d29922"));
            g.setLineWidth(2);
            g.strokeRect(column * step + 1, row * step + 1, step - 4, step - 4);
        }
    }

    /** A press on a cell that has that condition already clears it. */
    private void begin(boolean forbidding) {
        Brush brush = brushes.getSelectionModel().getSelectedItem();
        Condition required = brush == null ? ANY_VALUE : brush.required;
        Condition wanted = new Condition(true, required.negated() != forbidding, required.value(), required.group());
        writing = wanted.equals(pattern.conditions().get(painter().indexAt(pattern, column, row)))
                ? Condition.ANY
                : wanted;
        write();
    }

    private void write() {
        if (writing != null) {
            List<Condition> conditions = new ArrayList<>(pattern.conditions());
            conditions.set(painter().indexAt(pattern, column, row), writing);
            pattern = new RulePattern(pattern.side(), conditions);
            painter().paint(grid, pattern);
        }
    }

    private void commit() {
        if (writing != null) {
            writing = null;
            store("Change a rule's pattern", pattern);
        }
    }

    private void store(String label, RulePattern next) {
        model.editRule(model.chosen.get(), label, rule -> rule.pattern = next.rows());
    }

    private void key(KeyEvent event) {
        switch (event.getCode()) {
            case LEFT -> moveTo(column - 1, row);
            case RIGHT -> moveTo(column + 1, row);
            case UP -> moveTo(column, row - 1);
            case DOWN -> moveTo(column, row + 1);
            case ENTER -> begin(event.isShiftDown());
            case DELETE, BACK_SPACE -> {
                writing = Condition.ANY;
                write();
            }
            default -> {
                return;
            }
        }
        commit();
        event.consume();
    }
}
