package dev.espalier.inspector.internal.server.link;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes every thread of the inspector and its clients. None keeps a JVM from exiting. */
public final class DaemonThreads {
    private static final int IDLE_SECONDS = 2;

    private DaemonThreads() {}

    /** An unstarted thread that inherits neither the game's thread locals nor its class loader. */
    public static Thread thread(String name, Runnable work) {
        Thread thread = new Thread(null, work, "espalier-" + name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(DaemonThreads.class.getClassLoader());
        return thread;
    }

    /** A pool that gives each task a thread at once. */
    public static ExecutorService pool(String name) {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                IDLE_SECONDS,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                work -> thread(name, work));
    }
}
