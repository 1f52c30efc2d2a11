package dev.espalier.editor.panels.game;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrame;
import dev.espalier.ecs.internal.inspect.picture.DrawnFrameCodec;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtTextures;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GameFrame;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.game.FrameReport.CallRow;
import dev.espalier.editor.panels.game.FrameReport.ReasonRow;
import dev.espalier.editor.panels.game.FrameReport.TextureRow;
import dev.espalier.editor.panels.source.SourceDialog;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.RepeatingTask;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableIntegerValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The draw calls of the game's frame in order, why each one ended, and the textures that are loaded. */
public final class FramePanel implements EditorPanel {
    private static final int POLL_MILLIS = 500;
    private static final double REASONS_WIDTH = 230;

    private final WorldSession session;
    private final TableView<CallRow> calls = table("frame-calls", "Draw calls");
    private final TableView<TextureRow> textures = table("frame-textures", "Textures");
    private final Label totals = Widgets.label("", Styles.TEXT_BOLD);
    private final VBox reasons = Widgets.styled(new VBox(), "reasons");
    private final Label status = Widgets.hiddenWhileEmpty(Widgets.label("", "muted", "status"));
    private final BooleanProperty showsTextures = new SimpleBooleanProperty();
    private final BorderPane root = Widgets.styled(new BorderPane(), "frame-panel");
    private final RepeatingTask following = RepeatingTask.stopped(POLL_MILLIS, this::fetch);
    private final LatestTaskRunner sourceLookups = new LatestTaskRunner();
    private final ReadOnlyIntegerWrapper highlighted = new ReadOnlyIntegerWrapper(-1);
    private FrameReport report = FrameReport.EMPTY;
    private String sources = "";
    private String problem = "";

    /** The draw call that the user has chosen, which a frame may lack; or -1. */
    private int chosen = -1;

    private boolean updating;

    public FramePanel(WorldSession session) {
        this.session = session;
        TableColumn<CallRow, CallRow> reason =
                text("Ended because", 160, call -> call.reason().text());
        reason.setMinWidth(160);
        calls.getColumns()
                .setAll(List.of(
                        number("#", 38, call -> call.index() + 1L, DisplayText::number),
                        reason,
                        text(
                                "Texture",
                                150,
                                call -> call.texture().isEmpty() ? "(" + call.renderer() + ")" : call.texture()),
                        number("Shapes", 64, CallRow::shapes, DisplayText::number),
                        text("Drawn by", 130, CallRow::drawnBy)));
        calls.getColumns().forEach(column -> column.setSortable(false));
        TableColumn<TextureRow, TextureRow> size =
                text("Size", 100, texture -> texture.width() + " × " + texture.height());
        size.setComparator(Comparator.comparingLong(texture -> (long) texture.width() * texture.height()));
        size.setMinWidth(100);
        textures.getColumns()
                .setAll(List.of(
                        text("Texture", 260, TextureRow::name),
                        size,
                        number("Memory", 80, TextureRow::bytes, DisplayText::memory),
                        number("Draw calls", 90, TextureRow::calls, DisplayText::number)));
        calls.getSelectionModel().selectedIndexProperty().subscribe((before, now) -> {
            if (!updating) {
                choose(now.intValue());
            }
        });
        Widgets.onKey(
                calls, Set.of(KeyCode.ESCAPE), () -> calls.getSelectionModel().clearSelection());

        totals.setId("frame-totals");
        status.setId("frame-status");
        Widgets.tip(status, status::getText);
        ScrollPane summary = new ScrollPane(reasons);
        summary.setFitToWidth(true);
        VBox side = Widgets.column(
                summary,
                new HBox(mode("Draw calls", false, Styles.LEFT_PILL), mode("Textures", true, Styles.RIGHT_PILL)),
                totals);
        side.setPrefWidth(REASONS_WIDTH);
        root.setLeft(Widgets.styled(side, "side"));
        BorderPane main = new BorderPane(null, null, null, status, null);
        main.setMinSize(0, 0);
        showsTextures.subscribe(now -> {
            main.setCenter(now ? textures : calls);
            summary.setVisible(!now);
            showStatus();
            showTotals();
        });
        root.setCenter(main);
        root.setMinSize(0, 0);
        root.getStylesheets().add(GameViewPanel.sheet());
    }

    private ToggleButton mode(String text, boolean ofTextures, String shape) {
        ToggleButton button = Widgets.stretch(Widgets.styled(new ToggleButton(text), shape));
        return Widgets.selector(button, showsTextures, ofTextures, showsTextures::set);
    }

    private static <T> TableView<T> table(String id, String name) {
        TableView<T> table = Widgets.styled(Widgets.named(new TableView<>(), name), Tweaks.EDGE_TO_EDGE);
        table.setId(id);
        table.setMinSize(0, 0);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setFixedCellSize(VirtualRows.ROW_HEIGHT);
        table.setPlaceholder(Widgets.hint(name + " appear with the game's next frame."));
        return table;
    }

