package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.ashley.core.Engine;
import com.badlogic.gdx.graphics.OrthographicCamera;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.FragileGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.VirtualDisplay;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Edits and grafts of an entity that the rest of its game uses too. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FragileGameIT {
    private VirtualDisplay display;
    private GameProcess game;
    private WorldClient client;
    private String hero;

    @BeforeAll
    void start(@TempDir Path home) throws Exception {
        System.setProperty("espalier.home", home.toString());
        display = new VirtualDisplay(home);
        game = display.launch(
                "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s",
                "-cp",
                GameProcess.pathOf(FragileGame.class, Engine.class) + File.pathSeparator + "../sample-gdx/target/lib/*",
                FragileGame.class.getName());
        game.ask("restart");
        Callable<Optional<RunningWorld>> find = () -> RunningWorlds.list().stream()
                .filter(world -> world.engine().equals("ashley"))
                .findFirst();
        client = RemoteClient.connect(
                eventually().until(find, Optional::isPresent).orElseThrow().url());
        eventually().until(() -> call(client, new WorldInfo()).capabilities().contains(GameMessages.PICTURE));
    }

    @AfterAll
    void stop() throws IOException {
        System.clearProperty("espalier.home");
        try (var unusedDisplay = display;
                var unusedGame = game;
                var unusedClient = client) {
            // They are closed in the reverse order.
        }
    }

    @BeforeEach
    void restart() {
        game.ask("restart");
        hero = call(client, new WorldQuery("Hero", 0, 1, null)).rows().get(0).entity();
    }

    private WorldPatch setting(String path, Value value) {
        return new WorldPatch(List.of(Edit.set(hero, "Hero", FieldPath.parse(path), value)));
    }

    private List<Edit> patch(List<Edit> edits) {
        return call(client, new WorldPatch(edits)).undo();
    }

    @ParameterizedTest
    @ValueSource(strings = {"readBeforeUpdate", "readAfterUpdate"})
    void anEditThatMakesTheGameThrowOutsideAnySystemIsTakenBack(String field) {
        Value before = call(client, new WorldGet(hero)).components();

        // On a busy machine the answer can come before the frame that throws.
        client.call(setting(field, Value.ofNull()))
                .exceptionally(refusal -> null)
                .join();

        assertThat(game.ask("animations")).isEqualTo("1.0 2.0 true");
        assertThat(call(client, new WorldGet(hero)).components()).isEqualTo(before);
        assertThat(call(client, new WorldInfo()).toString())
                .contains("The edit was taken back, because render threw NullPointerException at FragileGame.java");
    }

    @Test
    void undoAndRedoReachTheAnimationThatWasEditedThoughTheEntityHasAnotherByThen() {
        List<Edit> undo =
                call(client, setting("animation.frameDuration", Value.of(5f))).undo();
        game.ask("jump");

        List<Edit> redo = patch(undo);
        assertThat(game.ask("animations")).isEqualTo("1.0 2.0 false");
        undo = patch(redo);
        assertThat(game.ask("animations")).isEqualTo("5.0 2.0 false");
        patch(undo);
    }

    @Test
    void undoGivesAnEntityTheGamesOwnAnimationBack() {
        patch(call(client, setting("animation", Value.ofNull())).undo());

        assertThat(game.ask("animations")).isEqualTo("1.0 2.0 true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pack", "scene"})
    void aGraftFindsTheCameraAndTheSystemWhereTheGameKeepsThemNow(String format) {
        byte[] archive = call(client, new WorldPack(format, null, false, null)).bytes();
        game.ask("restart");

        call(client, new WorldGraft(archive, null, null, false, false));
        assertThat(call(client, new WorldInfo()).entities()).isEqualTo(2);
        assertThat(game.ask("newest")).isEqualTo("true false true");

        game.ask("lose camera");
        assertThat(failure(client.call(new WorldGraft(archive, null, null, false, false))))
                .hasMessageContaining("FragileGame.camera:OrthographicCamera, and the game now has none there");
        assertThat(call(client, new WorldInfo()).entities()).isEqualTo(2);
    }

    @Test
    void anObjectThatOnlyAnEntityHoldsIsOfferedAsAnArgument() {
        game.ask("lose camera");

        assertThat(call(client, new ObjectSearch("", OrthographicCamera.class.getName()))
                        .found())
                .extracting(found -> found.root() + " " + found.path())
                .containsExactly("game hudCamera", hero + " Follow.camera");
    }
}
