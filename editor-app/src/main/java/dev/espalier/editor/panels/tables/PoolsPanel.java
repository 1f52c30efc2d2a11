package dev.espalier.editor.panels.tables;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.paging.VirtualRows;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.SearchField;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A world's pools, with their sizes and memory. */
public final class PoolsPanel implements EditorPanel {
    private final TableView<ObjectProperty<PoolRow>> table = new TableView<>();
    private final TableColumn<ObjectProperty<PoolRow>, PoolRow> storage =
            column("Storage", 56, PoolRow::storage, Comparator.comparing(PoolRow::storage));
    private final BorderPane root = new BorderPane();
    private final PoolsModel model;
    private final ClusterList clusters;
    private final Consumer<String> openPool;

    /** Gives {@code openPool} the name of a pool that the user wants as a table. */
    public PoolsPanel(WorldSession session, Consumer<String> openPool) {
        this.openPool = openPool;
        model = new PoolsModel(session, this::arrange);
        buildTable();

        TextField filter = new SearchField("Filter the pools by name", "Filter", Feather.SEARCH, model::filter);
        filter.setId("pools-filter");
        Widgets.onKey(filter, Set.of(KeyCode.DOWN, KeyCode.ENTER), () -> {
            model.filter(filter.getText());
            table.requestFocus();
            table.getSelectionModel().selectFirst();
        });
        Button open = Widgets.iconButton(Feather.GRID, "Open as a table", this::open, Styles.BUTTON_ICON);
        open.setId("pools-open");
        open.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull());
        HBox toolbar = Widgets.row("list-toolbar", filter, open);
        Label summary = Widgets.label("", "list-status");
        summary.textProperty().bind(model.summary);

        root.setTop(toolbar);
        root.setCenter(table);
        clusters = new ClusterList(session);
        root.setBottom(new VBox(summary, clusters));
        root.getStyleClass().add("pools");
        root.getStylesheets()
                .addAll(
                        EditorTheme.sheet(VirtualRows.class, "lists.css"),
                        EditorTheme.sheet(PoolsPanel.class, "pools.css"));
    }

    private void buildTable() {
        TableColumn<ObjectProperty<PoolRow>, PoolRow> name =
                column("Pool", 90, PoolRow::name, Comparator.comparing(PoolRow::name, String.CASE_INSENSITIVE_ORDER));
        TableColumn<ObjectProperty<PoolRow>, PoolRow> size =
                column("Size", 64, pool -> DisplayText.number(pool.size()), Comparator.comparingInt(PoolRow::size));
        TableColumn<ObjectProperty<PoolRow>, PoolRow> memory = column(
                "Memory", 56, pool -> DisplayText.memory(pool.bytes()), Comparator.comparingLong(PoolRow::bytes));
        // Long names are truncated and have a tooltip; otherwise the short words beside them would vanish entirely.
        storage.setMinWidth(60);
        memory.setMinWidth(56);
        memory.setMaxWidth(64);
        size.setMaxWidth(72);

        size.setCellFactory(column -> new SizeCell());
        storage.getStyleClass().add("muted");
        List.of(size, memory).forEach(column -> column.getStyleClass().add(Tweaks.ALIGN_RIGHT));

        table.setItems(model.rows);
        table.getColumns().setAll(List.of(name, size, storage, memory));
        table.getSortOrder().add(name);
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        // A scroll bar that appears narrows the columns during a layout pass, in which the header misses it.
        name.widthProperty().subscribe(() -> Platform.runLater(this::alignHeader));
        table.setFixedCellSize(VirtualRows.ROW_HEIGHT);
        table.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
        table.setAccessibleText("Pools");
        Label placeholder = new Label();
        placeholder.setWrapText(true);
        placeholder.textProperty().bind(model.placeholder);
        table.setPlaceholder(placeholder);
        table.setRowFactory(view -> {
            TableRow<ObjectProperty<PoolRow>> row = new TableRow<>();
            row.setOnMouseClicked(click -> {
                if (click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 2 && !row.isEmpty()) {
                    open();
                }
            });
            return row;
        });
        Widgets.onKey(table, Set.of(KeyCode.ENTER), this::open);
    }

    private void alignHeader() {
        if (table.lookup(".nested-column-header") instanceof Region header) {
            header.requestLayout();
        }
    }

    /** Where every pool has the usual storage, as on Ashley, the names take that column's room. */
    private void arrange() {
        storage.setVisible(
                table.getItems().stream().anyMatch(row -> !row.get().storage().equals("objects")));
        table.sort();
    }

    private static TableColumn<ObjectProperty<PoolRow>, PoolRow> column(
            String title, double width, Function<PoolRow, String> text, Comparator<PoolRow> order) {
        TableColumn<ObjectProperty<PoolRow>, PoolRow> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setMinWidth(36);
        column.setReorderable(false);
        column.setComparator(order);
        column.setCellValueFactory(TableColumn.CellDataFeatures::getValue);
        column.setCellFactory(owner -> new TextCell(text));
        return column;
    }

    private void open() {
        ObjectProperty<PoolRow> row = table.getSelectionModel().getSelectedItem();
        if (row != null) {
            openPool.accept(row.get().name());
        }
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setShown(shown);
        clusters.setShown(shown);
    }

    private static class TextCell extends TableCell<ObjectProperty<PoolRow>, PoolRow> {
        private final Function<PoolRow, String> text;

        TextCell(Function<PoolRow, String> text) {
            this.text = text;
        }

        @Override
        protected void updateItem(@Nullable PoolRow pool, boolean empty) {
            super.updateItem(pool, empty);
            setText(pool == null ? null : text.apply(pool));
            requestLayout();
        }
    }

    /** The size, over a bar in proportion to the largest pool. */
    private final class SizeCell extends TextCell {
        private final Region bar = new Region();

        SizeCell() {
            super(pool -> DisplayText.number(pool.size()));
            bar.getStyleClass().add("size-bar");
            bar.setManaged(false);
            model.largest.addListener(largest -> requestLayout());
        }

        @Override
        protected void layoutChildren() {
            super.layoutChildren();
            // The skin replaces a cell's children whenever its text comes or goes.
            if (!getChildren().contains(bar)) {
                getChildren().add(0, bar);
                bar.applyCss();
            }
            int size = getItem() == null ? 0 : getItem().size();
            double width = size == 0 ? 0 : Math.max(1, (getWidth() - 4) * size / Math.max(1, model.largest.get()));
            bar.resizeRelocate(2, 3, width, getHeight() - 6);
        }
    }
}
