package dev.espalier.benchmarks.inspector;

import static dev.espalier.benchmarks.inspector.InspectorGroup.ATTACHED;
import static dev.espalier.benchmarks.inspector.InspectorGroup.ATTACHED_CPU;
import static dev.espalier.benchmarks.inspector.InspectorGroup.ATTACHED_FRAME;
import static dev.espalier.benchmarks.inspector.InspectorGroup.EDIT;
import static dev.espalier.benchmarks.inspector.InspectorGroup.FIRST_ROWS;
import static dev.espalier.benchmarks.inspector.InspectorGroup.HEAP;
import static dev.espalier.benchmarks.inspector.InspectorGroup.JUMP_TABLE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.JUMP_TREE;
import static dev.espalier.benchmarks.inspector.InspectorGroup.PAN;
import static dev.espalier.benchmarks.inspector.InspectorGroup.QUERY;
import static dev.espalier.benchmarks.inspector.InspectorGroup.SCANNING;
import static dev.espalier.benchmarks.inspector.InspectorGroup.SORT;

import dev.espalier.benchmarks.harness.BenchmarkSamples;
import dev.espalier.benchmarks.harness.BenchmarkTrial;
import dev.espalier.benchmarks.window.HeadlessWindowDriver;
import dev.espalier.benchmarks.window.SyntheticInput;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.panels.tables.EntityTablePanel;
import dev.espalier.editor.shell.app.EditorLauncher;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.image.ImageView;
import javafx.scene.input.KeyCode;
import javafx.stage.Window;

/** Drives the whole editor at 1280 by 720, as a user would. */
final class AttachedEditorDriver {
    private static final int MATCHES = 20;
    private static final int SCANNING_TICKS = 150;

    private final BenchmarkTrial trial;
    private final InspectedGameProcess game;
    private final Node root;
    private final Node tree;
    private final Node viewport;
    private final ClientSession session;
    private final EntityTablePanel table;
    private final Node rows;

    private AttachedEditorDriver(BenchmarkTrial trial, InspectedGameProcess game, Window window, String url) {
        this.trial = trial;
        this.game = game;
        root = HeadlessWindowDriver.get(() -> window.getScene().getRoot());
        Button attach = HeadlessWindowDriver.named(root, Button.class, "Attach benchmark");
        long clicked = HeadlessWindowDriver.run(attach::fire);
        report(
                FIRST_ROWS,
                clicked,
                HeadlessWindowDriver.until(() -> HeadlessWindowDriver.all(root, Node.class)
                        .anyMatch(node -> "hierarchy-rows".equals(node.getId()) && showsRow(node, 0))));
        tree = HeadlessWindowDriver.named(root, Node.class, "Entities");
        viewport = HeadlessWindowDriver.named(root, Node.class, "Viewport");

        // A table shares its dock with the viewport. To have both live, it goes below, on a connection of its own.
        WorldClient client = RemoteClient.connect(url);
        session = HeadlessWindowDriver.get(() -> new ClientSession(client, new UserFeedback()));
        table = HeadlessWindowDriver.get(() -> EntityTablePanel.ofPool(session, "Health"));
        TabPane below = HeadlessWindowDriver.named(root, TabPane.class, "Dock: bottom");
        HeadlessWindowDriver.run(() -> {
            below.getTabs().add(new Tab("Health", table.node()));
            below.getSelectionModel().selectLast();
            table.setShown(true);
            SyntheticInput.click(tree.lookup(".row").getParent(), 60, 10);
        });
        rows = HeadlessWindowDriver.named(table.node(), Node.class, "Rows");
        HeadlessWindowDriver.named(root, TextField.class, "Position x");
        // The viewport has an image only while it draws very many entities.
        HeadlessWindowDriver.until(() -> showsRow(rows, 0)
                && HeadlessWindowDriver.all(viewport, ImageView.class).anyMatch(view -> view.getImage() != null));
    }

    static boolean isWanted(BenchmarkTrial trial) {
        return trial.wants(
                ATTACHED,
                ATTACHED_CPU,
                ATTACHED_FRAME,
                EDIT,
                FIRST_ROWS,
                JUMP_TREE,
                JUMP_TABLE,
                QUERY,
                SORT,
                SCANNING,
                PAN,
                HEAP);
    }

    static void measure(BenchmarkTrial trial, InspectedGameProcess game, String url) throws InterruptedException {
        HeadlessWindowDriver.start();
        Thread editor = new Thread(() -> EditorLauncher.openFiles(List.of()), "editor");
        editor.start();
        HeadlessWindowDriver.until(() -> !Window.getWindows().isEmpty());
        Window window = HeadlessWindowDriver.get(() -> Window.getWindows().get(0));
        // The editor asks for its first size again for a second and a half.
        game.pass(2 * InspectedGame.TICKS_PER_SECOND);
        HeadlessWindowDriver.run(() -> {
            window.setX(0);
            window.setY(0);
            window.setWidth(1280);
            window.setHeight(720);
        });
        new AttachedEditorDriver(trial, game, window, url).run();
        Platform.runLater(window::hide);
        editor.join();
    }

    private void run() {
        if (trial.wants(ATTACHED, ATTACHED_CPU, ATTACHED_FRAME)) {
            attached();
        }
        if (trial.wants(EDIT)) {
            edit();
        }
        if (trial.wants(PAN)) {
            trial.report(
                    PAN,
                    BenchmarkSamples.of(SyntheticInput.pan(viewport, trial.times(4)))
                                    .mean()
                            / 1e6);
        }
        if (trial.wants(JUMP_TREE, JUMP_TABLE)) {
            jump(JUMP_TREE, tree);
            jump(JUMP_TABLE, rows);
        }
        if (trial.wants(QUERY, SORT, SCANNING)) {
            int start = game.now();
            query();
            sort();
            trial.report(SCANNING, game.since(start).cost().percentile(99) / 1e6);
        }
        System.gc();
        trial.report(
                HEAP, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6);
        HeadlessWindowDriver.run(() -> {
            table.close();
            session.close();
        });
    }

