package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugProfile;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FrameProfile;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.SystemTiming;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldFeatures;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchFeature;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.TileScroller;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A live world's systems in the order they run, with their switches and times, and a chart of the latest frames. */
public final class SystemsPanel implements EditorPanel {
    private static final PseudoClass HELD = PseudoClass.getPseudoClass("held");
    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass IDLE = PseudoClass.getPseudoClass("idle");
    private static final double ROW_WIDTH = 300;
    private static final double CHART_WIDTH = 300;
    private static final int FRAMES = 300;
    private static final int FRAMES_IN_MEAN = 60;

    private final WorldSession session;
    private final ObservableValue<String> heldAfter;
    private final TileScroller scroller = new TileScroller(
            "Systems",
            ROW_WIDTH,
            "system-rows",
            Widgets.hint("This world has no systems. Those that the game adds appear here."));
    private final BorderPane root = Widgets.styled(new BorderPane(scroller), "debug");

    private final FlowPane featureBar = new FlowPane(10, 2);
    private final Label frameTime = Widgets.wholeLabel("Frame", "first-ink");
    private final Label systemsTime = Widgets.wholeLabel("Systems", "second-ink");
    private final SparklineChart chart = new SparklineChart("Frame times", FRAMES, SystemsPanel::time);
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Map<String, CheckBox> featureBoxes = new LinkedHashMap<>();
    private final List<Subscription> watches = new ArrayList<>();
    private final Label selectedTime = Widgets.label("", "frame-row");
    private Consumer<String> showSystem = system -> {};
    private String selected = "";
    private List<SystemRow> systems = List.of();
    private Map<String, Boolean> features = Map.of();

    /** {@code heldAfter} names the system after which the game's thread is held. */
    public SystemsPanel(WorldSession session, ObservableValue<String> heldAfter) {
        this.session = session;
        this.heldAfter = heldAfter;
        scroller.setId("systems");
        VBox side = Widgets.column(chart, featureBar, selectedTime, Widgets.row("frame-row", frameTime, systemsTime));
        side.setPrefWidth(CHART_WIDTH);
        root.setRight(Widgets.styled(side, "frame-times", "debug-right"));
        root.setMinSize(0, 0);
        root.getStylesheets().add(DebugPanel.sheet());
        featureBar.disableProperty().bind(Bindings.not(session.editable()));
        heldAfter.subscribe(system -> {
            update();
            scrollTo(system);
        });
    }

    /** Sets what shows the fields and the entities of a system that is clicked. */
    public void onShowSystem(Consumer<String> show) {
        showSystem = show;
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        watches.forEach(Subscription::close);
        watches.clear();
        if (shown) {
            // The tab's banner says why a world does not answer.
            watches.add(session.watch(new WorldSystems(), this::showSystems, error -> update()));
            watches.add(session.watch(new WorldFeatures(), this::showFeatures, error -> update()));
            watches.add(session.watch(new DebugProfile(), this::showTimes, error -> {}));
        }
    }

    private void showSystems(List<SystemRow> now) {
        // The same systems keep their switches, and with them the keyboard's focus.
        if (!now.stream().map(SystemRow::name).toList().equals(List.copyOf(rows.keySet()))) {
            rows.clear();
            now.forEach(system -> rows.put(system.name(), new Row(system.name(), rows.size() + 1)));
            scroller.tiles().setAll(rows.values());
        }
        systems = now;

        update();
    }

    private void showFeatures(Map<String, Boolean> now) {
        if (!now.keySet().equals(featureBoxes.keySet())) {
            featureBoxes.clear();
            now.keySet().forEach(name -> featureBoxes.put(name, featureBox(name)));
            featureBar.getChildren().setAll(Widgets.label("Features", "muted"));
            featureBar.getChildren().addAll(featureBoxes.values());
        }
        features = now;
        update();
    }

    private CheckBox featureBox(String name) {
        CheckBox box = new CheckBox(name);
        box.setMnemonicParsing(false);
        box.setAccessibleText("Run the feature " + name);
        box.setOnAction(event -> send(new WorldSwitchFeature(name, box.isSelected(), RpcCall.OWN_STREAM), name));
        return box;
    }

    private void select(String system) {
        selected = system;
        selectedTime.setText(system);
        update();
    }

    private void update() {
        Widgets.present(selectedTime, rows.containsKey(selected));
        for (SystemRow system : systems) {
            Row row = rows.get(system.name());
            if (row != null) {
                row.show(system);
            }
        }
        featureBoxes.forEach((name, box) -> box.setSelected(features.getOrDefault(name, true)));
        Widgets.present(featureBar, !features.isEmpty());
    }

