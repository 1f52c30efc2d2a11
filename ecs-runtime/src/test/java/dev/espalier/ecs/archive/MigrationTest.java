package dev.espalier.ecs.archive;

import static dev.espalier.ecs.archive.Game.saved;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.reflect.annotation.Color;
import dev.espalier.reflect.annotation.FormerNames;
import dev.espalier.reflect.annotation.Migration;
import dev.espalier.reflect.annotation.StoredName;
import dev.espalier.reflect.annotation.Version;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings("SameNameButDifferent") // Two builds of one game.
class MigrationTest {
    interface Old {
        @StoredName("game.Mood")
        enum Mood {
            CALM,
            CROSS
        }

        @StoredName("game.Timer")
        record Timer(int millis) {}

        @StoredName("game.Bomb")
        record Bomb(List<Timer> fuses, Entity owner, int radius) {}

        @StoredName("game.Order")
        sealed interface Order {}

        @StoredName("game.Hit")
        record Hit(Timer after) implements Order {}

        @StoredName("game.Mind")
        record Mind(Map<Mood, Order> plans, double exact, double rough, int dropped) {}
    }

    @StoredName("game.Mood")
    enum Mood {
        @FormerNames("CROSS")
        ANGRY,
        CALM
    }

    @StoredName("game.Timer")
    @Version(2)
    record Timer(float seconds) {
        @Migration(from = 1)
        static Value fromMillis(Value old) {
            return Value.struct()
                    .put("seconds", Value.of(old.asStruct().get("millis").asInt() / 1000f))
                    .build();
        }
    }

    @StoredName("game.Bomb")
    @Version(4)
    record Bomb(List<Timer> fuses, Entity thrower, int diameter) {
        @Migration(from = 1)
        static Value toDiameter(Value old) {
            Value.Struct bomb = old.asStruct();
            return bomb.without("radius")
                    .with("diameter", Value.of(2L * bomb.get("radius").asInt()));
        }

        @Migration(from = 3)
        static Value toThrower(Value old) {
            return old.asStruct()
                    .without("owner")
                    .with("thrower", old.asStruct().get("owner"));
        }
    }

    @StoredName("game.Order")
    sealed interface Order {}

    @StoredName("game.Attack")
    @FormerNames("game.Hit")
    record Attack(Timer after) implements Order {}

    @StoredName("game.Mind")
    record Mind(Map<Mood, Order> plans, float exact, float rough) {}

    record Blast(long radius) {}

    private static byte[] oldBomb(ArchiveFormat format) {
        World world = new World();
        world.create(new Old.Bomb(List.of(new Old.Timer(1500)), world.create(), 3));
        return Game.save(world, format);
    }

    private static World knowing(Class<?> type) {
        World world = new World();
        world.registry().type(type);
        return world;
    }

    private static byte[] oldMind(ArchiveFormat format) {
        return saved(new Old.Mind(Map.of(Old.Mood.CROSS, new Old.Hit(new Old.Timer(250))), 0.1f, Math.PI, 7), format);
    }

    @ParameterizedTest
    @EnumSource
    void migrationsRunOnceInOrderWhetherTheClassComesBeforeOrAfterTheLoad(ArchiveFormat format) {
        for (World world : List.of(knowing(Bomb.class), new World())) {
            world.create();
            List<Entity> added =
                    Archives.graft(world, Game.source(oldBomb(format))).entities();
            assertThat(world.get(added.get(1), Bomb.class))
                    .isEqualTo(new Bomb(List.of(new Timer(1.5f)), added.get(0), 6));

            World again = knowing(Bomb.class);
            GraftMap loaded = Archives.unpack(
                    again,
                    Game.source(Game.save(world, format)),
                    LoadOptions.defaults().strict());
            assertThat(again.get(loaded.entities().get(2), Bomb.class).diameter())
                    .isEqualTo(6);
        }
    }

    @ParameterizedTest
    @EnumSource
    void renamedConstantsAndCasesAreFoundAndWhatIsLostIsReported(ArchiveFormat format) {
        World world = knowing(Mind.class);

        GraftMap loaded = Archives.graft(world, Game.source(oldMind(format)));

        assertThat(world.get(loaded.roots().get(0), Mind.class).plans())
                .isEqualTo(Map.of(Mood.ANGRY, new Attack(new Timer(0.25f))));
        assertThat(loaded.warnings())
                .satisfiesExactly(
                        rounded -> assertThat(rounded).contains("Mind.rough", "digits"),
                        dropped -> assertThat(dropped).contains("Mind.dropped", "no such field"));
    }

