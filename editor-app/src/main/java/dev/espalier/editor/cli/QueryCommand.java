package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.editor.panels.tables.export.CsvExport;
import dev.espalier.editor.panels.tables.export.ExportColumns;
import dev.espalier.editor.panels.tables.export.QueryPageReader;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        customSynopsis = "espalier query TARGET|FILE EXPR [--json|--csv] [--sort KEY] [--world NAME]",
        description = {
            "Runs a query on a running world or a file.",
            TargetCommand.TARGET_HELP,
            "EXPR is query text, such as 'Health, !Frozen, Health.hp < 20'."
        })
final class QueryCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--json", description = "Print [{entity, name, components}].")
    boolean json;

    @Option(names = "--csv", description = "Print CSV, with a column for each field.")
    boolean csv;

    @Option(names = "--sort", paramLabel = "KEY", description = "name, entity or Type.field; -KEY for descending.")
    @Nullable
    String sort;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException, InterruptedException {
        String expr = operands("EXPR").get(0);
        if (json && csv) {
            throw usageError("choose one of --json and --csv");
        }
        try (WorldClient client = namesAWorld() ? connect() : openFile()) {
            if (csv) {
                CsvExport.write(client, expr, sort, out(), (done, total) -> {});
            } else if (json) {
                printJson(new QueryPageReader(client, expr, sort));
            } else {
                printTable(client, expr);
            }
        } catch (RpcException e) {
            if (e.data().get("column") instanceof Num column) {
                String oneLine = expr.replaceAll("\\p{Cntrl}", " ");
                throw new CommandFailedException(
                        e.getMessage() + "\n  " + oneLine + "\n " + " ".repeat(column.asInt()) + "^", e);
            }
            throw e;
        }
        return ExitCode.OK;
    }

    private WorldClient openFile() {
        if (world != null) {
            throw usageError("--world goes with a process id, not with a file");
        }
        ArchiveFiles.Opened opened = CommandSupport.open(path(arguments.get(0)));
        warn(opened.problems());
        return FileClient.of(opened.world());
    }

    private void printJson(QueryPageReader pages) throws InterruptedException {
        boolean first = true;
        while (pages.hasNext() && !out().checkError()) {
            for (QueryRow row : pages.next()) {
                out().print(first ? "[\n" : ",\n");
                out().print(Value.struct()
                        .put("entity", row.entity())
                        .put("name", row.name())
                        .put("components", row.components())
                        .build());
                first = false;
            }
        }
        out().println(first ? "[]" : "\n]");
    }

    private void printTable(WorldClient client, String expr) throws InterruptedException {
        List<QueryRow> rows = new ArrayList<>();
        for (QueryPageReader pages = new QueryPageReader(client, expr, sort); pages.hasNext(); ) {
            rows.addAll(pages.next());
        }
        if (!rows.isEmpty()) {
            ExportColumns columns =
                    new ExportColumns(expr, client.call(new RegistrySchema()).join());
            rows.forEach(columns::include);
            TextTable table = new TextTable(columns.headers());
            rows.forEach(row -> table.add(
                    columns.cells(row).stream().map(ExportColumns::text).toList()));
            table.print(out());
        }
        out().println(entities(rows.size()));
    }
}
