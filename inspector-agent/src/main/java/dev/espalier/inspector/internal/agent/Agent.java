package dev.espalier.inspector.internal.agent;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** What {@code -javaagent:espalier-agent.jar} runs. */
public final class Agent {
    private Agent() {}

    /** Never throws, since that would keep the game from starting. */
    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        try {
            RuntimeFinder.install(instrumentation, AgentOptions.parse(options));
        } catch (RuntimeException | LinkageError e) {
            // Carrying on with a misspelt readOnly would leave the world open to writes.
            String cause = e instanceof IllegalArgumentException ? e.getMessage() : e.toString();
            System.err.println("Espalier: the agent is off, and the game runs without it: " + cause);
        }
    }
}
