package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.ecs.World;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.tiles.TilesPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import javafx.application.Platform;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;

/** Pans and paints a large level, in a viewport that fills a window of 1280 by 720. */
public final class EditorTrial {
    private static final int WIDTH = HeadlessWindowDriver.WIDTH;
    private static final int HEIGHT = HeadlessWindowDriver.HEIGHT;
    private static final double ZOOM_PER_SCROLLED_PIXEL = 1.005;
    private static final int STROKE_CELLS = 60;

    private final BenchmarkTrial trial;
    private final ClientSession session;
    private final ViewportPanel viewport;
    private final TilesPanel tiles;
    private final Node surface;

    private EditorTrial(BenchmarkTrial trial, World world) {
        this.trial = trial;
        session = HeadlessWindowDriver.get(() -> new ClientSession(FileClient.of(world), new UserFeedback()));
        viewport = HeadlessWindowDriver.get(() -> new ViewportPanel(session));
        tiles = HeadlessWindowDriver.get(() -> new TilesPanel(session, viewport));
        HeadlessWindowDriver.run(() -> {
            EditorTheme.DARK.apply();
            HeadlessWindowDriver.show(viewport.node());
            viewport.setShown(true);
        });
        surface = HeadlessWindowDriver.named(viewport.node(), Node.class, "Viewport");
        HeadlessWindowDriver.until(() -> viewport.frame().nodes().size() > trial.size());
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            HeadlessWindowDriver.start();
            new EditorTrial(trial, BigLevel.make(trial.size(), EspalierHome.directory())).run();
        });
    }

    private void run() {
        // Loads the whole map, and warms up both the zoomed-out and the zoomed-in drawing code.
        for (int percent : List.of(4, 100)) {
            zoomTo(percent);
            SyntheticInput.pan(surface, 2);
        }
        List<Long> all = new ArrayList<>();
        for (int percent : EditorGroup.ZOOM_PERCENTS) {
            if (trial.wants(EditorGroup.pan(percent), EditorGroup.SLOWEST)) {
                zoomTo(percent);
                List<Long> frames = SyntheticInput.pan(surface, trial.times(3));
                trial.report(
                        EditorGroup.pan(percent), BenchmarkSamples.of(frames).mean() / 1e6);
                all.addAll(frames);
            }
        }
        if (trial.wants(EditorGroup.SLOWEST)) {
            trial.report(EditorGroup.SLOWEST, BenchmarkSamples.of(all).percentile(99) / 1e6);
        }
        if (trial.wants(EditorGroup.BRUSH, EditorGroup.SHOWS)) {
            zoomTo(100);
            paint();
        }
    }

    /** Looks at the middle, and returns once every pixel of a line across the map is a tile's or a sprite's. */
    private void zoomTo(int percent) {
        look(viewport, surface, BigLevel.SIDE * BigLevel.TILE / 2.0, percent);
        int across = Math.min(WIDTH, BigLevel.SIDE * BigLevel.TILE * percent / 100 - 4);
        HeadlessWindowDriver.until(() -> Arrays.stream(
                        HeadlessWindowDriver.pixels(surface, (WIDTH - across) / 2, HEIGHT / 2 + 9, across, 1))
                .allMatch(pixel -> (pixel >> 8 & 0xff) >= 0x38 && (pixel >> 8 & 0xff) > (pixel & 0xff)));
    }

    /** Zooms, and centres the view on the point that has {@code middle} as both of its coordinates. */
    static void look(ViewportPanel viewport, Node surface, double middle, int percent) {
        HeadlessWindowDriver.run(() -> SyntheticInput.scroll(
                surface,
                WIDTH / 2.0,
                HEIGHT / 2.0,
                Math.log(percent / 100.0 / viewport.camera().zoom()) / Math.log(ZOOM_PER_SCROLLED_PIXEL)));
        HeadlessWindowDriver.run(() -> {
            ViewportCamera camera = viewport.camera();
            SyntheticInput.mouse(
                    surface,
                    MouseEvent.MOUSE_PRESSED,
                    MouseButton.MIDDLE,
                    camera.screenX(middle),
                    camera.screenY(middle));
            SyntheticInput.mouse(surface, MouseEvent.MOUSE_RELEASED, MouseButton.MIDDLE, WIDTH / 2.0, HEIGHT / 2.0);
        });
        HeadlessWindowDriver.until(() -> true);
        BenchmarkTrial.check(
                Math.abs(HeadlessWindowDriver.get(viewport::camera).zoom() * 100 / percent - 1) < 1e-6,
                "the zoom is off");
    }

    private void paint() {
        Stage side = HeadlessWindowDriver.get(() -> HeadlessWindowDriver.show(tiles.node()));
        HeadlessWindowDriver.run(() -> tiles.setShown(true));
        ScrollPane palette = HeadlessWindowDriver.named(tiles.node(), ScrollPane.class, "Tile palette");
        HeadlessWindowDriver.run(() -> {
            SyntheticInput.click(palette.getContent(), 2, 2);
            side.hide();
        });

        trial.report(
                EditorGroup.SHOWS, framesUntilShown(surface, (type, x) -> brush(type, x, -1), x -> isPainted(x, -1)));
        List<Long> frames = new ArrayList<>();
        for (int row = 0; row < 2; row++) {
            int y = row;
            HeadlessWindowDriver.run(() -> brush(MouseEvent.MOUSE_PRESSED, 0, y));
            frames.addAll(
                    HeadlessWindowDriver.frames(STROKE_CELLS, frame -> brush(MouseEvent.MOUSE_DRAGGED, frame + 1, y)));
            HeadlessWindowDriver.run(() -> brush(MouseEvent.MOUSE_RELEASED, STROKE_CELLS, y));
            HeadlessWindowDriver.until(
                    () -> session.history().state().getValue().steps().size() == y + 2);
            BenchmarkTrial.check(
                    HeadlessWindowDriver.get(() -> isPainted(STROKE_CELLS / 2, y)), "the stroke is not there");
        }
        trial.report(EditorGroup.BRUSH, BenchmarkSamples.of(frames).mean() / 1e6);
    }

    /** The most frames that a cell of a stroke took. Like a real one, each event comes between two frames. */
    static int framesUntilShown(Node surface, ObjIntConsumer<EventType<MouseEvent>> brush, IntPredicate isPainted) {
        Scene scene = HeadlessWindowDriver.get(surface::getScene);
        int most = 0;
        for (int cell = 0; cell < 20; cell++) {
            int x = cell;
            AtomicInteger frames = new AtomicInteger();
            CompletableFuture<Integer> shown = new CompletableFuture<>();
            Runnable look = () -> {
                frames.incrementAndGet();
                if (isPainted.test(x)) {
                    shown.complete(frames.get());
                }
                Platform.requestNextPulse();
            };
            HeadlessWindowDriver.run(() -> {
                BenchmarkTrial.check(!isPainted.test(x), "the cell was painted already");
                brush.accept(x == 0 ? MouseEvent.MOUSE_PRESSED : MouseEvent.MOUSE_DRAGGED, x);
                scene.addPostLayoutPulseListener(look);
            });
            most = Math.max(most, HeadlessWindowDriver.await(shown));
            HeadlessWindowDriver.run(() -> scene.removePostLayoutPulseListener(look));
        }
        HeadlessWindowDriver.run(() -> brush.accept(MouseEvent.MOUSE_RELEASED, 19));
        return most;
    }

    private void brush(EventType<MouseEvent> type, int x, int y) {
        Point2D at = middleOf(x, y);
        SyntheticInput.mouse(surface, type, MouseButton.PRIMARY, at.getX(), at.getY());
    }

    private boolean isPainted(int x, int y) {
        return isPaint(surface, middleOf(x, y));
    }

    /** Allows for the tint of the brush's own outline. */
    static boolean isPaint(Node surface, Point2D at) {
        int pixel = HeadlessWindowDriver.pixels(surface, (int) at.getX(), (int) at.getY(), 1, 1)[0];
        return (pixel >> 16 & 0xff) > 0xb0 && (pixel & 0xff) > 0xb0;
    }

    /** Cells are counted from where a stroke begins. */
    private Point2D middleOf(int x, int y) {
        ViewportCamera camera = viewport.camera();
        return new Point2D(
                camera.screenX((BigLevel.SIDE / 2.0 - STROKE_CELLS / 2.0 + x + 0.5) * BigLevel.TILE),
                camera.screenY((BigLevel.SIDE / 2.0 + y + 0.5) * BigLevel.TILE));
    }
}
