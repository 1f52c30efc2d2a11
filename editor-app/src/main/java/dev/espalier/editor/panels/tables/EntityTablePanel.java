package dev.espalier.editor.panels.tables;

import static dev.espalier.editor.document.session.EditorCommand.Menu.FILE;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.RowSelector;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A live table of a pool or a query: each row is an entity, and each column a field. */
public final class EntityTablePanel implements EditorPanel {
    private final WorldSession session;
    private final @Nullable String pool;
    private final EntityTableModel model;
    private final EntityTableGrid grid;
    private final TextField box;
    private final Label count = Widgets.wholeLabel("", "row-count");
    private final QueryProblemView problem = new QueryProblemView();
    private final GridPane examples = new GridPane();
    private final HBox toolbar;
    private final ReadOnlyStringWrapper answered = new ReadOnlyStringWrapper("");
    private final BorderPane root = new BorderPane();
    private final BooleanProperty exportable = new SimpleBooleanProperty();
    private final ChangeListener<Boolean> onConnection;
    private Function<String, Optional<Path>> chooser = this::askForFile;
    private List<ExampleQueries.Example> offered = List.of();
    private final LatestSubscription pools = new LatestSubscription();
    private boolean shown;

    private EntityTablePanel(WorldSession session, @Nullable String pool) {
        this.session = session;
        this.pool = pool;
        model = new EntityTableModel(session, pool);
        grid = new EntityTableGrid(session, model);
        box = pool == null
                ? new SearchField("Query", "Query", Feather.TERMINAL, model::setFilter)
                : new SearchField(
                        "Filter the rows of " + pool,
                        "Filter by name, or by a test on a field",
                        Feather.FILTER,
                        model::setFilter);
        box.setId("table-filter");
        Widgets.onKey(box, Set.of(KeyCode.DOWN), () -> {
            grid.rows().requestFocus();
            model.selector().choose(Math.max(0, model.selector().cursor()), RowSelector.Mode.REPLACE);
        });

        Button export = Widgets.named(Widgets.button(Feather.DOWNLOAD, "Export CSV…", this::export), "Export CSV");
        export.setId("table-export");
        toolbar = Widgets.row("list-toolbar", box, count, Widgets.enabledWhile(export, exportable));
        examples.getStyleClass().add("examples");
        examples.setMinSize(0, 0);

        root.setTop(new VBox(toolbar, problem));
        root.getStyleClass().add("entity-table");
        root.getStylesheets()
                .addAll(
                        EditorTheme.sheet(VirtualRows.class, "lists.css"),
                        EditorTheme.sheet(EntityTablePanel.class, "table.css"));
        model.scroll().onChange(this::update);
        // An edit left open would go to whatever has its handle in the restarted game.
        onConnection = (property, before, now) -> {
            grid.interrupt();
            grid.rows().repaint();
        };
        session.editable().addListener(onConnection);
        update();
    }

    public static EntityTablePanel ofPool(WorldSession session, String name) {
        return new EntityTablePanel(session, name);
    }

    public static EntityTablePanel ofQuery(WorldSession session) {
        return new EntityTablePanel(session, null);
    }

    /** Replaces the system's file dialog: takes a suggested name, and gives the file, or none to cancel. */
    public void setChooser(Function<String, Optional<Path>> next) {
        chooser = next;
    }

    public TextField box() {
        return box;
    }

    /** The query text that the rows answer; empty while there are none for what is typed. */
    public ReadOnlyStringProperty answered() {
        return answered.getReadOnlyProperty();
    }

    /** Types a query, and runs it at once. */
    public void run(String expr) {
        box.setText(expr);
        box.requestFocus();
        box.end();
        model.setFilter(expr);
    }

    /** Adds tools beside the box, and a row under the table. */
    public void surround(List<Node> tools, Node footer) {
        toolbar.getChildren().addAll(1, tools);
        root.setBottom(footer);
    }

    private void update() {
        answered.set(model.isFresh() ? model.filter().expr().strip() : "");
        EntityTableModel.Problem fault = model.problem();
        problem.show(fault);
        String rows = DisplayText.count(model.size(), "row", "rows");
        count.setText(model.isFresh() ? rows : fault != null || model.isIdle() ? "" : "Updating…");
        exportable.set(shown && model.isFresh());
        grid.setOpacity(fault == null ? 1 : 0.45);
        grid.rows().placeholder().setText(fault != null ? "" : model.isFresh() ? whenEmpty() : "Loading…");
        root.setCenter(model.isIdle() ? examples : grid);

        pools.keep(
                shown && model.isIdle(),
                () -> session.watch(new WorldPools(), this::offer, unreadable -> offer(List.of())));
    }

    private String whenEmpty() {
        return model.filter().typed().isBlank()
                ? "No entity has " + pool + ".\nSelect one, and add it in the inspector."
                : "No entity matches.\nChange the text above, or press Escape there to clear it.";
    }

    private void offer(List<PoolRow> all) {
        List<ExampleQueries.Example> now = ExampleQueries.of(session.schema().getValue(), all);
        if (now.equals(offered)) {
            return;
        }
        offered = now;
        examples.getChildren().clear();
        examples.add(new Label("Type a query above, or start from one of these:"), 0, 0, 2, 1);
        for (ExampleQueries.Example example : now) {
            Hyperlink link = new Hyperlink(example.expr());
            link.setAccessibleText("Run " + example.expr());
            link.setOnAction(event -> run(example.expr()));
            examples.addRow(examples.getRowCount(), link, Widgets.label(example.meaning(), Styles.TEXT_MUTED));
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The session reports a failure of background work.
    private void export() {
        String name = Objects.requireNonNullElse(pool, "query").replaceAll("[^\\p{L}\\p{N}._-]", "_") + ".csv";
        chooser.apply(name)
                .ifPresent(file -> CsvFileExport.export(session, model.filter().expr(), model.sort(), file)
                        .thenAccept(
                                rows -> session.announce("Exported " + DisplayText.entities(rows) + " to " + file)));
    }

    private Optional<Path> askForFile(String name) {
        FileChooser dialog = new FileChooser();
        dialog.setTitle("Export CSV");
        dialog.setInitialFileName(name);
        dialog.getExtensionFilters().add(new FileChooser.ExtensionFilter("CSV files", "*.csv"));
        return Optional.ofNullable(dialog.showSaveDialog(root.getScene().getWindow()))
                .map(File::toPath);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean show) {
        shown = show;
        model.setShown(show);
        if (!show) {
            grid.interrupt();
        }
        update();
    }

    @Override
    public List<EditorCommand> commands() {
        String title = "Export " + Objects.requireNonNullElse(pool, "Query") + " as CSV…";
        return List.of(FILE.command(title, exportable, this::export));
    }

    @Override
    public void close() {
        setShown(false);
        model.close();
        session.editable().removeListener(onConnection);
    }
}
