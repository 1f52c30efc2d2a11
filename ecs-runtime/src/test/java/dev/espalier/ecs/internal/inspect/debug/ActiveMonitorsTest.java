package dev.espalier.ecs.internal.inspect.debug;

import static dev.espalier.ecs.internal.inspect.debug.DebuggedWorldFixture.line;
import static dev.espalier.ecs.internal.inspect.debug.DebuggedWorldFixture.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.events.Events;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActiveMonitorsTest {
    record Boom(int size) {}

    record Smoke() {}

    private final DebuggedWorldFixture game = new DebuggedWorldFixture();
    private final World world = game.world;

    @Test
    void writersAreListedWithoutAPause() {
        String field = "{'field': 'Health.hp', 'entity': '/Goblin'}";
        game.call("debug.writers", field);
        for (int i = 0; i < 2; i++) {
            game.in("First", () -> game.health(game.goblin).hp--)
                    .in("Second", () -> game.health(game.hero).hp--)
                    .frame();
        }
        game.health(game.goblin).hp = 50;
        game.frame();

        assertThat(rows(game.call("debug.writers", field).asStruct().get("writers"), "by", "system", "count", "new"))
                .containsExactly("system First 2 7", "outside null 1 50");
        assertThat(world.isPaused()).isFalse();
    }

    @Test
    void aPlotHasOneValueATickAndAGapOnceItsEntityIsGone() {
        String field = "{'field': 'Health.hp', 'entity': '0v1'}";
        game.call("debug.plot", field);
        game.in("First", () -> game.health(game.goblin).hp = 5).frame();
        game.call("world.pause", "{}");
        game.frame();
        game.call("world.resume", "{}");
        game.in("First", () -> world.destroy(game.goblin)).frame();

        assertThat(line(game.call("debug.plot", field), "tick", "values")).isEqualTo("2 [9, 5, null]");
        assertThatThrownBy(() -> game.call("debug.plot", "{'field': 'Health.wounds', 'entity': '/Hero'}"))
                .hasMessageContaining("a number");
    }

    @Test
    void theProfileListsTheSystemsInRunOrderAndLeavesPausedFramesOut() {
        game.call("debug.profile", "{}");
        for (int i = 0; i < 4; i++) {
            game.frame();
        }
        game.call("world.pause", "{}");
        game.frame();

        Value.Struct profile = game.call("debug.profile", "{}").asStruct();
        assertThat(rows(profile.get("systems"), "name")).containsExactly("First", "Second", "Third");
        assertThat(profile.get("frameMicros").asList()).hasSize(3);
    }

    @Test
    void theLogBlamesEventsAndStructuralChangesAndIsFiltered() {
        game.call("debug.log", "{}");
        game.in("First", () -> world.spawn(new Smoke()).rename("Puff"))
                .in("Second", () -> Events.of(world).dispatch(new Boom(3)))
                .in("Third", () -> world.destroy(game.goblin))
                .frame();

        assertThat(log("{}"))
                .containsExactly(
                        "First created Puff null null",
                        "First added Puff Smoke null",
                        "Second delivered null Boom Boom[size=3]",
                        "Third removed Goblin Health null",
                        "Third destroyed Goblin null null");
        assertThat(log("{'filter': 'GOB -health'}")).containsExactly("Third destroyed Goblin null null");
        assertThat(log("{'kinds': ['added', 'created'], 'limit': 1}")).containsExactly("First added Puff Smoke null");
        assertThatThrownBy(() -> log("{'kinds': ['born']}")).hasMessageContaining("created, destroyed");
    }

    private List<String> log(String params) {
        return rows(game.call("debug.log", params).asStruct().get("rows"), "system", "kind", "name", "type", "text");
    }

    @Test
    void aGaugeThatNobodyReadsLeavesTheWorld() {
        LocalWorld inside = WorldInternals.inside(world);
        ActiveMonitors gauges = new ActiveMonitors();
        gauges.read("log", EventLogMonitor.class, () -> new EventLogMonitor(inside));
        assertThat(inside.entities().isObserved()).isTrue();

        gauges.expire(System.nanoTime() + ActiveMonitors.LEASE_NANOS + 1);
        assertThat(gauges.isEmpty()).isTrue();
        assertThat(inside.entities().isObserved()).isFalse();
    }

    @Test
    void aFeatureIsSwitchedAsOne() {
        world.systems().find("First").inFeature("Ends");
        world.systems().find("Third").inFeature("Ends");
        game.call("world.switchFeature", "{'feature': 'Ends', 'enabled': false}");
        game.frame();

        assertThat(game.ran).containsExactly("Second");
        assertThat(game.call("world.features", "{}").toString()).isEqualTo("{\"Ends\": false}");
        assertThatThrownBy(() -> game.call("world.switchFeature", "{'feature': 'Odds', 'enabled': true}"))
                .hasMessageContaining("there are [Ends]");
    }

    @Test
    void anyKeyOrNameIsSpelledAsText() {
        FieldPath path = FieldPath.root().key("a b\"), x").index(2).key("c");
        assertThat(FieldLocation.format("My Type#far north", true, path))
                .isEqualTo("`My Type`#`far north`[\"a b\\\"), x\"][2].c");
    }

    @Test
    void theLogLeavesOutAPatchThatWasTakenBack() {
        game.call("debug.log", "{}");

        assertThatThrownBy(() -> game.call(
                        "world.patch", "{'edits': [{'op': 'create'}, {'op': 'destroy', 'entity': '/Nobody'}]}"))
                .hasMessageContaining("Nobody");
        game.frame();

        assertThat(log("{}")).isEmpty();
    }
}
