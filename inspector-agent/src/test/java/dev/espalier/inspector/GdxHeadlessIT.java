package dev.espalier.inspector;

import dev.espalier.inspector.games.StageGame;
import dev.espalier.inspector.testing.GameProcess;
import java.nio.file.Path;

/** A libGDX game with no ECS on the headless back end. */
class GdxHeadlessIT extends StageGameContract {
    @Override
    GameProcess start(Path folder) throws Exception {
        return new GameProcess(folder, "-XX:+UseSerialGC", "-cp", AshleyIT.classPath(), StageGame.class.getName());
    }
}
