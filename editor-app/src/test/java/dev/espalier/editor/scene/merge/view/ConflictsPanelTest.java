package dev.espalier.editor.scene.merge.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.scene.LevelImporter;
import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

class ConflictsPanelTest extends UiTest {
    private static final String MARKED = """
            {"format": "espalier.scene", "version": 1, "entities": [
            <<<<<<< HEAD
              {"id": "g", "name": "Goblin", "components": {"Health": {"hp": 45}}}
            =======
              {"id": "g", "name": "Goblin", "components": {"Health": {"hp": 10}}},
              {"id": "b", "name": "Bat"}
            >>>>>>> other
            ]}
            """;

    private static String scene(FileDocument file) {
        RpcCall<PackResult> pack = new WorldPack("scene", null, false, null);
        return new String(file.session().client().call(pack).join().bytes(), StandardCharsets.UTF_8);
    }

    @Test
    void aFileWithMarkersOpensToPickSidesAndEachPickIsUndone() throws IOException {
        Path path = Files.writeString(home.resolve("level.scene.json"), MARKED);
        ArchiveFiles.Opened opened = MergeSceneFiles.open(LevelImporter.read(path), "level", List.of());
        assertThat(opened.problems()).singleElement().asString().contains("merge markers");
        FileDocument file = new FileDocument(session(FileClient.of(opened.world())), "level");
        showPanel(900, 200, () -> new ConflictsPanel(file));
        TableView<?> table = Fx.present(() -> lookup("#conflicts").tryQueryAs(TableView.class));
        Fx.until(() -> table.getItems().size() == 2);
        String before = scene(file);

        clickOn("Take theirs");
        Fx.until(() -> table.getItems().size() == 1);
        clickOn("Take ours");
        Fx.until(() -> table.getItems().isEmpty());
        assertThat(scene(file)).contains("\"hp\": 10").doesNotContain("Bat", "conflicts");
        assertThat(MergeSceneFiles.compare(path, scene(file).getBytes(StandardCharsets.UTF_8), path.toUri()))
                .extracting(SceneDifference::toString)
                .contains("/Goblin Health.hp 45 -> 10", "/Bat removed");

        Fx.run(() -> file.session().history().goTo(null));
        Fx.until(() -> table.getItems().size() == 2);
        assertThat(scene(file)).isEqualTo(before);
    }
}
