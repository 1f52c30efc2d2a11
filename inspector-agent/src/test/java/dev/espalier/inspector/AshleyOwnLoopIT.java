package dev.espalier.inspector;

import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.Jdks;
import java.nio.file.Path;

/** A subclass of {@code Engine} whose {@code update} runs the systems itself, and never calls the engine's. */
class AshleyOwnLoopIT extends AshleyIT {
    @Override
    GameProcess start(Path folder) throws Exception {
        return new GameProcess(Jdks.OWN, folder, "-DownLoop=true", "-cp", classPath(), AshleyGame.class.getName());
    }
}