    @ParameterizedTest
    @EnumSource
    void aStrictLoadRefusesDriftAndUnknownTypesAndLeavesTheWorldEmpty(ArchiveFormat format) {
        World world = knowing(Mind.class);
        LoadOptions strict = LoadOptions.defaults().strict();

        assertThatThrownBy(() -> Archives.graft(world, Game.source(oldMind(format)), strict))
                .hasMessageContaining("Mind.dropped was removed, and this load is strict");
        assertThatThrownBy(() -> Archives.graft(world, Game.source(saved(Old.Mood.CALM, format)), strict))
                .hasMessageContaining("Mood.CROSS is now ANGRY");
        assertThatThrownBy(() -> Archives.graft(world, Game.source(saved(new Blast(1), format)), strict))
                .hasMessageContainingAll("Blast", "no registered class");
        assertThat(Game.scene(world)).isEqualTo(Game.scene(new World()));
    }

    @Test
    void aStrictLoadTakesAHandWrittenComponentButNotItsTypo() {
        LoadOptions strict = LoadOptions.defaults().strict();
        String scene = Game.sceneOf("{'id': 'a', 'components': {'Blast': {FIELD}}}");

        assertThat(Archives.graft(knowing(Blast.class), Game.source(Game.utf8(scene.replace("FIELD", ""))), strict)
                        .entities())
                .hasSize(1);
        assertThatThrownBy(() -> Archives.graft(
                        knowing(Blast.class), Game.source(Game.utf8(scene.replace("FIELD", "\"raduis\": 1"))), strict))
                .hasMessageContaining("Blast has no field raduis");
    }

    @ParameterizedTest
    @EnumSource
    void aCallbackReroutesAnUnknownType(ArchiveFormat format) {
        World world = new World();
        List<String> asked = new ArrayList<>();

        GraftMap loaded = Archives.graft(
                world, Game.source(oldBomb(format)), LoadOptions.defaults().reroute(name -> {
                    asked.add(name);
                    return Blast.class;
                }));

        assertThat(asked).containsExactly("game.Bomb");
        assertThat(world.get(loaded.entities().get(1), Blast.class)).isEqualTo(new Blast(3));
    }

    @Test
    void aFileFromANewerVersionOrAFailingMigrationIsRefusedWithItsPlace() {
        byte[] newer = saved(new Timer(1), ArchiveFormat.SCENE);
        World failing = new World();
        failing.registry()
                .configure(Timer.class)
                .migration(1, old -> old.asStruct().get("millis").asStruct());
        failing.registry().type(Bomb.class);

        assertThatThrownBy(() -> Archives.graft(knowing(Old.Timer.class), Game.source(newer)))
                .hasMessageContaining("Timer was saved at version 2 and is now at 1");
        assertThatThrownBy(() -> Archives.graft(failing, Game.source(oldBomb(ArchiveFormat.SCENE))))
                .hasMessageContaining("Bomb.fuses[0]: the migration of Timer from version 1 failed");
    }

    @Test
    void aMigrationThatCouldNeverRunIsRefused() {
        World world = new World();
        world.registry().configure(Blast.class).migration(1, old -> old);

        assertThatThrownBy(() -> world.registry().type(Blast.class)).hasMessageContaining("raise its version");
    }

    @StoredName("game.Lock")
    record LooseLock(Integer pins, Float weight) {}

    @StoredName("game.Lock")
    static final class Lock {
        int pins = 5;
        float weight = 1;
    }

    @ParameterizedTest
    @EnumSource
    void aNullInAFieldThatIsNoLongerOptionalTakesTheDefault(ArchiveFormat format) {
        World world = knowing(Lock.class);

        Entity door = Archives.graft(world, Game.source(saved(new LooseLock(null, 2f), format)))
                .entities()
                .get(0);

        assertThat(world.get(door, Lock.class))
                .extracting(it -> it.pins, it -> it.weight)
                .containsExactly(5, 2f);
    }

    @StoredName("game.Lamp")
    record TextLamp(
            @Color String glow, @Color String shade, @Color String unset) {}

    record Rgba(float r, float g, float b, float a) {}

    @StoredName("game.Lamp")
    record Lamp(@Color Rgba glow, @Color int shade, @Color int unset) {}

    @ParameterizedTest
    @EnumSource
    void aColourThatWasTextLoadsIntoEitherOtherForm(ArchiveFormat format) {
        World world = knowing(Lamp.class);

        Entity lamp = Archives.graft(world, Game.source(saved(new TextLamp("#ff0033", "#10203040", ""), format)))
                .entities()
                .get(0);

        assertThat(world.get(lamp, Lamp.class)).isEqualTo(new Lamp(new Rgba(1, 0, 0.2f, 1), 0x40102030, 0));
    }
}
