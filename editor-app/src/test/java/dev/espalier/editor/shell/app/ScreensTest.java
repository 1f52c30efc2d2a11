package dev.espalier.editor.shell.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.editor.document.files.DialogPrompts;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.panels.timeline.RecordingTestFiles;
import dev.espalier.editor.testing.Audit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.robot.Robot;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Opens a file's every panel, card, dialog and menu at 1280 by 720, and audits each in the light theme; the tests of
 * running games audit theirs in the dark one. Nothing may be logged meanwhile. {@code -Despalier.screens=dark}, or
 * {@code light}, also walks a game, a recording and the showcase, and writes each screen to {@code target/screenshots}.
 */
class ScreensTest extends EditorWindowTest {
    private static final String PHOTOGRAPHED = System.getProperty("espalier.screens");
    private static final String HERO = "/Level/Room 1/Hero";

    private final Map<String, String> faults = new TreeMap<>();
    private final Handler log = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            if (entry.getLevel().intValue() >= Level.WARNING.intValue()) {
                wrong.add(entry.getLoggerName() + ": " + entry.getMessage());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };
    private final List<String> wrong = new CopyOnWriteArrayList<>();

    @BeforeEach
    void listen() {
        Logger.getLogger("").addHandler(log);
        Fx.run(() -> services.settings.theme().set("dark".equals(PHOTOGRAPHED) ? EditorTheme.DARK : EditorTheme.LIGHT));
    }

    @AfterEach
    void nothingWasWrong() {
        Logger.getLogger("").removeHandler(log);
        faults.forEach((fault, screen) -> wrong.add(screen + ": " + fault));
        assertThat(String.join("\n", wrong)).isEmpty();
    }

    @Test
    @EnabledIfSystemProperty(named = "espalier.screens", matches = "dark|light")
    void aRunningGameAndItsRecording() throws IOException {
        try (SampleProcess dungeon = SampleProcess.start("dungeon", List.of("--headless", "--bug"))) {
            Fx.await(dungeon::ready);
            Node attach = named("Attach dungeon");
            look("start");
            fire(attach);
            command("Timeline > Record or Stop Recording");
            select("/Level/Room 1/Goblin");
            for (String entry : List.of("Who Writes This?", "Plot")) {
                fire(named("Health hp menu"));
                choose(entry);
            }
            command("Add Breakpoint…");
            enter("Breakpoint condition", "Health.hp < 0");
            seen("from 1 to -3.");
            fire(named("Health hp menu"));
            lookAndClose("field-menu");
            select(HERO);
            named("Hero speed");
            showEach("live", "Show > ");
            showEach("live", "Debug > ");
            fire(named("Show the hit in the timeline"));
            seen("Recorded tick");
            look("past");
            command("Timeline > What a Recording Cannot Hold…");
            lookAndClose("gaps");
            command("Timeline > Back to the Present");
            assertThat(Fx.get(window::commands)).map(EditorCommand::title).allMatch(Audit::isTitleCase);
            for (String title :
                    List.of("Add Component…", "Add Relation…", "Set Kind…", "Set Cluster…", "Add Global…")) {
                ask(title);
            }
            command("Show > Query");
            enter("Query", "Health.hp > 5");
            seen("Hero");
            look("query");
            RecordingTestFiles.save(session(), folder.resolve("bug.rewind"));
            dungeon.process().destroyForcibly();
            seen("The game has exited.");
            look("exited");
        }
        open(folder.resolve("bug.rewind"));
        select(HERO);
        named("Hero speed");
        look("recording");
    }

    @Test
    void aProjectsFile() throws IOException {
        SampleProject.copyTo(folder);
        Files.delete(folder.resolve("prefabs/coin.scene.json"));
        Path tomb = folder.resolve("tomb.scene.json");
        Files.writeString(tomb, Files.readString(tomb).replace("\"speed\"", "\"sped\""));
        open(tomb);
        rename("/Hero", "Knight");
        select("/Knight");
        named("Hero speed");
        showEach("file", "Show > ");
        assertThat(Fx.get(window::commands))
                .map(EditorCommand::title)
                .filteredOn(title -> !title.startsWith("Open Recent"))
                .allMatch(Audit::isTitleCase);
        for (String title : List.of(
                "Command Palette",
                "Keyboard Shortcuts",
                "About Espalier",
                "Project > Settings…",
                "Project > Component Types…",
                "Project > Map the Game's Types…",
                "Compare > With the Saved File",
                "Grid and Snapping…",
                "Viewport > Plot Positions…",
                "Prefab > Place Prefab or Image…",
                "Prefab > Make Prefab…")) {
            ask(title);
        }
        for (Menu menu : Fx.get(() -> ((MenuBar) stage.getScene().lookup(".menu-bar")).getMenus())) {
            Fx.run(menu::show);
            Fx.until(this::isCovered);
            look("menu " + menu.getText().replace("_", ""));
            assertThat(Fx.get(() -> windows().get(1).getHeight()))
                    .as(menu.getText())
                    .isLessThan(680);
            Fx.run(menu::hide);
        }
        select("/Walls");
        command("Show > Tiles");
        named("Tile palette");
        look("tiles");
        ask("Tiles > New Tileset…");
        select("/Collision");
        seen("Add value");
        look("grid");
        ask("Tiles > Cover a Layer…");
    }

