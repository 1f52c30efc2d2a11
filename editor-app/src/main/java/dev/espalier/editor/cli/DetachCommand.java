package dev.espalier.editor.cli;

import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(name = "detach", description = "Takes the agent's hooks and threads out of a running game. Edits stay.")
final class DetachCommand extends BaseCommand {
    @Parameters(paramLabel = "PID", description = "A process id from 'espalier ps'.")
    long pid;

    @Override
    int run() throws IOException {
        out().println(AgentAttacher.detach(pid) ? "detached from " + pid : "the agent is not in process " + pid);
        return ExitCode.OK;
    }
}
