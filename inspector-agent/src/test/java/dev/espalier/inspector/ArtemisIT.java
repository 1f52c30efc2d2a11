package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.get;
import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.World;
import com.badlogic.gdx.Gdx;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.inspector.games.ArtemisGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Games;
import dev.espalier.inspector.testing.Jdks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** The game lives in a class loader of its own, and the JVM's class path has a Jackson and an ASM that fit nothing. */
class ArtemisIT extends ForeignGameContract {
    Path jdk() throws IOException {
        return Jdks.OWN;
    }

    @Override
    GameProcess start(Path folder) throws Exception {
        for (String name : List.of("com/fasterxml/jackson/core/JsonFactory", "org/objectweb/asm/ClassReader")) {
            ClassWriter empty = new ClassWriter(0);
            empty.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, "java/lang/Object", null);
            Path file = folder.resolve(name + ".class");
            Files.createDirectories(file.getParent());
            Files.write(file, empty.toByteArray());
        }
        return new GameProcess(
                jdk(),
                folder,
                "-cp",
                folder + File.pathSeparator + GameProcess.pathOf(Games.class),
                Games.Launcher.class.getName(),
                GameProcess.pathOf(ArtemisGame.class, World.class, Gdx.class),
                ArtemisGame.class.getName());
    }

    @Override
    String engine() {
        return "artemis";
    }

    @Test
    void aTagIsANameAndUndoGivesBackTagsAndGroups() {
        assertThat(call(client, new WorldGet("/player")).entity()).isEqualTo(hero);
        undo(patch("{'op': 'destroy', 'entity': 'HERO'}"));

        assertThat(game.ask("fact player")).isEqualTo("40 true");
    }

    @Test
    void entityObjectsAndBagsOfIdsAreReferences() {
        patch("{'op': 'put', 'entity': 'HERO', 'component': 'Squad',"
                + " 'value': {'leader': {'$entity': 'HERO'}, 'members': [{'$entity': 'GOBLIN'}]}}");

        assertThat(game.ask("fact squad")).isEqualTo("40 5");
        assertThat(call(client, new WorldGet(hero)).names()).containsKeys(hero, goblin);
    }

    @Test
    void aLargeWorldIsListedWholeThoughItChangesMeanwhile() throws IOException {
        AgentAttacher.detach(pid());
        game.ask("spawn 30000");
        game.ask("menu");
        AgentAttacher.attach(pid(), "timeout=60s");
        game.ask("play");
        game.ask("replace 5");
        connect();

        assertThat(call(client, new WorldQuery("Health, !Follow", 0, 1, null)).total())
                .isEqualTo(30_002);
        assertThat(call(client, new WorldInfo()).entities()).isEqualTo(30_002);
        // The other tests would wait for all these ids to be reused.
        game.ask("drop");
        get(client.ended());
        connect();
    }

    @Test
    void aDisposedWorldIsNoLongerServed() {
        game.ask("menu");
        game.ask("fact dispose");

        assertThat(get(client.ended())).contains("closed this world");
        game.ask("drop");
        game.ask("play");
        connect();
    }
}
