package dev.espalier.editor.game.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GameProcessTest {
    /** The game, which prints each argument on a line. */
    public static void main(String[] args) {
        List.of(args).forEach(System.out::println);
    }

    @Test
    void theSystemsShellSeesTheCommandsOwnQuotes(@TempDir Path folder) throws Exception {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path classes = Path.of(GameProcessTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        String command =
                "\"%s\" -cp \"%s\" %s one \"two words\"".formatted(java, classes, GameProcessTest.class.getName());
        List<String> lines = new CopyOnWriteArrayList<>();

        GameProcess game = GameProcess.start(command, folder, folder.resolve("a.scene.json"), "id", lines::add);

        assertThat(game.ended().get(1, TimeUnit.MINUTES)).as("%s", lines).isZero();
        assertThat(lines).containsExactly("one", "two words");
    }
}
