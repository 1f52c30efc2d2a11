package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.HERO;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.scenes.scene2d.Actor;
import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.hooks.Hooked;
import dev.espalier.ecs.internal.inspect.debug.CrashReports;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugRethrow;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.Arena;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** Edits that would end a game on Espalier's own engine. */
class TakenBackEditsTest extends TemporaryHome {
    record Widget(Actor actor) {}

    static final class Rebuilt implements Hooked {
        transient Actor actor;

        @Override
        public void onAdd(World world, Entity entity) {
            actor = new Actor();
        }
    }

    @Test
    void aRemovalThatASystemCannotBearIsTakenBack() {
        try (RunningGame game = new RunningGame()) {
            Entity[] hero = new Entity[1];
            game.whileStopped(() -> {
                hero[0] = game.world.hierarchy().find(HERO);
                game.world
                        .systems()
                        .add(
                                "Healing",
                                Arena.Update.class,
                                update -> game.world.each(
                                        Arena.Position.class,
                                        position ->
                                                Objects.requireNonNull(game.world.get(hero[0], Arena.Health.class))));
            });
            WorldClient client = game.connect();

            // On a busy machine the call is answered before the game's next frame.
            var unused = client.call(new WorldPatch(List.of(Edit.remove(HERO, "Health"))));

            eventually()
                    .until(() -> call(client, new WorldInfo()).faults().last(), why -> why.contains("Healing threw"));
            assertThat(call(client, new WorldGet(HERO)).components().has("Health"))
                    .isTrue();
        }
    }

    @Test
    void aSystemThatGoesOnThrowingCostsNoEarlierEditAndNotTheGame() {
        try (RunningGame game = new RunningGame()) {
            boolean[] broken = {false};
            game.whileStopped(() -> game.world.systems().add("Moods", Arena.Update.class, update -> {
                game.world.each(Arena.Health.class, health -> broken[0] |= health.hp == 13);
                if (broken[0]) {
                    throw new IllegalStateException("stuck in a state");
                }
            }));
            WorldClient client = game.connect();
            call(client, Calls.setHp(7));
            call(client, new WorldStep(1));
            call(client, new WorldResume());

            call(client, Calls.setHp(13));

            eventually()
                    .until(
                            () -> call(client, new WorldInfo()).faults().last(),
                            why -> why.contains("Moods still threw"));
            assertThat(Calls.hp(client)).isEqualTo(7);
            call(client, Calls.setHp(8));
            call(client, new WorldStep(2));
            assertThat(Calls.hp(client)).isEqualTo(8);
            game.whileStopped(() -> broken[0] = false);
        }
    }

    @Test
    void aClientThatStopsAtCrashesKeepsItsEditAndDecides() {
        RunningGame game = new RunningGame();
        game.whileStopped(() -> game.world
                .systems()
                .add(
                        "Moods",
                        Arena.Update.class,
                        update -> game.world.each(Arena.Health.class, health -> {
                            if (health.hp == 13) {
                                throw new IllegalStateException("unlucky", new ArithmeticException("odd"));
                            }
                        })));
        WorldClient client = game.connect();
        call(client, new DebugBreak("threw()", null, RpcCall.OWN_STREAM));
        Callable<HeldCrash> held = () -> call(client, new DebugState()).crash();

        List<Edit> undo = call(client, Calls.setHp(13)).undo();
        HeldCrash crash = eventually().until(held, Objects::nonNull);
        assertThat(CrashReports.sentence(crash.report()))
                .matches(
                        "Moods threw IllegalStateException.* on Hero .*: unlucky; caused by java.lang.ArithmeticException: odd");
        assertThat(Calls.hp(client)).isEqualTo(13);

        call(client, new WorldResume());
        eventually().until(held, again -> again != null && again.number() > crash.number());
        call(client, new WorldPatch(undo));
        call(client, new WorldStep(3));
        assertThat(call(client, new DebugState()).crash()).isNull();

        call(client, Calls.setHp(13));
        call(client, new WorldResume());
        eventually().until(held, Objects::nonNull);
        assertThat(call(client, new DebugRethrow()).rethrown()).isTrue();
        assertThatThrownBy(game::close).cause().hasMessage("unlucky");
    }

    @Test
    void anExceptionPassesWhenNoEditCanBeBlamed() {
        World world = new World();
        world.systems().add("Broken", Arena.Update.class, update -> {
            throw new IllegalStateException("the game's own");
        });

        try (Inspector unused = Inspector.attach(world)) {
            assertThatThrownBy(() -> Arena.frame(world)).hasMessage("the game's own");
        }
    }

    @Test
    void aBulkDeleteOfResourcesNeedsConfirmingUnlessHooksBuildThem() {
        try (RunningGame game = new RunningGame()) {
            game.whileStopped(() -> {
                game.world.spawn(new Widget(new Actor()));
                game.world.spawn(new Rebuilt());
            });
            WorldClient client = game.connect();
            String delete = "{\"expr\": \"%s\", \"edit\": {\"op\": \"destroy\"}, \"confirm\": %s}";

            assertThat(failure(client.call(raw("world.patchAll", delete.formatted("Widget", false))))
                            .reason())
                    .isEqualTo("IRREVERSIBLE");
            call(client, raw("world.patchAll", delete.formatted("Widget", true)));
            call(client, raw("world.patchAll", delete.formatted("Rebuilt", false)));

            assertThat(call(client, new WorldInfo()).entities()).isEqualTo(3);
        }
    }
}
