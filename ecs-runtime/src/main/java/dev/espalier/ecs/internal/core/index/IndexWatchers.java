package dev.espalier.ecs.internal.core.index;

import dev.espalier.ecs.internal.core.storage.HookQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The game's hooks on the keys that entities gain and lose. Each call waits until the change is complete. */
public final class IndexWatchers<K> {
    /** Decides, in the middle of a change, what to call after it. */
    public interface Watcher<K> {
        @Nullable
        Runnable callFor(int slot, K key, boolean gained);
    }

    private final HookQueue signals;
    private final List<Watcher<K>> connected = new ArrayList<>();

    public IndexWatchers(HookQueue signals) {
        this.signals = signals;
    }

    /** Connects a watcher. Returns an action that disconnects it, which also drops its waiting calls. */
    public Runnable connect(Watcher<K> watcher) {
        connected.add(watcher);
        return () -> connected.remove(watcher);
    }

    public void notifyWatchers(int slot, K key, boolean gained) {
        for (Watcher<K> watcher : connected) {
            Runnable call = watcher.callFor(slot, key, gained);
            if (call != null) {
                signals.post(() -> {
                    if (connected.contains(watcher)) {
                        call.run();
                    }
                });
            }
        }
    }
}