    private void scrollTo(String system) {
        Row row = rows.get(system);
        double view = scroller.getViewportBounds().getHeight();
        double hidden = scroller.getContent().getLayoutBounds().getHeight() - view;
        if (row != null && hidden > 0) {
            double top = row.getBoundsInParent().getCenterY() - view / 2;
            scroller.setVvalue(Math.max(0, Math.min(1, top / hidden)));
        }
    }

    private void showTimes(FrameProfile profile) {
        frameTime.getStyleClass().setAll("label", profile.frameMicros().isEmpty() ? "muted" : "first-ink");
        if (profile.frameMicros().isEmpty()) {
            frameTime.setText("Times are taken while the game runs.");
            systemsTime.setText("");
            rows.values().forEach(row -> row.time.setText(""));
            chart.show(List.of(), List.of());
            return;
        }
        Map<String, SystemTiming> timings = new HashMap<>();
        profile.systems().forEach(timing -> timings.put(timing.name(), timing));
        double total =
                profile.systems().stream().mapToDouble(SystemTiming::meanMicros).sum();
        rows.forEach((name, row) -> row.show(timings.getOrDefault(name, new SystemTiming(name, 0, 0)), total));
        frameTime.setText("Frame " + time(recentMean(profile.frameMicros())));
        systemsTime.setText("Systems " + time(total));
        chart.show(profile.frameMicros(), profile.systemsMicros());
        SystemTiming chosen = timings.get(selected);
        if (chosen != null) {
            selectedTime.setText(selected + " " + time(chosen.meanMicros()) + ", at most " + time(chosen.maxMicros()));
        }
    }

    private static double recentMean(List<Double> samples) {
        return samples.stream()
                .skip(Math.max(0, samples.size() - FRAMES_IN_MEAN))
                .mapToDouble(Double::doubleValue)
                .average()
                .orElse(0);
    }

    private static String time(double micros) {
        return micros < 1000
                ? String.format(Locale.ROOT, "%.0f µs", micros)
                : String.format(Locale.ROOT, micros < 100_000 ? "%.1f ms" : "%.0f ms", micros / 1000);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The failure is handled here.
    private void send(RpcCall<?> request, String name) {
        session.call(request).whenComplete((tick, failure) -> {
            if (failure != null) {
                session.report("Could not switch " + name, failure);
                update();
            }
        });
    }

    private final class Row extends HBox {
        private final String name;
        private final CheckBox enabled = new CheckBox();
        private final Label feature = Widgets.label("", "muted", "small");
        private final ProgressBar share = Widgets.styled(new ProgressBar(0), "small");
        private final Label time = Widgets.label("", "time");
        private final ToggleButton whilePaused =
                Widgets.styled(new ToggleButton(null, new FontIcon(Feather.PAUSE)), "while-paused");

        Row(String name, int order) {
            getStyleClass().add("system-row");
            this.name = name;
            Label title = Widgets.label(name, "system-name");

            // The focus goes to its switch, so that Space flips the selected system.
            setOnMousePressed(press -> {
                select(name);
                enabled.requestFocus();
                showSystem.accept(name);
                press.consume();
            });
            focusWithinProperty().subscribe((before, now) -> {
                if (now) {
                    select(name);
                }
            });
            enabled.setAccessibleText("Run " + name);
            enabled.setOnAction(event -> send(new WorldSwitchSystem(name, enabled.isSelected(), null), name));
            enabled.disableProperty().bind(Bindings.not(session.editable()));
            Widgets.described(whilePaused, "Keep " + name + " running while paused");
            whilePaused.setOnAction(event -> send(new WorldSwitchSystem(name, null, whilePaused.isSelected()), name));
            whilePaused.disableProperty().bind(enabled.disableProperty());
            share.setAccessibleText("Share of " + name + " in the systems' time");
            time.setTooltip(new Tooltip());
            Label number = Widgets.label(Integer.toString(order), "muted", "order");
            getChildren().addAll(number, enabled, title, feature, Widgets.spacer(), time, share, whilePaused);
        }

        void show(SystemRow system) {
            enabled.setSelected(system.enabled());
            whilePaused.setSelected(system.runsWhilePaused());
            feature.setText(system.feature());
            pseudoClassStateChanged(SELECTED, name.equals(selected));
            pseudoClassStateChanged(HELD, system.name().equals(heldAfter.getValue()));
            pseudoClassStateChanged(
                    IDLE,
                    !system.enabled() || (system.feature() != null && !features.getOrDefault(system.feature(), true)));
        }

        void show(SystemTiming timing, double total) {
            time.setText(time(timing.meanMicros()));
            time.getTooltip().setText("The mean of the last 60 ticks. The longest took " + time(timing.maxMicros()));
            share.setProgress(total == 0 ? 0 : timing.meanMicros() / total);
        }
    }
}
