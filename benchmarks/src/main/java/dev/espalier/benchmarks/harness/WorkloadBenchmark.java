package dev.espalier.benchmarks.harness;

import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The one JMH benchmark. Each JVM runs a single workload, so no library's profile disturbs another's. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class WorkloadBenchmark {
    @Param("")
    public String group = "";

    @Param("")
    public String who = "";

    @Param("")
    public String task = "";

    @Param("0")
    public int size;

    private TimedWorkload workload;

    @Setup(Level.Trial)
    public void open() throws ReflectiveOperationException {
        workload = Class.forName(group).asSubclass(BenchmarkGroup.class).getConstructor().newInstance().rows().stream()
                .flatMap(row -> Stream.concat(Stream.of(row.ours()), row.peers().stream()))
                .map(probe -> probe instanceof BenchmarkProbe.Alias alias ? alias.probe() : probe)
                .filter(probe -> probe.who().equals(who) && probe.task().equals(task))
                .map(BenchmarkProbe.Timed.class::cast)
                .findFirst()
                .orElseThrow()
                .workload()
                .apply(size);
        // Moves the world to the old generation, where that of a running game is.
        System.gc();
    }

    // A run covers a whole world, so the clock calls that this level adds around it do not show.
    @Setup(Level.Invocation)
    public void prepare() {
        workload.prepare();
    }

    @Benchmark
    public void run() {
        workload.run();
    }

    @TearDown(Level.Trial)
    public void check() {
        workload.check();
    }
}
