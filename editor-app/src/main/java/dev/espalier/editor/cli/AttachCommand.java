package dev.espalier.editor.cli;

import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "attach",
        description = "Loads the agent into a running Espalier, Artemis-odb, Ashley, Fleks or libGDX game.")
final class AttachCommand extends BaseCommand {
    private static final Duration SILENT_WAIT = Duration.ofSeconds(2);

    @Parameters(paramLabel = "PID", description = "A process id from 'espalier ps --all'.")
    long pid;

    @Option(names = "--read-only", description = "Refuse edits, grafts, pauses and system switches.")
    boolean readOnly;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            description = "How long to wait for a world to tick; 10 by default.")
    int wait = 10;

    @Override
    int run() throws IOException, InterruptedException {
        if (wait < 0) {
            throw usageError("--wait takes a number of seconds from 0");
        }
        AgentAttacher.Attached attached = AgentAttacher.attach(pid, readOnly ? "readOnly" : "");
        if (readOnly && !attached.fresh()) {
            throw new CommandFailedException("the agent is in process " + pid
                    + " already, and keeps its options; first run" + " 'espalier detach " + pid + "'");
        }
        warn(attached.problems());
        Duration timeout = Duration.ofSeconds(wait);
        List<RunningWorld> worlds =
                AgentAttacher.awaitWorlds(pid, timeout.compareTo(SILENT_WAIT) < 0 ? timeout : SILENT_WAIT);
        if (worlds.isEmpty() && timeout.compareTo(SILENT_WAIT) > 0) {
            err().println("waiting for the game to tick a world");
            worlds = AgentAttacher.awaitWorlds(pid, timeout.minus(SILENT_WAIT));
        }
        String state = (attached.fresh() ? "attached to " : "already attached to ") + pid;
        if (worlds.isEmpty()) {
            // The game may have loaded its engine meanwhile.
            out().println(state + "; " + AgentAttacher.attach(pid, "").whyNoWorld()
                    + ". A world that ticks will appear in 'espalier ps'.");
        }
        worlds.forEach(world -> out().println(state + ": " + world.world() + " (" + world.engine() + ")"));
        return ExitCode.OK;
    }
}
