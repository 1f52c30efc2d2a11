package dev.espalier.benchmarks.window;

import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.image.PixelFormat;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** Drives and inspects a headless window from another thread. Every wait fails after two minutes. */
public final class HeadlessWindowDriver {
    /** No display, no graphics card, and a heap that the editor must fit in. */
    public static final List<String> FLAGS = List.of(
            "-Xmx512m",
            "-XX:+UseG1GC",
            "-Dglass.platform=Monocle",
            "-Dmonocle.platform=Headless",
            "-Dprism.order=sw",
            "-Djava.awt.headless=true");

    public static final int WIDTH = 1280;
    public static final int HEIGHT = 720;

    private static final long TIMEOUT_SECONDS = 120;

    private HeadlessWindowDriver() {}

    public static void start() {
        CompletableFuture<Boolean> started = new CompletableFuture<>();
        Platform.startup(() -> started.complete(true));
        Platform.setImplicitExit(false);
        await(started);
    }

    /** Shows a node in a window of its own. On the UI thread. */
    public static Stage show(Node node) {
        Scene scene = new Scene(new StackPane(node), WIDTH, HEIGHT);
        EditorTheme.style(scene);
        Stage stage = new Stage();
        stage.setScene(scene);
        stage.setX(0);
        stage.setY(0);
        stage.show();
        return stage;
    }

    public static <T> T await(CompletableFuture<T> result) {
        return result.orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS).join();
    }

    public static <T> T get(Supplier<T> work) {
        return await(CompletableFuture.supplyAsync(work, Platform::runLater));
    }

    /** Gives the time at which it was asked for, so that a busy window's delay counts. */
    public static long run(Runnable work) {
        long start = System.nanoTime();
        await(CompletableFuture.runAsync(work, Platform::runLater));
        return start;
    }

    /** Calls {@code goOn} with 0, 1, 2… as each frame begins until it gives false, and gives each call's time. */
    public static List<Long> eachFrame(IntPredicate goOn) {
        List<Long> times = new ArrayList<>();
        CompletableFuture<List<Long>> ended = new CompletableFuture<>();
        run(() -> new AnimationTimer() {
            @Override
            public void handle(long pulse) {
                try {
                    times.add(System.nanoTime());
                    if (!goOn.test(times.size() - 1)) {
                        stop();
                        ended.complete(times);
                    }
                } catch (RuntimeException e) {
                    stop();
                    ended.completeExceptionally(e);
                }
            }
        }.start());
        return await(ended);
    }

    /** The nanoseconds from each frame to the next. A frame waits for the one before it to be rendered. */
    public static List<Long> frames(int count, IntConsumer each) {
        LongSupplier clock = BenchmarkTrial.CPU_CLOCK ? drawingClock() : System::nanoTime;
        List<Long> times = new ArrayList<>();
        eachFrame(frame -> {
            times.add(clock.getAsLong());
            if (frame < count) {
                each.accept(frame);
            }
            return frame < count;
        });
        return IntStream.range(0, count)
                .mapToObj(frame -> times.get(frame + 1) - times.get(frame))
                .toList();
    }

    /** The processor time of the UI thread and the rendering thread together. */
    private static LongSupplier drawingClock() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long ui = get(() -> Thread.currentThread().getId());
        long[] drawing = Arrays.stream(threads.dumpAllThreads(false, false, 0))
                .filter(thread ->
                        thread.getThreadId() == ui || thread.getThreadName().startsWith("QuantumRenderer"))
                .mapToLong(ThreadInfo::getThreadId)
                .toArray();
        return () -> Arrays.stream(drawing).map(threads::getThreadCpuTime).sum();
    }

    /** Waits for a frame that begins with the condition true, and gives the time at which the next one began. */
    public static long until(BooleanSupplier holds) {
        boolean[] held = {false};
        List<Long> times = eachFrame(frame -> {
            boolean drawn = held[0];
            held[0] = drawn || holds.getAsBoolean();
            return !drawn;
        });
        return times.get(times.size() - 1);
    }

    /** The visible nodes of a class, from one downwards. */
    public static <N extends Node> Stream<N> all(Node root, Class<N> type) {
        List<N> found = new ArrayList<>();
        collect(root, type, found);
        return found.stream();
    }

    private static <N extends Node> void collect(Node node, Class<N> type, List<N> found) {
        if (node.isVisible() && type.isInstance(node)) {
            found.add(type.cast(node));
        }
        if (node.isVisible() && node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> collect(child, type, found));
        }
    }

    /** Waits for a node with this accessible name. */
    public static <N extends Node> N named(Node root, Class<N> type, String name) {
        Supplier<Optional<N>> search = () -> all(root, type)
                .filter(it -> name.equals(it.getAccessibleText()))
                .findFirst();
        until(() -> search.get().isPresent());
        return get(search).orElseThrow();
    }

    /** What a node draws in a part of its parent, as ARGB. On the UI thread. */
    public static int[] pixels(Node node, int x, int y, int width, int height) {
        SnapshotParameters part = new SnapshotParameters();
        part.setViewport(new Rectangle2D(x, y, width, height));
        int[] pixels = new int[width * height];
        node.snapshot(part, null)
                .getPixelReader()
                .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return pixels;
    }
}
