package dev.espalier.inspector;

import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Jdks;
import java.nio.file.Path;

/** A plain {@code Engine}. */
class AshleyOn25IT extends AshleyIT {
    @Override
    GameProcess start(Path folder) throws Exception {
        return new GameProcess(Jdks.version(25), folder, "-cp", classPath(), AshleyGame.class.getName());
    }
}
