package dev.espalier.ecs;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Parts.Health;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SystemsTest {
    private record Update() {}

    private record Render() {}

    private final World world = new World();
    private final List<String> log = new ArrayList<>();

    private final class Logger implements WorldSystem {
        final String name;
        boolean active = true;

        Logger(String name) {
            this.name = name;
        }

        @Override
        public void subscribe(World world, Inbox inbox) {
            inbox.on(Update.class, update -> log.add(name + " update"))
                    .on(Render.class, render -> log.add(name + " render"));
        }

        @Override
        public void preInit(World world) {
            log.add(name + " preInit");
        }

        @Override
        public void init(World world) {
            log.add(name + " init");
        }

        @Override
        public boolean isActive(World world) {
            return active;
        }

        @Override
        public void postUpdate(World world) {
            log.add(name + " post");
        }

        @Override
        public void destroy(World world) {
            log.add(name + " destroy");
        }
    }

    private ScheduledSystem add(String name) {
        return world.systems().add(name, Update.class, update -> log.add(name));
    }

    private void frame() {
        world.dispatch(new Update());
        world.tick();
    }

    @Test
    void aSystemLivesThroughItsStagesInOrder() {
        Logger idle = new Logger("b");
        idle.active = false;
        world.systems().add(new Logger("a"));
        assertThat(world.systems().add(idle).name()).isEqualTo("Logger 2");
        world.dispatch(new Render());
        frame();
        world.close();
        assertThat(String.join(", ", log))
                .isEqualTo("a preInit, b preInit, a init, b init, a render, a update, a post, b destroy, a destroy");
    }

    @Test
    void orderFollowsNumbersThenConstraintsAndIsStable() {
        add("late").order(5);
        add("a").after("c");
        add("b");
        add("c");
        add("first").before("c");
        frame();
        assertThat(log).containsExactly("first", "c", "a", "b", "late");
    }

    @Test
    void aCycleIsRefusedByNameAndLeavesTheOrderWorking() {
        add("a").after("b");
        add("b").after("c");
        ScheduledSystem c = add("c");
        assertRefused(Reason.CYCLE, "a after b after c after a", () -> c.after("a"));
        add("d");
        frame();
        assertThat(log).containsExactly("c", "b", "a", "d");
    }

    @Test
    void deferredChangesLandBetweenSystemsAndNestedDispatchWaitsForTheOuter() {
        world.create(new Health());
        world.systems().add("Reap", Entity.class, world.deferred()::destroy);
        world.systems().add("Find", Update.class, update -> {
            world.each(Health.class, (entity, health) -> world.dispatch(entity));
            log.add("during " + world.size());
        });
        world.systems().add("Count", Update.class, update -> log.add("after " + world.size()));
        frame();
        assertThat(log).containsExactly("during 1", "after 0");
    }

    @Test
    void featuresSwitchTheirSystems() {
        add("a").inFeature("debug");
        add("b").setEnabled(false);
        world.systems().feature("debug").setEnabled(false);
        frame();
        world.systems().feature("debug").setEnabled(true);
        frame();
        assertThat(log).containsExactly("a");
    }

    @Test
    void pauseStopsTheCountAndTheGameButNotRenderingOrTheSyncPoint() {
        add("game");
        add("draw").inFeature("render");
        world.systems().feature("render").setRunsWhilePaused(true);
        WorldInternals.inside(world).loop().onSync(() -> log.add("sync"));
        world.setPaused(true);
        frame();
        WorldInternals.inside(world).loop().step(1);
        frame();
        frame();
        assertThat(log).containsExactly("draw", "sync", "game", "draw", "sync", "draw", "sync");
        assertThat(world.tickCount()).isEqualTo(1);
    }

    @Test
    void tickInsideASystemIsRefused() {
        world.systems().add("Bad", Update.class, update -> world.tick());
        assertRefused(Reason.ILLEGAL_STATE, "game's loop", this::frame);
    }
}
