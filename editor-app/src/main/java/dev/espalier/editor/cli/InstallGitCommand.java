package dev.espalier.editor.cli;

import dev.espalier.editor.merge.Git;
import dev.espalier.editor.merge.GitDrivers;
import java.io.IOException;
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
        out().println("Git now diffs and merges scenes by entity. "
                + GitDrivers.install(path(folder), Git.ownCommand()));
        return ExitCode.OK;
    }
}
