package dev.espalier.editor.cli;

import dev.espalier.editor.scene.merge.git.GitClient;
import dev.espalier.editor.scene.merge.git.GitDriverInstaller;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "install-git", description = "Makes a git repository diff and merge scenes with Espalier.")
final class InstallGitCommand extends BaseCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "A folder in the repository; by default, this one.")
    String folder = ".";

    @Override
    int run() throws IOException, InterruptedException {
        out().println("Git now diffs and merges scenes by entity. "
                + GitDriverInstaller.install(path(folder), GitClient.ownCommand()));
        return ExitCode.OK;
    }
}
