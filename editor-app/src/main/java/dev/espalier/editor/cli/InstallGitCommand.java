package dev.espalier.editor.cli;

import dev.espalier.editor.merge.Git;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "install-git", description = "Makes a git repository diff and merge scenes with Espalier.")
final class InstallGitCommand extends Subcommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "A folder in the repository; by default, this one.")
    String folder = ".";

    @Override
    int run() throws IOException, InterruptedException {
        Path attributes = Git.install(path(folder), Git.ownCommand());
        out().println("Git now diffs and merges scenes by entity. Commit " + attributes
                + ", and run this once in every other clone.");
        return ExitCode.OK;
    }
}
