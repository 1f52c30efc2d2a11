package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.ecs.World;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.tiles.TilesPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.scene.Node;

/** Pans over a map whose every tile is animated and changes in every frame, at a zoom that shows 1,000 of them. */
public final class AnimatedPanTrial {
    private static final int ZOOM_PERCENT = 189;
    private static final int FRAME_MILLIS = 16;
    private static final int FRAMES = 7;

    private AnimatedPanTrial() {}

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            HeadlessWindowDriver.start();
            run(trial, animated(BigLevel.make(trial.size(), EspalierHome.directory())));
        });
    }

    private static World animated(World world) {
        TilesetDetails details = new TilesetDetails();
        for (int id = 1; id < BigLevel.COLUMNS; id++) {
            int first = id;
            details.tiles.add(TileInfo.of(id)
                    .withFrames(IntStream.range(0, FRAMES)
                            .mapToObj(step -> new TileFrame(1 + (first + step) % (BigLevel.COLUMNS - 1), FRAME_MILLIS))
                            .toList()));
        }
        world.add(Objects.requireNonNull(world.view(Tileset.class).first()), details);
        return world;
    }

    private static void run(BenchmarkTrial trial, World world) {
        ClientSession session =
                HeadlessWindowDriver.get(() -> new ClientSession(FileClient.of(world), new UserFeedback()));
        ViewportPanel viewport = HeadlessWindowDriver.get(() -> new ViewportPanel(session));
        TilesPanel layers = HeadlessWindowDriver.get(() -> new TilesPanel(session, viewport));
        HeadlessWindowDriver.run(() -> {
            EditorTheme.DARK.apply();
            HeadlessWindowDriver.show(viewport.node());
            viewport.setShown(true);
        });
        Node surface = HeadlessWindowDriver.named(viewport.node(), Node.class, "Viewport");
        HeadlessWindowDriver.until(() -> viewport.frame().nodes().size() > trial.size());
        EditorTrial.look(viewport, surface, BigLevel.SIDE * BigLevel.TILE / 2.0, ZOOM_PERCENT);
        Set<Integer> reds = new HashSet<>();
        HeadlessWindowDriver.until(() -> {
            reds.add(HeadlessWindowDriver.pixels(surface, 650, 370, 1, 1)[0] >> 16 & 0xff);
            return reds.size() >= FRAMES;
        });
        SyntheticInput.pan(surface, 2);
        Duration before = processorTime();
        List<Long> frames = SyntheticInput.pan(surface, trial.times(3));
        double used = processorTime().minus(before).toMillis();
        trial.report(EditorGroup.ANIMATED, BenchmarkSamples.of(frames).mean() / 1e6);
        trial.report(EditorGroup.ANIMATED_COST, used / frames.size());
        HeadlessWindowDriver.run(() -> List.of(layers, viewport).forEach(EditorPanel::close));
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }
}
