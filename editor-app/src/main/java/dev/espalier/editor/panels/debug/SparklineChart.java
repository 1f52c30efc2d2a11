package dev.espalier.editor.panels.debug;

import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;

/** A small line chart of one or two series, newest at the right. JavaFX's own chart makes a node for each point. */
final class SparklineChart extends Region {
    private static final double GUTTER = 50;
    private static final int MIN_POINTS = 30;

    private final int capacity;
    private final DoubleFunction<String> formatter;
    private final Path firstLine = Widgets.styled(new Path(), "line");
    private final Path secondLine = Widgets.styled(new Path(), "line", "second");
    private final Label top = Widgets.label("", "muted", "small");
    private final Label bottom = Widgets.label("", "muted", "small");
    private List<Double> first = List.of();
    private List<Double> second = List.of();
    private double low;
    private double high;

    /** The series fill the width, until they are {@code capacity} long. */
    SparklineChart(String name, int capacity, DoubleFunction<String> formatter) {
        this.capacity = capacity;
        this.formatter = formatter;
        getStyleClass().add("trace");
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText(name);
        setMinSize(0, 0);
        setPrefWidth(GUTTER);
        getChildren().addAll(top, bottom, firstLine, secondLine);
        firstLine.setManaged(false);
        secondLine.setManaged(false);
    }

    /** A number that is not finite leaves a gap. */
    void show(List<Double> series, List<Double> other) {
        first = series;
        second = other;
        DoubleSummaryStatistics range = Stream.concat(series.stream(), other.stream())
                .mapToDouble(Double::doubleValue)
                .filter(Double::isFinite)
                .summaryStatistics();
        low = range.getMin();
        high = range.getMax();
        top.setText(range.getCount() == 0 ? "" : formatter.apply(high));
        bottom.setText(low < high ? formatter.apply(low) : "");
        requestLayout();
    }

    /** Formats a number in about six characters at most. */
    static String plain(double number) {
        double size = Math.abs(number);
        if (size >= 1e7 || (size > 0 && size < 1e-3)) {
            return String.format(Locale.ROOT, "%.1e", number);
        }
        return size >= 1000
                ? Long.toString(Math.round(number))
                : new BigDecimal(number, new MathContext(4))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    @Override
    protected void layoutChildren() {
        double line = top.prefHeight(-1);
        top.resizeRelocate(0, low < high ? 0 : (getHeight() - line) / 2, GUTTER, line);
        bottom.resizeRelocate(0, getHeight() - line, GUTTER, line);
        firstLine.getElements().setAll(outline(first, line / 2));
        secondLine.getElements().setAll(outline(second, line / 2));
    }

    private List<PathElement> outline(List<Double> series, double margin) {
        List<PathElement> elements = new ArrayList<>();
        double right = getWidth() - 4;
        double step = (right - GUTTER) / (Math.min(capacity, Math.max(MIN_POINTS, series.size())) - 1);
        boolean joined = false;
        for (int i = 0; i < series.size(); i++) {
            double value = series.get(i);
            if (Double.isFinite(value)) {
                double share = low < high ? (high / 2 - value / 2) / (high / 2 - low / 2) : 0.5;
                double x = right - (series.size() - 1 - i) * step;
                double y = margin + share * (getHeight() - 2 * margin);
                if (!joined) {
                    elements.add(new MoveTo(x - 1, y));
                }
                elements.add(new LineTo(x, y));
            }
            joined = Double.isFinite(value);
        }
        return elements;
    }
}
