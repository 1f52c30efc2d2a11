package dev.espalier.inspector.internal.engines.box2d;

import com.badlogic.gdx.physics.box2d.World;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.reflect.internal.mapping.library.box2d.PhysicsWorldStatus;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Marks each physics world that the game uses or disposes of. Nothing else tells whether its bodies are there. */
public final class Box2dHooks implements EngineHooks {
    /** The id of the thread on which each marked world was used. */
    private final Map<Object, Long> watched = new WeakHashMap<>();

    private boolean left;

    @Override
    public List<HookSite> sites(DiscoveredWorlds worlds) {
        return List.of(
                HookSite.exit(World.class, "step", reporting(worlds, this::stepped)),
                HookSite.entry(World.class, "createBody", reporting(worlds, this::filled)),
                HookSite.entry(World.class, "dispose", reporting(worlds, this::disposed)));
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

    private synchronized void stepped(Object world) {
        Long known = watched.get(world);
        long thread = Thread.currentThread().getId();
        if (!left && (known == null || known != thread)) {
            PhysicsWorldStatus.markWatched(world);
            watched.put(world, thread);
        }
    }

    /** A world that is being filled is there too, though the game may hold it still for a while. */
    private synchronized void filled(Object world) {
        if (!watched.containsKey(world)) {
            stepped(world);
        }
    }

    private synchronized void disposed(Object world) {
        PhysicsWorldStatus.markDisposed(world);
    }

    @Override
    public synchronized void leave() {
        left = true;
        watched.keySet().forEach(PhysicsWorldStatus::markUnwatched);
        watched.clear();
    }
}
