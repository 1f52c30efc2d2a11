package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FieldWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.PlotSeries;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.WriterRow;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.debug.PinnedFields.Pin;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.TileScroller;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import javafx.beans.InvalidationListener;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Writers and Plots sections: a card for each field that is followed. */
final class PinnedFieldCards {
    private static final double WRITERS_WIDTH = 480;
    private static final double PLOT_WIDTH = 240;
    private static final double PLOT_HEIGHT = 76;
    private static final int PLOT_TICKS = 600;

    private record WriterControls(Label count, Label last) {}

    private PinnedFieldCards() {}

    static Node writers(PinnedFields<FieldWriters> pins, WorldSession session) {
        return cards(
                pins,
                "Writers",
                "Right-click a field in the inspector and choose Who Writes This? The game runs on.",
                WRITERS_WIDTH,
                (pin, note) -> writerRows(pin, note, session));
    }

    static Node plots(PinnedFields<PlotSeries> pins) {
        return cards(
                pins,
                "Plots",
                "Right-click a number in the inspector and choose Plot.",
                PLOT_WIDTH,
                PinnedFieldCards::plot);
    }

    /** {@code body} makes a card's content, and may keep a note in its heading up to date. */
    private static <T> Node cards(
            PinnedFields<T> pins, String name, String whenEmpty, double width, BiFunction<Pin<T>, Label, Node> body) {
        TileScroller scroller = new TileScroller(name, width, "debug-cards", Widgets.hint(whenEmpty));
        Map<Pin<T>, Node> made = new HashMap<>();
        InvalidationListener update = changed -> {
            made.keySet().retainAll(pins.all);
            scroller.tiles()
                    .setAll(pins.all.stream()
                            .map(pin -> made.computeIfAbsent(pin, absent -> card(pins, pin, body)))
                            .toList());
            scroller.setVvalue(0);
        };
        pins.all.addListener(update);
        update.invalidated(pins.all);
        return scroller;
    }

    private static <T> Node card(PinnedFields<T> pins, Pin<T> pin, BiFunction<Pin<T>, Label, Node> body) {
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

    private static Node writerRows(Pin<FieldWriters> pin, Label note, WorldSession session) {
        GridPane grid = new GridPane(10, 1);
        boolean ofAnyEntity = pin.request instanceof DebugWriters call && call.entity() == null;
        // A row's controls last, so that its link can be clicked while its count runs.
        Map<List<?>, WriterControls> shown = new HashMap<>();
        Label nothing = Widgets.label("Nothing has changed it yet.", "muted");
        pin.latest.subscribe(latest -> latest.ifPresent(writers -> {
            note.setText(String.format(Locale.ROOT, "since tick %,d", writers.since()));
            if (writers.writers().size() != shown.size() || shown.isEmpty()) {
                shown.clear();
                grid.getChildren().setAll(writers.writers().isEmpty() ? List.of(nothing) : List.of());
            }
            List<WriterRow> rows = writers.writers().stream()
                    .sorted(Comparator.comparing(writer -> DebugEvent.of(writer).cause()))
                    .toList();
            for (WriterRow writer : rows) {
                DebugEvent row = DebugEvent.of(writer);
                WriterControls controls = shown.computeIfAbsent(
                        Arrays.asList(row.cause(), row.change().at()), first -> {
                            WriterControls made =
                                    new WriterControls(Widgets.wholeLabel("", "muted"), Widgets.label("", "muted"));
                            HBox link = new HBox(row.sourceLink(session).toArray(Node[]::new));
                            grid.addRow(2 * shown.size(), Widgets.wholeLabel(row.cause()), link, made.count);
                            grid.add(made.last, 0, 2 * shown.size() + 1, GridPane.REMAINING, 1);
                            return made;
                        });
                controls.count.setText(DisplayText.count(writer.count(), "change", "changes"));
                controls.last.setText("last " + (ofAnyEntity ? row.who() + " " : "").stripLeading() + row.fromTo()
                        + " in " + row.when());
            }
        }));
        return grid;
    }

    private static Node plot(Pin<PlotSeries> pin, Label note) {
        SparklineChart trace = new SparklineChart("Plot of " + pin.title, PLOT_TICKS, SparklineChart::plain);
        trace.setPrefHeight(PLOT_HEIGHT);
        pin.latest.subscribe(latest -> latest.ifPresent(series -> {
            Value last = series.values().get(series.values().size() - 1);
            note.setText(last.isNull() ? "gone" : "now " + DebugEvent.format(last));
            trace.show(PlottedNumbers.numbers(series.values()), List.of());
        }));
        return trace;
    }
}
