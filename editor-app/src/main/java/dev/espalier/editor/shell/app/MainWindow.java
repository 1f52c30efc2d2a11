package dev.espalier.editor.shell.app;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;
import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;
import static dev.espalier.editor.document.session.EditorCommand.Menu.HELP;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;
import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.KeyBindings;
import dev.espalier.editor.scene.merge.view.CompareCommands;
import dev.espalier.editor.shell.commands.CommandMenuBar;
import dev.espalier.editor.shell.commands.CommandPalette;
import dev.espalier.editor.shell.commands.HelpCards;
import dev.espalier.editor.shell.commands.KeyBindingsCard;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.shell.commands.ShortcutDispatcher;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.shell.settings.EditorSettings.Size;
import dev.espalier.editor.shell.start.StartPage;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.theme.EditorLogo;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusRing;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;

/** The editor's main window. */
final class MainWindow {
    private static final double MIN_WIDTH = 900;
    private static final double MIN_HEIGHT = 560;

    private final Stage stage;
    private final WindowServices services;
    private final EditorSettings settings;
    private final ActiveDocumentState front;
    private final ModalOverlay overlay = new ModalOverlay();
    private final CommandMenuBar menus = new CommandMenuBar(overlay::isOpen);
    private final StartPage startPage;
    private final DocumentTabs tabs;
    private final DocumentCommands documentCommands;
    private final ProjectCommands projectCommands;
    private final PlayCommands playCommands;
    private final TabRestorer restorer;
    private final LayoutCommands layoutCommands;
    private final CompareCommands compareCommands;
    private final EditorCommand palette =
            VIEW.command("Command Palette", "Shortcut+Shift+P", ALWAYS, this::openPalette);
    private final CompletableFuture<Stage> closed = new CompletableFuture<>();
    private List<EditorCommand> commands = List.of();
    private boolean quitting;

    MainWindow(Stage stage, WindowServices services) {
        this.stage = stage;
        this.services = services;
        settings = services.settings;
        front = new ActiveDocumentState(services.workspace.active());
        documentCommands = new DocumentCommands(services, front);
        projectCommands = new ProjectCommands(services, front, overlay);
        playCommands = new PlayCommands(services, front, overlay, projectCommands);
        compareCommands =
                new CompareCommands(services.workspace, services.prompts::filesToOpen, services.feedback, overlay);
        startPage = new StartPage(
                services.opener,
                services.worlds,
                services.samples,
                settings,
                projectCommands::create,
                projectCommands::copySample);
        tabs = new DocumentTabs(services, startPage, this::installShortcuts, this::gatherCommands, overlay::isOpen);
        restorer = new TabRestorer(services, tabs.bench(), this::remember);
        layoutCommands = new LayoutCommands(tabs.bench());
    }

    void show() {
        settings.theme().subscribe(EditorTheme::apply);
        settings.theme().subscribe((before, now) -> remember());
        settings.recent().subscribe(() -> {
            gatherCommands();
            remember();
        });
        KeyBindings.chosen().bindBidirectional(settings.keys());
        settings.keys().subscribe((before, now) -> {
            gatherCommands();
            remember();
        });
        front.document.flatMap(it -> it.session().project()).subscribe(project -> {
            if (project != null) {
                project.map(Project::folder).ifPresent(settings::usedProject);
            }
        });
        gatherCommands();
        stage.setScene(scene());
        stage.getIcons().setAll(EditorLogo.icons());
        stage.titleProperty()
                .bind(front.document
                        .flatMap(document -> document.title().map(title -> title + " — Espalier"))
                        .orElse("Espalier"));
        InitialWindowSize.keep(
                stage, stage.getScene().getWidth(), stage.getScene().getHeight());
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        stage.setMaximized(settings.maximized().get());
        stage.setOnCloseRequest(request -> {
            request.consume();
            quit();
        });
        stage.setOnHidden(event -> finish());
        stage.show();
    }

    /** Opens the tabs that were open when the editor was last used. */
    void restoreTabs() {
        services.feedback.reportFailure("Could not open the last tabs", restorer.restore());
    }

    /** Completes when the window has closed and its settings are written. */
    CompletableFuture<Stage> closed() {
        return closed;
    }

    List<EditorCommand> commands() {
        return commands;
    }

