package dev.espalier.ecs.events;

import static dev.espalier.ecs.Parts.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.diagnostics.Diagnostics;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PendingEventsTest {
    sealed interface Combat {}

    record Hit(Entity target, float damage, long seed) implements Combat {}

    record Truce() implements Combat {}

    @StoredName("old.Shout")
    record Shout(String text, int volume) {}

    @FormerNames("old.Shout")
    record Call(@FormerNames("text") String words, int volume, boolean urgent) {}

    @StoredName("old.Shout")
    @Version(2)
    record Scaled(String text, int volume) {
        @Migration(from = 1)
        static Value inPercent(Value old) {
            return old.asStruct()
                    .with("volume", Value.of(old.asStruct().get("volume").asInt() * 10L));
        }
    }

    @TempDir
    Path folder;

    private final World world = new World();
    private final Events events = Events.of(world);

    private World reloaded(String name) {
        Archives.pack(world, folder.resolve(name));
        World loaded = new World();
        Archives.unpack(loaded, folder.resolve(name));
        return loaded;
    }

    private Value.Struct globals() {
        return WorldLookup.components(WorldInternals.inside(world), WorldAccess.GLOBALS);
    }

    private static Edit set(String path, Value value) {
        return Edit.set(Edit.GLOBALS, "PendingEvents", FieldPath.parse(path), value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void queuedAndUnreadEventsSurviveWithTheirReferencesWhicheverComesFirst(String name) {
        Entity gap = world.create();
        Entity hero = world.spawn().rename("Hero").entity();
        world.destroy(gap);
        events.receiver(Combat.class, "audio");
        events.dispatch(new Truce());
        List.of(new Hit(hero, 0.1f, Long.MAX_VALUE), "text", new Truce()).forEach(events::enqueue);
        World late = reloaded(name);
        World early = World.builder().registry(world.registry()).build();
        Events.of(early);
        Archives.unpack(early, folder.resolve(name));

        for (World loaded : List.of(late, early)) {
            Events again = Events.of(loaded);
            List<Object> log = new ArrayList<>();
            again.on(Combat.class, log::add);
            again.on(String.class, log::add);
            assertThat(again.receiver(Combat.class, "audio").poll()).isEqualTo(new Truce());
            again.flush();
            assertThat(log)
                    .containsExactly(
                            new Hit(loaded.hierarchy().find("Hero"), 0.1f, Long.MAX_VALUE), "text", new Truce());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.pack", "a.scene.json"})
    void anEventAboutADeadEntityIsKeptAndOneWithNoStoredFormRefusesTheSave(String name) {
        Entity dead = world.create();
        world.destroy(dead);
        Runnable opaque = () -> {};
        List.of(new Hit(dead, 1, 2), new Truce()).forEach(events::enqueue);
        World loaded = reloaded(name);
        List<Combat> found = Events.of(loaded).pending(Combat.class);
        assertThat(found).hasSize(2);
        assertThat(((Hit) found.get(0)).target()).isNotNull().matches(target -> !loaded.isAlive(target));
        events.enqueue(opaque);
        assertThatThrownBy(() -> reloaded(name)).hasMessageContainingAll("PendingEvents", "a lambda");
        assertThatThrownBy(() -> world.apply(List.of(
                        Edit.set("globals", "PendingEvents", FieldPath.parse("queued[0].event.damage"), Value.of(5)))))
                .hasMessageContaining("only the game can make");
        assertThat(Diagnostics.of(loaded).validate()).isEmpty();
    }

    @Test
    void eventsOfAnUnknownClassKeepTheirPlaceAndTheirBytes() throws IOException {
        events.enqueue(new Shout("hey", 3));
        World loaded = reloaded("a.scene.json");
        assertThat(Events.of(loaded).flush()).isZero();
        Archives.pack(loaded, folder.resolve("b.scene.json"));
        assertThat(Files.readString(folder.resolve("b.scene.json")))
                .isEqualTo(Files.readString(folder.resolve("a.scene.json")));
        assertThat(Events.of(loaded).pending(Call.class)).containsExactly(new Call("hey", 3, false));
    }

    @Test
    void anOlderEventIsMigratedOnceAndANewerOneHeldBack() {
        events.enqueue(new Shout("hey", 3));
        World newer = reloaded("a.pack");
        assertThat(Events.of(newer).pending(Scaled.class)).containsExactly(new Scaled("hey", 30));
        Archives.pack(newer, folder.resolve("b.pack"));
        Archives.unpack(newer, folder.resolve("b.pack"));
        assertThat(Events.of(newer).pending(Scaled.class)).containsExactly(new Scaled("hey", 30));
        Archives.unpack(world, folder.resolve("b.pack"));
        assertThat(events.flush()).isZero();
        assertThat(Diagnostics.of(world).validate()).singleElement().asString().contains("version 2");
    }

    @Test
    void aGraftBringsNoEventsAndAnIdleWorldSavesNone() {
        events.enqueue("a");
        Archives.pack(world, folder.resolve("a.pack"));
        events.flush();
        Archives.graft(world, folder.resolve("a.pack"));
        assertThat(events.count()).isZero();
        assertThat(globals().fields()).isEmpty();
    }

    @Test
    void theEditorSeesEditsAndUndoes() {
        events.enqueue(new Shout("hey", 3));
        assertThat(FieldPath.parse("PendingEvents.queued[0].event.volume").get(globals()))
                .isEqualTo(Value.of(3));
        List<Edit> undo =
                world.apply(List.of(set("queued[0].event.volume", Value.of(9)))).undo();
        assertThat(events.pending(Shout.class)).containsExactly(new Shout("hey", 9));
        world.apply(undo);
        assertRefused(Reason.BAD_VALUE, "PendingEvents", () -> world.apply(List.of(set("queued[0]", Value.of(1)))));
        undo = world.apply(List.of(Edit.remove(Edit.GLOBALS, "PendingEvents"))).undo();
        assertThat(events.count()).isZero();
        world.apply(undo);
        assertThat(events.pending(Shout.class)).containsExactly(new Shout("hey", 3));
    }

    @Test
    void anEventThatDoesNotFitIsHeldBackAndNamed() {
        List.of(new Shout("a", 1), new Shout("b", 2)).forEach(events::enqueue);
        world.apply(List.of(set("queued[0].event.volume", Value.of("loud"))));
        assertThat(events.flush()).isEqualTo(1);
        assertThat(Diagnostics.of(world).validate()).singleElement().asString().contains("old.Shout", "volume", "loud");
        world.apply(List.of(set("queued[0].event.volume", Value.of(5))));
        assertThat(events.pending(Shout.class)).containsExactly(new Shout("a", 5));
    }

    @StoredName("g.Delay")
    record OldDelay(int millis) {}

    @StoredName("g.Alarm")
    record OldAlarm(OldDelay delay) {}

    @StoredName("g.Delay")
    @Version(2)
    record Delay(int seconds) {
        @Migration(from = 1)
        static Value up(Value old) {
            return Value.struct()
                    .put("seconds", old.asStruct().get("millis").asInt() / 1000)
                    .build();
        }
    }

    @StoredName("g.Alarm")
    record Alarm(Delay delay) {}

    @StoredName("g.Delay")
    record RenamedDelay(int pause) {}

    private static World reloaded(Object event, Path file) {
        World old = new World();
        Events.of(old).enqueue(event);
        Archives.pack(old, file);
        World world = new World();
        Archives.unpack(world, file);
        return world;
    }

    @Test
    void thePartsOfAnEventAreMigratedAndARenamedFieldHoldsItBack(@TempDir Path scratch) {
        World migrated = reloaded(new OldAlarm(new OldDelay(3000)), scratch.resolve("a.scene.json"));
        World renamed = reloaded(new OldDelay(3000), scratch.resolve("b.pack"));

        assertThat(Events.of(migrated).pending(Alarm.class)).containsExactly(new Alarm(new Delay(3)));
        assertThat(Events.of(renamed).pending(RenamedDelay.class)).isEmpty();
        assertThat(Diagnostics.of(renamed).validate())
                .singleElement()
                .asString()
                .contains("@FormerNames(\"millis\")");
    }
}
