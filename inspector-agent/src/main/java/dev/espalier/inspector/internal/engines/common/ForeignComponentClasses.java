package dev.espalier.inspector.internal.engines.common;

import dev.espalier.inspector.internal.server.link.DaemonThreads;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The component classes seen in a game so far. Reflecting on them is slow, so it is kept off the game's thread. */
final class ForeignComponentClasses {
    private final Registry registry;
    private final List<Class<?>> inOrder = new ArrayList<>();
    private final Set<Class<?>> noted = new HashSet<>();
    private final Queue<Class<?>> unseen = new ConcurrentLinkedQueue<>();
    private final Set<Class<?>> faulty = ConcurrentHashMap.newKeySet();
    private boolean anyNew;
    private volatile boolean wanted;
    private volatile boolean learning;

    ForeignComponentClasses(Registry registry) {
        this.registry = registry;
    }

    void note(Class<?> type) {
        if (noted.add(type)) {
            inOrder.add(type);
            unseen.add(type);
            anyNew = true;
        }
    }

    /** The classes that the registry can describe. */
    List<Class<?>> usable() {
        learn();
        return inOrder.stream().filter(type -> !faulty.contains(type)).toList();
    }

    /** Any thread. */
    Schema schema() {
        wanted = true;
        learn();
        return registry.schema();
    }

    private void learn() {
        // A class leaves the queue only once it is registered, so no thread sees a schema that lacks it.
        for (Class<?> type = unseen.peek(); type != null; type = unseen.peek()) {
            try {
                registry.type(type);
            } catch (RuntimeException | LinkageError e) {
                // One class that cannot be described must not hide the others.
                faulty.add(type);
            }
            unseen.remove(type);
        }
    }

    /** Whether the schema is already built. If not, a background thread starts to build it. */
    boolean isReady() {
        if (anyNew && wanted && !learning) {
            anyNew = false;
            learning = true;
            DaemonThreads.thread("types", this::learnInBackground).start();
        }
        return !learning;
    }

    private void learnInBackground() {
        try {
            schema();
        } catch (RuntimeException | Error e) {
            // The next call hits the same failure, and reports it.
        } finally {
            learning = false;
        }
    }
}
