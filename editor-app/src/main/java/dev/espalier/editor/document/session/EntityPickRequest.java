package dev.espalier.editor.document.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A pending request for the user to click an entity in the viewport. For the UI thread. */
public final class EntityPickRequest {
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Consumer<String> taker;
    private String purpose = "";

    /** Replaces any earlier request. The purpose is a name, such as a field's. */
    public void ask(String newPurpose, Consumer<String> newTaker) {
        purpose = newPurpose;
        taker = newTaker;
        listeners.forEach(Runnable::run);
    }

    public boolean isWaiting() {
        return taker != null;
    }

    public String purpose() {
        return purpose;
    }

    public void give(String entity) {
        Consumer<String> waiting = taker;
        cancel();
        if (waiting != null) {
            waiting.accept(entity);
        }
    }

    public void cancel() {
        if (taker != null) {
            taker = null;
            listeners.forEach(Runnable::run);
        }
    }

    /** Listens for as long as the tab lives. */
    public void onChange(Runnable listener) {
        listeners.add(listener);
    }
}