    private void attached() {
        TextField x = HeadlessWindowDriver.named(root, TextField.class, "Position x");
        Supplier<int[]> picture = () -> HeadlessWindowDriver.pixels(viewport, 200, 150, 100, 100);
        game.pass(2 * InspectedGame.TICKS_PER_SECOND);
        String before = HeadlessWindowDriver.get(x::getText);
        int[] dots = HeadlessWindowDriver.get(picture);
        InspectedGameProcess.Frames frames = game.next(trial.times(600));
        BenchmarkTrial.check(!before.equals(HeadlessWindowDriver.get(x::getText)), "the inspector stood still");
        BenchmarkTrial.check(!Arrays.equals(dots, HeadlessWindowDriver.get(picture)), "the viewport stood still");
        trial.report(ATTACHED, frames.cost().percentile(99) / 1e6);
        trial.report(ATTACHED_FRAME, frames.whole().median() / 1e6);
        if (trial.wants(ATTACHED_CPU)) {
            trial.report(
                    ATTACHED_CPU, game.nextByCpuClock(trial.times(600)).cost().percentile(99) / 1e6);
        }
    }

    /** The table has a connection of its own, so it can learn of the inspector's edit only from the game. */
    private void edit() {
        TextField hp = HeadlessWindowDriver.named(root, TextField.class, "Health hp");
        Label cell = HeadlessWindowDriver.get(() -> hpCells().get(0));
        Random random = new Random(1);
        List<Long> delays = new ArrayList<>();
        for (int round = -10; round < trial.times(30); round++) {
            String typed = Integer.toString(trial.size() + 10 + round);
            CompletableFuture<Long> shown = new CompletableFuture<>();
            var listening = HeadlessWindowDriver.get(() -> {
                hp.requestFocus();
                hp.selectAll();
                hp.replaceSelection(typed);
                return cell.textProperty().subscribe(text -> {
                    if (text.equals(typed)) {
                        shown.complete(System.nanoTime());
                    }
                });
            });
            // Anywhere in the game's frame.
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(40 + random.nextInt(17)));
            long entered = HeadlessWindowDriver.run(() -> SyntheticInput.key(hp, KeyCode.ENTER));
            long delay = HeadlessWindowDriver.await(shown) - entered;
            HeadlessWindowDriver.run(listening::unsubscribe);
            if (round >= 0) {
                delays.add(delay);
            }
        }
        trial.report(EDIT, BenchmarkSamples.of(delays).percentile(90) / 1e6);
    }

    private void jump(String task, Node list) {
        ScrollBar bar = HeadlessWindowDriver.named(list, ScrollBar.class, "Scroll the rows");
        long slowest = 0;
        for (int percent : List.of(99, 30, 70, 0)) {
            int row = trial.size() / 100 * percent;
            long moved = HeadlessWindowDriver.run(() -> bar.setValue(row));
            slowest = Math.max(slowest, HeadlessWindowDriver.until(() -> showsRow(list, row)) - moved);
        }
        report(task, 0, slowest);
    }

    private void query() {
        long typed = HeadlessWindowDriver.run(() -> table.run("hp < " + MATCHES));
        report(
                QUERY,
                typed,
                HeadlessWindowDriver.until(() -> !table.answered().get().isEmpty()));
        BenchmarkTrial.check(
                HeadlessWindowDriver.get(() -> shows(table.node(), MATCHES + " rows")), "the query's count is wrong");
        game.pass(trial.times(SCANNING_TICKS));
        HeadlessWindowDriver.run(() -> table.run(""));
        HeadlessWindowDriver.until(() -> !table.answered().get().isEmpty());
    }

    private void sort() {
        long asked = HeadlessWindowDriver.run(() -> {
            SyntheticInput.key(rows, KeyCode.RIGHT);
            SyntheticInput.key(rows, KeyCode.S);
        });
        report(
                SORT,
                asked,
                HeadlessWindowDriver.until(() -> !table.answered().get().isEmpty()));
        List<String> first = HeadlessWindowDriver.get(
                () -> hpCells().stream().limit(2).map(Label::getText).toList());
        BenchmarkTrial.check(first.equals(List.of("0", "1")), "the sorted rows begin with " + first);
        game.pass(trial.times(SCANNING_TICKS));
    }

    /** From the top down. */
    private List<Label> hpCells() {
        return HeadlessWindowDriver.all(rows, Label.class)
                .filter(cell -> String.valueOf(cell.getAccessibleText()).matches("(Health\\.)?hp \\d+"))
                .sorted(Comparator.comparingDouble(cell -> cell.getParent().getLayoutY()))
                .toList();
    }

    /** The game's entities lie in the order of their slots. */
    private static boolean showsRow(Node list, int row) {
        return HeadlessWindowDriver.all(list, Label.class)
                .anyMatch(label -> String.valueOf(label.getText()).startsWith((row + 1) + "v"));
    }

    private static boolean shows(Node node, String text) {
        return HeadlessWindowDriver.all(node, Label.class).anyMatch(label -> text.equals(label.getText()));
    }

    private void report(String task, long from, long to) {
        trial.report(task, (to - from) / 1e6);
    }
}
