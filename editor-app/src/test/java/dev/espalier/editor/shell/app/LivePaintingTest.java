package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.level.cells.Cells;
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
    void paintingCuttingAndPastingInTheRunningDungeonAreStepsThatUndoTakesBack() throws IOException {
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

                // The layer is the selected entity, and must outlive a cut of its cells.
                push(KeyCode.M).push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.X);
                Fx.patiently()
                        .until(() -> Cells.fromValue(collision(game).asStruct().get("cells"))
                                        .size()
                                == 0);
                push(KeyCode.SHORTCUT, KeyCode.Z);
                Fx.patiently().untilAsserted(() -> assertThat(collision(game)).isEqualTo(before));

                int doors = doors(game);
                push(KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.C).push(KeyCode.SHORTCUT, KeyCode.V);
                seen("Click to put it down. X, Y and Z flip and turn it, and Escape drops it.");
                clickOn();
                Fx.patiently().until(() -> !collision(game).equals(before));
                assertThat(doors(game)).isGreaterThan(doors);
                push(KeyCode.SHORTCUT, KeyCode.Z);
                Fx.patiently().untilAsserted(() -> assertThat(collision(game)).isEqualTo(before));
                assertThat(doors(game)).isEqualTo(doors);
            }
        }
    }

    private static int doors(WorldClient game) {
        return game.call(new WorldQuery("Door", 0, 1, null)).join().total();
    }

    private static Value collision(WorldClient game) {
        return game.call(new WorldGet("/Level/Collision")).join().components().get("IntGrid");
    }
}
