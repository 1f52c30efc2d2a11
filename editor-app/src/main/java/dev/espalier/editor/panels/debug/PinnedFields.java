package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The fields that the user follows. They are polled even while hidden, as the game collects data only while asked. */
final class PinnedFields<T> {
    /** One field, and the latest answer about it. */
    static final class Pin<T> {
        final String title;
        final ObjectProperty<Optional<T>> latest = new SimpleObjectProperty<>(Optional.empty());
        final SimpleStringProperty problem = new SimpleStringProperty("");
        final RpcCall<T> request;
        private final Subscription watch;

        private Pin(WorldSession session, String title, RpcCall<T> request) {
            this.title = title;
            this.request = request;
            watch = session.watch(
                    request,
                    now -> {
                        problem.set("");
                        latest.set(Optional.of(now));
                    },
                    error -> problem.set(error.getMessage()));
        }
    }

    final ObservableList<Pin<T>> all = FXCollections.observableArrayList();
    private final WorldSession session;

    PinnedFields(WorldSession session) {
        this.session = session;
    }

    /** Adds a field at the top, where it is visible. */
    void add(String title, RpcCall<T> request) {
        Pin<T> pin = all.stream()
                .filter(each -> each.request.equals(request))
                .findAny()
                .orElseGet(() -> new Pin<>(session, title, request));
        all.remove(pin);
        all.add(0, pin);
    }

    void remove(Pin<T> pin) {
        pin.watch.close();
        all.remove(pin);
    }

    void clear() {
        List.copyOf(all).forEach(this::remove);
    }
}
