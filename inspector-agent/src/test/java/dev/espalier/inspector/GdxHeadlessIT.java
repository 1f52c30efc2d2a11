package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameScreenshot;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages.GameSpeedCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.inspector.games.StageGame;
import dev.espalier.inspector.testing.GameProcess;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A libGDX game with no ECS on the headless back end. */
class GdxHeadlessIT extends StageGameContract {
    @Override
    GameProcess start(Path folder) throws Exception {
        return new GameProcess(folder, "-XX:+UseSerialGC", "-cp", AshleyIT.classPath(), StageGame.class.getName());
    }

    @Test
    void theSpeedScalesTheDeltaTimeAndThereIsNoPicture() {
        call(client, new GameSpeedCall(0.01));
        eventually().until(() -> Float.parseFloat(game.ask("delta")), delta -> delta > 0.0001 && delta < 0.0003);
        call(client, new GameSpeedCall(1));
        eventually().until(() -> Float.parseFloat(game.ask("delta")) > 0.01);

        assertThat(failure(client.call(new GameScreenshot())).reason()).isEqualTo("UNSUPPORTED");
        assertThat(call(client, new WorldInfo()).capabilities())
                .contains("speed")
                .doesNotContain("picture");
    }
}
