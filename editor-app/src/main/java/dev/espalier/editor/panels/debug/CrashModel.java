package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.debug.BreakpointStopMode;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugRethrow;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugUndo;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebuggerStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The editor's own {@code threw()} breakpoint, and the exception at which the game is held. */
final class CrashModel {
    /** The user's choice, which holds for the next run of the game too. */
    final BooleanProperty stops = new SimpleBooleanProperty(true);

    final ObservableValue<Optional<HeldCrash>> held;

    private final ClientSession session;
    private final SerialTaskQueue changes = new SerialTaskQueue(() -> {});
    private @Nullable WorldClient game;
    private int id;

    CrashModel(ClientSession session, ObservableValue<DebuggerStatus> state) {
        this.session = session;
        held = state.map(now -> Optional.ofNullable(now.crash()));
        held.map(crash -> crash.map(HeldCrash::number).orElse(0L))
                .subscribe(() -> held.getValue().ifPresent(this::show));
        stops.subscribe(this::update);
        session.info().map(info -> info.capabilities().contains("pause")).subscribe(pauses -> update());
        session.link().subscribe(this::update);
        session.source().subscribe(number -> update());
    }

    /** Whether a breakpoint is of the kind that each editor and assistant sets for itself. */
    static boolean isAutomatic(BreakpointStatus breakpoint) {
        return breakpoint.expr().equals(DebugMessages.THREW)
                && breakpoint.stop().equals(BreakpointStopMode.SYSTEM.word());
    }

    /** The tab may not be the one in front. */
    private void show(HeldCrash crash) {
        DebugEvent event = DebugEvent.of(crash.report());
        event.reveal(session.selection());
        session.announce("The game is held: " + event.cause() + " threw an exception in \""
                + session.info().getValue().name() + "\".");
    }

    /** A game that is stalled is asked again when it answers. One of release 0.1.0 refuses, and runs as before. */
    private void update() {
        var unused = changes.submit(this::send);
    }

    private CompletableFuture<?> send() {
        if (!session.game().equals(game)) {
            game = session.game();
            id = 0;
        }
        if (session.link().getValue() != ConnectionState.UP
                || !session.info().getValue().capabilities().contains("pause")
                || stops.get() == (id != 0)) {
            return CompletableFuture.completedFuture(false);
        }
        if (stops.get()) {
            return session.call(
                            new DebugBreak(DebugMessages.THREW, BreakpointStopMode.SYSTEM.word(), RpcCall.OWN_STREAM))
                    .thenAccept(added -> id = added.id());
        }
        int cleared = id;
        id = 0;
        return session.call(new DebugClear(cleared));
    }

    /** What {@link #undo} would take back, in words; empty if there is nothing. */
    Optional<String> undoable() {
        UndoStep own = session.history().state().getValue().toUndo();
        return own != null
                ? Optional.of(own.label())
                : held.getValue().filter(HeldCrash::canUndo).map(crash -> "another tool's edit");
    }

    void undo() {
        if (session.history().state().getValue().toUndo() != null) {
            session.history().undo();
        } else {
            session.reportFailure(
                    "Could not undo",
                    session.call(new DebugUndo()).thenRun(() -> session.announce("Undid another tool's edit")));
        }
    }

    void resume() {
        session.reportFailure("Could not resume", session.call(new WorldResume()));
    }

    void rethrow() {
        session.reportFailure("Could not let the exception through", session.call(new DebugRethrow()));
    }
}
