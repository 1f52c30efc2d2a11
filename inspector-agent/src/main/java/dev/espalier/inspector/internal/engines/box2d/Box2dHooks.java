package dev.espalier.inspector.internal.engines.box2d;

import com.badlogic.gdx.physics.box2d.World;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Marks each physics world that the game uses or disposes of. Nothing else tells whether its bodies are there. */
public final class Box2dHooks implements EngineHooks {
    private boolean left;

    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        return List.of(
                HookSite.exit(World.class, "step", reporting(worlds, world -> used(world, true))),
                HookSite.entry(World.class, "createBody", reporting(worlds, world -> used(world, false))),
                HookSite.entry(World.class, "dispose", reporting(worlds, PhysicsWorldStatus::markDisposed)));
    }

    private static BiConsumer<Object, Object> reporting(DiscoveredWorlds worlds, Consumer<Object> reaction) {
        return (world, argument) -> {
            try {
                reaction.accept(world);
            } catch (Throwable e) {
                worlds.report(e);
            }
        };
    }

    private synchronized void used(Object world, boolean stepped) {
        if (!left) {
            PhysicsWorldStatus.markWatched(world, stepped);
        }
    }

    @Override
    public synchronized void leave() {
        left = true;
        PhysicsWorldStatus.markAllUnwatched();
    }
}
