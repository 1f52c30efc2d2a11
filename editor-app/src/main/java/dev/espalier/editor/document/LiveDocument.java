package dev.espalier.editor.document;

import dev.espalier.inspector.internal.client.WorldClient;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;

/** A world in a running game. */
public final class LiveDocument extends EditorDocument {

    /**
     * Where a world runs.
     *
     * @param pid 0 for a world that is known only by its URL
     * @param byAgent whether the agent found it, and can be detached
     * @param program as in the list of running worlds; empty if it is not known
     */
    public record Address(String world, long pid, String url, boolean byAgent, String program) {}

    private final ReadOnlyObjectWrapper<Address> address;
    private final ObservableValue<String> title;

    public LiveDocument(ClientSession session, Address address) {
        super(session);
        this.address = new ReadOnlyObjectWrapper<>(address);
        title = this.address.map(at -> at.pid() == 0 ? at.world() : at.world() + " · pid " + at.pid());
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    public Address address() {
        return address.get();
    }

    public boolean isGone() {
        return session().link().getValue() == ConnectionState.GONE;
    }

    public void reconnect(WorldClient client, Address at) {

        address.set(at);
        session().reconnect(client);
    }
}