    private Scene scene() {
        BorderPane frame = new BorderPane(tabs.node());
        frame.setTop(new MenuToolBar(
                menus.node(), front, documentCommands, playCommands, layoutCommands.switcher(), palette));
        frame.setBottom(new WindowStatusBar(services.workspace.active(), tabs.bench(), services.feedback));
        NoticeToasts toasts = new NoticeToasts(services.feedback);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(
                Widgets.styled(new StackPane(frame, toasts, overlay.node(), new FocusRing()), "main-window"),
                Math.min(
                        screen.getWidth(),
                        Math.max(MIN_WIDTH, settings.size(Size.WINDOW_WIDTH).get())),
                Math.min(
                        screen.getHeight(),
                        Math.max(MIN_HEIGHT, settings.size(Size.WINDOW_HEIGHT).get())));
        EditorTheme.style(scene);
        scene.getStylesheets().add(EditorTheme.sheet(MainWindow.class, "window.css"));

        Runnable fitLayouts = () -> settings.layouts().fitWindow(scene.getWidth(), scene.getHeight());
        scene.widthProperty().subscribe(width -> fitLayouts.run());
        scene.heightProperty().subscribe(height -> fitLayouts.run());
        installShortcuts(scene);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && toasts.dismissAll()) {
                key.consume();
            }
        });
        scene.addEventFilter(DragEvent.DRAG_OVER, drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
                drag.consume();
            }
        });
        scene.addEventFilter(DragEvent.DRAG_DROPPED, drop -> {
            if (drop.getDragboard().hasFiles()) {
                services.opener.open(drop.getDragboard().getFiles().stream()
                        .map(File::toPath)
                        .toList());
                drop.setDropCompleted(true);
                drop.consume();
            }
        });
        return scene;
    }

    private void installShortcuts(Scene scene) {
        List<EditorCommand> secondKeys = List.of(
                VIEW.command(palette.title(), "Shortcut+K", ALWAYS, palette.action()),
                VIEW.command("Redo", "Shortcut+Y", documentCommands.redo.enabled(), documentCommands.redo.action()));
        ShortcutDispatcher.install(
                scene,
                () -> Stream.concat(commands.stream(), secondKeys.stream()).toList(),
                overlay::isOpen);
    }

    private void gatherCommands() {
        List<List<EditorCommand>> groups = new ArrayList<>(documentCommands.groups());
        groups.addAll(1, List.of(projectCommands.group(), playCommands.group()));
        groups.add(compareCommands.group());
        groups.add(List.of(palette, VIEW.command("Start Page", "Shortcut+Shift+H", ALWAYS, this::showStart)));
        groups.addAll(tabs.commands());
        groups.add(List.of(
                FILE.command("Close Tab", "Shortcut+W", front.open, front.acting(services.closer::close)),
                FILE.command("Quit", "Shortcut+Q", ALWAYS, this::quit),
                WORLD.command("Attach to a Running Program…", ALWAYS, this::showStart),
                WORLD.command(
                        "Load the Agent",
                        front.reachable.and(ActiveDocumentState.when(
                                front.document,
                                it -> it instanceof LiveDocument live
                                        && live.address().pid() > 0
                                        && !live.address().byAgent())),
                        front.acting(it -> services.worlds
                                .programs()
                                .load(
                                        ((LiveDocument) it).address().pid(),
                                        it.session().info().getValue().readOnly()))),
                WORLD.command(
                        "Detach the Agent",
                        front.reachable.and(ActiveDocumentState.when(
                                front.document,
                                it -> it instanceof LiveDocument live
                                        && live.address().pid() > 0)),
                        front.acting(it -> services.worlds
                                .programs()
                                .detach(((LiveDocument) it).address().pid()))),
                WORLD.command("Attach by URL…", ALWAYS, () -> {
                    showStart();
                    startPage.askForUrl();
                }),
                VIEW.command(
                        "Context Menu", "Shortcut+Shift+M", ALWAYS, () -> FocusTraversal.requestMenu(focusedScene())),
                VIEW.command("Next Tab", "Shortcut+Page Down", ALWAYS, () -> tabs.cycle(1)),
                VIEW.command("Previous Tab", "Shortcut+Page Up", ALWAYS, () -> tabs.cycle(-1)),
                EDIT.command("Change Keys…", ALWAYS, () -> KeyBindingsCard.show(overlay, commands)),
                HELP.command("Keyboard Shortcuts", "F1", ALWAYS, () -> HelpCards.shortcuts(overlay, commands)),
                HELP.command("About Espalier", ALWAYS, () -> HelpCards.about(overlay))));
        groups.add(layoutCommands.group());
        groups.add(List.of(theme("Dark Theme", EditorTheme.DARK), theme("Light Theme", EditorTheme.LIGHT)));
        commands = groups.stream().flatMap(List::stream).toList();
        menus.show(groups);
    }

    private EditorCommand theme(String title, EditorTheme theme) {
        return VIEW.command(
                title,
                settings.theme().isNotEqualTo(theme),
                () -> settings.theme().set(theme));
    }

    /** That of a floating dock, or else the main one. */
    private Scene focusedScene() {
        return Window.getWindows().stream()
                .filter(window -> window instanceof Stage && window.isFocused())
                .findFirst()
                .orElse(stage)
                .getScene();
    }

    private void openPalette() {
        CommandPalette.open(
                overlay, commands.stream().filter(it -> !it.equals(palette)).toList());
    }

    private void showStart() {
        services.workspace.active().set(Optional.empty());
        startPage.focus();
    }

    private void remember() {
        services.feedback.reportFailure("Could not keep the editor's settings", UiFutures.onUi(settings.store()));
    }

    private void quit() {
        if (quitting) {
            return;
        }
        quitting = true;
        services.feedback.reportFailure(
                "Could not quit",
                services.closer
                        .mayQuit()
                        .thenCompose(agreed -> restorer.note().thenApply(noted -> agreed))
                        .whenComplete((agreed, failure) -> {
                            quitting = false;
                            if (failure == null && agreed) {
                                stage.hide();
                            }
                        }));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The window is closed, so a failure cannot be shown.
    private void finish() {
        settings.maximized().set(stage.isMaximized());
        if (!stage.isMaximized()) {
            settings.size(Size.WINDOW_WIDTH).set(stage.getWidth());
            settings.size(Size.WINDOW_HEIGHT).set(stage.getHeight());
        }
        CompletableFuture<?> ended = CompletableFuture.completedFuture(true);
        try {
            ended = services.close();
        } finally {
            restorer.close();
            KeyBindings.chosen().unbindBidirectional(settings.keys());
            KeyBindings.chosen().set(Map.of());
            CompletableFuture.allOf(ended, settings.store()).whenComplete((done, failure) -> closed.complete(stage));
        }
    }
}
