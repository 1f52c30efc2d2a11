package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.server.link.DaemonThreads;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Switches the hooks that lie in a game's hottest methods, such as a component look-up or a sprite's draw. They go in
 * when a frame is first asked for, and out when nobody has asked for a while. Not for the game's thread.
 */
public final class OnDemandHooks {
    /** Each switch makes the JVM compile the game's drawing code again, so a short break must not cause one. */
    private static final long IDLE_SECONDS = 30;

    private static final Set<HookInstallation> INSTALLATIONS = Collections.newSetFromMap(new WeakHashMap<>());
    private static volatile boolean in;
    private static long neededAt;
    private static @Nullable Thread remover;

    private OnDemandHooks() {}

    static synchronized void add(HookInstallation installation) throws UnmodifiableClassException {
        INSTALLATIONS.add(installation);
        installation.setOnDemand(remover != null);
    }

    /** The installation is about to take all its hooks out. */
    static synchronized void remove(HookInstallation installation) {
        INSTALLATIONS.remove(installation);
        if (INSTALLATIONS.isEmpty() && remover != null) {
            in = false;
            remover.interrupt();
            remover = null;
        }
    }

    /** Returns once the hooks are in. */
    public static synchronized void require() {
        neededAt = System.nanoTime();
        if (remover == null && !INSTALLATIONS.isEmpty()) {
            remover = DaemonThreads.thread("capture", OnDemandHooks::removeWhenIdle);
            remover.start();
        }
        setAll(true);
        in = true;
    }

    /** False from before they are taken out. For any thread. */
    public static boolean areIn() {
        return in;
    }

    private static synchronized void removeWhenIdle() {
        long idle = TimeUnit.SECONDS.toNanos(Long.getLong("espalier.captureIdleSeconds", IDLE_SECONDS));
        try {
            for (long left = idle; left > 0; left = neededAt + idle - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(OnDemandHooks.class, left);
            }
            if (remover == Thread.currentThread()) {
                remover = null;
                in = false;
                setAll(false);
            }
        } catch (InterruptedException detached) {
            // The detach takes the hooks out.
        } catch (RuntimeException | LinkageError e) {
            System.err.println("Espalier: the hooks that capture frames stay in until the detach: " + e);
        }
    }

    private static void setAll(boolean wanted) {
        try {
            for (HookInstallation installation : List.copyOf(INSTALLATIONS)) {
                installation.setOnDemand(wanted);
            }
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException("the game's drawing cannot be hooked: " + e, e);
        }
    }
}
