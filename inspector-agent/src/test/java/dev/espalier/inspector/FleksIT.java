package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Jdks;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** A Fleks game that is written in Kotlin. */
class FleksIT extends ForeignGameContract {
    /** Starts a Kotlin game with Fleks, libGDX and nothing of Espalier. */
    static GameProcess start(Path folder, String game) throws Exception {
        // Another release of Fleks, and the games as compiled against it.
        String other = System.getProperty("espalier.fleks");
        StringJoiner path = new StringJoiner(File.pathSeparator)
                .add(other != null ? other : "target/test-games")
                .add(AshleyIT.classPath());
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.contains("kotlin") || (other == null && entry.contains("Fleks-jvm"))) {
                path.add(entry);
            }
        }
        return new GameProcess(Jdks.OWN, folder, "-cp", path.toString(), "dev.espalier.inspector.games." + game);
    }

    @Override
    GameProcess start(Path folder) throws Exception {
        return start(folder, "FleksGame");
    }

    @Override
    String engine() {
        return "fleks";
    }

    @Test
    void aWriteInsideAnInlineFunctionHasTheLineThatCalledIt() throws IOException {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"Health.hp == 99\", \"stop\": \"never\"}")), "id");
        game.ask("replace 5");
        game.ask("census");
        Value hit = at(call(client, raw("debug.hits", "{\"id\": " + id + "}")), "[0]");
        call(client, raw("debug.clear", "{}"));

        List<String> source = Files.readAllLines(Path.of("src/test/kotlin/dev/espalier/inspector/games/FleksGame.kt"));
        assertThat(source.get(at(hit, "at.line").asInt() - 1)).contains("Health(99)");
        assertThat(at(hit, "stack").asList())
                .anyMatch(frame -> at(frame, "method").equals(Value.of("inlined")));
    }

    @Test
    void aBagOfEntitiesIsAListOfReferencesThatACopyRelinks() {
        assertThat(at(call(client, new WorldGet(goblin)).components(), "Follow.allies")
                        .asList())
                .containsExactly(new Value.Ref(hero));
        PatchResult grown = patch(set("GOBLIN", "Follow", "allies", "[{'$entity': 'GOBLIN'}, {'$entity': 'HERO'}]"));
        PatchResult copied = patch("{'op': 'duplicate', 'entities': ['GOBLIN']}");
        patch(set("GOBLIN", "Health", "hp", "6"));

        assertThat(game.ask("fact allies")).isEqualTo("[5, 40] [6, 40]");
        undo(copied);
        undo(grown);
        assertThat(game.ask("fact allies")).isEqualTo("[40]");
    }

    @Test
    void aReferenceCanBeCleared() {
        PatchResult done = patch(set("GOBLIN", "Follow", "target", "null"));

        assertThat(at(call(client, new WorldGet(goblin)).components(), "Follow.target"))
                .isEqualTo(Value.ofNull());
        assertThat(game.ask("census")).isEqualTo("40 5>nobody");
        undo(done);
        assertThat(game.ask("census")).isEqualTo("40 5>40");
    }
}
