package dev.espalier.editor.scene.merge.view;

import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.theme.TruncationTooltips;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A card that shows the differences between two scenes. */
final class SceneDiffCard {
    private static final int WIDTH = 780;
    private static final int ROW_HEIGHT = 24;
    private static final int MAX_ROWS = 14;

    private SceneDiffCard() {}

    /** {@code jump} shows an entity by its id; it is null where no tab holds the second scene. */
    static void show(ModalOverlay overlay, String title, List<SceneDifference> all, @Nullable Consumer<String> jump) {
        FilteredList<SceneDifference> shown = new FilteredList<>(FXCollections.observableList(all));
        ListView<SceneDifference> list = Widgets.styled(new ListView<>(shown), "frame-list");
        list.setId("differences");
        list.setAccessibleText("Differences");
        list.setPrefSize(WIDTH, ROW_HEIGHT * Math.max(4, Math.min(MAX_ROWS, all.size() + 1)));
        list.setPlaceholder(Widgets.hint(all.isEmpty() ? "There is no difference." : "No difference has that text."));
        Runnable go = () -> {
            SceneDifference chosen = list.getSelectionModel().getSelectedItem();
            if (jump != null
                    && chosen != null
                    && chosen.entity() != null
                    && !chosen.change().equals("removed")) {
                overlay.close();
                jump.accept(chosen.entity());
            }
        };
        list.setCellFactory(view -> new Cell(go));
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                go.run();
            }
        });
        TextField filter = new TextField();
        filter.setPromptText("Entity, component or value");
        HBox.setHgrow(filter, Priority.ALWAYS);
        HBox search = new HBox(8, Widgets.wholeLabel("Filter"), filter);
        search.setAlignment(Pos.CENTER_LEFT);
        filter.setAccessibleText("Filter the differences");
        filter.textProperty().subscribe(text -> {
            String wanted = text.toLowerCase(Locale.ROOT);
            shown.setPredicate(
                    wanted.isEmpty()
                            ? null
                            : it -> it.toString().toLowerCase(Locale.ROOT).contains(wanted));
        });
        filter.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.DOWN) {
                list.requestFocus();
                list.getSelectionModel().selectFirst();
            }
        });
        String count = DisplayText.count(all.size(), "difference", "differences")
                + (jump == null || all.isEmpty() ? "" : ". Double-click one, or press Enter, to select its entity.");
        overlay.openForm(
                title,
                new VBox(10, search, list),
                filter,
                Widgets.label(count, "muted"),
                Widgets.spacer(),
                Widgets.button("Close", overlay::close));
    }

    private static final class Cell extends ListCell<SceneDifference> {
        Cell(Runnable go) {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (click.getClickCount() == 2) {
                    go.run();
                }
            });
        }

        @Override
        protected void updateItem(@Nullable SceneDifference difference, boolean empty) {
            super.updateItem(difference, empty);
            setGraphic(null);
            setTooltip(null);
            setAccessibleText(null);
            if (difference == null) {
                return;
            }
            Node icon = difference.change().endsWith("added")
                    ? Widgets.styled(new FontIcon(Feather.PLUS), "success")
                    : difference.change().endsWith("removed")
                            ? Widgets.styled(new FontIcon(Feather.MINUS), "danger")
                            : Widgets.styled(new FontIcon(Feather.EDIT_2), "warning");
            Label subject = Widgets.label(difference.subject(), "muted");
            subject.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            subject.setMinWidth(260);
            subject.setPrefWidth(260);
            setGraphic(Widgets.styled(
                    new HBox(icon, subject, Widgets.label(difference.what().replace(" -> ", " → "))), "frame-row"));
            setAccessibleText(difference.toString());
            setTooltip(TruncationTooltips.of(difference.toString()));
        }
    }
}
