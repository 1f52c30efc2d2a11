package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "pack",
        customSynopsis = "espalier pack TARGET FILE [--force] [--world NAME]",
        description = {
            "Saves a running world.",
            TargetCommand.TARGET_HELP,
            "FILE's name chooses the format: .pack or .scene.json."
        })
final class PackCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--force", description = OutputFileGuard.FORCE_HELP)
    boolean force;

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException {
        Path file = path(operands("FILE").get(0));
        OutputFileGuard guard = new OutputFileGuard(file, force);
        guard.check(OutputFileGuard.Kind.ARCHIVE, List.of());
        try (WorldClient client = connect()) {
            PackResult packed = CommandSupport.encode(client, file);
            guard.checkUnused(file, packed::bytes);
            warn(packed.warnings());
            ArchiveFiles.write(file, packed.bytes());
            out().println("Saved " + entities(packed.entities()) + " to " + file);
        }
        return ExitCode.OK;
    }
}
