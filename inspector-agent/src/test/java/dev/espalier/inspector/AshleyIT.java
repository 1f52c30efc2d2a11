package dev.espalier.inspector;

import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Jdks;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.StringJoiner;

/** A {@code PooledEngine} on libGDX's headless backend. */
class AshleyIT extends ForeignGameContract {
    /** The game's classes, libGDX and Ashley, and nothing of Espalier. */
    static String classPath() throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator).add(GameProcess.pathOf(AshleyGame.class));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.contains("badlogicgames")) {
                path.add(entry);
            }
        }
        return path.toString();
    }

    @Override
    GameProcess start(Path folder) throws Exception {
        return new GameProcess(Jdks.OWN, folder, "-Dpooled=true", "-cp", classPath(), AshleyGame.class.getName());
    }

    @Override
    String engine() {
        return "ashley";
    }
}
