package dev.espalier.editor.panels.viewport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.GraftMap;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.project.SceneViewState;
import dev.espalier.editor.panels.viewport.grid.SnapSettings;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.Released;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedViewTest extends UiTest {
    @Test
    void aSceneLooksAsItWasLeft(@TempDir Path folder) throws IOException {
        SceneViewState state = SceneViewState.read(Released.home(folder), Path.of("level.scene.json"));
        World world = new World();
        GraftMap ids = Archives.unpack(world, Released.project("level.scene.json"));
        ClientSession session = Fx.get(() -> new ClientSession(FileClient.of(world), feedback, state));
        afterwards(session::close);

        ViewportModel model =
                showPanel(800, 600, () -> new ViewportPanel(session)).model();

        Fx.eventually(() -> {
            ViewportCamera camera = model.camera.get();
            assertThat(List.of(camera.x(), camera.y(), camera.zoom())).containsExactly(30.0, -4.0, 2.0);
            assertThat(model.snap.get()).isEqualTo(new SnapSettings(8, 12, 1, 2, true, 45, 0.5));
            assertThat(Stream.of(model.grid, model.labels, model.allLabels, model.arrows, model.snapping)
                            .map(BooleanProperty::get))
                    .containsExactly(false, false, true, false, true);
            assertThat(session.hiddenAndLocked().hidden())
                    .containsExactly(ids.get("floor").bits());
            assertThat(session.hiddenAndLocked().locked())
                    .containsExactly(ids.get("cave/lid").bits());
        });
    }
}
