package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.inspector.internal.client.WorldClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "graft",
        customSynopsis = "espalier graft TARGET FILE [--parent E] [--world NAME]",
        description = {"Adds a scene or a pack to a running world.", TargetCommand.TARGET_HELP})
final class GraftCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--parent", paramLabel = "E", description = "Graft under this handle (12v3) or path (/Level).")
    @Nullable
    String parent;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() {
        Path file = path(operands("FILE").get(0));
        LevelImporter.Read read = LevelImporter.read(file);
        warn(read.warnings().stream().map(Object::toString).toList());
        try (WorldClient client = connect()) {
            GraftResult grafted = client.call(new WorldGraft(
                            read.archive(), parent, CommandSupport.uri(file).toString(), false, false))
                    .join();
            warn(grafted.warnings());
            out().println("Grafted " + entities(grafted.entities()) + " from " + file
                    + (parent == null ? "" : " under " + parent));
        }
        return ExitCode.OK;
    }
}
