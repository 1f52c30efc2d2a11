package dev.espalier.editor.app;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.theme.Theme;
import dev.espalier.editor.workbench.Workbench;
import dev.espalier.inspector.internal.client.FileClient;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Scene;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/**
 * Builds and draws a tab that nobody sees, while the user reads the start page. Loading the panels' classes and styles
 * takes longer than attaching does, and would otherwise stand between the first click and the first rows.
 */
final class WarmUp {
    private static final Duration STEP = Duration.millis(300);

    private WarmUp() {}

    static void unlessBusy(Services services) {
        new Timeline(new KeyFrame(STEP, start -> {
                    if (services.workspace.documents().isEmpty()) {
                        rehearse(services);
                    }
                }))
                .play();
    }

    private static void rehearse(Services services) {
        World world = ArchiveFiles.newWorld();
        world.create(new Transform2D());
        ClientSession session = new ClientSession(FileClient.of(world), new Feedback());
        // A running game's tab has more panels than a file's.
        LiveDocument document = new LiveDocument(session, new LiveDocument.Address("Warm-up", 0, "", false));
        Workbench bench = new Workbench(document, services.library, services.settings, () -> {});
        Scene scene = new Scene(new StackPane(bench.node()), 900, 500);
        Theme.style(scene);
        bench.setShown(true);
        new Timeline(
                        new KeyFrame(STEP.divide(10), empty -> scene.snapshot(null)),
                        new KeyFrame(STEP.multiply(4), filled -> {
                            scene.snapshot(null);
                            bench.close();
                            session.close();
                        }))
                .play();
    }
}
