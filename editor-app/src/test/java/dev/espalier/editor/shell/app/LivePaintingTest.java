package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LivePaintingTest extends EditorWindowTest {
    @Test
    void aWallPaintedInTheRunningDungeonIsOneStepThatUndoTakesBack() throws IOException {
        try (SampleProcess dungeon = SampleProcess.start("dungeon", List.of("--headless"))) {
            Fx.await(dungeon::ready);
            try (WorldClient game =
                    RemoteClient.connect(RunningWorlds.list().get(0).url())) {
                Value before = collision(game);
                clickOn(named("Attach dungeon"));
                select("/Level/Collision");
                command("Tiles > Line");
                seen("1  Wall");
                Node view = named("Viewport");
                drag(view).dropBy(140, 140);
                screenshot(view, "live-painting");
                Fx.patiently().until(() -> !collision(game).equals(before));
                push(KeyCode.SHORTCUT, KeyCode.Z);
                Fx.patiently().untilAsserted(() -> assertThat(collision(game)).isEqualTo(before));
            }
        }
    }

    private static Value collision(WorldClient game) {
        return game.call(new WorldGet("/Level/Collision")).join().components().get("IntGrid");
    }
}
