package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.internal.access.GameCrash;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.reflect.internal.values.HandleBits;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a recording that nobody watches into files for a tester to send in. An exception that reaches the game gets a
 * file of its own. The running file is deleted when the JVM exits in order, and so is left by a kill or a native crash.
 * It holds no world.
 */
public final class FlightRecorder {
    /** A game that catches its exceptions may throw one in every frame. */
    private static final int MAX_CRASH_FILES = 6;

    private static final AtomicInteger CRASH_FILES = new AtomicInteger();

    private final BackgroundRecorder recorder;
    private final Path running;
    private final String world;
    private final String engine;
    private final UncaughtWatch watch;
    private WeakReference<@Nullable Throwable> written = new WeakReference<>(null);

    /** Sees what ends the game's thread from outside any frame, and then does what the thread would have done. */
    private static final class UncaughtWatch implements Thread.UncaughtExceptionHandler {
        final Set<FlightRecorder> recorders = ConcurrentHashMap.newKeySet();
        private final Thread.UncaughtExceptionHandler own;

        UncaughtWatch(Thread.UncaughtExceptionHandler own) {
            this.own = own;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            try {
                recorders.forEach(each -> each.threadEnded(thrown));
            } finally {
                own.uncaughtException(thread, thrown);
            }
        }
    }

    /** Make it on the game's thread. */
    FlightRecorder(BackgroundRecorder recorder, Path folder, String world, String engine) {
        this.recorder = recorder;

        this.world = world;
        this.engine = engine;
        running = folder.resolve(RecordingFolder.newName(world));
        recorder.writeTo(running, world, engine, () -> {
            Files.createDirectories(folder);
            running.toFile().deleteOnExit();
        });
        Thread.UncaughtExceptionHandler handler = Thread.currentThread().getUncaughtExceptionHandler();
        watch = handler instanceof UncaughtWatch known ? known : new UncaughtWatch(handler);
        Thread.currentThread().setUncaughtExceptionHandler(watch);
        watch.recorders.add(this);
    }

    /** As {@link BackgroundRecorder#addCrash}, and writes the file. */
    void crashed(@Nullable TickSnapshot state, CrashReport report, Throwable thrown) {
        written = new WeakReference<>(thrown);
        int number = CRASH_FILES.updateAndGet(before -> Math.min(before, MAX_CRASH_FILES) + 1);
        if (number <= MAX_CRASH_FILES) {
            recorder.addCrash(state, report, ring -> write(ring, crashFile(running, number)));
        }
    }

    private void threadEnded(Throwable thrown) {
        if (GameCrash.chainOf(thrown).stream().noneMatch(written::refersTo)) {
            long tick = recorder.ask(FrameRingBuffer::extent).last();
            crashed(null, CrashReports.of(tick, new GameCrash(null, HandleBits.NONE, thrown), null), thrown);
        }
    }

    private static Path crashFile(Path running, int number) {
        String name = String.valueOf(running.getFileName());
        return running.resolveSibling(name.replace(RecordingFile.ENDING, "-crash-" + number + RecordingFile.ENDING));
    }

    /** What a game has left of a running recording's file: that file, or else the last of its crash files. Any thread. */
    public static Optional<Path> leftOf(Path running) {
        return Stream.concat(
                        Stream.of(running),
                        IntStream.range(0, MAX_CRASH_FILES)
                                .mapToObj(back -> crashFile(running, MAX_CRASH_FILES - back)))
                .filter(RecordingFile::matches)
                .findFirst();
    }

    private void write(FrameRingBuffer ring, Path file) {
        Recording recording = new Recording(world, engine, ring.frames()).withPictures(ring.pictures());
        ArchiveFiles.write(file, RecordingFile.write(recording.withoutFolders()));
        System.err.println("Espalier: the last " + recording.size() + " ticks before the exception are in " + file);
    }

    /** Any thread. */
    void close() {
        watch.recorders.remove(this);
        recorder.deleteFile();
    }
}
