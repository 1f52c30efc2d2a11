package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The rows of the {@code editor} table, and their targets. */
public final class EditorGroup implements BenchmarkGroup {
    static final List<Integer> ZOOM_PERCENTS = List.of(1, 4, 8, 13, 25, 50, 100, 400);
    static final String SLOWEST = "pan at all of these, 99th percentile";
    static final String ANIMATED = "pan with 1,000 animated tiles in view";
    static final String ANIMATED_COST = "that, in processor time of all threads";
    static final String BRUSH = "paint with a brush";
    static final String SHOWS = "until a painted tile shows";
    static final String RULES_SHOW = "100 rules: until the tiles show";
    static final String RULES_COST = "100 rules: processor time of a stroke";
    static final String RULES_RATIO = "100 rules: that, against a small map";
    static final String WORLD_APPEARS = "200 levels: until the World view shows";
    static final String WORLD_RATIO = "200 levels: that, against opening one";
    static final String WORLD_FILLS = "200 levels: until all have thumbnails";
    static final String WORLD_FILLING = "200 levels: meanwhile, 99th percentile";
    static final String WORLD_PAN = "200 levels: pan with all in view";
    static final String WORLD_PAN_CLOSE = "200 levels: pan three times as close";

    private static final BenchmarkTarget FRAME = new BenchmarkTarget.AtMost(33);

    static String pan(int percent) {
        return "pan at " + percent + "%";
    }

    @Override
    public String name() {
        return "editor";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return JmhSettings.ofFlags(HeadlessWindowDriver.FLAGS);
    }

    @Override
    public List<BenchmarkRow> rows() {
        List<BenchmarkRow> rows = new ArrayList<>();
        ZOOM_PERCENTS.forEach(percent -> rows.add(row(pan(percent), "ms/frame", FRAME)));
        rows.add(row(SLOWEST, "ms/frame", BenchmarkTarget.NONE));
        rows.add(row(ANIMATED, "ms/frame", FRAME, AnimatedPanTrial.class));
        rows.add(row(ANIMATED_COST, "ms/frame", BenchmarkTarget.NONE, AnimatedPanTrial.class));
        rows.add(row(BRUSH, "ms/frame", FRAME));
        rows.add(row(SHOWS, "frames", new BenchmarkTarget.AtMost(1)));
        rows.add(row(RULES_SHOW, "frames", new BenchmarkTarget.AtMost(1), RuleStrokeTrial.class));
        rows.add(row(RULES_COST, "ms", BenchmarkTarget.NONE, RuleStrokeTrial.class));
        rows.add(row(RULES_RATIO, "times", new BenchmarkTarget.AtMost(1.1), RuleStrokeTrial.class));
        rows.add(row(WORLD_APPEARS, "ms", BenchmarkTarget.NONE, WorldViewTrial.class));
        rows.add(row(WORLD_RATIO, "times", new BenchmarkTarget.AtMost(2), WorldViewTrial.class));
        rows.add(row(WORLD_FILLS, "ms", BenchmarkTarget.NONE, WorldViewTrial.class));
        rows.add(row(WORLD_FILLING, "ms/frame", FRAME, WorldViewTrial.class));
        rows.add(row(WORLD_PAN, "ms/frame", FRAME, WorldViewTrial.class));
        rows.add(row(WORLD_PAN_CLOSE, "ms/frame", FRAME, WorldViewTrial.class));
        return rows;
    }

    private static BenchmarkRow row(String name, String unit, BenchmarkTarget target) {
        return row(name, unit, target, EditorTrial.class);
    }

    private static BenchmarkRow row(String name, String unit, BenchmarkTarget target, Class<?> trial) {
        return new BenchmarkRow(
                name,
                unit,
                List.of(Map.of(RuleStrokeTrial.class, RuleLevel.ENTITIES, WorldViewTrial.class, WorldViewTrial.LEVELS)
                        .getOrDefault(trial, 10_000)),
                new BenchmarkProbe.Staged("editor", name, trial),
                List.of(),
                size -> target);
    }
}
