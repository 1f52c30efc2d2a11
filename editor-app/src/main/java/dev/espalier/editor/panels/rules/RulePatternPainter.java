package dev.espalier.editor.panels.rules;

import dev.espalier.ecs.internal.level.rules.RulePattern;
import dev.espalier.ecs.internal.level.rules.RulePattern.Condition;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import java.util.List;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/** Draws a pattern as a square of cells: a colour where a value is required, and a cross where it is forbidden. */
record RulePatternPainter(RuleTarget target, TileRules rules) {
    private static final Color UNASKED = Color.gray(0.5, 0.18);
    private static final Color ANY_VALUE = Color.gray(0.85);
    private static final Color CROSS = Color.web("#f85149");
    private static final double MIN_LABEL_PIXELS = 20;

    /** Null if the rule's pattern is broken. */
    static @Nullable RulePattern patternOf(TileRule rule) {
        try {
            return RulePattern.parse(rule.pattern);
        } catch (IllegalArgumentException broken) {
            return null;
        }
    }

    /** The index among a pattern's conditions of a cell as it is shown. */
    int indexAt(RulePattern pattern, int column, int row) {
        return (target.isYUp() ? pattern.side() - 1 - row : row) * pattern.side() + column;
    }

    void paint(Canvas canvas, RulePattern pattern) {
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        double step = canvas.getWidth() / pattern.side();
        for (int row = 0; row < pattern.side(); row++) {
            for (int column = 0; column < pattern.side(); column++) {
                double x = Math.rint(column * step);
                double y = Math.rint(row * step);
                double side = Math.floor(step) - (step < MIN_LABEL_PIXELS ? 1 : 2);
                paint(g, pattern.conditions().get(indexAt(pattern, column, row)), x, y, side);
                if (row == pattern.radius() && column == row && step >= MIN_LABEL_PIXELS) {
                    g.setStroke(Color.web("#58a6ff"));
                    g.setLineWidth(2);
                    g.strokeRect(x + 1, y + 1, side - 2, side - 2);
                }
            }
        }
    }

    /** An empty cell is shown as one in which any value is forbidden. */
    void paint(GraphicsContext g, Condition it, double x, double y, double side) {
        g.setFill(UNASKED);
        g.fillRect(x, y, side, side);
        if (!it.asked()) {
            return;
        }
        boolean anyValue = it.group().isEmpty() && it.value() == 0;
        boolean forbidden = it.negated() != anyValue;
        List<Color> colors = anyValue ? List.of(ANY_VALUE) : colorsOf(it);
        for (int i = 0; i < colors.size(); i++) {
            g.setFill(forbidden ? colors.get(i).deriveColor(0, 1, 1, anyValue ? 0.05 : 0.4) : colors.get(i));
            g.fillRect(x + side * i / colors.size(), y, side / colors.size(), side);
        }
        if (forbidden) {
            double inset = side / 4;
            g.setStroke(CROSS);
            g.setLineWidth(Math.max(1, side / 10));
            g.strokeLine(x + inset, y + inset, x + side - inset, y + side - inset);
            g.strokeLine(x + inset, y + side - inset, x + side - inset, y + inset);
        }
        if (side >= MIN_LABEL_PIXELS && !(anyValue && forbidden)) {
            g.setFill(
                    !forbidden && colors.get(0).grayscale().getRed() > 0.5
                            ? Color.BLACK
                            : forbidden ? Color.gray(0.6) : Color.WHITE);
            g.setFont(Font.font(Math.min(12, side / 2.2)));
            String label = anyValue ? "any" : it.group().isEmpty() ? String.valueOf(it.value()) : it.group();
            g.fillText(label, x + 4, y + Math.min(14, side / 2), side - 6);
        }
    }

    private List<Color> colorsOf(Condition it) {
        List<Color> colors = rules.valueGroups.stream()
                .filter(group -> group.name().equals(it.group()))
                .flatMap(group -> group.values().stream())
                .limit(4)
                .map(target::colorOf)
                .toList();
        return it.group().isEmpty()
                ? List.of(target.colorOf(it.value()))
                : colors.isEmpty() ? List.of(Color.GRAY) : colors;
    }
}
