package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.SystemFaults;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.StageGame;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.VirtualDisplay;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A libGDX game with no ECS on LWJGL3, with real OpenGL. {@code -Despalier.gdx=FOLDER} runs it on other jars. */
class GdxWindowIT extends StageGameContract {
    private VirtualDisplay display;

    @Override
    GameProcess start(Path folder) throws Exception {
        display = new VirtualDisplay(folder);
        String jars = VirtualDisplay.GDX_JARS + "/*";
        String classPath = GameProcess.pathOf(StageGame.class) + File.pathSeparator + jars;
        return display.launch("-XX:+UseSerialGC", "-cp", classPath, StageGame.class.getName(), "window");
    }

    @Override
    @AfterAll
    void exit() throws Exception {
        try (var unused = display) {
            if (client != null) {
                // The window of a paused game must still close.
                call(client, new WorldPause());
            }
            super.exit();
        }
    }

    @AfterEach
    void showTheWindow() {
        game.ask("minimised false");
        game.ask("continuous true");
    }

    @Test
    void aPausedWindowIsRepaintedWithoutTheGame() {
        call(client, new WorldPause());
        int renders = number("renders");

        game.ask("resize 400 300");

        eventually().until(() -> game.ask("pixel 390 290"), "00ff00"::equals);
        assertThat(number("renders")).isEqualTo(renders);
    }

    @Test
    void anEditInAPauseShowsBesideWhatNoStageDraws() {
        game.ask("resize 200 100");
        game.ask("next disposing");
        eventually().until(() -> game.ask("pixel 14 24"), "ff0000"::equals);
        call(client, new WorldPause());
        passFrames(2);
        int renders = number("renders");

        patch(set(HERO, "Actor.y", "60"));

        eventually().until(() -> game.ask("pixel 14 64"), "ff0000"::equals);
        assertThat(game.ask("pixel 14 27")).isNotEqualTo("ff0000");
        assertThat(game.ask("pixel 185 85")).isEqualTo("0000ff");
        assertThat(number("renders")).isEqualTo(renders);
    }

    @Test
    void bodiesStayWhileTheGameDoesNotStepThem() {
        String ball = handle(BALL);
        game.ask("stepping false");
        // A frame takes at least 10 ms, so this is longer than an unused stage is kept.
        int renders = number("renders");
        eventually().until(() -> number("renders") > renders + 110);
        game.ask("stepping true");

        assertThat(handle(BALL)).isEqualTo(ball);
    }

    @Test
    void afterAPauseTheGameHearsOnlyWhichKeysHaveChanged() {
        game.ask("type +A");
        eventually().until(() -> game.ask("keys"), "+A"::equals);
        call(client, new WorldPause());

        game.ask("type +B -B -A +C -C +C");
        passFrames(3);

        assertThat(game.ask("keys")).isEqualTo("+A");
        call(client, new WorldResume());
        passFrames(2);
        assertThat(game.ask("keys")).isEqualTo("+A -A +C");
    }

    @Test
    void renderCanRunThroughAPauseWithNoTimeAndNoActions() {
        call(client, new WorldPause());
        Value age = read(HERO, "Creature.age");
        int renders = number("renders");

        call(client, new WorldSwitchSystem("render", null, true, null));
        eventually().until(() -> number("renders") > renders + 2);

        assertThat(game.ask("delta")).isEqualTo("0.0");
        assertThat(read(HERO, "Creature.age")).isEqualTo(age);
        call(client, new WorldSwitchSystem("render", null, false, null));
    }

    @Test
    void aGameThatRendersOnlyOnRequestIsServedAndShowsEdits() {
        game.ask("continuous false");
        passFrames(3);
        int renders = number("renders");

        patch(set(HERO, "Actor.x", "12"));
        eventually().until(() -> number("renders") > renders);

        long tick = call(client, new WorldPause()).tick();
        assertThat(call(client, new WorldStep(2)).tick()).isEqualTo(tick + 2);
        assertThat(tree()).isEqualTo(TREE);
    }

    @Test
    void aMinimisedGameIsServedAndSteps() {
        game.ask("continuous false");
        game.ask("minimised true");
        long tick = call(client, new WorldPause()).tick();
        int age = read(HERO, "Creature.age").asInt();

        assertThat(call(client, new WorldStep(2)).tick()).isEqualTo(tick + 2);

        assertThat(read(HERO, "Creature.age").asInt()).isEqualTo(age + 2);
    }

    @Test
    void aHoldWithinAFrameGivesTheGameNoLongFrame() {
        call(client, raw("debug.break", "{\"expr\": \"changed(Creature.age)\", \"stop\": \"system\"}"));
        eventually()
                .until(() -> at(call(client, raw("debug.state", "{}")), "heldAfter"), Value.of("Stage.act")::equals);
        call(client, raw("debug.clear", "{}"));

        call(client, new WorldStep(2));

        assertThat(Float.parseFloat(game.ask("delta"))).isEqualTo(1 / 60f);
    }

    @Test
    void anEditThatMakesDrawingThrowIsTakenBackAndTheBatchIsAsBefore() {
        patch(set("/Stage/level", "Actor.x", "50"));

        patch(set(HERO, "Creature.hp", "404"));

        SystemFaults fault =
                eventually().until(() -> call(client, new WorldInfo()).faults(), Objects::nonNull);
        passFrames(3);
        assertThat(fault.last()).contains("Stage.draw threw", "no picture");
        assertThat(read(HERO, "Creature.hp")).isEqualTo(Value.of(40));
        assertThat(call(client, new WorldInfo()).faults().last()).doesNotContain("still threw");
        assertThat(game.ask("offset")).isEqualTo("0.0");
    }

    @Test
    void anIdleFrameAllocatesNothingEvenAfterAnEdit() throws IOException {
        patch(set(HERO, "Actor.x", "12"), set(BALL, "Body.position.x", "1"), Edit.destroySubtree("/Stage/menu"));
        client.close();
        client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());

        eventually().until(() -> game.ask("bytes"), "0"::equals);
    }
}
