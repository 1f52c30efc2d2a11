package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.hooks.Hooked;
import dev.espalier.ecs.hooks.Hooks;
import dev.espalier.ecs.hooks.Removal;
import dev.espalier.ecs.internal.inspect.service.ServiceCall;
import dev.espalier.ecs.kinds.EntityKind;
import dev.espalier.ecs.kinds.Kinds;
import dev.espalier.ecs.prefabs.Prefabs;
import dev.espalier.ecs.tracking.Changes;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RewindTest {
    static final class Health {
        int hp = 10;
        Thread owner;
        transient int cache;
    }

    static final class Position {
        float x;
        float y;
    }

    record Positive(int number) {
        static int least;

        Positive {
            if (number < least) {
                throw new IllegalArgumentException("too small");
            }
        }
    }

    private final World world = World.builder().uniqueNames().build();
    private final RecordedWorldFixture served = new RecordedWorldFixture(world);
    private final Health health = new Health();
    private final Entity goblin = world.create(health);

    private void hurt(int ticks) {
        for (int i = 0; i < ticks; i++) {
            health.hp--;
            world.tick();
        }
    }

    private List<String> rows(String method, String params) {
        return served.call(method, params).get("rows").asList().stream()
                .map(Value::asStruct)
                .map(row -> row.get("tick") + " " + row.get("entity").asText() + " "
                        + row.get("text").asText())
                .toList();
    }

    @Test
    void aDiffAndAHistoryNameTheTickTheFieldAndBothValues() {
        world.hierarchy().rename(goblin, "Goblin");
        served.start("{}");
        hurt(130);
        Entity bat = world.create(new Position());
        world.hierarchy().adopt(bat, goblin);
        world.tick();
        world.remove(goblin, Health.class);
        world.global(Positive.class).put(new Positive(1));
        world.tick();
        world.destroy(bat);
        world.tick();

        assertThat(rows("rewind.diff", "{'to': 3}")).containsExactly("3 0v1 Health.hp 8 -> 7");
        assertThat(rows("rewind.diff", "{'from': 1, 'to': 132}"))
                .containsExactly(
                        "132 globals Positive added",
                        "132 0v1 moved from /",
                        "132 0v1 Health removed",
                        "132 1v1 created");
        assertThat(rows("rewind.history", "{'entity': '1v1'}")).containsExactly("133 1v1 destroyed", "131 1v1 created");
        assertThat(rows("rewind.history", "{'entity': '/Goblin', 'filter': 'health.HP'}"))
                .hasSize(130)
                .startsWith("130 0v1 Health.hp -119 -> -120")
                .endsWith("1 0v1 Health.hp 10 -> 9");
        assertThat(served.call("rewind.history", "{'entity': '0v1', 'limit': 2}")
                        .get("more")
                        .asBoolean())
                .isTrue();
        assertThatThrownBy(() -> rows("rewind.diff", "{'to': 500}")).hasMessageContaining("from tick 0 to tick 133");
    }

    @Test
    void aRestoreKeepsObjectsAndWhatIsNotRecordedAndSaysWhatThatIs() {
        Changes changes = Changes.of(world).track(Health.class);
        served.start("{}");
        hurt(20);
        health.owner = Thread.currentThread();
        health.cache = 7;

        served.call("rewind.restore", "{'tick': 2}");

        assertThat(world.get(goblin, Health.class)).isSameAs(health);
        assertThat(List.of(health.hp, health.owner, health.cache)).containsExactly(8, Thread.currentThread(), 7);
        assertThat(world.view()
                        .where(changes.since(world::tickCount).changed(Health.class))
                        .collect())
                .containsExactly(goblin);
        assertThat(served.state().get("omitted").toString())
                .contains("Health.owner (opaque)", "Health.cache (transient)");
    }

    @Test
    void anObjectThatTwoEntitiesHaveComeToShareIsNotWrittenTo() {
        Entity other = world.create(new Health());
        world.get(other, Health.class).hp = 99;
        served.start("{}");
        world.put(other, health);
        world.tick();
        served.call("rewind.restore", "{'tick': 0}");
        assertThat(List.of(health.hp, world.get(other, Health.class).hp)).containsExactly(10, 99);
    }

    @Test
    void theTicksAfterARestoredOneLastUntilTheGameRunsOn() {
        served.start("{}");
        hurt(9);
        served.call("rewind.restore", "{'tick': 2}");
        served.call("rewind.restore", "{'tick': 6}");
        Value revision = served.state().get("revision");
        health.hp = 50;
        world.tick();

        assertThat(served.state().get("revision")).isNotEqualTo(revision);
        assertThat(rows("rewind.history", "{'entity': '0v1', 'limit': 2}"))
                .containsExactly("7 0v1 Health.hp 4 -> 50", "6 0v1 Health.hp 5 -> 4");
    }

    @Test
    void aFutureThatWasRewoundIsDroppedEvenIfRecordingStartsAgainBeyondIt() {
        served.start("{}");
        hurt(4);
        served.call("rewind.stop", "{}");
        served.call("rewind.restore", "{'tick': 1}");
        hurt(6);
        served.start("{}");
        assertThat(rows("rewind.history", "{'entity': '0v1'}"))
                .containsExactly("7 0v1 Health.hp 9 -> 3", "1 0v1 Health.hp 10 -> 9");
    }

    @Test
    void editsFromTheOldEpochAreRefused() {
        served.start("{}");
        world.tick();
        String set = "'edits': [{'op': 'set', 'entity': '0v1', 'component': 'Health', 'path': 'hp', 'value': 1}]";
        Value undo = served.call("world.patch", "{'edits': [{'op': 'destroy', 'entity': '0v1'}]}")
                .get("undo");
        ServiceCall restore = served.submit("rewind.restore", "{'tick': 0}");
        ServiceCall overtaken = served.submit("rewind.restore", "{'tick': 1}");
        assertThat(served.finish(restore).result().asStruct().get("epoch").asInt())
                .isEqualTo(1);

        assertThatThrownBy(() -> served.finish(overtaken)).hasMessageContaining("is for epoch 0");
        assertThatThrownBy(() -> served.call("world.patch", "{'epoch': 0, " + set + "}"))
                .hasMessageContaining("the world is in epoch 1");
        assertThatThrownBy(() -> served.call("world.patch", "{'edits': " + undo + "}"))
                .hasMessageContaining("expired");
        assertThat(world.get(goblin, Health.class).hp).isEqualTo(10);
        served.call(
                "world.patch", "{'epoch': " + served.call("world.info", "{}").get("epoch") + ", " + set + "}");
        assertThat(world.get(goblin, Health.class).hp).isEqualTo(1);
    }

    @Test
    void hooksSeeTheWholeRestoredWorldAndOneThatChangesItIsReported() {
        world.hierarchy().rename(goblin, "Goblin");
        served.start("{}");
        world.destroy(goblin);
        world.hierarchy().rename(world.create(new Health()), "Goblin");
        world.tick();
        List<String> heard = new ArrayList<>();
        Hooks.of(world).onRemove(Health.class, (entity, old, why) -> heard.add(entity + " " + why));
        Hooks.of(world).onAdd(Health.class, (entity, added) -> {
            heard.add(entity + " " + world.hierarchy().name(entity) + " " + world.tickCount());
            added.hp++;
        });

        assertThat(served.call("rewind.restore", "{'tick': 0}").get("exact").asBoolean())
                .isFalse();
        assertThat(heard).containsExactly("0v2 DESTROYED", "0v1 Goblin 0");
    }

    record Tally(int id) implements Hooked {
        static int alive;

        @Override
        public void onAdd(World world, Entity entity) {
            alive++;
        }

        @Override
        public void onRemove(World world, Entity entity, Removal reason) {
            alive--;
        }
    }

    @Test
    void aComponentsOwnHooksPairUpAcrossARestore() {
        Tally.alive = 0;
        Entity first = world.create(new Tally(1));
        served.start("{}");
        world.tick();
        world.destroy(first);
        world.createAll(2, id -> List.of(new Tally(id)));
        world.tick();

        served.call("rewind.restore", "{'tick': 1}");

        assertThat(Tally.alive).isOne();
        world.destroy(first);
        assertThat(Tally.alive).isZero();
    }

    @Test
    void aRestoreThatCannotBuildAComponentChangesNothing() {
        Entity holder = world.create(new Positive(1));
        served.start("{}");
        world.destroy(holder);
        hurt(1);
        Positive.least = 2;
        try {
            assertThatThrownBy(() -> served.call("rewind.restore", "{'tick': 0}"))
                    .hasMessageContainingAll("Positive of 1v1", "too small");
        } finally {
            Positive.least = 0;
        }
        assertThat(List.of(health.hp, world.size(), (int) world.tickCount())).containsExactly(9, 1, 1);
        assertThat(served.call("world.info", "{}").get("epoch").asInt()).isZero();
    }

    static final class Bat implements EntityKind {}

    @Test
    void prefabsAndKindsComeBackAndGoOnWorking() {
        Prefabs prefabs = Prefabs.of(world);
        Entity prefab = prefabs.create(new Health());
        world.hierarchy().adopt(prefab, world.create(new Position()));
        Entity instance = prefabs.instantiate(prefab);
        Entity bat = Kinds.of(world).create(new Bat());
        world.tick();
        served.start("{}");
        world.amend(prefab, Health.class, it -> it.hp = 70);
        world.destroy(world.hierarchy().children(prefab).get(0));
        world.destroy(bat);
        world.tick();
        assertThat(world.hierarchy().children(instance)).isEmpty();

        assertThat(served.call("rewind.restore", "{'tick': 1}").get("exact").asBoolean())
                .isTrue();
        assertThat(world.hierarchy().children(instance)).hasSize(1);
        assertThat(world.view().where(Kinds.is(Bat.class)).collect()).containsExactly(bat);
        world.amend(prefab, Health.class, it -> it.hp = 20);
        assertThat(world.get(instance, Health.class).hp).isEqualTo(20);
    }

    @Test
    void aBreakpointDoesNotFireForARestore() {
        served.start("{}");
        hurt(3);
        served.call("debug.break", "{'expr': 'changed(Health.hp)'}");
        served.call("rewind.restore", "{'tick': 0}");
        world.tick();
        assertThat(served.finish(served.submit("debug.hits", "{}")).result().asList())
                .isEmpty();
    }

    private void wander(int ticks, Random random) {
        for (int i = 0; i < ticks; i++) {
            world.each(Position.class, at -> {
                at.x += random.nextFloat() * 4 - 2;
                at.y += random.nextFloat() * 4 - 2;
            });
            world.tick();
            if (i % 10 == 0) {
                served.state();
            }
        }
    }

    private void crowd(int count, Random random) {
        for (int i = 0; i < count; i++) {
            Position at = world.obtain(world.create(), Position.class);
            at.x = random.nextFloat() * 1000;
            at.y = random.nextFloat() * 1000;
        }
    }

    @Test
    void aMinuteOfTenThousandWanderersFitsAndTheRingKeepsToItsCap() {
        Random random = new Random(1);
        crowd(10_000, random);
        served.start("{'megabytes': 20}");
        wander(119, random);
        assertThat(served.state().get("ticks").asInt()).isEqualTo(120);
        assertThat(served.state().get("bytes").asLong() * 30).isLessThan(256L << 20);

        served.call("rewind.start", "{'megabytes': 1}");
        wander(60, random);
        Value.Struct state = served.state();
        assertThat(state.get("bytes").asLong()).isBetween(1L << 19, 1L << 20);
        Recording kept = served.recording();
        assertThat(kept.last()).isEqualTo(179);
        assertThat(new RecordingPlayback(kept).at(kept.first()).tick()).isGreaterThan(150);
    }

    @Test
    void aWorldThatCannotFitStopsTheRecordingAndSaysWhy() {
        Random random = new Random(1);
        crowd(200_000, random);
        served.start("{'megabytes': 1}");
        assertThat(served.state().get("problem").asText()).contains("more than the 1 MB");
        assertThat(served.state().get("recording").asBoolean()).isFalse();
        assertThatThrownBy(() -> served.start("{'megabytes': 0}")).hasMessageContaining("from 1 to");
    }

    @Test
    void aStopLeavesAGapAndTheEndOfTheSubscriptionFreesEverything() {
        served.start("{'subscription': 's'}");
        hurt(2);
        served.call("rewind.stop", "{}");
        hurt(5);
        served.start("{'subscription': 's'}");
        assertThat(rows("rewind.diff", "{'to': 7}")).containsExactly("7 0v1 Health.hp 8 -> 3");
        assertThatThrownBy(() -> served.call("rewind.restore", "{'tick': 4}"))
                .hasMessageContaining("skips from tick 2 to tick 7");

        served.service.release("s");
        hurt(2);
        assertThat(served.state().get("ticks").asInt()).isZero();
        assertThatThrownBy(served::file).hasMessageContaining("nothing has been recorded");
    }

    static final class Voice {
        Thread speaker;
    }

    @Test
    void aComponentIsNotBroughtBackWithoutItsOpaqueObject() {
        Entity mute = world.create(new Voice());
        served.start("{}");
        world.destroy(mute);
        world.tick();
        served.call("rewind.restore", "{'tick': 0}");
        world.get(mute, Voice.class).speaker = Thread.currentThread();
        world.tick();
        world.destroy(mute);
        world.tick();

        assertThatThrownBy(() -> served.call("rewind.restore", "{'tick': 1}"))
                .hasMessageContaining("Voice.speaker of " + mute + " is opaque");
        assertThat(world.isAlive(mute)).isFalse();
        assertThat(world.tickCount()).isEqualTo(2);
    }
}
