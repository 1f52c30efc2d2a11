package dev.espalier.inspector.internal.gdx;

import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import dev.espalier.inspector.internal.agent.hooks.DiscoveredWorlds;
import dev.espalier.inspector.internal.agent.hooks.EngineHooks;
import dev.espalier.inspector.internal.agent.hooks.HookSite;
import dev.espalier.inspector.internal.engines.common.EngineAdapter;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.engines.common.ForeignEntityTable;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.common.ForeignWorldHolder;
import dev.espalier.inspector.internal.engines.common.ProcessedEntities;
import dev.espalier.inspector.internal.gdx.box2d.PhysicsTracker;
import dev.espalier.inspector.internal.gdx.entities.GdxEntity;
import dev.espalier.inspector.internal.gdx.entities.GdxEntityIndex;
import dev.espalier.inspector.internal.gdx.entities.GdxHierarchy;
import dev.espalier.inspector.internal.gdx.entities.GdxRoot;
import dev.espalier.inspector.internal.gdx.entities.MirrorColumn;
import dev.espalier.inspector.internal.gdx.scene2d.StageTracker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The hook sites in scene2d and Box2D, to which a subclass adds those of one back end. Nothing lists a game's stages
 * and physics worlds, so each is found when the game next uses it.
 */
abstract class GdxHooks implements EngineHooks {
    private @Nullable DiscoveredWorlds worlds;
    private @Nullable BiFunction<Object, ForeignEntityTable, EngineAdapter> adapters;
    private volatile @Nullable ForeignWorldHolder worldHolder;

    private interface Reaction<S> {
        void run(GdxAdapter game, S subject, Object argument);
    }

    /** The first site's class identifies the back end. */
    abstract List<HookSite> backendSites();

    abstract GdxFrame newFrame(GdxEntityIndex index);

    @Override
    public final List<HookSite> sites(DiscoveredWorlds discovered) {
        worlds = discovered;
        EngineReflection.preload(
                GdxAdapter.class, GdxEntity.class, GdxEntityIndex.class, GdxHierarchy.class, MirrorColumn.class);
        StageTracker.preload();
        List<HookSite> sites = new ArrayList<>(backendSites());
        // A class of another loader could not call the hooks.
        ClassLoader backend = sites.get(0).owner().getClassLoader();
        if (Stage.class.getClassLoader() == backend) {
            addStageSites(sites);
        }
        Class<?> physics = find("com.badlogic.gdx.physics.box2d.World");
        boolean hasBox2d = physics != null && physics.getClassLoader() == backend;
        if (hasBox2d) {
            PhysicsTracker.preload();
            addPhysicsSites(sites);
        }
        adapters = (self, table) -> new GdxAdapter(this, table, hasBox2d);
        return sites;
    }

    /** A class of the game's class path, which is not initialised for this; null if there is none. */
    static @Nullable Class<?> find(String name) {
        try {
            return Class.forName(name, false, GdxHooks.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    private void addStageSites(List<HookSite> sites) {
        addSystem(sites, Stage.class, "act(F)V", (game, stage) -> {
            game.stages.used(stage);
            return game.frame.begin(game.frame.act);
        });
        addSystem(sites, Stage.class, "draw()V", (game, stage) -> {
            game.stages.used(stage);
            boolean runs = game.frame.begin(game.frame.draw);
            game.frame.drawing = runs ? stage : null;
            return runs;
        });
        sites.add(disposing(Stage.class));
        BiConsumer<Object, Object> moving =
                onAnyThread((game, actor, stage) -> game.stages.moving(actor, stage, game.isGameThread()));
        sites.add(HookSite.entry(Actor.class, "setStage", (actor, stage) -> {
            met(actor);
            moving.accept(actor, stage);
        }));
        sites.add(new HookSite(
                Actor.class, "act\\(F\\)V|draw\\(L[^;]*;F\\)V", HookSite.Place.UNWINDING, "", ProcessedEntities::note));
    }

    private void addPhysicsSites(List<HookSite> sites) {
        addSystem(sites, World.class, "step", (game, world) -> {
            game.physics().used(world);
            return game.frame.begin(game.frame.step);
        });
        sites.add(disposing(World.class));
        sites.add(HookSite.result(
                World.class,
                "createBody",
                onRoot((game, root, body) -> game.physics().created(root, body))));
        sites.add(HookSite.entry(
                World.class,
                "destroyBody",
                onRoot((game, root, body) -> game.physics().destroying(body))));
    }

    /** Makes a method of a stage or a physics world a system, which runs if {@code begins} says so. */
    private void addSystem(List<HookSite> sites, Class<?> type, String method, BiPredicate<GdxAdapter, Object> begins) {
        sites.add(HookSite.gate(type, method, (owner, same) -> {
            try {
                GdxAdapter game = adapter();
                return game == null || !isFollowed(game, owner) || begins.test(game, owner);
            } catch (Throwable e) {
                report(e);
                return true;
            }
        }));
        sites.add(HookSite.exit(type, method, onAnyThread((game, owner, same) -> {
            if (game.isGameThread()) {
                game.frame.resumeRender();
            }
        })));
    }

    private HookSite disposing(Class<?> type) {
        return HookSite.entry(type, "dispose", onRoot((game, root, same) -> game.index.removeRoot(root)));
    }

    /** Whether this use of a stage or a physics world is on the game's thread. Any other makes its entities unsafe. */
    private static boolean isFollowed(GdxAdapter game, Object owner) {
        GdxRoot root = game.isGameThread() ? null : game.index.rootOf(owner);
        if (root != null) {
            root.markOutdated();
        }
        return game.isGameThread();
    }

    /** For a change to a stage or a physics world. The reaction gets its root, if it is in use. */
    private BiConsumer<Object, Object> onRoot(Reaction<GdxRoot> reaction) {
        return onAnyThread((game, owner, argument) -> {
            GdxRoot root = isFollowed(game, owner) ? game.index.rootOf(owner) : null;
            if (root != null) {
                reaction.run(game, root, argument);
            }
        });
    }

    private BiConsumer<Object, Object> onAnyThread(Reaction<Object> reaction) {
        return (self, argument) -> {
            try {
                GdxAdapter game = adapter();
                if (game != null) {
                    reaction.run(game, self, argument);
                }
            } catch (Throwable e) {
                report(e);
            }
        };
    }

    /** The hooks stay reachable after a detach, so this is their only way to the game's objects. */
    final void keep(ForeignWorldHolder holder) {
        worldHolder = holder;
    }

    private @Nullable GdxAdapter adapter() {
        ForeignWorldHolder holder = worldHolder;
        ForeignWorld world = holder == null ? null : holder.world();
        return world == null ? null : (GdxAdapter) world.adapter();
    }

    /** The application's frame, if this is its thread and it is being followed. */
    final @Nullable GdxFrame frame() {
        GdxAdapter game = adapter();
        return game != null && game.isGameThread() ? game.frame : null;
    }

    /** Begins to follow the application, or ends that if the agent is detaching. Call it between two frames. */
    final void followOrLeave() {
        try {
            var unused = Objects.requireNonNull(worlds).follow(this, Objects.requireNonNull(adapters));
        } catch (Throwable e) {
            report(e);
        }
    }

    /** The game uses this object, whose class may need hooks. */
    final void met(Object object) {
        Objects.requireNonNull(worlds).met(object.getClass());
    }

    final void report(Throwable fault) {
        Objects.requireNonNull(worlds).report(fault);
    }
}