    private static <T> TableColumn<T, T> text(String title, double width, Function<T, String> text) {
        TableColumn<T, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setReorderable(false);
        column.setComparator(Comparator.comparing(text));
        column.setCellValueFactory(row -> new ReadOnlyObjectWrapper<>(row.getValue()));
        column.setCellFactory(same -> new TableCell<>() {
            private final Tooltip whole = new Tooltip();

            @Override
            protected void updateItem(@Nullable T row, boolean empty) {
                super.updateItem(row, empty);
                setText(row == null ? null : text.apply(row));
                whole.setText(getText());
                setTooltip(row == null || getText().isEmpty() ? null : whole);
            }
        });
        return column;
    }

    private static <T> TableColumn<T, T> number(
            String title, double width, ToLongFunction<T> value, LongFunction<String> format) {
        TableColumn<T, T> column = text(title, width, row -> format.apply(value.applyAsLong(row)));
        column.setComparator(Comparator.comparingLong(value));
        column.setMinWidth(width);
        column.setMaxWidth(width + 16);
        column.getStyleClass().add(Tweaks.ALIGN_RIGHT);
        return column;
    }

    /** The index of the draw call that the views highlight, or -1. There is none while this panel is hidden. */
    public ObservableIntegerValue highlighted() {
        return highlighted.getReadOnlyProperty();
    }

    /** Selects a draw call by its index. */
    public void showBatch(int index) {
        showsTextures.set(false);
        choose(index);
        showCalls(List.copyOf(calls.getItems()));
    }

    private void choose(int index) {
        chosen = index;
        highlighted.set(following.isRunning() ? index : -1);
        sources = "";
        showStatus();
        if (index >= 0) {
            // Stack traces slow a frame down, so they are taken only now.
            sourceLookups.run(() -> frame(true).thenAccept(frame -> {
                if (chosen == index && index < frame.batches().size()) {
                    DrawBatch batch = frame.batches().get(index);
                    String lines = FrameReport.ownersOf(
                            frame, batch, owner -> owner.at() == null ? null : SourceDialog.text(owner.at()));
                    sources = "Drawn with a " + batch.renderer() + (lines.isEmpty() ? "" : " at " + lines);
                    showStatus();
                }
            }));
        }
    }

    private CompletableFuture<DrawnFrame> frame(boolean withSources) {
        return session.call(new GameFrame(withSources).map(it -> DrawnFrameCodec.decode(it.data())));
    }

    private CompletableFuture<?> fetch() {
        if (session.past().getValue().isPresent()) {
            problem = "A recording has no draw calls. Go back to the present to see them.";
            show(FrameReport.EMPTY);
            return CompletableFuture.completedFuture(true);
        }
        return frame(false)
                .thenCompose(
                        frame -> session.call(new ArtTextures()).thenApply(loaded -> FrameReport.of(frame, loaded)))
                .whenComplete((now, failure) -> {
                    problem = failure == null ? "" : "No new frame: " + UserFeedback.describe(failure);
                    show(failure == null ? now : report);
                });
    }

    private void show(FrameReport now) {
        FrameReport before = report;
        report = now;
        if (!now.calls().equals(before.calls())) {
            showCalls(now.calls());
        }
        if (!now.textures().equals(before.textures())) {
            textures.getItems().setAll(now.textures());
            textures.sort();
        }
        if (!now.reasons().equals(before.reasons())) {
            reasons.getChildren()
                    .setAll(now.reasons().stream().map(this::reasonRow).toList());
        }
        showTotals();
        showStatus();
    }

    private void showCalls(List<CallRow> rows) {
        boolean wasSelected = calls.getSelectionModel().getSelectedIndex() == chosen;
        updating = true;
        calls.getItems().setAll(rows);
        calls.getSelectionModel().clearSelection();
        if (chosen >= 0 && chosen < rows.size()) {
            calls.getSelectionModel().select(chosen);
            if (!wasSelected) {
                calls.scrollTo(Math.max(0, chosen - 1));
            }
        }
        updating = false;
    }

    private Node reasonRow(ReasonRow row) {
        ProgressBar share = Widgets.styled(
                new ProgressBar((double) row.calls() / report.calls().size()), "small");
        share.setAccessibleText("Share of the draw calls");
        Label count = Widgets.wholeLabel(DisplayText.number(row.calls()), "count");
        return new VBox(
                Widgets.row(
                        "frame-row",
                        count,
                        Widgets.stretch(Widgets.label(row.reason().text())),
                        share),
                Widgets.paragraph(row.detail(), "muted", "detail"));
    }

    private void showTotals() {
        totals.setText(
                report.equals(FrameReport.EMPTY) ? "" : showsTextures.get() ? report.textureTotals() : report.totals());
    }

    private void showStatus() {
        String ofCalls = sources.isEmpty() ? String.join(" ", report.unreplayed()) : sources;
        status.setText(problem.isEmpty() && !showsTextures.get() ? ofCalls : problem);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        following.setRunning(shown);
        highlighted.set(shown ? chosen : -1);
    }
}
