package dev.espalier.inspector.internal.agent.hooks;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Engine;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.LoopAccess;
import dev.espalier.ecs.internal.access.SystemWatcher;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.internal.engines.ashley.AshleyAdapter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SystemWatcherTest {
    private final List<String> heard = new ArrayList<>();
    private final SystemWatcher watcher = new SystemWatcher() {
        @Override
        public void before(String system) {
            heard.add("<" + system);
        }

        @Override
        public void after(String system) {
            heard.add(system + ">");
        }
    };

    /** Runs a watched frame, a paused one in which only the second system may run, and one that nobody watches. */
    private void expectWatched(LoopAccess loop, Runnable frame) {
        loop.watchSystems(watcher);
        frame.run();
        loop.setRunsWhilePaused("RenderSystem", true);
        loop.setPaused(true);
        frame.run();
        loop.watchSystems(null);
        frame.run();

        assertThat(String.join(" ", heard))
                .isEqualTo("<MoveSystem MoveSystem> <RenderSystem RenderSystem> <RenderSystem RenderSystem>");
    }

    @Test
    void ourOwnSystemsAreAnnounced() {
        World world = new World();
        world.systems().add("MoveSystem", String.class, message -> {});
        world.systems().add("RenderSystem", String.class, message -> {});

        expectWatched(WorldInternals.inside(world).loop(), () -> world.dispatch("update"));
    }

    @Test
    void anotherEnginesSystemsAreAnnouncedAsItsHooksMeetThem() {
        Engine engine = new AshleyGame(false).world();
        DiscoveredWorlds worlds =
                new DiscoveredWorlds(fault -> heard.add(fault.toString()), type -> {}, () -> new Class<?>[0]);
        Runnable frame = () -> {
            engine.getSystems().forEach(system -> worlds.admits(engine, system, willing -> true));
            worlds.frameEnded(engine, (same, roster) -> new AshleyAdapter(engine, roster));
        };
        frame.run();

        expectWatched(worlds.find(engine).loop(), frame);
    }
}
