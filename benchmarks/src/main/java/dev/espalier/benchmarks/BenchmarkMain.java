package dev.espalier.benchmarks;

import dev.espalier.benchmarks.archive.ArchiveGroup;
import dev.espalier.benchmarks.editor.EditorGroup;
import dev.espalier.benchmarks.everyday.EverydayGroup;
import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkReport;
import dev.espalier.benchmarks.harness.BenchmarkResult;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkRunner;
import dev.espalier.benchmarks.inspector.InspectorGroup;
import dev.espalier.benchmarks.merge.MergeGroup;
import dev.espalier.benchmarks.picture.PictureGroup;
import dev.espalier.benchmarks.render.MapReadGroup;
import dev.espalier.benchmarks.render.RenderGroup;
import dev.espalier.benchmarks.runtime.RuntimeGroup;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** Measures groups of benchmarks, in a checkout's root folder. */
@Command(name = "benchmarks/run", description = "Prints a table, and writes benchmarks/target/GROUP.json.")
public final class BenchmarkMain implements Callable<Integer> {
    private static final List<BenchmarkGroup> GROUPS = List.of(
            new EverydayGroup(),
            new RuntimeGroup(),
            new ArchiveGroup(),
            new MergeGroup(),
            new EditorGroup(),
            new InspectorGroup(),
            new PictureGroup(),
            new RenderGroup(),
            new MapReadGroup());

    @Parameters(
            arity = "0..1",
            paramLabel = "GROUP",
            completionCandidates = Names.class,
            description = "One of: ${COMPLETION-CANDIDATES}. The default is all.")
    private @Nullable String only;

    @Option(names = "--quick", description = "One short fork for each figure.")
    private boolean quick;

    @Option(names = "--rows", paramLabel = "REGEX", description = "Only the rows whose name contains a match.")
    private @Nullable Pattern rows;

    @Option(names = "--size", paramLabel = "N", description = "Only this one of the sizes.")
    private @Nullable Integer size;

    @Option(names = "--no-peers", description = "Only our own figures.")
    private boolean noPeers;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "A flag for the measured JVMs, such as a profiler's.")
    private List<String> flags = new ArrayList<>();

    @Option(names = "--docs", description = "Also put the table into docs/reference/performance.md.")
    private boolean docs;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    /** The names of the groups. */
    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return GROUPS.stream().map(BenchmarkGroup::name).iterator();
        }
    }

    public static void main(String[] args) {
        System.exit(new CommandLine(new BenchmarkMain()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        List<BenchmarkGroup> groups = GROUPS.stream()
                .filter(group -> only == null || only.equals(group.name()))
                .toList();
        if (groups.isEmpty()) {
            throw wrongCall("there is no group " + only);
        }
        if (docs && (rows != null || size != null || noPeers || !flags.isEmpty())) {
            throw wrongCall("--docs takes a whole table; leave out --rows, --size, --no-peers and --jvm");
        }
        boolean any = false;
        for (BenchmarkGroup group : groups) {
            List<BenchmarkResult> results = measure(group);
            if (!results.isEmpty()) {
                any = true;
                BenchmarkReport report = new BenchmarkReport(group.name(), quick, results);
                System.out.println(report.markdown());
                report.writeJson(Path.of("benchmarks", "target", group.name() + ".json"));
                if (docs) {
                    report.writeInto(Path.of("docs", "reference", "performance.md"));
                }
            }
        }
        if (!any) {
            throw wrongCall("no row has that name and size");
        }
        return 0;
    }

    private List<BenchmarkResult> measure(BenchmarkGroup group) {
        List<BenchmarkRow> wanted = group.rows().stream()
                .filter(row -> rows == null || rows.matcher(row.name()).find())
                .toList();
        BenchmarkRunner meter = new BenchmarkRunner(group, wanted, quick, flags);
        List<BenchmarkResult> results = new ArrayList<>();
        for (BenchmarkRow row : wanted) {
            for (int each : row.sizes()) {
                if (size == null || size == each) {
                    results.add(meter.measure(row, each, !noPeers));
                }
            }
        }
        return results;
    }

    private static ParameterException wrongCall(String message) {
        return new ParameterException(new CommandLine(new BenchmarkMain()), message);
    }
}
