package dev.espalier.editor.shell.app;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.inspector.internal.server.wire.DisconnectReason;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** The state of the active document. Every value is null or false while the start page is showing. */
final class ActiveDocumentState {
    final ObservableValue<EditorDocument> document;
    final ObservableValue<WorldStatus> info;
    final ObservableValue<UndoHistory.State> history;
    final ObservableValue<ConnectionState> link;
    final BooleanExpression open;
    final BooleanExpression live;
    final BooleanExpression reachable;
    final BooleanExpression editable;
    final BooleanExpression paused;
    final BooleanExpression hasSelection;

    ActiveDocumentState(ObservableValue<Optional<EditorDocument>> active) {
        document = active.map(it -> it.orElse(null));
        info = of(ClientSession::info);
        history = of(session -> session.history().state());
        link = of(ClientSession::link);
        open = when(document, it -> true);
        live = when(document, LiveDocument.class::isInstance);
        reachable = when(link, it -> it != ConnectionState.GONE);
        editable = when(of(ClientSession::editable), it -> it);
        paused = when(info, WorldStatus::paused);
        hasSelection = when(of(session -> session.selection().entities()), it -> !it.isEmpty());
    }

    static <T> BooleanExpression when(ObservableValue<T> value, Predicate<T> test) {
        SimpleBooleanProperty holds = new SimpleBooleanProperty();
        holds.bind(value.map(test::test).orElse(false));
        return holds;
    }

    /** A one-word label for a world that is no longer served, although its game may still be running. */
    static String disconnectedLabel(EditorDocument document) {
        String reason = document.session().client().ended().getNow("");
        return reason.equals(DisconnectReason.DETACHED.reason())
                ? "detached"
                : DisconnectReason.ofRunningGame(reason) ? "closed" : "exited";
    }

    /** An action on whichever document is active when the action runs. */
    Runnable acting(Consumer<EditorDocument> action) {
        return () -> Optional.ofNullable(document.getValue()).ifPresent(action);
    }

    private <T> ObservableValue<T> of(Function<ClientSession, ObservableValue<T>> part) {
        return document.flatMap(it -> part.apply(it.session()));
    }
}
