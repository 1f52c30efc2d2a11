package dev.espalier.editor.ui.tasks;

import dev.espalier.editor.document.project.FileStamp;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Finds the files that have changed since their owner last read or wrote them. The owner takes a {@link FileStamp}
 * before each read and after each write, so its own writes are no change. A file has changed when it differs from that
 * stamp and has stayed the same for two polls, so one that is half written, or deleted on the way to being replaced, is
 * not reported yet. A change is reported at every poll until the owner takes a new stamp.
 *
 * <p>It polls because the JDK's watch service takes seconds on macOS, and misses changes on network drives.
 */
public final class FileWatcher {
    public static final int POLL_MILLIS = 200;

    /** Checking takes at most this fraction of the time, however many files there are. */
    private static final double MAX_LOAD = 0.2;

    /** Handles the outcome of a poll. */
    public interface Listener {
        /** Takes the current stamp for each outdated one, and usually none. The next poll waits for the future. */
        CompletableFuture<?> polled(Map<FileStamp, FileStamp> changes);
    }

    private Map<FileStamp, FileStamp> unsettled = Map.of();
    private long pausedUntil = System.nanoTime();

    /**
     * Makes a stopped task that polls in the background. It calls both arguments on the UI thread, and {@code stamps}
     * must return a collection that does not change afterwards. Whoever starts the task closes it.
     */
    public static RepeatingTask task(Supplier<Collection<FileStamp>> stamps, Listener listener) {
        FileWatcher watcher = new FileWatcher();
        return RepeatingTask.stopped(POLL_MILLIS, () -> {
            Collection<FileStamp> known = stamps.get();
            return UserFeedback.quietly(progress -> watcher.poll(known)).thenCompose(listener::polled);
        });
    }

    /** Returns the current stamp for each outdated one. Call it every {@link #POLL_MILLIS}. Blocks; needs no JavaFX. */
    public Map<FileStamp, FileStamp> poll(Collection<FileStamp> stamps) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(pausedUntil - System.nanoTime());
        long start = System.nanoTime();
        Map<FileStamp, FileStamp> differing = new HashMap<>();
        for (FileStamp known : stamps) {
            FileStamp now = FileStamp.of(known.file());
            if (!now.equals(known)) {
                differing.put(known, now);
            }
        }
        Map<FileStamp, FileStamp> settled = new HashMap<>(differing);
        settled.entrySet().retainAll(unsettled.entrySet());
        unsettled = differing;
        pausedUntil = start + (long) ((System.nanoTime() - start) / MAX_LOAD);
        return settled;
    }
}
