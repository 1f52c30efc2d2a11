package dev.espalier.inspector.internal.agent;

import dev.espalier.inspector.internal.server.Server;
import dev.espalier.inspector.internal.server.link.ServingOptions;
import java.lang.reflect.InvocationTargetException;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Keeps a JVM to one server when a game that calls the inspector itself also runs with the agent jar. */
public final class SharedServer {
    /** What the agent jar's relocation, in the pom, makes of {@link Server}. */
    private static final String IN_AGENT_JAR = "espalier.agent.inspector.internal.server.Server";

    private SharedServer() {}

    /** Does {@link Server#serve} on the agent jar's server if there is one, and on our own otherwise. */
    public static Map<?, ?> serve(UnaryOperator<Map<String, Object>> port, ServingOptions how) {
        try {
            return (Map<?, ?>) Class.forName(IN_AGENT_JAR, true, ClassLoader.getSystemClassLoader())
                    .getMethod("serve", UnaryOperator.class, Map.class)
                    .invoke(null, port, how.toMessage());
        } catch (InvocationTargetException e) {
            throw new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            return Server.serve(port, how.toMessage());
        }
    }
}
