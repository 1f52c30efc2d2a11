package dev.espalier.editor.shell.app;

import dev.espalier.editor.document.files.DialogPrompts;
import dev.espalier.editor.game.launch.SampleProject;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Launches the editor, at most once per JVM. Each method returns when the window has closed. */
public final class EditorLauncher {
    // Kept in a field, since the logging system discards an unreferenced logger along with its filter.
    private static final Logger TOOLKIT_LOG = Logger.getLogger("javafx");

    private EditorLauncher() {}

    /** Opens a tab for each file; with none, those that were open last. */
    public static void openFiles(List<Path> files) {
        run((window, services) -> {
            if (files.isEmpty()) {
                window.restoreTabs();
            } else {
                services.opener.open(files);
            }
        });
    }

    /** Opens a tab on a running world. The demo's process, if it is given, ends with the editor. */
    @SuppressWarnings("FutureReturnValueIgnored") // Attaching reports its own failure.
    public static void inspect(String url, @Nullable Process sample) {
        run((window, services) -> {
            if (sample != null) {
                services.samples.adopt(sample);
                services.samples.attach(SampleProject.NAME, url);
            } else {
                services.worlds.attach(url);
            }
        });
    }

    /** Starts JavaFX, unless it is already running. Throws the toolkit's exception if no window can open. */
    public static void startToolkit() {
        // JavaFX works from the class path, and still warns about it at every start.
        TOOLKIT_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        try {
            Platform.startup(() -> {});
        } catch (IllegalStateException running) {
            // The command starts the toolkit first, to learn whether a window can open.
        }
    }

    private static void run(BiConsumer<MainWindow, WindowServices> first) {
        EditorSettings settings = EditorSettings.load(EspalierHome.directory());
        startToolkit();
        Platform.setImplicitExit(false);
        try {
            CompletableFuture.completedFuture(settings)
                    .thenComposeAsync(loaded -> show(loaded, first), Platform::runLater)
                    .join();
        } finally {
            Platform.exit();
        }
    }

    private static CompletableFuture<Stage> show(
            EditorSettings settings, BiConsumer<MainWindow, WindowServices> first) {
        UserFeedback feedback = new UserFeedback();
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            System.getLogger("espalier").log(System.Logger.Level.ERROR, "The editor had an internal error", failure);
            feedback.report("The editor had an internal error", failure);
        });
        Stage stage = new Stage();
        WindowServices services = new WindowServices(settings, new DialogPrompts(stage), feedback);
        MainWindow window = new MainWindow(stage, services);
        window.show();
        // Recovery comes first, so that a file that is asked for opens with its unsaved changes.
        feedback.reportFailure(
                "Could not start", services.autosaver.offerRecovery().thenRun(() -> first.accept(window, services)));
        return window.closed();
    }
}
