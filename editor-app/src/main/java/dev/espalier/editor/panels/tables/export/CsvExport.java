package dev.espalier.editor.panels.tables.export;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes every row of a query as RFC 4180 CSV, with a column for each field. */
public final class CsvExport {
    private static final Pattern FORMULA = Pattern.compile("[\t\r\n]|\\s*+[-=+@]");
    private static final Pattern LARGE_NEGATIVE_LONG = Pattern.compile("-\\d{16,19}");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]");

    private CsvExport() {}

    /**
     * Blocks until done, holding one page in memory. Interrupting the thread stops it; a refusal is thrown as its
     * {@code RpcException}, before anything is written. Flushes {@code out} and leaves it open.
     *
     * @param sort as for {@code world.query}
     * @param progress receives the number of rows fetched and their total, on the calling thread
     * @return the number of rows
     */
    public static int write(
            WorldClient client, String expr, @Nullable String sort, Writer out, WorldClient.Progress progress)
            throws IOException, InterruptedException {
        return write(new QueryPageReader(client, expr, sort), expr, out, progress);
    }

    static int write(QueryPageReader pages, String expr, Writer out, WorldClient.Progress progress)
            throws IOException, InterruptedException {
        List<QueryRow> page = pages.next();
        ExportColumns columns = new ExportColumns(expr, pages.await(new RegistrySchema()));
        int count = 0;
        // The last row may bring a field that no other has, and the header comes first.
        try (ExportRowSpool earlier = new ExportRowSpool()) {
            while (true) {
                page.forEach(columns::include);
                count += page.size();
                progress.moved(count, pages.hasNext() ? Math.max(count, pages.total()) : count);
                if (!pages.hasNext()) {
                    break;
                }
                earlier.add(page);
                page = pages.next();
            }
            line(out, columns.headers().stream().map(Value::of).toList());
            earlier.replay(row -> line(out, columns.cells(row)));
            for (QueryRow row : page) {
                line(out, columns.cells(row));
            }
        }
        out.flush();
        return count;
    }

    private static void line(Writer out, List<Value> cells) throws IOException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        out.write(cells.stream().map(CsvExport::cell).collect(Collectors.joining(",", "", "\r\n")));
    }

    private static String cell(Value value) {
        String text = ExportColumns.text(value);
        if (value instanceof Value.Text
                && FORMULA.matcher(text).lookingAt()
                && !LARGE_NEGATIVE_LONG.matcher(text).matches()) {
            text = "'" + text;
        }
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
