package dev.espalier.editor.app;

import static dev.espalier.editor.session.Command.Menu.EDIT;
import static dev.espalier.editor.session.Command.Menu.FILE;
import static dev.espalier.editor.session.Command.Menu.WORLD;

import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.session.Command;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.inspector.internal.client.Requests;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.input.KeyCombination;

/** The commands that open, save, undo and pause. */
final class DocumentCommands {
    static final ObservableBooleanValue ALWAYS = new SimpleBooleanProperty(true);

    final Command save;
    final Command undo;
    final Command redo;
    final Command pause;
    final Command resume;
    final Command step;

    private final Services services;
    private final Front front;
    private final List<Command> opening;
    private final List<List<Command>> others;

    DocumentCommands(Services services, Front front) {
        this.services = services;
        this.front = front;
        BooleanExpression file = front.open.and(front.live.not());
        BooleanExpression running = front.live.and(front.reachable).and(Front.when(front.info, it -> !it.readOnly()));
        save = command(FILE, "Save", "Shortcut+S", front.reachable, saving(services.saver::save));
        undo = command(
                EDIT,
                "Undo",
                "Shortcut+Z",
                front.editable.and(Front.when(front.history, it -> it.toUndo() != null || it.busy())),
                front.acting(it -> it.session().history().undo()));
        redo = command(
                EDIT,
                "Redo",
                "Shortcut+Shift+Z",
                front.editable.and(Front.when(front.history, it -> it.toRedo() != null || it.busy())),
                front.acting(it -> it.session().history().redo()));
        pause = command(WORLD, "Pause", "F6", running.and(front.paused.not()), calling("pause", Requests.pause()));
        resume = command(WORLD, "Resume", "F6", running.and(front.paused), calling("resume", Requests.resume()));
        step = command(WORLD, "Step One Tick", "F7", running, calling("step", Requests.step(1)));
        opening = List.of(
                command(FILE, "New Scene", "Shortcut+N", ALWAYS, services.opener::create),
                command(FILE, "Open…", "Shortcut+O", ALWAYS, services.opener::choose));
        others = List.of(
                List.of(
                        save,
                        command(FILE, "Save As…", "Shortcut+Shift+S", file, saving(services.saver::saveAs)),
                        command(
                                FILE,
                                "Save Selection…",
                                "",
                                front.reachable.and(front.hasSelection),
                                saving(services.saver::saveSelection)),
                        command(
                                FILE,
                                "Save World as Pack…",
                                "",
                                front.live.and(front.reachable),
                                saving(services.saver::saveWorldAsPack))),
                List.of(command(
                        FILE,
                        "Graft Under Selection…",
                        "Shortcut+G",
                        front.editable,
                        front.acting(services.grafter::graft))),
                List.of(undo, redo),
                List.of(
                        pause,
                        resume,
                        step,
                        command(WORLD, "Step Ten Ticks", "Shift+F7", running, calling("step", Requests.step(10)))));
    }

    /** A command; {@code keys} is empty for one with no shortcut. */
    static Command command(
            Command.Menu menu, String title, String keys, ObservableBooleanValue enabled, Runnable action) {
        return new Command(menu, title, keys.isEmpty() ? null : KeyCombination.valueOf(keys), enabled, action);
    }

    List<List<Command>> groups() {
        List<Command> first = new ArrayList<>(opening);
        String submenu = "Open Recent" + Menus.SUBMENU;
        List<Path> recent = services.settings.recent();
        for (Path path : recent) {
            String title = submenu + path.getFileName() + "  —  " + path.getParent();
            first.add(command(FILE, title, "", ALWAYS, () -> services.opener.open(List.of(path))));
        }
        if (!recent.isEmpty()) {
            first.add(command(FILE, submenu + "Clear This List", "", ALWAYS, recent::clear));
        }
        List<List<Command>> groups = new ArrayList<>(List.of(first));
        groups.addAll(others);
        return groups;
    }

    private Runnable saving(Function<Document, CompletableFuture<Boolean>> how) {
        return front.acting(document -> services.feedback.reportFailure("Could not save", how.apply(document)));
    }

    private Runnable calling(String verb, Request<Long> request) {
        Feedback feedback = services.feedback;
        return front.acting(document ->
                feedback.reportFailure("Could not " + verb, document.session().call(request)));
    }
}
