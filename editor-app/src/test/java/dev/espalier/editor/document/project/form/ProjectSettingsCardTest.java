package dev.espalier.editor.document.project.form;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.reflect.Registry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import org.junit.jupiter.api.Test;

class ProjectSettingsCardTest extends UiTest {
    private StackPane root;

    @Test
    void aBadValueIsNamedAndShownAndEnterSavesAGoodOne() throws IOException {
        Path file = Files.writeString(home.resolve("espalier.json"), "{}");
        Files.createDirectory(home.resolve("art"));
        ModalOverlay overlay = Fx.get(ModalOverlay::new);
        root = show(900, 600, () -> new StackPane(overlay.node()));
        Fx.run(() -> ProjectSettingsCard.show(overlay, ProjectFiles.read(file), new Registry().schema(), ""));
        TabPane pages = Fx.get(() -> (TabPane) root.lookup(".tab-pane"));

        Fx.run(() -> field("Pixels per unit").setText("-3"));
        clickOn("Save settings");
        expectError("Pixels per unit: expected a number above 0");
        Fx.until(() -> pages.getSelectionModel().getSelectedItem().getText().equals("Files and units"));

        Fx.run(() -> {
            field("Pixels per unit").setText("16");
            field("Asset folder").setText("nowhere");
            field("Asset folder").requestFocus();
        });
        type(KeyCode.ENTER);
        expectError("the asset folder nowhere does not exist");
        assertThat(file).hasContent("{}");

        Fx.run(() -> field("Asset folder").setText("art"));
        type(KeyCode.ENTER);
        Fx.until(() -> !overlay.node().isVisible());
        assertThat(ProjectFiles.read(file).settings().assets()).isEqualTo("art");
    }

    private TextField field(String name) {
        return root.lookupAll(".text-field").stream()
                .filter(node -> name.equals(node.getAccessibleText()))
                .map(TextField.class::cast)
                .findFirst()
                .orElseThrow();
    }

    private void expectError(String text) {
        Fx.eventually(() ->
                assertThat(((Label) root.lookup(".label.danger")).getText()).contains(text));
    }
}
