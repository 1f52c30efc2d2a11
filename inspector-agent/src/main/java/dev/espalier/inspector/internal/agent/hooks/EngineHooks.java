package dev.espalier.inspector.internal.agent.hooks;

import java.util.List;

/**
 * The hook sites of one engine. An implementation has a public constructor with no parameters, and shares a
 * package with its adapter. That package is loaded anew for each class loader that holds the engine.
 */
public interface EngineHooks {
    List<HookSite> sites(DiscoveredWorlds worlds);

    /** The sites that are in only while {@link OnDemandHooks} wants them. An engine's release need not have them all. */
    default List<HookSite> onDemandSites() {
        return List.of();
    }

    /** The sites on demand have been taken out. Called on one of the agent's threads. */
    default void demandEnded() {}

    /** The hooks are about to be removed. Called on the agent's thread. */
    default void leave() {}
}
