package dev.espalier.benchmarks.harness;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A group's results as a table and as JSON. */
public record BenchmarkReport(String group, boolean quick, List<BenchmarkResult> results) {
    private static final List<String> HEADINGS =
            List.of("Row", "Entities", "Ours", "Unit", "Against", "Speed-up", "Target", "Met", "Others");

    /** The table, padded so that it also reads well in a terminal, under a line that says how it was made. */
    public String markdown() {
        List<List<String>> lines = new ArrayList<>(List.of(HEADINGS, Collections.nCopies(HEADINGS.size(), "---")));
        results.forEach(result -> lines.add(cells(result)));
        // The last column is long and uneven, so it is not padded.
        int[] widths = IntStream.range(0, HEADINGS.size() - 1)
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        StringBuilder text = new StringBuilder(origin()).append("\n\n");
        for (List<String> line : lines) {
            for (int column = 0; column < line.size(); column++) {
                int padding = column < widths.length
                        ? widths[column] - line.get(column).length()
                        : 0;
                text.append("| ").append(line.get(column)).append(" ".repeat(padding + 1));
            }
            text.append("|\n");
        }
        return text.toString();
    }

    private String origin() {
        return String.format(
                Locale.ROOT,
                "`benchmarks/run %s%s` on %d cores of %s, %s, Java %s.",
                group,
                quick ? " --quick" : "",
                Runtime.getRuntime().availableProcessors(),
                processor(),
                System.getProperty("os.name"),
                System.getProperty("java.version"));
    }

    private static String processor() {
        String architecture = System.getProperty("os.arch");
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("model name"))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst()
                    .orElse(architecture);
        } catch (IOException notLinux) {
            return architecture;
        }
    }

    private static List<String> cells(BenchmarkResult result) {
        Boolean met = result.met();
        return List.of(
                result.row(),
                String.format(Locale.ROOT, "%,d", result.size()),
                number(result.ours()),
                result.unit(),
                named(result.peers().stream().limit(1)),
                number(result.speedup()),
                (result.target() instanceof BenchmarkTarget.AtMost ? "at most " : "") + number(result.goal()),
                met == null ? "" : met ? "yes" : "**no**",
                named(result.peers().stream().skip(1)));
    }

    private static String named(Stream<BenchmarkResult.Peer> peers) {
        return peers.map(peer -> number(peer.figure()) + " " + peer.name()).collect(Collectors.joining(", "));
    }

    static String number(@Nullable Double figure) {
        return figure == null
                ? ""
                : BigDecimal.valueOf(figure)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    public void writeJson(Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        try (JsonGenerator json = new JsonFactory().createGenerator(Files.newBufferedWriter(file))) {
            json.useDefaultPrettyPrinter().writeStartArray();
            for (BenchmarkResult result : results) {
                BenchmarkResult.Peer best = result.best();
                json.writeStartObject();
                json.writeObjectField("row", result.row());
                json.writeObjectField("size", result.size());
                json.writeObjectField("ours", result.ours());
                json.writeObjectField("unit", result.unit());
                json.writeObjectField("peer", best == null ? null : best.name());
                json.writeObjectField("theirs", best == null ? null : best.figure());
                json.writeObjectField("speedup", result.speedup());
                json.writeObjectField("target", result.goal());
                json.writeObjectField("met", result.met());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    /** Replaces what lies between this group's two marks in a page. */
    public void writeInto(Path page) throws IOException {
        String text = Files.readString(page);
        String open = "<!-- table " + group + " -->";
        String close = "<!-- end -->";
        int from = text.indexOf(open);
        int to = text.indexOf(close, from);
        if (from < 0 || to < 0) {
            throw new IOException(page + " has no place for the table; add the lines " + open + " and " + close);
        }
        Files.writeString(page, text.substring(0, from) + open + "\n" + markdown() + "\n" + text.substring(to));
    }
}
