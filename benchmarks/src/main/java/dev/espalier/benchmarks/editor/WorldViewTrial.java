package dev.espalier.benchmarks.editor;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.files.DialogPrompts;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.game.play.LiveMapService;
import dev.espalier.editor.panels.assets.actions.AssetService;
import dev.espalier.editor.panels.levels.LevelService;
import dev.espalier.editor.panels.levels.WorldModel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** Opens a project's world of many levels, and one of its levels, each in a whole tab of 1280 by 720. */
public final class WorldViewTrial {
    static final int LEVELS = 200;

    private static final int LEVELS_ACROSS = 16;
    private static final int COLUMNS = 40;
    private static final int ROWS = 25;
    private static final int SPRITES = 30;
    private static final int WARM_UPS = 4;
    private static final int FRAMES_BETWEEN_CHECKS = 10;

    private final Workspace workspace = new Workspace();
    private final DocumentOpener opener;
    private final LevelService levels;
    private final StackPane root = new StackPane();
    private final Stage stage;
    private final List<Workbench> benches = new ArrayList<>();

    /** Nothing is shared between two of these, so no thumbnail is ready. For the UI thread. */
    private WorldViewTrial() {
        UserFeedback feedback = new UserFeedback();
        EditorSettings settings = EditorSettings.load(EspalierHome.directory());
        stage = HeadlessWindowDriver.show(root);
        UserPrompts prompts = new DialogPrompts(stage);
        opener = new DocumentOpener(workspace, prompts, feedback, settings);
        AssetService assets = new AssetService(workspace, prompts, feedback, opener);
        TilesetService tilesets = new TilesetService(workspace, opener);
        LiveMapService maps = new LiveMapService(workspace, opener, feedback);
        levels = new LevelService(workspace, opener);
        workspace
                .active()
                .subscribe(front -> front.ifPresent(document -> {
                    Workbench bench =
                            new Workbench(document, assets, tilesets, maps, levels, settings, scene -> {}, () -> {});
                    benches.add(bench);
                    root.getChildren().setAll(bench.node());
                    bench.setShown(true);
                }));
    }

    public static void main(String[] args) {
        BenchmarkTrial.perform(args, trial -> {
            HeadlessWindowDriver.start();
            HeadlessWindowDriver.run(EditorTheme.DARK::apply);
            TiledWorldFile world = writeProject(
                    Files.createDirectories(EspalierHome.directory().resolve("project")), trial.size());
            if (trial.wants(EditorGroup.WORLD_APPEARS, EditorGroup.WORLD_RATIO)) {
                compareOpenings(trial, world);
            }
            HeadlessWindowDriver.get(WorldViewTrial::new).fillAndPan(trial, world.file());
        });
    }

    private static void compareOpenings(BenchmarkTrial trial, TiledWorldFile world) {
        List<Long> level = new ArrayList<>();
        List<Long> whole = new ArrayList<>();
        for (int round = -WARM_UPS; round < trial.times(7); round++) {
            WorldViewTrial one = HeadlessWindowDriver.get(WorldViewTrial::new);
            long levelTime = one.open(world.entries().get(0).level(), one::showsTiles);
            one.close();
            WorldViewTrial all = HeadlessWindowDriver.get(WorldViewTrial::new);
            long worldTime = all.open(world.file(), () -> all.showsWorld(trial.size()));
            all.close();
            if (round >= 0) {
                level.add(levelTime);
                whole.add(worldTime);
            }
        }
        double appears = BenchmarkSamples.of(whole).median();
        trial.report(EditorGroup.WORLD_APPEARS, appears / 1e6);
        trial.report(
                EditorGroup.WORLD_RATIO, appears / BenchmarkSamples.of(level).median());
    }

