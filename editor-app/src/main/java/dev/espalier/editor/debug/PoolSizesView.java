package dev.espalier.editor.debug;

import dev.espalier.editor.feedback.Repeater;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.inspector.internal.client.Requests;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Plots each pool's size, sampled once a second after this is first shown. A leaking pool moves to the front. */
final class PoolSizesView {
    private static final int REST_MILLIS = 1000;
    private static final double CARD_WIDTH = 200;
    private static final double TRACE_HEIGHT = 27;

    private final WorldSession session;
    private final PoolHistory history = new PoolHistory();
    private final Map<String, Card> cards = new HashMap<>();
    private final Label empty = Widgets.hint("No pool holds anything yet. Sizes are sampled once a second.");
    private final ScrollPane root = Parts.scroller("Pool sizes");
    private final TilePane flow = Parts.tiles(root, CARD_WIDTH, "debug-cards");
    private @Nullable Repeater sampler;
    private boolean shown;

    PoolSizesView(WorldSession session) {
        this.session = session;
    }

    Node node() {
        return root;
    }

    void setShown(boolean now) {
        shown = now;
        if (now && sampler == null) {
            sampler = new Repeater(REST_MILLIS, this::sample);
            var unused = sample();
        }
        draw();
    }

    void restart() {
        history.clear();
        draw();
    }

    void close() {
        if (sampler != null) {
            sampler.close();
        }
    }

    private CompletableFuture<?> sample() {
        return session.call(Requests.pools()).thenAccept(pools -> {
            history.add(pools);
            draw();
        });
    }

    private void draw() {
        if (!shown) {
            return;
        }
        List<Card> ordered = history.lines().stream()
                .map(line -> cards.computeIfAbsent(line.name(), Card::new).showing(line))
                .toList();
        if (!ordered.equals(flow.getChildren())) {
            flow.getChildren().setAll(ordered);
        }
        root.setContent(ordered.isEmpty() ? empty : flow);
    }

    private static final class Card extends VBox {
        private final Label size = Widgets.wholeLabel("");
        private final Label growth = Widgets.wholeLabel("", "second-ink");
        private final Trace trace;

        Card(String name) {
            trace = new Trace("Size of " + name, PoolHistory.SAMPLES, Trace::plain);
            trace.setPrefHeight(TRACE_HEIGHT);
            getStyleClass().add("debug-card");
            Label title = Widgets.label(name, "strong");
            title.setTooltip(new Tooltip(name));
            HBox heading = new HBox(title, Widgets.spacer(), growth, size);
            getChildren().addAll(Widgets.styled(heading, "frame-row"), trace);
        }

        Card showing(PoolHistory.Line line) {
            size.setText(String.format(Locale.ROOT, "%,d ", line.size()));
            growth.setText(line.growth() == 0 ? "" : String.format(Locale.ROOT, "%+,d", line.growth()));
            trace.show(line.sizes(), List.of());
            return this;
        }
    }
}
