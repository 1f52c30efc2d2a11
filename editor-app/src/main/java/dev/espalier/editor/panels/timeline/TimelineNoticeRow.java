package dev.espalier.editor.panels.timeline;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.editor.panels.source.SourceDialog;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A row under the Timeline's bar: the crash that a recording ends in, or what a restore could not put back. */
final class TimelineNoticeRow extends HBox {
    private static final int MAX_LISTED = 12;

    private final TimelineModel model;

    TimelineNoticeRow(TimelineModel model) {
        this.model = model;
        setId("timeline-notice");
        getStyleClass().add("timeline-bar");
        model.restored.subscribe(this::update);
        model.crash.subscribe(crash -> update());
        model.session.info().map(WorldStatus::paused).subscribe((before, paused) -> {
            if (!paused) {
                model.restored.set(Optional.empty());
            }
        });
    }

    private void update() {
        getChildren().clear();
        model.crash
                .get()
                .ifPresentOrElse(this::showCrash, () -> model.restored.get().ifPresent(this::showMissed));
        Widgets.present(this, !getChildren().isEmpty());
    }

    private void showCrash(CrashReport crash) {
        say("It ends in a crash: " + CrashReports.sentence(crash));
        SourcePlace at = crash.change().at();
        if (at != null) {
            getChildren()
                    .add(SourceDialog.link(model.session, at, crash.change().stack()));
        }
    }

    private void showMissed(RestoreResult result) {
        List<String> missed = Objects.requireNonNullElse(result.missed(), List.of());
        if (missed.isEmpty()) {
            return;
        }
        int total = Objects.requireNonNullElse(result.total(), missed.size());
        say("Not restored: " + missed.get(0));
        Hyperlink all = new Hyperlink(String.format(Locale.ROOT, "Not restored (%,d)…", total));
        all.setMinWidth(USE_PREF_SIZE);
        String text = String.join("\n", missed.subList(0, Math.min(MAX_LISTED, missed.size())))
                + (total > MAX_LISTED ? String.format(Locale.ROOT, "\nand %,d more", total - MAX_LISTED) : "");
        all.setOnAction(click -> new AnchoredPopOver(
                        Widgets.styled(
                                new VBox(
                                        Widgets.label("What could not be put back", Styles.TEXT_BOLD),
                                        Widgets.paragraph(text)),
                                "form-popover"),
                        720)
                .open(all));
        getChildren().add(all);
    }

    private void say(String text) {
        Label label = Widgets.label(text.replaceAll("\\s+", " "), "problem");
        label.setTooltip(new Tooltip(text));
        getChildren().add(label);
    }
}
