package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.Effort;
import dev.espalier.benchmarks.harness.Group;
import dev.espalier.benchmarks.harness.Probe;
import dev.espalier.benchmarks.harness.Row;
import dev.espalier.benchmarks.harness.Target;
import dev.espalier.benchmarks.window.Ui;
import java.util.ArrayList;
import java.util.List;

/** The rows of the {@code editor} table, and their targets. */
public final class EditorGroup implements Group {
    static final List<Integer> ZOOM_PERCENTS = List.of(1, 4, 8, 13, 25, 50, 100, 400);
    static final String SLOWEST = "pan at all of these, 99th percentile";
    static final String BRUSH = "paint with a brush";
    static final String SHOWS = "until a painted tile shows";

    private static final Target FRAME = new Target.AtMost(33);

    static String pan(int percent) {
        return "pan at " + percent + "%";
    }

    @Override
    public String name() {
        return "editor";
    }

    @Override
    public Effort effort(boolean quick, int size) {
        return Effort.ofFlags(Ui.FLAGS);
    }

    @Override
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        ZOOM_PERCENTS.forEach(percent -> rows.add(row(pan(percent), "ms/frame", FRAME)));
        rows.add(row(SLOWEST, "ms/frame", Target.NONE));
        rows.add(row(BRUSH, "ms/frame", FRAME));
        rows.add(row(SHOWS, "frames", new Target.AtMost(1)));
        return rows;
    }

    private static Row row(String name, String unit, Target target) {
        return new Row(
                name,
                unit,
                List.of(10_000),
                new Probe.Staged("editor", name, EditorTrial.class),
                List.of(),
                size -> target);
    }
}