    private static TiledWorldFile writeProject(Path folder, int count) throws IOException {
        Random random = new Random(1);
        Files.writeString(folder.resolve(Project.FILE_NAME), "{}");
        String sheet = BigLevel.writeSheet(folder.resolve("sheet.png"), random).toString();
        int width = COLUMNS * BigLevel.TILE;
        int height = ROWS * BigLevel.TILE;
        List<TiledWorldFile.Entry> entries = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Path file = folder.resolve("level-" + i + ".scene.json");
            try (World level = BigLevel.make(COLUMNS, ROWS, SPRITES, sheet, random)) {
                level.create(new LevelBounds(width, height));
                Archives.pack(level, file);
            }
            int row = i / LEVELS_ACROSS;
            entries.add(new TiledWorldFile.Entry(file, i % LEVELS_ACROSS * width, row * height, width, height, false));
        }
        TiledWorldFile world = TiledWorldFile.empty(folder.resolve("all.world")).with(entries);
        Files.write(world.file(), world.bytes());
        return world;
    }

    private long open(Path file, BooleanSupplier shown) {
        long start = HeadlessWindowDriver.run(() -> opener.open(List.of(file)));
        return HeadlessWindowDriver.until(shown) - start;
    }

    private Optional<Node> surface(String name) {
        return HeadlessWindowDriver.all(root, Region.class)
                .filter(node -> name.equals(node.getAccessibleText())
                        && node.getStyleClass().contains("viewport-surface")
                        && node.getWidth() > 0)
                .map(Node.class::cast)
                .findFirst();
    }

    private static int middleOf(Node view) {
        Bounds box = view.getLayoutBounds();
        return HeadlessWindowDriver.pixels(view, (int) box.getCenterX() + 9, (int) box.getCenterY() + 9, 1, 1)[0];
    }

    private static boolean isArt(int pixel) {
        return (pixel >> 8 & 0xff) >= 0x38 && (pixel >> 8 & 0xff) > (pixel & 0xff);
    }

    private boolean showsTiles() {
        return surface("Viewport").filter(view -> isArt(middleOf(view))).isPresent();
    }

    /** Every level has its place, and the middle of the view is no longer as empty as its corner. */
    private boolean showsWorld(int count) {
        return surface("World")
                .filter(view -> model().levels().size() == count
                        && middleOf(view) != HeadlessWindowDriver.pixels(view, 1, 1, 1, 1)[0])
                .isPresent();
    }

    private WorldModel model() {
        return levels.modelOf((FileDocument) workspace.active().get().orElseThrow());
    }

    private boolean isFilled() {
        return model().levels().stream().allMatch(level -> model().picture(level.key()) != null);
    }

    private void fillAndPan(BenchmarkTrial trial, Path world) {
        open(world, () -> showsWorld(trial.size()));
        BenchmarkTrial.check(!HeadlessWindowDriver.get(this::isFilled), "nothing was left to fill in");
        long start = System.nanoTime();
        List<Long> filling = new ArrayList<>();
        while (!HeadlessWindowDriver.get(this::isFilled)) {
            filling.addAll(HeadlessWindowDriver.frames(FRAMES_BETWEEN_CHECKS, frame -> {}));
        }
        trial.report(EditorGroup.WORLD_FILLS, (System.nanoTime() - start) / 1e6);
        trial.report(EditorGroup.WORLD_FILLING, BenchmarkSamples.of(filling).percentile(99) / 1e6);
        Node view = HeadlessWindowDriver.get(() -> surface("World").orElseThrow());
        HeadlessWindowDriver.until(() -> isArt(middleOf(view)) && !model().isDrawing());
        SyntheticInput.pan(view, 2);
        trial.report(
                EditorGroup.WORLD_PAN,
                BenchmarkSamples.of(SyntheticInput.pan(view, trial.times(3))).mean() / 1e6);
        HeadlessWindowDriver.run(() -> SyntheticInput.scroll(view, 300, 300, 220));
        trial.report(
                EditorGroup.WORLD_PAN_CLOSE,
                BenchmarkSamples.of(SyntheticInput.pan(view, trial.times(3))).mean() / 1e6);
        close();
    }

    private void close() {
        WorldModel model = HeadlessWindowDriver.get(this::model);
        HeadlessWindowDriver.run(() -> {
            benches.forEach(Workbench::close);
            List.copyOf(workspace.documents()).forEach(workspace::discard);
            stage.hide();
        });
        HeadlessWindowDriver.until(() -> !model.isDrawing());
    }
}
