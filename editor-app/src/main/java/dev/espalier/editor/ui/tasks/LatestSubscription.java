package dev.espalier.editor.ui.tasks;

import dev.espalier.inspector.internal.client.WorldClient.Subscription;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds at most one subscription to a world, and closes it when another takes its place. For the UI thread. */
public final class LatestSubscription {
    private @Nullable Subscription current;

    public void set(@Nullable Subscription next) {
        if (current != null) {
            current.close();
        }
        current = next;
    }

    /** Closes the present subscription, and makes a new one if one is wanted. */
    public void restart(boolean wanted, Supplier<Subscription> maker) {
        close();
        keep(wanted, maker);
    }

    /** Has a subscription exactly while one is wanted, and leaves a running one alone. */
    public void keep(boolean wanted, Supplier<Subscription> maker) {
        if (wanted != isActive()) {
            set(wanted ? maker.get() : null);
        }
    }

    public boolean isActive() {
        return current != null;
    }

    public void close() {
        set(null);
    }
}
