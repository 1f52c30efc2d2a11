package dev.espalier.inspector.internal.discovery;

import java.util.Properties;

/** The system property with which a game refuses to be inspected. */
public final class InspectorOffSwitch {
    private static final String PROPERTY = "espalier.inspector";

    /** The message that says why a game is not served. */
    public static final String REASON = "the game turns the inspector off with the system property " + PROPERTY;

    private InspectorOffSwitch() {}

    /** Any value but {@code true} counts, so that a misspelt {@code false} leaves no game open. */
    public static boolean isSetIn(Properties game) {
        return !game.getProperty(PROPERTY, "true").equalsIgnoreCase("true");
    }
}
