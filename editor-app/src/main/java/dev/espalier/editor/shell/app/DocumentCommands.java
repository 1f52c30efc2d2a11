package dev.espalier.editor.shell.app;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;
import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;
import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameSpeedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.beans.binding.BooleanExpression;

/** The commands that open, save, undo and pause. */
final class DocumentCommands {
    private static final List<Double> SCALES = List.of(0.1, 0.25, 0.5, 1.0, 2.0, 4.0);

    final EditorCommand save;
    final EditorCommand undo;
    final EditorCommand redo;
    final EditorCommand pause;
    final EditorCommand resume;
    final EditorCommand step;
    final List<EditorCommand> speeds;
    final BooleanExpression hasSpeed;

    private final WindowServices services;
    private final ActiveDocumentState front;
    private final List<EditorCommand> opening;
    private final List<List<EditorCommand>> others;

    DocumentCommands(WindowServices services, ActiveDocumentState front) {
        this.services = services;
        this.front = front;
        BooleanExpression file = front.open.and(front.live.not());
        BooleanExpression running =
                front.live.and(front.reachable).and(ActiveDocumentState.when(front.info, it -> !it.readOnly()));
        save = FILE.command("Save", "Shortcut+S", front.reachable, saving(services.saver::save));
        undo = EDIT.command(
                "Undo",
                "Shortcut+Z",
                front.editable.and(ActiveDocumentState.when(front.history, it -> it.toUndo() != null || it.busy())),
                front.acting(it -> it.session().history().undo()));
        redo = EDIT.command(
                "Redo",
                "Shortcut+Shift+Z",
                front.editable.and(ActiveDocumentState.when(front.history, it -> it.toRedo() != null || it.busy())),
                front.acting(it -> it.session().history().redo()));
        pause = WORLD.command("Pause", "F6", running.and(front.paused.not()), calling("pause", new WorldPause()));
        resume = WORLD.command("Resume", "F6", running.and(front.paused), calling("resume", new WorldResume()));
        step = WORLD.command("Step One Tick", "F7", running, calling("step", new WorldStep(1)));
        hasSpeed = running.and(
                ActiveDocumentState.when(front.info, it -> it.capabilities().contains(GameMessages.SPEED)));
        speeds = SCALES.stream()
                .map(scale -> WORLD.command(
                        "Speed > " + SpeedButton.text(scale),
                        hasSpeed,
                        calling("change the speed", new GameSpeedCall(scale))))
                .toList();
        opening = List.of(
                FILE.command("New Scene", "Shortcut+N", ALWAYS, services.opener::create),
                FILE.command("Open…", "Shortcut+O", ALWAYS, services.opener::choose),
                FILE.command(
                        "Import LDtk Levels…",
                        ALWAYS,
                        () -> services.ldtkImport().choose()));
        others = List.of(
                List.of(
                        save,
                        FILE.command("Save As…", "Shortcut+Shift+S", file, saving(services.saver::saveAs)),
                        FILE.command(
                                "Save Selection…",
                                front.reachable.and(front.hasSelection),
                                saving(services.saver::saveSelection)),
                        FILE.command("Export as Tiled Map…", file, saving(services.saver::exportMap)),
                        FILE.command(
                                "Save World as Pack…",
                                front.live.and(front.reachable),
                                saving(services.saver::saveWorldAsPack))),
                List.of(FILE.command(
                        "Graft Under Selection…",
                        "Shortcut+G",
                        front.editable.and(ActiveDocumentState.when(front.info, SessionCapabilities::creates)),
                        front.acting(services.grafter::graft))),
                List.of(undo, redo),
                List.of(
                        pause,
                        resume,
                        step,
                        WORLD.command("Step Ten Ticks", "Shift+F7", running, calling("step", new WorldStep(10)))),
                speeds);
    }

    List<List<EditorCommand>> groups() {
        List<EditorCommand> first = new ArrayList<>(opening);
        String submenu = "Open Recent > ";
        List<Path> recent = services.settings.recent();
        for (Path path : recent) {
            String title = submenu + path.getFileName() + "  —  " + path.getParent();
            first.add(FILE.command(title, ALWAYS, () -> services.opener.open(List.of(path))));
        }
        if (!recent.isEmpty()) {
            first.add(FILE.command(submenu + "Clear This List", ALWAYS, recent::clear));
        }
        List<List<EditorCommand>> groups = new ArrayList<>(List.of(first));
        groups.addAll(others);
        return groups;
    }

    private Runnable saving(Function<EditorDocument, CompletableFuture<Boolean>> how) {
        return front.acting(document -> services.feedback.reportFailure("Could not save", how.apply(document)));
    }

    private Runnable calling(String verb, RpcCall<?> request) {
        UserFeedback feedback = services.feedback;
        return front.acting(document ->
                feedback.reportFailure("Could not " + verb, document.session().call(request)));
    }
}
