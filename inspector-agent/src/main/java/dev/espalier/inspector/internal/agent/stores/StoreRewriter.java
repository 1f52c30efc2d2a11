package dev.espalier.inspector.internal.agent.stores;

import dev.espalier.ecs.internal.inspect.objects.StoreWatcher;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rewrites the classes that store to a field when its first listener comes, and restores them when its last one goes. */
public final class StoreRewriter implements StoreWatcher, ClassFileTransformer {
    private final Instrumentation instrumentation;
    private final Executor agentThread;
    private final Map<Field, WatchedField> watched = new ConcurrentHashMap<>();
    private final StoreFinder finder = new StoreFinder();

    /** The fields whose stores call their sockets. Only the agent's thread changes it. */
    private volatile List<WatchedField> rewritten = List.of();

    private boolean closed;

    public StoreRewriter(Instrumentation instrumentation, Executor agentThread) {
        this.instrumentation = instrumentation;
        this.agentThread = agentThread;
    }

    @Override
    public synchronized CompletableFuture<Boolean> watch(
            Field field, Consumer<@Nullable Object> listener, @Nullable List<Object> owners) {
        if (closed) {
            return CompletableFuture.completedFuture(false);
        }
        boolean first = !watched.containsKey(field);
        WatchedField state = watched.computeIfAbsent(field, WatchedField::new);
        state.listen(listener, owners);
        if (first) {
            agentThread.execute(this::update);
        }
        return state.rewritten;
    }

    @Override
    public synchronized void unwatch(Field field, Consumer<@Nullable Object> listener) {
        WatchedField state = watched.get(field);
        if (state != null && !state.forget(listener)) {
            watched.remove(field);
            agentThread.execute(this::update);
        }
    }

    /** Gives the game its own code back. Call it only after the agent's thread has ended. */
    public void close() {
        synchronized (this) {
            closed = true;
            watched.values().forEach(state -> state.rewritten.obtrudeValue(false));
            watched.clear();
        }
        update();
    }

    /** Brings the game's classes in line with what is watched, each class once for all its fields. */
    private void update() {
        List<WatchedField> wanted = List.copyOf(watched.values());
        List<WatchedField> before = rewritten;
        List<WatchedField> gone =
                before.stream().filter(state -> !wanted.contains(state)).toList();
        List<WatchedField> added =
                wanted.stream().filter(state -> !state.rewritten.isDone()).toList();
        gone.forEach(WatchedField::disconnect);
        List<WatchedField> now = new ArrayList<>(before);
        now.removeAll(gone);
        added.stream().filter(state -> state.connect(instrumentation)).forEach(now::add);
        if (now.equals(before)) {
            return;
        }
        rewritten = List.copyOf(now);
        if (before.isEmpty()) {
            instrumentation.addTransformer(this, true);
        } else if (now.isEmpty()) {
            instrumentation.removeTransformer(this);
        }
        List<WatchedField> changed = new ArrayList<>(gone);
        now.stream().filter(added::contains).forEach(changed::add);
        boolean done = false;
        try {
            Class<?>[] classes = Arrays.stream(instrumentation.getAllLoadedClasses())
                    .filter(type -> instrumentation.isModifiableClass(type) && finder.storesTo(type, changed))
                    .toArray(Class<?>[]::new);
            if (classes.length > 0) {
                instrumentation.retransformClasses(classes);
            }
            done = true;
        } catch (UnmodifiableClassException | LinkageError e) {
            System.err.println("Espalier: the debugger cannot name the lines that write a field: " + e);
        } finally {
            for (WatchedField state : added) {
                state.rewritten.complete(done);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || name == null || !StoreFinder.isSearched(name.replace('/', '.'))) {
            return null;
        }
        List<WatchedField> fields = rewritten;
        try {
            return new StoreWeaver(loader, fields).weave(bytes);
        } catch (RuntimeException | LinkageError e) {
            // The class is too new for ASM, or a method would grow too large.
            fields.forEach(state -> state.rewritten.obtrudeValue(false));
            return null;
        }
    }
}
