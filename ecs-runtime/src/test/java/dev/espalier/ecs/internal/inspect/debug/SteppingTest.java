package dev.espalier.ecs.internal.inspect.debug;

import static dev.espalier.ecs.internal.inspect.debug.DebuggedWorldFixture.line;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class SteppingTest {
    private final DebuggedWorldFixture game = new DebuggedWorldFixture();
    private final Thread thread = new Thread(() -> {
        while (!Thread.currentThread().isInterrupted()) {
            game.frame();
            LockSupport.parkNanos(200_000);
        }
    });

    @BeforeEach
    void startPaused() {
        game.call("world.pause", "{'subscription': 's1'}");
        thread.start();
    }

    @AfterEach
    void anInterruptEndsEvenAHold() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }

    private String step() {
        return line(game.ask("debug.step", "{'subscription': 's1'}"), "tick", "heldAfter");
    }

    private void awaitState(String wanted, String... keys) {
        while (!line(game.ask("debug.state", "{}"), keys).equals(wanted)) {
            LockSupport.parkNanos(200_000);
        }
    }

    @Test
    void eachStepRunsOneSystemAndStepByTickFinishesTheTick() {
        List<String> stops = new ArrayList<>(List.of(step(), step(), step(), step()));
        stops.add(line(game.ask("world.step", "{}"), "tick"));
        stops.add(step());

        assertThat(stops).containsExactly("0 First", "0 Second", "0 Third", "1 First", "2", "2 First");
        assertThat(game.ran).containsExactly("First", "Second", "Third", "First", "Second", "Third", "First");
    }

    @Test
    void aBreakpointCanHoldTheThreadWhereReadsAndEditsAreServed() {
        game.in("Second", () -> game.health(game.goblin).hp = -3).in("Third", () -> game.health(game.goblin).hp *= 2);
        game.ask("debug.break", "{'expr': 'Health.hp < 0', 'stop': 'system'}");
        game.ask("world.resume", "{}");
        awaitState("Second", "heldAfter");

        assertThat(game.ask("world.get", "{'entity': '/Goblin'}").toString()).contains("-3");
        game.ask(
                "world.patch",
                "{'edits': [{'op': 'set', 'entity': '/Goblin', 'component': 'Health', 'path': 'hp', 'value': 21},"
                        + " {'op': 'destroy', 'entity': '/Hero'}]}");
        game.ask("world.step", "{}");
        assertThat(game.health(game.goblin).hp).isEqualTo(42);
        assertThat(game.ran).containsExactly("First", "Second", "Third");
    }

    @Test
    void aClientThatDiesLetsTheThreadGoAndLeavesAnothersPause() {
        game.ask("world.pause", "{}");
        step();
        game.service.release("s1");
        awaitState("1 null true", "tick", "heldAfter", "paused");
        assertThat(game.ran).containsExactly("First", "Second", "Third");
    }

    @Test
    void anInspectorThatStopsLetsTheGameRun() {
        step();
        game.service.stop(() -> {});
        while (game.world.tickCount() < 3) {
            LockSupport.parkNanos(200_000);
        }
        assertThat(thread.isAlive()).isTrue();
    }

    @Test
    void aStepEndsEvenIfNoSystemRuns() {
        List.of("First", "Second", "Third")
                .forEach(name -> game.ask("world.switchSystem", "{'system': '" + name + "', 'enabled': false}"));
        assertThat(step()).isEqualTo("1 null");
    }

    @Test
    void aSwitchGoesBackWithItsSubscriptionAndOneWithNoneStays() {
        DebuggedWorldFixture served = new DebuggedWorldFixture();
        served.world
                .systems()
                .add("Rain", DebuggedWorldFixture.Update.class, update -> served.ran.add("Rain"))
                .inFeature("Sky");
        served.call("world.switchSystem", "{'system': 'First', 'enabled': false, 'subscription': 's1'}");
        served.call("world.switchFeature", "{'feature': 'Sky', 'enabled': false, 'subscription': 's1'}");
        served.call("world.switchSystem", "{'system': 'Second', 'enabled': false}");
        served.call("world.switchSystem", "{'system': 'Second', 'enabled': false, 'subscription': 's1'}");
        served.call("world.switchSystem", "{'system': 'Third', 'enabled': false, 'subscription': 's2'}");

        served.service.release("s1");
        served.service.sync();
        served.frame();

        assertThat(served.ran).containsExactly("First", "Rain");
    }
}
