package dev.espalier.editor.shell.start;

import dev.espalier.editor.game.attach.AttachablePrograms;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.agent.attach.RunningJvm;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;

/** The rows for Java programs that the agent can attach to. They are refreshed only while the start page shows. */
final class AttachableProgramRows {
    private static final int POLL_MILLIS = 1500;

    private final AttachablePrograms programs;
    private final VBox rows = new VBox(2);
    private final Set<RunningJvm> attaching = new HashSet<>();
    private List<Object> listed = List.of();

    /** {@code page} is the node that is hidden, or taken out of the window, when the start page does not show. */
    AttachableProgramRows(AttachablePrograms programs, Node page) {
        this.programs = programs;
        rows.setId("programs");
        // A row that moved under the pointer would send the agent into the wrong program.
        programs.unserved().subscribe(() -> {
            if (!rows.isHover()) {
                list();
            }
        });
        rows.hoverProperty().subscribe((before, hovered) -> {
            if (!hovered) {
                list();
            }
        });
        list();
        ObservableValue<Boolean> shown = page.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::showingProperty)
                .flatMap(showing -> showing ? page.visibleProperty() : null)
                .orElse(false);
        page.getProperties().put(AttachableProgramRows.class, shown);
        shown.subscribe(RepeatingTask.stopped(POLL_MILLIS, programs::refresh)::setRunning);
    }

    Node node() {
        return rows;
    }

    private void list() {
        List<Object> state = List.of(List.copyOf(programs.unserved()), Set.copyOf(attaching));
        if (state.equals(listed)) {
            return;
        }
        listed = state;
        rows.getChildren().setAll(programs.unserved().stream().map(this::row).toList());
        if (programs.unserved().isEmpty()) {
            rows.getChildren()
                    .add(Widgets.paragraph(
                            "Start any Espalier, Artemis-odb, Ashley, Fleks or libGDX game, and attach to it here. It needs no"
                                    + " change.",
                            "muted",
                            "start-note"));
        }
    }

    private Node row(RunningJvm jvm) {
        boolean busy = attaching.contains(jvm);
        Button button = new StartPageButton(
                Feather.COFFEE,
                "file",
                jvm.title(),
                "pid " + jvm.pid() + " · " + jvm.main(),
                busy ? "Waiting…" : "Attach",
                () -> attach(jvm));
        button.setId("program-" + jvm.pid());
        button.setDisable(busy);
        return Widgets.row("frame-row", button);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Attaching reports its own failure.
    private void attach(RunningJvm jvm) {
        attaching.add(jvm);
        list();
        programs.attach(jvm).whenComplete((opened, failure) -> {
            attaching.remove(jvm);
            list();
        });
    }
}
