package dev.espalier.benchmarks.picture;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.inspector.InspectedGameProcess;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.util.List;
import javafx.scene.Node;

/** Pans over all the sprites of a {@link SpriteGame}, in a viewport that fills a window of 1280 by 720. */
public final class PicturePanTrial {

    private PicturePanTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            HeadlessWindowDriver.start();
            try (InspectedGameProcess game =
                    new InspectedGameProcess(SpriteGame.class, List.of(Integer.toString(trial.size())))) {
                var unused = game.ask("play", 0);
                Node surface = open(RemoteClient.connect(game.loadAgent()), trial.size());
                trial.report(PictureGroup.PAN_STILL, pan(surface, trial));
                unused = game.ask("play", 1);
                trial.report(PictureGroup.PAN_MOVING, pan(surface, trial));
            }
        });
    }

    /** Returns once the viewport has the picture, and knows which fields place its sprites. */
    private static Node open(WorldClient client, int sprites) {
        ViewportPanel viewport = HeadlessWindowDriver.get(() -> {
            ViewportPanel panel = new ViewportPanel(new ClientSession(client, new UserFeedback()));
            EditorTheme.DARK.apply();
            HeadlessWindowDriver.show(panel.node());
            panel.setShown(true);
            return panel;
        });
        HeadlessWindowDriver.until(() -> viewport.frame().position() == null
                && viewport.frame().nodes().stream().filter(LevelNode::isPlaced).count() == sprites);
        return HeadlessWindowDriver.named(viewport.node(), Node.class, "Viewport");
    }

    private static double pan(Node surface, BenchmarkTrial trial) {
        SyntheticInput.pan(surface, 2);
        return BenchmarkSamples.of(SyntheticInput.pan(surface, trial.times(2))).mean() / 1e6;
    }
}
