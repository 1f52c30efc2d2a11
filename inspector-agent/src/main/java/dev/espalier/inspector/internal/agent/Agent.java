package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.discovery.Errand;
import dev.espalier.inspector.internal.discovery.Home;
import dev.espalier.inspector.internal.discovery.OffSwitch;
import dev.espalier.inspector.internal.link.Serving;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entry point for {@code -javaagent:espalier-agent.jar}, {@code espalier attach} and {@code espalier detach}. */
public final class Agent {
    private static @Nullable Stay stay;

    private Agent() {}

    /** Never throws, since that would keep the game from starting. */
    public static synchronized void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            begin(instrumentation, AgentOptions.parse(options));
        } catch (RuntimeException | LinkageError e) {
            // Carrying on with a misspelt readOnly would leave the world open to writes.
            System.err.println("Espalier: the agent is off, and the game runs without it: " + Stay.explain(e));
        }
    }

    /** Takes an {@link Errand}, or, from a tool such as {@code jcmd}, the options of {@link #premain}. */
    public static synchronized void agentmain(@Nullable String argument, Instrumentation instrumentation) {
        if (argument == null || !argument.startsWith(Errand.PREFIX)) {
            premain(argument, instrumentation);
            return;
        }
        try {
            Path file = Errand.fileOf(argument);
            run(Errand.read(file), instrumentation).write(file);
        } catch (IOException | RuntimeException | LinkageError e) {
            System.err.println("Espalier: the agent could not answer the tool that loaded it: " + e);
        }
    }

    private static Errand.Outcome run(Errand errand, Instrumentation instrumentation) {
        try {
            Serving how = AgentOptions.parse(errand.options());
            // A tool with a different home directory would not see the worlds listed in the current one.
            if (errand.detach() || !errand.home().equals(Home.directory())) {
                end();
            }
            if (errand.detach()) {
                return new Errand.Outcome(List.of(), List.of());
            }
            Home.moveTo(errand.home());
            Errand.Outcome outcome = begin(instrumentation, how).outcome();
            if (outcome.engines().isEmpty() && !outcome.problems().isEmpty()) {
                end();
            }
            return outcome;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Errand.Outcome(List.of(), List.of("the agent was interrupted"));
        } catch (RuntimeException | LinkageError e) {
            return new Errand.Outcome(List.of(), List.of(Stay.explain(e)));
        }
    }

    private static Stay begin(Instrumentation instrumentation, Serving how) {
        if (OffSwitch.isThrownIn(System.getProperties())) {
            throw new IllegalStateException(OffSwitch.REASON);
        }
        if (ModuleLayer.boot().findModule("jdk.httpserver").isEmpty()) {
            throw new IllegalStateException("the game's Java lacks the module jdk.httpserver; run it on a full JDK, or"
                    + " with --add-modules jdk.httpserver");
        }
        if (stay == null) {
            stay = Stay.begin(instrumentation, how);
            System.setProperty(Errand.ATTACHED, Home.directory().toString());
        }
        return stay;
    }

    private static void end() throws InterruptedException {
        Stay ending = stay;
        if (ending != null) {
            stay = null;
            System.clearProperty(Errand.ATTACHED);
            ending.end();
        }
    }
}
