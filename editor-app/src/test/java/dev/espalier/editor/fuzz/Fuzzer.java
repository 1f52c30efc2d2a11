package dev.espalier.editor.fuzz;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.logging.Logger;
import java.util.stream.Stream;

/**
 * Runs cases in a JVM of its own, which has a small heap. A case's seed decides all of it, and the next case has the
 * next seed. Prints a line for each target and each kind of fault, and exits with 1 if there was a fault.
 */
final class Fuzzer {
    /** The processor time after which one case counts as a hang. */
    private static final long PATIENCE = TimeUnit.SECONDS.toNanos(10);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private record Running(Target target, long seed, long since) {}

    private final Path folder;
    private final Set<String> faults = new HashSet<>();
    private final List<Throwable> logged = new ArrayList<>();
    private volatile Running running;

    private Fuzzer(Path folder) {
        this.folder = folder;
    }

    /** Takes a folder, the first seed, the least cases and processor seconds for each target, and the targets. */
    public static void main(String[] args) throws IOException {
        // An import looks for a Tiled project a few folders up.
        Fuzzer fuzzer = new Fuzzer(Path.of(args[0], "a", "b", "c", "d"));
        fuzzer.watch(Thread.currentThread());
        fuzzer.listenToTheLog();
        for (String name : args[4].split(",", -1)) {
            fuzzer.run(
                    Target.valueOf(name),
                    Long.parseLong(args[1]),
                    Integer.parseInt(args[2]),
                    Integer.parseInt(args[3]));
        }
        System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
    }

    private void run(Target target, long first, int least, int seconds) throws IOException {
        List<Sample> samples = target.samples(folder);
        for (Sample sample : samples) {
            Verdicts.require(
                    target.takes(sample.writeTo(folder), new Dice(0)),
                    target + " refuses its own sample " + samples.indexOf(sample));
            sample.deleteFrom(folder);
        }
        List<Sample> real = target.realLevels();
        long end = THREADS.getCurrentThreadCpuTime() + TimeUnit.SECONDS.toNanos(seconds);
        int cases = 0;
        int taken = 0;
        for (; cases < least || THREADS.getCurrentThreadCpuTime() < end; cases++) {
            Dice dice = new Dice(first + cases);
            Sample sample = target.mutate(dice.pick(dice.oneIn(4) && !real.isEmpty() ? real : samples), dice);
            Path file = sample.writeTo(folder);
            running = new Running(target, first + cases, THREADS.getCurrentThreadCpuTime());
            try {
                logged.clear();
                taken += target.takes(file, dice) ? 1 : 0;
                logged.forEach(Verdicts::requireNoBugIn);
            } catch (RuntimeException | Error fault) {
                report(running, fault, sample);
            }
            running = null;
            sample.deleteFrom(folder);
        }
        System.out.printf(Locale.ROOT, "%s: %d cases from seed %d, %d taken%n", target, cases, first, taken);
    }

    /** Each kind of fault is told once, and its files are kept. */
    private void report(Running at, Throwable fault, Sample sample) throws IOException {
        Throwable root = fault;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        List<StackTraceElement> frames = Stream.of(root.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.espalier"))
                .toList();
        if (faults.add(root.getClass() + " "
                + frames.stream()
                        .limit(root instanceof Error && !(root instanceof AssertionError) ? 1 : 3)
                        .toList())) {
            Path kept = sample.writeTo(Path.of("target", "fuzz", at.target + "-" + at.seed));
            print(at, (fault.equals(root) ? "" : fault.getMessage() + ": ") + root, frames);
            System.out.println("    the input is " + kept);
        }
    }

    private static void print(Running at, String fault, List<StackTraceElement> frames) {
        System.out.printf(
                Locale.ROOT,
                "FAULT with -Despalier.fuzz.only=%s -Despalier.fuzz.seed=%d: %.500s%n",
                at.target.name().toLowerCase(Locale.ROOT),
                at.seed,
                fault);
        frames.stream().limit(12).forEach(frame -> System.out.println("    at " + frame));
    }

    /** A hook that fails after a load is only logged. */
    private void listenToTheLog() {
        Logger.getLogger("").getHandlers()[0].setFilter(entry -> {
            logged.add(entry.getThrown());
            return false;
        });
    }

    private void watch(Thread worker) {
        Thread watchdog = new Thread(() -> {
            while (true) {
                LockSupport.parkNanos(PATIENCE / 20);
                Running now = running;
                if (now != null && THREADS.getThreadCpuTime(worker.getId()) - now.since > PATIENCE) {
                    print(now, "it hangs", List.of(worker.getStackTrace()));
                    Runtime.getRuntime().halt(1);
                }
            }
        });
        watchdog.setDaemon(true);
        watchdog.start();
    }
}
