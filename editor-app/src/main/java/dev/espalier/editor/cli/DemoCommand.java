package dev.espalier.editor.cli;

import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "demo",
        description = {
            "Starts the dungeon sample, and opens the editor on it.",
            "With no display, does the same job in the terminal."
        })
final class DemoCommand extends BaseCommand {
    private static final int START_SECONDS = 120;

    @Override
    int run() throws IOException, InterruptedException {
        String obstacle = DisplayCheck.unavailableReason();
        if (obstacle != null) {
            out().println("The editor cannot open: " + obstacle + ". Here is the same job in the terminal.");
        }
        List<String> flags = obstacle == null ? SampleProject.flags() : List.of("--headless");
        try (SampleProcess game = SampleProcess.start("dungeon", flags)) {
            long pid = game.ready()
                    .completeOnTimeout(-1L, START_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (pid < 0) {
                throw new CommandFailedException(
                        "the dungeon sample did not start within " + START_SECONDS + " seconds");
            }
            String url = TargetCommand.urlOf(pid, null);
            if (obstacle == null) {
                DisplayCheck.Editors.inspect(url, game.process());
            } else {
                try (WorldClient client = RemoteClient.connect(url)) {
                    new TerminalDemo(client, pid, out()).run();
                }
            }
        }
        return ExitCode.OK;
    }
}
