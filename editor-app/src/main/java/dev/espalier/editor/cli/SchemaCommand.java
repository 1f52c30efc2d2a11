package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.editor.game.launch.SchemaExportProcess;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.internal.json.schema.SceneJsonSchema;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        customSynopsis = {
            "espalier schema TARGET [-o FILE] [--json-schema] [--force] [--world NAME]",
            "   or: espalier schema --classpath PATH [--package NAME]... [-o FILE] [--json-schema] [--force]"
        },
        description = {"Exports a game's types, from the running game or from its classes.", TargetCommand.TARGET_HELP})
final class SchemaCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here, and not to stdout.")
    @Nullable
    Path output;

    @Option(names = "--classpath", paramLabel = "PATH", description = "The game's classes and libraries, as for java.")
    @Nullable
    String classPath;

    @Option(
            names = "--package",
            paramLabel = "NAME",
            split = ",",
            description = "Take every type in this package and below. Without it, those marked @Component.")
    List<String> packages = new ArrayList<>();

    @Option(names = "--json-schema", description = "Write a JSON Schema of scenes, for an IDE.")
    boolean jsonSchema;

    @Option(names = "--force", description = OutputFileGuard.FORCE_HELP)
    boolean force;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException, InterruptedException {
        if (output != null) {
            new OutputFileGuard(output, force)
                    .check(jsonSchema ? OutputFileGuard.Kind.JSON_SCHEMA : OutputFileGuard.Kind.SCHEMA, List.of());
        }
        Schema schema = classPath == null ? ofGame() : ofClasses(classPath);
        String text = jsonSchema
                ? SceneJsonSchema.text(ArchiveFiles.newWorld(schema.types()).schema())
                : SchemaFiles.text(schema);
        if (output == null) {
            out().print(text);
            out().flush();
        } else {
            ArchiveFiles.write(output, text.getBytes(StandardCharsets.UTF_8));
            int count = schema.types().size();
            out().println("Wrote " + count + (count == 1 ? " type to " : " types to ") + output);
        }
        return ExitCode.OK;
    }

    private Schema ofGame() {
        if (!packages.isEmpty()) {
            throw usageError("--package needs --classpath");
        }
        if (url == null && arguments.isEmpty()) {
            throw usageError("missing TARGET or --classpath");
        }
        operands();
        try (WorldClient client = connect()) {
            return client.call(new RegistrySchema()).join();
        }
    }

    private Schema ofClasses(String path) throws IOException, InterruptedException {
        if (!arguments.isEmpty() || url != null || world != null) {
            throw usageError("give a TARGET or --classpath, not both");
        }
        return SchemaExportProcess.export(path, packages, err()::println);
    }
}
