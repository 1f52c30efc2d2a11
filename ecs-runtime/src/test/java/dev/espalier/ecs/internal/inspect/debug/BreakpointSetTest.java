package dev.espalier.ecs.internal.inspect.debug;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.debug.DebuggedWorldFixture.Frozen;
import dev.espalier.ecs.internal.inspect.debug.DebuggedWorldFixture.Health;
import dev.espalier.reflect.annotation.Opaque;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BreakpointSetTest {
    record Late(int count) {}

    record Nested() {}

    private final DebuggedWorldFixture game = new DebuggedWorldFixture();
    private final World world = game.world;

    @Test
    void aBareWriteIsBlamedOnItsSystemAndTheTickRunsToItsEnd() {
        game.frame();
        game.call("debug.break", "{'expr': 'Health.hp < 0'}");
        game.frame();
        game.ran.clear();
        game.in("Second", () -> game.health(game.goblin).hp = -3)
                .in("Third", () -> game.health(game.goblin).hp = 0)
                .frame();
        game.frame();

        assertThat(game.hits("id", "tick", "entity", "name", "system", "component", "path", "old", "new"))
                .containsExactly("1 2 0v1 Goblin Second Health hp 9 -3");
        assertThat(game.ran).containsExactly("First", "Second", "Third");
        assertThat(world.isPaused()).isTrue();
        assertThat(world.tickCount()).isEqualTo(3);
    }

    @Test
    void codeBetweenTicksAnEditAndANestedSystemAreToldApart() {
        world.systems().add("Inner", Nested.class, nested -> game.health(game.goblin).hp = 4);
        game.watch("changed(Health.hp), entity == /Goblin");
        game.health(game.goblin).hp = 1;
        game.health(game.hero).hp = 1;
        game.frame();
        game.call(
                "world.patch",
                "{'edits': [{'op': 'set', 'entity': '/Goblin', 'component': 'Health', 'path': 'hp', 'value': 2}]}");
        game.in("First", () -> {
                    game.health(game.goblin).hp = 3;
                    world.dispatch(new Nested());
                    game.health(game.goblin).hp = 5;
                })
                .frame();
        world.dispatch(new DebuggedWorldFixture.Update());
        game.health(game.goblin).hp = 6;
        world.tick();

        assertThat(game.hits("tick", "by", "system", "new"))
                .containsExactly(
                        "0 outside null 1",
                        "1 edit null 2",
                        "1 system First 3",
                        "1 system Inner 4",
                        "1 system First 5",
                        "2 outside null 6");
        assertThat(world.isPaused()).isFalse();
    }

    @Test
    void whatComesAndGoesIsCaughtWithItsValueAndItsLastName() {
        world.registry().type(Late.class);
        List.of("created()", "destroyed(), Health.hp > 0", "added(Late)", "removed(Late)")
                .forEach(game::watch);
        game.in("First", () -> world.spawn(new Late(7)).rename("Imp"))
                .in(
                        "Second",
                        () -> world.destroy(world.view(Late.class).collect().get(0)))
                .in("Third", () -> world.destroy(game.goblin))
                .frame();

        assertThat(game.hits("system", "kind", "name", "new"))
                .containsExactly(
                        "First created Imp null",
                        "First added Imp {\"count\": 7}",
                        "Second removed null null",
                        "Third destroyed Goblin null");
    }

    @Test
    void listsGlobalsAndNaNAreComparedByValue() {
        world.global(Late.class).put(new Late(1));
        List.of("changed(Health.wounds)", "changed(Health.shield)", "changed(Late#.count)", "removed(Health)")
                .forEach(game::watch);
        game.in("First", () -> game.health(game.hero).wounds.add("cut"))
                .in("Second", () -> game.health(game.hero).shield = Float.NaN)
                .in("Third", () -> world.global(Late.class).put(new Late(2)))
                .frame();
        game.in("First", () -> world.remove(game.goblin, Health.class)).frame();

        assertThat(game.hits("entity", "old", "new"))
                .containsExactly(
                        "1v1 [] [\"cut\"]",
                        "1v1 0.0 NaN",
                        "globals 1 2",
                        "0v1 {\"hp\": 9, \"shield\": 0.0, \"wounds\": []} null");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Health.hp < 3",
                "Health.hp < 3, !Frozen",
                "Frozen || Health.hp == 4",
                "!Health",
                "name ~ \"a\", Health.hp > 1",
                "Health.hp > Late#.count"
            })
    void aQueryIsHitByExactlyThoseThatStartToMatch(String expr) {
        Random random = new Random(expr.hashCode());
        world.global(Late.class).put(new Late(2));
        List<Entity> alive = new ArrayList<>(List.of(game.goblin, game.hero));
        game.watch(expr);
        Set<String> before = matching(expr);
        int seen = 0;
        for (int round = 0; round < 150; round++) {
            game.in("Second", () -> random.ints(3).forEach(each -> shuffle(random, alive)))
                    .frame();
            Set<String> now = matching(expr);
            Set<String> entered = new HashSet<>(now);
            entered.removeAll(before);
            before = now;
            Value hits = game.call("debug.hits", "{'after': " + seen + "}");
            assertThat(DebuggedWorldFixture.rows(hits, "entity")).containsExactlyInAnyOrderElementsOf(entered);
            seen += entered.size();
        }
        assertThat(seen).isGreaterThan(5);
    }

    private void shuffle(Random random, List<Entity> alive) {
        Entity entity = alive.get(random.nextInt(alive.size()));
        switch (random.nextInt(8)) {
            case 0 -> alive.add(world.create());
            case 1 -> {
                world.destroy(entity);
                alive.set(alive.indexOf(entity), world.create(new Health()));
            }
            case 2 -> world.put(entity, new Frozen());
            case 3 -> world.remove(entity, random.nextBoolean() ? Frozen.class : Health.class);
            case 4 -> world.hierarchy().rename(entity, random.nextBoolean() ? "a" : "b");
            case 5 -> world.global(Late.class).put(new Late(random.nextInt(5)));
            default -> {
                if (!world.has(entity, Health.class)) {
                    world.put(entity, new Health());
                }
                game.health(entity).hp = random.nextInt(6);
            }
        }
    }

    private Set<String> matching(String expr) {
        Value page = game.call(
                "world.query", Value.struct().put("expr", expr).build().toString());
        return DebuggedWorldFixture.rows(page.asStruct().get("rows"), "entity").stream()
                .collect(Collectors.toSet());
    }

    @Test
    void aFloodIsCountedAndOnlyItsStartIsListed() {
        for (int i = 0; i < 98; i++) {
            world.create(new Health());
        }
        game.watch("changed(Health.hp)");
        game.in("First", () -> world.each(Health.class, health -> health.hp++)).frame();

        assertThat(game.hits("together")).hasSize(20).containsOnly("100");
        assertThat(DebuggedWorldFixture.rows(
                        game.call("debug.state", "{}").asStruct().get("breakpoints"), "hits"))
                .containsExactly("100");
    }

    @Test
    void aBreakpointEndsWhenClearedOrWithItsSubscriptionWhichTakesItsPauseAlong() {
        int id = game.watch("changed(Health.hp)");
        game.call("debug.clear", "{'id': " + id + "}");
        game.call("debug.break", "{'expr': 'changed(Health.hp)', 'subscription': 's1'}");
        game.in("First", () -> game.health(game.hero).hp--).frame();
        assertThat(world.isPaused()).isTrue();

        game.service.release("s1");
        game.frame();
        game.in("First", () -> game.health(game.hero).hp--).frame();
        assertThat(world.isPaused()).isFalse();
        assertThat(game.hits("id")).containsExactly("2");
        assertThatThrownBy(() -> game.call("debug.clear", "{'id': 2}")).hasMessageContaining("no breakpoint");
    }

    @Test
    void aBreakpointThatCannotGoOnSaysWhyAndSparesTheGame() {
        world.global(Late.class).put(new Late(99));
        game.watch("Health.hp > Late#.count");
        game.in("First", () -> world.global(Late.class).remove()).frame();

        assertThat(game.call("debug.state", "{}").toString()).contains("is not set");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    ' '                                | column 1: expected a query
                    changed(Health.hq)                 | column 16: Health has no field
                    changed(Health.hp                  | column 18: expected ")"
                    changed()                          | column 9: expected a component
                    changed(name)                      | column 9: expected a component or a field
                    added(Health.hp)                   | for a field, use changed
                    created(Health)                    | write created(), Health
                    changed(Health.hp) Frozen          | column 20: expected the end
                    changed(Health.hp), Frozzen        | column 21: no type is named
                    changed(Health.hp), entity == 77v1 | entity 77v1 is not alive
                    """)
    void badTextIsRefusedWithItsPlace(String expr, String complaint) {
        assertThatThrownBy(() -> game.watch(expr)).hasMessageContaining(complaint);
        assertThat(game.call("debug.state", "{}").asStruct().get("breakpoints").asList())
                .isEmpty();
    }

    static final class Worker {
        @Opaque
        StringBuilder notes = new StringBuilder();
    }

    static final class Script {
        int runs;
        Object action = (Runnable) () -> {};
    }

    @Test
    void aPlaceThatCannotBeComparedIsRefused() {
        world.put(game.hero, new Worker());
        world.put(game.hero, new Script());

        for (String place : List.of("Worker.notes", "Worker", "Frozen", "Script.action")) {
            assertThatThrownBy(() -> game.watch("changed(" + place + ")"))
                    .hasMessageContaining(place + " cannot be compared");
            assertThatThrownBy(() -> game.call("debug.writers", "{'field': '" + place + "'}"))
                    .hasMessageContaining("cannot be compared");
        }
        assertThatThrownBy(() -> game.watch("Worker.notes > 3")).hasMessageContaining("takes only ~ and null");

        game.watch("changed(Script)");
        game.in("First", () -> world.get(game.hero, Script.class).runs++).frame();
        assertThat(game.hits("name", "system")).containsExactly("Hero First");
    }
}
