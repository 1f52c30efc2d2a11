package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.widgets.TileScroller;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Plots each pool's size, sampled once a second after this is first shown. A leaking pool moves to the front. */
final class PoolSizesView {
    private static final int POLL_MILLIS = 1000;
    private static final double CARD_WIDTH = 200;
    private static final double TRACE_HEIGHT = 27;

    private final WorldSession session;
    private final PoolSizeHistory history = new PoolSizeHistory();
    private final Map<String, Card> cards = new HashMap<>();
    private final TileScroller root = new TileScroller(
            "Pool sizes",
            CARD_WIDTH,
            "debug-cards",
            Widgets.hint("No pool holds anything yet. Sizes are sampled once a second."));
    private final RepeatingTask sampler = RepeatingTask.stopped(POLL_MILLIS, this::sample);
    private boolean shown;

    PoolSizesView(WorldSession session) {
        this.session = session;
    }

    Node node() {
        return root;
    }

    void setShown(boolean now) {
        shown = now;
        sampler.setRunning(now || sampler.isRunning());
        draw();
    }

    void restart() {
        history.clear();
        draw();
    }

    void close() {
        sampler.close();
    }

    private CompletableFuture<?> sample() {
        return session.call(new WorldPools()).thenAccept(pools -> {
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
        if (!ordered.equals(root.tiles())) {
            root.tiles().setAll(ordered);
        }
    }

    private static final class Card extends VBox {
        private final Label size = Widgets.wholeLabel("");
        private final Label growth = Widgets.wholeLabel("", "second-ink");
        private final SparklineChart trace;

        Card(String name) {
            trace = new SparklineChart("Size of " + name, PoolSizeHistory.SAMPLES, SparklineChart::plain);
            trace.setPrefHeight(TRACE_HEIGHT);
            getStyleClass().add("debug-card");
            Label title = Widgets.label(name, "strong");
            title.setTooltip(new Tooltip(name));
            HBox heading = new HBox(title, Widgets.spacer(), growth, size);
            getChildren().addAll(Widgets.styled(heading, "frame-row"), trace);
        }

        Card showing(PoolSizeHistory.Line line) {
            size.setText(String.format(Locale.ROOT, "%,d ", line.size()));
            growth.setText(line.growth() == 0 ? "" : String.format(Locale.ROOT, "%+,d", line.growth()));
            trace.show(line.sizes(), List.of());
            return this;
        }
    }
}
