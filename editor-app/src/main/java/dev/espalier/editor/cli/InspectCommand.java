package dev.espalier.editor.cli;

import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "inspect",
        customSynopsis = "espalier inspect TARGET [--world NAME]",
        description = {
            "Opens the editor on a running game, and attaches to it first if need be.",
            "TARGET is a process id from 'espalier ps --all'. Leave it out with --url."
        })
final class InspectCommand extends TargetCommand {
    private static final Duration WAIT = Duration.ofSeconds(10);

    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Override
    List<String> arguments() {
        return arguments;
    }

    @Override
    int run() throws IOException, InterruptedException {
        operands();
        DisplayCheck.require();
        if (url == null && namesAWorld()) {
            attachIfNeeded(Long.parseLong(arguments.get(0)));
        }
        DisplayCheck.Editors.inspect(targetUrl(), null);
        return ExitCode.OK;
    }

    private void attachIfNeeded(long pid) throws IOException, InterruptedException {
        if (RunningWorlds.list().stream().noneMatch(running -> running.pid() == pid)) {
            warn(AgentAttacher.attach(pid, "").problems());
            if (AgentAttacher.awaitWorlds(pid, WAIT).isEmpty()) {
                throw new CommandFailedException("attached to " + pid + "; "
                        + AgentAttacher.attach(pid, "").whyNoWorld() + ". Run this again once a world ticks");
            }
        }
    }
}
