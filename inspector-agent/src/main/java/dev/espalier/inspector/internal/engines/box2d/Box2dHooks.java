package dev.espalier.inspector.internal.engines.box2d;

import com.badlogic.gdx.physics.box2d.World;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import java.util.List;

/** Marks each physics world that the game disposes of. Nothing else tells that its bodies have been freed. */
public final class Box2dHooks implements EngineHooks {
    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        return List.of(HookSite.exit(World.class, "dispose", (world, same) -> {
            try {
                Box2dObjects.markDisposed(world);
            } catch (Throwable e) {
                worlds.report(e);
            }
        }));
    }
}
