package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;

/** The features that a tab's engine supports, so that panels can hide or explain the missing ones. */
public final class SessionCapabilities {
    private SessionCapabilities() {}

    public static BooleanBinding has(WorldSession session, String capability) {
        return Bindings.createBooleanBinding(() -> hasNow(session, capability), session.info());
    }

    /** True until the world says otherwise, so that nothing flickers in the usual case. */
    public static boolean hasNow(WorldSession session, String capability) {
        WorldStatus info = session.info().getValue();
        return info.engine().isEmpty() || info.capabilities().contains(capability);
    }

    /** A file has no loop to pause. A game that is served read-only looks the same. */
    public static boolean mayBeFile(WorldStatus info) {
        return !info.capabilities().contains("pause");
    }

    /** Whether entities and components can be made from values. Only a libGDX game itself makes actors and bodies. */
    public static boolean creates(WorldStatus info) {
        return !info.engine().equals(RunningWorld.GDX);
    }

    public static BooleanBinding creates(WorldSession session) {
        return Bindings.createBooleanBinding(() -> creates(session.info().getValue()), session.info());
    }

    /** The engine's name, to start a sentence with. */
    public static String engine(WorldSession session) {
        String engine = session.info().getValue().engine();
        return engine.isEmpty() ? "This engine" : Character.toUpperCase(engine.charAt(0)) + engine.substring(1);
    }
}
