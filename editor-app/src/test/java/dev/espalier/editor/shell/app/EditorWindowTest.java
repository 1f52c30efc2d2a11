package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.editor.ui.tasks.UserNotice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test of the whole window, whose prompts are answered from a script. */
abstract class EditorWindowTest extends UiTest {
    static final String ROOM = """
        {"format": "espalier.scene", "version": 1, "entities": [
          {"id": "room", "name": "Room"},
          {"id": "hero", "name": "Hero", "parent": "room", "components": {"Follow": {"target": {"$entity": "key"}}}},
          {"id": "key", "name": "Key", "components": {"Opens": {"door": {"$entity": "door"}}}},
          {"id": "door", "name": "Door"},
          {"id": "rock", "name": "Rock"}
        ]}
        """;

    final ScriptedPrompts prompts = new ScriptedPrompts();

    @TempDir
    Path folder;

    Stage stage;
    WindowServices services;
    MainWindow window;

    @BeforeEach
    void openWindow() {
        EditorSettings settings = EditorSettings.load(home);
        settings.size(EditorSettings.Size.WINDOW_WIDTH).set(1280);
        settings.size(EditorSettings.Size.WINDOW_HEIGHT).set(720);
        settings.layouts().forFiles().set(layoutOfFiles());
        Fx.run(() -> {
            stage = new Stage();
            stage.setX(0);
            stage.setY(0);
            services = new WindowServices(settings, prompts, feedback);
            window = new MainWindow(stage, services);
            window.show();
            stage.requestFocus();
        });
        targetWindow(stage);
    }

    /** Most tests want every panel within reach. */
    LayoutPreset layoutOfFiles() {
        return LayoutPreset.DEBUG;
    }

    @AfterEach
    void closeWindow() {
        Fx.run(stage::hide);
        Fx.await(window::closed);
    }

    /** Runs a command once it is enabled, as its menu entry would. */
    void command(String title) {
        Fx.present(() -> {
            Optional<EditorCommand> command = enabled(title);
            command.ifPresent(it -> it.action().run());
            return command;
        });
    }

    Optional<EditorCommand> enabled(String title) {
        return Fx.get(() -> window.commands().stream()
                .filter(command ->
                        command.title().equals(title) && command.enabled().get())
                .findFirst());
    }

    EditorDocument front() {
        return Fx.present(services.workspace.active()::get);
    }

    ClientSession session() {
        return front().session();
    }

    List<String> titles() {
        return Fx.get(() -> services.workspace.documents().stream()
                .map(document -> document.title().getValue())
                .toList());
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    void open(Path file) {
        prompts.files.add(file);
        command("Open…");
        Fx.until(() -> stage.getTitle().startsWith(file.getFileName().toString()));
    }

    String handle(String path) {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldGet(path))).entity();
    }

    void select(String path) {
        String entity = handle(path);
        ClientSession session = session();
        Fx.run(() -> session.selection().set(List.of(entity)));
    }

    void rename(String path, String name) {
        ClientSession session = session();
        Fx.await(() -> session.edit("Rename", List.of(Edit.rename(path, name))));
    }

    int entities() {
        ClientSession session = session();
        return Fx.await(() -> session.call(new WorldInfo())).entities();
    }

    /** Waits for a message that holds this text, and takes it off the list. */
    UserNotice told(String text) {
        Fx.patiently()
                .untilAsserted(
                        () -> assertThat(notices).anyMatch(it -> it.text().contains(text)));
        UserNotice notice = notices.stream()
                .filter(it -> it.text().contains(text))
                .findFirst()
                .orElseThrow();
        notices.remove(notice);
        return notice;
    }

    /** Waits for a label or button on screen that holds this text. */
    Node seen(String text) {
        return seen(node -> node instanceof Labeled label
                && label.getText() != null
                && label.getText().contains(text));
    }

    /** Waits for a control on screen with this accessible name. */
    Node named(String name) {
        return seen(node -> name.equals(node.getAccessibleText()));
    }

    Node seen(Predicate<Node> test) {
        return Fx.present(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
            return from(stage.getScene().getRoot())
                    .lookup((Node node) -> test.test(node) && onScreen(node))
                    .tryQuery();
        });
    }

    private static boolean onScreen(Node node) {
        boolean slidingIn = node != null && node.getStyleClass().contains("notification-bar") && node.getLayoutY() < 0;
        return node == null || (node.isVisible() && !slidingIn && onScreen(node.getParent()));
    }
}
