package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.discovery.AttachRequest;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.inspector.internal.discovery.InspectorOffSwitch;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point for {@code -javaagent:espalier-agent.jar}, {@code espalier attach} and {@code espalier detach}. */
public final class Agent {
    private static @Nullable AgentSession session;

    private Agent() {}

    /** Never throws, since that would keep the game from starting. */
    public static synchronized void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            begin(instrumentation, AgentOptions.parse(options));
        } catch (RuntimeException | LinkageError e) {
            // Carrying on with a misspelt readOnly would leave the world open to writes.
            System.err.println("Espalier: the agent is off, and the game runs without it: " + AgentSession.explain(e));
        }
    }

    /** Takes an {@link AttachRequest}, or, from a tool such as {@code jcmd}, the options of {@link #premain}. */
    public static synchronized void agentmain(@Nullable String argument, Instrumentation instrumentation) {
        if (argument == null || !argument.startsWith(AttachRequest.PREFIX)) {
            premain(argument, instrumentation);
            return;
        }
        try {
            Path file = AttachRequest.fileOf(argument);
            run(AttachRequest.read(file), instrumentation).write(file);
        } catch (IOException | RuntimeException | LinkageError e) {
            System.err.println("Espalier: the agent could not answer the tool that loaded it: " + e);
        }
    }

    private static AttachRequest.Outcome run(AttachRequest request, Instrumentation instrumentation) {
        try {
            AgentOptions how = AgentOptions.parse(request.options());
            // A tool with a different home directory would not see the worlds listed in the current one.
            if (request.detach() || !request.home().equals(EspalierHome.directory())) {
                end();
            }
            if (request.detach()) {
                return new AttachRequest.Outcome(List.of(), List.of());
            }
            EspalierHome.moveTo(request.home());
            AttachRequest.Outcome outcome = begin(instrumentation, how).outcome();
            if (outcome.engines().isEmpty() && !outcome.problems().isEmpty()) {
                end();
            }
            return outcome;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new AttachRequest.Outcome(List.of(), List.of("the agent was interrupted"));
        } catch (RuntimeException | LinkageError e) {
            return new AttachRequest.Outcome(List.of(), List.of(AgentSession.explain(e)));
        }
    }

    private static AgentSession begin(Instrumentation instrumentation, AgentOptions how) {
        if (InspectorOffSwitch.isSetIn(System.getProperties())) {
            throw new IllegalStateException(InspectorOffSwitch.REASON);
        }
        if (ModuleLayer.boot().findModule("jdk.httpserver").isEmpty()) {
            throw new IllegalStateException("the game's Java lacks the module jdk.httpserver; run it on a full JDK, or"
                    + " with --add-modules jdk.httpserver");
        }
        if (session == null) {
            session = AgentSession.begin(instrumentation, how);
            System.setProperty(AttachRequest.ATTACHED, EspalierHome.directory().toString());
        }
        return session;
    }

    private static void end() throws InterruptedException {
        AgentSession ending = session;
        if (ending != null) {
            session = null;
            System.clearProperty(AttachRequest.ATTACHED);
            ending.end();
        }
    }
}
