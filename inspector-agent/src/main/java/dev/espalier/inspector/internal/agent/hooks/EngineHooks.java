package dev.espalier.inspector.internal.agent.hooks;

import java.util.List;

/**
 * The hook sites of one engine. An implementation has a public constructor with no parameters, and shares a
 * package with its adapter. That package is loaded anew for each class loader that holds the engine.
 */
public interface EngineHooks {
    List<HookSite> sites(DiscoveredWorlds worlds);

    /** The hooks are about to be removed. Called on the agent's thread. */
    default void leave() {}
}
