package dev.espalier.editor.game.play;

import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.game.play.GameOutput.Line;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.InvalidationListener;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.SelectionMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A panel for the output of the game that Play started. It scrolls to the end until a line is selected. */
public final class GameOutputPanel implements EditorPanel {
    private final GameOutput output;
    private final PanelList<Line> list = new PanelList<>(
            "output", "The game's output", "Press Play (F5) in a scene's tab. What the game prints is shown here.");
    private final InvalidationListener follower = changed -> follow();
    private final HBox root;

    public GameOutputPanel(GameOutput output) {
        this.output = output;
        list.getStyleClass().add("game-output");
        list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        list.setCellFactory(view -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Line line, boolean empty) {
                super.updateItem(line, empty);
                setText(line == null ? null : line.text());
                setStyle(line != null && line.ours() ? "-fx-text-fill: -color-accent-fg;" : "");
            }
        });
        HBox.setHgrow(list, Priority.ALWAYS);
        root = new HBox(
                list,
                new VBox(
                        Widgets.iconButton(Feather.COPY, "Copy the selected lines, or all", this::copy),
                        Widgets.iconButton(Feather.TRASH_2, "Clear the output", output::clear)));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        output.lines().removeListener(follower);
        list.setItems(shown ? output.lines() : FXCollections.emptyObservableList());
        if (shown) {
            output.lines().addListener(follower);
            follow();
        }
    }

    private void follow() {
        if (list.getSelectionModel().isEmpty() && !list.getItems().isEmpty()) {
            list.scrollTo(list.getItems().size() - 1);
        }
    }

    private void copy() {
        List<Line> chosen = list.getSelectionModel().isEmpty()
                ? list.getItems()
                : list.getSelectionModel().getSelectedItems();
        TextClipboard.copy(chosen.stream().map(Line::text).collect(Collectors.joining("\n")));
    }
}