    @Test
    @EnabledIfSystemProperty(named = "espalier.screens", matches = "dark|light")
    void everyKindOfField() throws IOException {
        try (SampleProcess showcase = SampleProcess.start("showcase", List.of())) {
            Fx.await(showcase::ready);
            fire(named("Attach showcase"));
            command("Pause");
            for (String name : List.of("Numbers", "Collections", "References", "Nested", "Relations", "Annotations")) {
                select("/Showcase/" + name);
                seen(node -> node instanceof TextField field && name.equals(field.getText()));
                look("showcase " + name);
            }
            fire(seen(node -> node.getStyleClass().contains("swatch")));
            lookAndClose("colour");
            command("Show > Pools");
            seen("Counter");
            push(KeyCode.DOWN).push(KeyCode.ENTER);
            seen("Export CSV…");
            Fx.run(() -> feedback.fail("Could not save level.scene.json: the disk is full"));
            look("table");
            Platform.runLater(() -> new DialogPrompts(stage)
                    .ask(new UserPrompts.Question(
                            "Save the changes to a.scene.json?", "They are lost otherwise.", "Save", "Discard")));
            lookAndClose("question");
        }
    }

    private void showEach(String tab, String submenu) throws IOException {
        for (EditorCommand command : Fx.get(window::commands)) {
            if (command.title().startsWith(submenu)) {
                command(command.title());
                look(tab + "-" + command.title());
            }
        }
        command("Reset Layout");
    }

    /** Runs a command that opens something, which Escape must close. */
    private void ask(String title) throws IOException {
        command(title);
        lookAndClose(title);
    }

    private void lookAndClose(String name) throws IOException {
        Fx.until(this::isCovered);
        look(name);
        targetWindow(Fx.get(() -> windows().get(windows().size() - 1)));
        push(KeyCode.ESCAPE);
        targetWindow(stage);
        Fx.until(() -> !isCovered());
    }

    private boolean isCovered() {
        return windows().size() > 1 || stage.getScene().lookup(".scrim").isVisible();
    }

    private static List<Window> windows() {
        return Window.getWindows().stream()
                .filter(it -> !(it instanceof Tooltip))
                .toList();
    }

    private void enter(String box, String text) {
        TextField field = (TextField) seen(node -> node instanceof TextField && box.equals(node.getAccessibleText()));
        Fx.run(() -> {
            field.setText(text);
            field.fireEvent(new ActionEvent());
        });
    }

    private static void fire(Node button) {
        Fx.run(((ButtonBase) button)::fire);
    }

    private static void choose(String entry) {
        Fx.run(() -> {
            ContextMenu menu = (ContextMenu) windows().get(1);
            menu.hide();
            menu.getItems().stream()
                    .filter(it -> entry.equals(it.getText()))
                    .findFirst()
                    .orElseThrow()
                    .fire();
        });
    }

    private void look(String name) throws IOException {
        // One answer from the world means that those asked for before it are on their way.
        Fx.get(() -> services.workspace.active().get())
                .ifPresent(document ->
                        Fx.await(() -> document.session().call(new WorldInfo()).handle((info, failure) -> true)));
        String screen =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z]+", " ").strip().replace(' ', '-');
        if (PHOTOGRAPHED != null) {
            photograph(PHOTOGRAPHED + "-" + screen);
        }
        Fx.run(() -> windows().forEach(it -> Audit.of(it).forEach(fault -> faults.putIfAbsent(fault, screen))));
    }

    private void photograph(String name) throws IOException {
        sleep(900);
        save(
                Fx.get(() -> Boolean.getBoolean("testfx.headless")
                        ? windows().get(windows().size() - 1).getScene().snapshot(null)
                        : new Robot().getScreenCapture(null, Screen.getPrimary().getBounds(), false)),
                name);
    }
}
