package dev.espalier.editor.panels.debug;

import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import dev.espalier.inspector.internal.client.RpcRequests;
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

/** Plots each pool's size, sampled once a second after this is first shown. A leaking pool moves to the front. */
final class PoolSizesView {
    private static final int POLL_MILLIS = 1000;
    private static final double CARD_WIDTH = 200;
    private static final double TRACE_HEIGHT = 27;

    private final WorldSession session;
    private final PoolSizeHistory history = new PoolSizeHistory();
    private final Map<String, Card> cards = new HashMap<>();
    private final Label empty = CommonWidgets.hint("No pool holds anything yet. Sizes are sampled once a second.");
    private final ScrollPane root = DebugWidgets.scroller("Pool sizes");
    private final TilePane flow = DebugWidgets.tiles(root, CARD_WIDTH, "debug-cards");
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
        return session.call(RpcRequests.pools()).thenAccept(pools -> {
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
        private final Label size = CommonWidgets.wholeLabel("");
        private final Label growth = CommonWidgets.wholeLabel("", "second-ink");
        private final SparklineChart trace;

        Card(String name) {
            trace = new SparklineChart("Size of " + name, PoolSizeHistory.SAMPLES, SparklineChart::plain);
            trace.setPrefHeight(TRACE_HEIGHT);
            getStyleClass().add("debug-card");
            Label title = CommonWidgets.label(name, "strong");
            title.setTooltip(new Tooltip(name));
            HBox heading = new HBox(title, CommonWidgets.spacer(), growth, size);
            getChildren().addAll(CommonWidgets.styled(heading, "frame-row"), trace);
        }

        Card showing(PoolSizeHistory.Line line) {
            size.setText(String.format(Locale.ROOT, "%,d ", line.size()));
            growth.setText(line.growth() == 0 ? "" : String.format(Locale.ROOT, "%+,d", line.growth()));
            trace.show(line.sizes(), List.of());
            return this;
        }
    }
}
