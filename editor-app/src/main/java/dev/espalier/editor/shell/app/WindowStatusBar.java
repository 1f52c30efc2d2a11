package dev.espalier.editor.shell.app;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.Locale;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.value.ObservableValue;
import javafx.concurrent.Task;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;

/** The status bar, which shows the size of the active world, the latest message and the work in progress. */
final class WindowStatusBar extends StatusBar {
    private static final Duration MESSAGE_TIME = Duration.seconds(10);

    private final UserFeedback feedback;
    private final Label facts = Widgets.wholeLabel("", "muted");
    private final Button problems;
    private final ObservableValue<Boolean> inDesign;
    private Subscription following = Subscription.EMPTY;
    private String pools = "";

    WindowStatusBar(
            ObservableValue<Optional<EditorDocument>> active, ObservableValue<Workbench> bench, UserFeedback feedback) {
        this.feedback = feedback;
        setText("");
        setFocusTraversable(false);
        facts.setId("status-facts");
        problems = Widgets.button(
                Feather.ALERT_TRIANGLE,
                "",
                () -> bench.getValue().raiseProblems(),
                "flat",
                "frame-button",
                "status-problems");
        problems.setFocusTraversable(false);
        getLeftItems().addAll(facts, problems);
        inDesign = bench.flatMap(Workbench::preset)
                .map(LayoutPreset.DESIGN::equals)
                .orElse(false);

        PauseTransition fade = new PauseTransition(MESSAGE_TIME);
        fade.setOnFinished(event -> setText(""));
        feedback.onNotice(notice -> {
            setText(notice.text().lines().findFirst().orElse(""));
            fade.playFromStart();
        });
        feedback.running().subscribe(this::showWork);
        active.subscribe(document -> {
            following.unsubscribe();
            pools = "";
            facts.setText("");
            Widgets.present(problems, false);
            following = document.map(this::follow).orElse(Subscription.EMPTY);
        });
    }

    private Subscription follow(EditorDocument document) {
        ClientSession session = document.session();
        WorldClient.Subscription watch = session.watch(
                new WorldPools(),
                all -> {
                    pools = " · " + DisplayText.count(all.size(), "pool", "pools");
                    showFacts(document);
                },
                // The tab's banner says why a world does not answer.
                error -> showFacts(document));
        return session.info()
                .subscribe(info -> showFacts(document))
                .and(session.link().subscribe(() -> showFacts(document)))
                .and(inDesign.subscribe((before, now) -> showFacts(document)))
                .and(document.findings().subscribe(() -> showFacts(document)))
                .and(watch::close);
    }

    private void showFacts(EditorDocument document) {
        WorldStatus info = document.session().info().getValue();
        String cost =
                document instanceof LiveDocument && document.session().link().getValue() != ConnectionState.GONE
                        ? String.format(Locale.ROOT, " · inspector cost %.2f ms a frame", info.costMicros() / 1000.0)
                        : "";
        facts.setText(DisplayText.entities(info.entities()) + (inDesign.getValue() ? "" : pools + cost));
        int count = document.findings().size();
        problems.setText(DisplayText.count(count, "problem", "problems"));
        Widgets.present(problems, count > 0);
    }

    private void showWork() {
        getRightItems().clear();
        progressProperty().unbind();
        setProgress(0);
        int count = feedback.running().size();
        if (count > 0) {
            Task<?> task = feedback.running().get(count - 1);
            // A progress of 0 hides the bar.
            progressProperty()
                    .bind(task.progressProperty().map(done -> done.doubleValue() == 0 ? Double.MIN_VALUE : done));
            if (lookup(".progress-bar") instanceof ProgressBar bar) {
                bar.setAccessibleText(task.getTitle());
            }
            Label title = Widgets.wholeLabel(task.getTitle() + (count > 1 ? " (and " + (count - 1) + " more)" : ""));
            Region cancel = Widgets.iconButton(Feather.X, "Cancel " + task.getTitle(), task::cancel);
            cancel.setId("cancel-work");
            getRightItems().addAll(title, cancel);
        }
    }
}
