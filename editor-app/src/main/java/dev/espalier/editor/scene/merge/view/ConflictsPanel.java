package dev.espalier.editor.scene.merge.view;

import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.scene.merge.MergeSide;
import dev.espalier.editor.scene.merge.OpenSceneConflicts;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.ListChangeListener;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** A panel that lists a file's conflicts with both sides' values. Picking a side is a step of the history. */
public final class ConflictsPanel implements EditorPanel {
    private final FileDocument file;
    private final ConflictsModel model;
    private final TableView<OpenSceneConflicts.Row> table =
            Widgets.styled(new TableView<>(), Styles.DENSE, "edge-to-edge");
    private final BorderPane root = new BorderPane(table);
    private final BooleanExpression any;
    private final BooleanExpression chosen;

    public ConflictsPanel(FileDocument file) {
        this.file = file;
        model = new ConflictsModel(file);
        any = Bindings.isNotEmpty(model.rows());
        chosen = Bindings.isNotEmpty(table.getSelectionModel().getSelectedItems());
        table.setId("conflicts");
        table.setAccessibleText("Merge conflicts");
        table.setPlaceholder(Widgets.hint("No conflicts. When a merge leaves some in this file, pick sides here."));
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        table.setFixedCellSize(26);
        table.setItems(model.rows());
        table.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        column("Entity", 170, OpenSceneConflicts.Row::subject);
        column("Conflict", 320, row -> row.conflict().what());
        column("Ours", 150, OpenSceneConflicts.Row::ours);
        column("Theirs", 150, OpenSceneConflicts.Row::theirs);
        table.setOnMouseClicked(click -> jump());
        table.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                jump();
            }
        });
        VBox buttons = new VBox(
                4,
                button(Feather.ARROW_LEFT, "Take ours", MergeSide.OURS),
                button(Feather.ARROW_RIGHT, "Take theirs", MergeSide.THEIRS),
                button(Feather.CHECK, "Keep as it is", null));
        buttons.setPadding(new Insets(6, 8, 6, 8));
        buttons.setMinHeight(0);
        root.setRight(buttons);
        model.rows().addListener((ListChangeListener<OpenSceneConflicts.Row>) change -> {
            Widgets.present(buttons, !model.rows().isEmpty());
            table.getSelectionModel().clearSelection();
            table.getSelectionModel().selectFirst();
        });
        Widgets.present(buttons, false);
    }

    /** Reports the number of conflicts whenever it may have changed. */
    public void onCount(IntConsumer listener) {
        model.rows().subscribe(() -> listener.accept(model.rows().size()));
    }

    private void column(String title, double width, Function<OpenSceneConflicts.Row, String> text) {
        TableColumn<OpenSceneConflicts.Row, String> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setSortable(false);
        column.setCellValueFactory(cell -> new ReadOnlyStringWrapper(text.apply(cell.getValue())));

        table.getColumns().add(column);
    }

    private Button button(Ikon icon, String text, @Nullable MergeSide side) {
        Button button = Widgets.button(icon, text, () -> pickSelected(side), Styles.SMALL);
        button.setMaxWidth(Double.MAX_VALUE);
        button.setAlignment(Pos.CENTER_LEFT);
        button.disableProperty().bind(chosen.not());
        return button;
    }

    private void jump() {
        OpenSceneConflicts.Row row = table.getSelectionModel().getSelectedItem();
        if (row != null && row.entity() != null) {
            file.session().selection().jumpTo(row.entity());
        }
    }

    private void pickSelected(@Nullable MergeSide side) {
        pick(table.getSelectionModel().getSelectedItems(), side);
    }

    private void pick(List<OpenSceneConflicts.Row> rows, @Nullable MergeSide side) {
        boolean last = rows.size() == model.rows().size();
        var unused = model.pick(List.copyOf(rows), side).thenAccept(done -> {
            if (done && last) {
                file.session().announce("Every conflict is settled. Save the file, and add it in git.");
            }
        });
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        // The count on the tab is kept up to date while the panel is hidden too.
    }

    @Override
    public List<EditorCommand> commands() {
        return List.of(
                EDIT.command("Conflicts > Take Ours", chosen, () -> pickSelected(MergeSide.OURS)),
                EDIT.command("Conflicts > Take Theirs", chosen, () -> pickSelected(MergeSide.THEIRS)),
                EDIT.command("Conflicts > Keep as It Is", chosen, () -> pickSelected(null)),
                EDIT.command("Conflicts > Take Ours for All", any, () -> pick(model.rows(), MergeSide.OURS)),
                EDIT.command("Conflicts > Take Theirs for All", any, () -> pick(model.rows(), MergeSide.THEIRS)));
    }

    @Override
    public void close() {
        model.close();
    }
}
