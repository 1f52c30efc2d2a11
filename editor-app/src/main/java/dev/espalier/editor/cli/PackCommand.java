package dev.espalier.editor.cli;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.inspector.internal.client.Results.Packed;
import dev.espalier.inspector.internal.client.WorldClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "pack",
        customSynopsis = "espalier pack TARGET FILE [--world NAME]",
        description = {
            "Saves a running world.",
            TargetCommand.TARGET_HELP,
            "FILE's name chooses the format: .pack or .scene.json."
        })
final class PackCommand extends TargetCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() {
        Path file = path(operands("FILE").get(0));
        try (WorldClient client = connect()) {
            Packed packed = Transfers.encode(client, file);
            warn(packed.warnings());
            ArchiveFiles.write(file, packed.bytes());
            out().println("Saved " + entities(packed.entities()) + " to " + file);
        }
        return ExitCode.OK;
    }
}
