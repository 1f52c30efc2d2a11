package dev.espalier.editor.cli;

import dev.espalier.editor.game.launch.SampleProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sample",
        description = {"Runs a sample game until it is stopped.", "Prints 'ready pid=N' once it ticks."})
final class SampleCommand extends BaseCommand {
    @Parameters(paramLabel = "NAME", description = "dungeon, swarm or showcase.")
    String name = "";

    @Option(names = "--headless", description = "Open no window; the dungeon plays itself.")
    boolean headless;

    @Option(names = "--entities", paramLabel = "N", description = "How many entities the swarm has.")
    @Nullable
    Integer entities;

    @Option(names = "--scene", paramLabel = "FILE", description = "A scene or a pack to load first.")
    @Nullable
    Path scene;

    @Option(names = "--no-agent", description = "Run without the inspector.")
    boolean noAgent;

    @Option(names = "--bug", description = "Plant a bug in the dungeon, to try the debugger on.")
    boolean bug;

    @Override
    int run() throws IOException {
        if (!SampleProcess.names().contains(name)) {
            throw usageError(
                    "no sample is named \"" + name + "\"; there are " + String.join(", ", SampleProcess.names()));
        }
        if (entities != null && entities < 0) {
            throw usageError("--entities must be 0 or more");
        }
        try (SampleProcess sample = SampleProcess.start(name, flags(), out()::println, err()::println)) {
            // The sample would exit by itself, but this ensures that it has exited before this process does.
            Runtime.getRuntime().addShutdownHook(new Thread(sample::close));
            int code = sample.ended().join();
            if (code > ExitCode.USAGE) {
                throw new CommandFailedException("the " + name + " sample ended with code " + code);
            }
            return code;
        }
    }

    private List<String> flags() {
        List<String> flags = new ArrayList<>();
        if (headless) {
            flags.add("--headless");
        }
        if (entities != null) {
            flags.addAll(List.of("--entities", entities.toString()));
        }
        if (scene != null) {
            flags.addAll(List.of("--scene", scene.toString()));
        }
        if (bug) {
            flags.add("--bug");
        }
        if (noAgent) {
            flags.add("--no-agent");
        }
        return flags;
    }
}
