package dev.espalier.editor.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "edit", description = "Opens the editor on files and projects.")
final class EditCommand extends BaseCommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A scene, a pack, a recording, a map to import, or a project's folder.")
    List<Path> files = new ArrayList<>();

    @Override
    int run() {
        DisplayCheck.open(() -> {
            for (Path file : files) {
                if (!Files.exists(file)) {
                    throw new CommandFailedException(file + ": no such file");
                }
            }
            DisplayCheck.Editors.openFiles(files);
        });
        return ExitCode.OK;
    }
}
