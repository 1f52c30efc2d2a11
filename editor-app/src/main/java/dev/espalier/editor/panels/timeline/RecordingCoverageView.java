package dev.espalier.editor.panels.timeline;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Shows how much is recorded, and explains what a recording leaves out. */
final class RecordingCoverageView extends HBox {
    private static final int MAX_FIELDS = 12;
    private static final double MEGABYTE = 1 << 20;

    private final TimelineModel model;

    RecordingCoverageView(TimelineModel model) {
        this.model = model;
        Label size = Widgets.label("", "muted");
        size.setId("timeline-size");
        size.setTooltip(new Tooltip());
        Hyperlink more = new Hyperlink();
        more.setId("timeline-omitted");
        more.setMinWidth(Region.USE_PREF_SIZE);
        more.setOnAction(event -> explain());
        model.state.subscribe(state -> {
            size.setText(
                    state.capacity() == 0
                            ? DisplayText.count(state.ticks(), "tick", "ticks")
                            : String.format(
                                    Locale.ROOT,
                                    "%.1f of %.0f MB",
                                    state.bytes() / MEGABYTE,
                                    state.capacity() / MEGABYTE));
            size.getTooltip().setText(DisplayText.count(state.ticks(), "tick is", "ticks are") + " recorded");
            int count = state.omitted().size() + (state.skipped() > 0 ? 1 : 0);
            more.setText(count == 0 ? "Not recorded…" : "Not recorded (" + count + ")…");
        });
        getStyleClass().add("timeline-facts");
        getChildren().addAll(size, Widgets.spacer(), more);
    }

    static String text(RecordingStatus state) {
        List<String> parts = new ArrayList<>();
        List<String> fields = state.omitted();
        parts.add("Opaque and transient fields. A restore leaves them as they are, and a component that it brings back"
                + " gets their defaults. "
                + (state.isEmpty()
                        ? "This world's are listed here once it is recorded."
                        : fields.isEmpty()
                                ? "This world has none."
                                : "In this world: "
                                        + String.join(", ", fields.subList(0, Math.min(MAX_FIELDS, fields.size())))
                                        + (fields.size() > MAX_FIELDS
                                                ? ", and " + (fields.size() - MAX_FIELDS) + " more."
                                                : ".")));
        parts.add("State outside the world: the fields of systems, statics, random generators, physics engines, input"
                + " and events that wait. A restore does not rewind it, so the game may run on differently.");
        parts.add("A value that is changed and changed back within one tick. A breakpoint catches that.");
        if (state.skipped() > 0) {
            parts.add(DisplayText.count(state.skipped(), "tick", "ticks")
                    + " that came faster than they could be packed.");
        }
        return String.join("\n\n", parts);
    }

    void explain() {
        VBox card = Widgets.styled(
                new VBox(
                        Widgets.label("What a recording cannot hold", Styles.TEXT_BOLD),
                        Widgets.paragraph(text(model.state.get()))),
                "form-popover");
        new AnchoredPopOver(card, 520).open(this);
    }
}
