package dev.espalier.benchmarks.harness;

import java.util.List;

/** One table of benchmarks. To add one, give it a public no-argument constructor and list it in {@code Main}. */
public interface BenchmarkGroup {
    String name();

    /** Called in each fork too, so it must only describe the work. */
    List<BenchmarkRow> rows();

    JmhSettings effort(boolean quick, int size);
}
