package dev.espalier.editor.shell.app;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/**
 * Builds and draws a tab that nobody sees, while the user reads the start page. Loading the panels' classes, matching
 * their styles and running JavaFX's code before it is compiled take longer than attaching does, and would otherwise
 * stand between the first click and the first rows.
 */
final class WarmUp {
    private static final Duration REST = Duration.millis(150);
    private static final int ROUNDS = 3;
    private static final int ROWS = 20;

    private final WindowServices services;
    private final StackPane hidden = new StackPane();

    private WarmUp(WindowServices services, Pane window) {
        this.services = services;
        hidden.setVisible(false);
        hidden.setManaged(false);
        hidden.resize(900, 500);
        // JavaFX keeps matched styles by scene, so this is done in the real one.
        window.getChildren().add(hidden);
    }

    static void unlessBusy(WindowServices services, Pane window) {
        WarmUp warmUp = new WarmUp(services, window);
        after(REST.multiply(2), () -> warmUp.rehearse(ROUNDS));
    }

    private boolean isBusy() {
        return !services.workspace.documents().isEmpty();
    }

    private void rehearse(int rounds) {
        if (rounds == 0 || isBusy()) {
            return;
        }
        World world = ArchiveFiles.newWorld();
        for (int i = 0; i < ROWS; i++) {
            world.create(new Transform2D());
        }
        ClientSession session = new ClientSession(FileClient.of(world), new UserFeedback());
        // A running game's tab has more panels than a file's.
        LiveDocument document = new LiveDocument(session, new LiveDocument.Address("Warm-up", 0, "", false, ""));
        Workbench bench = new Workbench(document, services.library, services.settings, () -> {});
        hidden.getChildren().add(bench.node());
        bench.setShown(true);
        after(REST, () -> {
            draw(bench.node());
            after(REST, () -> {
                draw(bench.node());
                // JavaFX forgets its matches when a sheet loses its last user.
                if (hidden.getStylesheets().isEmpty()) {
                    hidden.getStylesheets()
                            .setAll(sheets(bench.node()).distinct().toList());
                    hidden.applyCss();
                }
                hidden.getChildren().clear();
                bench.close();
                session.close();
                after(REST, () -> rehearse(rounds - 1));
            });
        });
    }

    private void draw(Node tab) {
        if (!isBusy()) {
            tab.snapshot(null, null);
        }
    }

    private static void after(Duration rest, Runnable next) {
        PauseTransition pause = new PauseTransition(rest);
        pause.setOnFinished(event -> next.run());
        pause.play();
    }

    private static Stream<String> sheets(Node node) {
        return node instanceof Parent parent
                ? Stream.concat(
                        parent.getStylesheets().stream(),
                        parent.getChildrenUnmodifiable().stream().flatMap(WarmUp::sheets))
                : Stream.empty();
    }
}
