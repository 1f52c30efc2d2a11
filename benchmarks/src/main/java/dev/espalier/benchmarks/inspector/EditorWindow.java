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

import dev.espalier.benchmarks.harness.Samples;
import dev.espalier.benchmarks.harness.Trial;
import dev.espalier.benchmarks.window.Input;
import dev.espalier.benchmarks.window.Ui;
import dev.espalier.editor.app.Editor;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.feedback.Feedback;
import dev.espalier.editor.pools.TablePanel;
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
final class EditorWindow {
    private static final int MATCHES = 20;
    private static final int SCANNING_TICKS = 150;

    private final Trial trial;
    private final GameProcess game;
    private final Node root;
    private final Node tree;
    private final Node viewport;
    private final ClientSession session;
    private final TablePanel table;
    private final Node rows;

    private EditorWindow(Trial trial, GameProcess game, Window window, String url) {
        this.trial = trial;
        this.game = game;
        root = Ui.get(() -> window.getScene().getRoot());
        Button attach = Ui.named(root, Button.class, "Attach benchmark");
        // The user reads the start page.
        game.pass(3 * Game.TICKS_PER_SECOND);
        long clicked = Ui.run(attach::fire);
        report(FIRST_ROWS, clicked, Ui.until(() -> {
            // The editor warms up in a hidden tab, whose rows must not count.
            return Ui.all(root, Node.class)
                    .anyMatch(node -> "hierarchy-rows".equals(node.getId()) && showsRow(node, 0));
        }));
        tree = Ui.named(root, Node.class, "Entities");
        viewport = Ui.named(root, Node.class, "Viewport");

        // A table shares its dock with the viewport. To have both live, it goes below, on a connection of its own.
        WorldClient client = RemoteClient.connect(url);
        session = Ui.get(() -> new ClientSession(client, new Feedback()));
        table = Ui.get(() -> TablePanel.ofPool(session, "Health"));
        TabPane below = Ui.named(root, TabPane.class, "History, problems and systems");
        Ui.run(() -> {
            below.getTabs().add(new Tab("Health", table.node()));
            below.getSelectionModel().selectLast();
            table.setShown(true);
            Input.click(tree.lookup(".row").getParent(), 60, 10);
        });
        rows = Ui.named(table.node(), Node.class, "Rows");
        Ui.named(root, TextField.class, "Position x");
        // The viewport has an image only while it draws very many entities.
        Ui.until(
                () -> showsRow(rows, 0) && Ui.all(viewport, ImageView.class).anyMatch(view -> view.getImage() != null));
    }

    static boolean isWanted(Trial trial) {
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

    static void measure(Trial trial, GameProcess game, String url) throws InterruptedException {
        Ui.start();
        Thread editor = new Thread(() -> Editor.openFiles(List.of()), "editor");
        editor.start();
        Ui.until(() -> !Window.getWindows().isEmpty());
        Window window = Ui.get(() -> Window.getWindows().get(0));
        // The editor asks for its first size again for a second and a half.
        game.pass(2 * Game.TICKS_PER_SECOND);
        Ui.run(() -> {
            window.setX(0);
            window.setY(0);
            window.setWidth(1280);
            window.setHeight(720);
        });
        new EditorWindow(trial, game, window, url).run();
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
            trial.report(PAN, Samples.of(Input.pan(viewport, trial.times(4))).mean() / 1e6);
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
        Ui.run(() -> {
            table.close();
            session.close();
        });
    }

    private void attached() {
        TextField x = Ui.named(root, TextField.class, "Position x");
        Supplier<int[]> picture = () -> Ui.pixels(viewport, 200, 150, 100, 100);
        game.pass(2 * Game.TICKS_PER_SECOND);
        String before = Ui.get(x::getText);
        int[] dots = Ui.get(picture);
        GameProcess.Frames frames = game.next(trial.times(600));
        Trial.check(!before.equals(Ui.get(x::getText)), "the inspector stood still");
        Trial.check(!Arrays.equals(dots, Ui.get(picture)), "the viewport stood still");
        trial.report(ATTACHED, frames.cost().percentile(99) / 1e6);
        trial.report(ATTACHED_FRAME, frames.whole().median() / 1e6);
        if (trial.wants(ATTACHED_CPU)) {
            trial.report(
                    ATTACHED_CPU, game.nextByCpuClock(trial.times(600)).cost().percentile(99) / 1e6);
        }
    }

    /** The table has a connection of its own, so it can learn of the inspector's edit only from the game. */
    private void edit() {
        TextField hp = Ui.named(root, TextField.class, "Health hp");
        Label cell = Ui.get(() -> hpCells().get(0));
        Random random = new Random(1);
        List<Long> delays = new ArrayList<>();
        for (int round = -10; round < trial.times(30); round++) {
            String typed = Integer.toString(trial.size() + 10 + round);
            CompletableFuture<Long> shown = new CompletableFuture<>();
            var listening = Ui.get(() -> {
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
            long entered = Ui.run(() -> Input.key(hp, KeyCode.ENTER));
            long delay = Ui.await(shown) - entered;
            Ui.run(listening::unsubscribe);
            if (round >= 0) {
                delays.add(delay);
            }
        }
        trial.report(EDIT, Samples.of(delays).percentile(90) / 1e6);
    }

    private void jump(String task, Node list) {
        ScrollBar bar = Ui.named(list, ScrollBar.class, "Scroll the rows");
        long slowest = 0;
        for (int percent : List.of(99, 30, 70, 0)) {
            int row = trial.size() / 100 * percent;
            long moved = Ui.run(() -> bar.setValue(row));
            slowest = Math.max(slowest, Ui.until(() -> showsRow(list, row)) - moved);
        }
        report(task, 0, slowest);
    }

    private void query() {
        long typed = Ui.run(() -> table.run("hp < " + MATCHES));
        report(QUERY, typed, Ui.until(() -> !table.answered().get().isEmpty()));
        Trial.check(Ui.get(() -> shows(table.node(), MATCHES + " rows")), "the query's count is wrong");
        game.pass(trial.times(SCANNING_TICKS));
        Ui.run(() -> table.run(""));
        Ui.until(() -> !table.answered().get().isEmpty());
    }

    private void sort() {
        long asked = Ui.run(() -> {
            Input.key(rows, KeyCode.RIGHT);
            Input.key(rows, KeyCode.S);
        });
        report(SORT, asked, Ui.until(() -> !table.answered().get().isEmpty()));
        List<String> first =
                Ui.get(() -> hpCells().stream().limit(2).map(Label::getText).toList());
        Trial.check(first.equals(List.of("0", "1")), "the sorted rows begin with " + first);
        game.pass(trial.times(SCANNING_TICKS));
    }

    /** From the top down. */
    private List<Label> hpCells() {
        return Ui.all(rows, Label.class)
                .filter(cell -> String.valueOf(cell.getAccessibleText()).matches("(Health\\.)?hp \\d+"))
                .sorted(Comparator.comparingDouble(cell -> cell.getParent().getLayoutY()))
                .toList();
    }

    /** The game's entities lie in the order of their slots. */
    private static boolean showsRow(Node list, int row) {
        return Ui.all(list, Label.class)
                .anyMatch(label -> String.valueOf(label.getText()).startsWith((row + 1) + "v"));
    }

    private static boolean shows(Node node, String text) {
        return Ui.all(node, Label.class).anyMatch(label -> text.equals(label.getText()));
    }

    private void report(String task, long from, long to) {
        trial.report(task, (to - from) / 1e6);
    }
}
