package dev.espalier.editor.debug;

import dev.espalier.editor.debug.DebugCalls.Series;
import dev.espalier.editor.debug.DebugCalls.Writers;
import dev.espalier.editor.debug.Pins.Pin;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.value.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Writers and Plots sections: a card for each field that is followed. */
final class PinCards {
    private static final double WRITERS_WIDTH = 480;
    private static final double PLOT_WIDTH = 240;
    private static final double PLOT_HEIGHT = 76;
    private static final int PLOT_TICKS = 600;

    private PinCards() {}

    static Node writers(Pins<Writers> pins) {
        return cards(
                pins,
                "Writers",
                "Right-click a field in the inspector and choose Who Writes This? The game runs on.",
                WRITERS_WIDTH,
                PinCards::writerRows);
    }

    static Node plots(Pins<Series> pins) {
        return cards(
                pins, "Plots", "Right-click a number in the inspector and choose Plot.", PLOT_WIDTH, PinCards::plot);
    }

    /** {@code body} makes a card's content, and may keep a note in its heading up to date. */
    private static <T> Node cards(
            Pins<T> pins, String name, String whenEmpty, double width, BiFunction<Pin<T>, Label, Node> body) {
        ScrollPane scroller = Parts.scroller(name);
        TilePane flow = Parts.tiles(scroller, width, "debug-cards");
        Label empty = Widgets.hint(whenEmpty);
        Map<Pin<T>, Node> made = new HashMap<>();
        InvalidationListener update = changed -> {
            made.keySet().retainAll(pins.all);
            flow.getChildren()
                    .setAll(pins.all.stream()
                            .map(pin -> made.computeIfAbsent(pin, absent -> card(pins, pin, body)))
                            .toList());
            scroller.setContent(pins.all.isEmpty() ? empty : flow);
            scroller.setVvalue(0);
        };
        pins.all.addListener(update);
        update.invalidated(pins.all);
        return scroller;
    }

    private static <T> Node card(Pins<T> pins, Pin<T> pin, BiFunction<Pin<T>, Label, Node> body) {
        Label note = Widgets.wholeLabel("", "muted");
        Label problem = Widgets.label("", "problem");
        problem.setWrapText(true);
        pin.problem.subscribe(text -> {
            problem.setText(text);
            Widgets.present(problem, !text.isEmpty());
        });
        HBox heading = new HBox(
                Widgets.label(pin.title, "strong"),
                Widgets.spacer(),
                note,
                Widgets.iconButton(Feather.X, "Stop following " + pin.title, () -> pins.remove(pin)));
        VBox card = new VBox(Widgets.styled(heading, "frame-row"), problem, body.apply(pin, note));
        return Widgets.styled(card, "debug-card");
    }

    private static Node writerRows(Pin<Writers> pin, Label note) {
        GridPane grid = new GridPane(10, 1);
        pin.latest.subscribe(latest -> latest.ifPresent(writers -> {
            note.setText(String.format(Locale.ROOT, "since tick %,d", writers.since()));
            grid.getChildren().clear();
            if (writers.rows().isEmpty()) {
                grid.addRow(0, Widgets.label("Nothing has changed it yet.", "muted"));
            }
            List<Happening> rows = writers.rows().stream()
                    .sorted(Comparator.comparing(Happening::culprit))
                    .toList();
            for (int i = 0; i < rows.size(); i++) {
                Happening row = rows.get(i);
                grid.addRow(
                        i,
                        Widgets.wholeLabel(row.culprit()),
                        Widgets.wholeLabel(Widgets.count(row.count("count"), "change", "changes"), "muted"),
                        Widgets.label(
                                "last " + (writers.ofAnyEntity() ? row.who() + " " : "") + row.fromTo() + " in "
                                        + row.when(),
                                "muted"));
            }
        }));
        return grid;
    }

    private static Node plot(Pin<Series> pin, Label note) {
        Trace trace = new Trace("Plot of " + pin.title, PLOT_TICKS, Trace::plain);
        trace.setPrefHeight(PLOT_HEIGHT);
        pin.latest.subscribe(latest -> latest.ifPresent(series -> {
            Value last = series.values().get(series.values().size() - 1);
            note.setText(last.isNull() ? "gone" : "now " + Happening.spell(last));
            trace.show(DebugCalls.numbers(series.values()), List.of());
        }));
        return trace;
    }
}
