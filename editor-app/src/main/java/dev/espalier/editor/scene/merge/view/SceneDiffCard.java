package dev.espalier.editor.scene.merge.view;

import dev.espalier.editor.scene.merge.SceneDifference;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.theme.TruncationTooltips;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.collections.transformation.FilteredList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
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

    /** {@code jump} shows an entity by its id; it is null where no tab holds the second scene. {@code unmark} takes the changes off that tab's viewport. */
    static void show(
            ModalOverlay overlay,
            String title,
            List<SceneDifference> all,
            @Nullable Consumer<String> jump,
            Runnable unmark) {
        FilteredList<SceneDifference> shown = new FilteredList<>(FXCollections.observableList(all));
        PanelList<SceneDifference> list = new PanelList<>(
                "differences",
                "Differences",
                all.isEmpty() ? "There is no difference." : "No difference has that text.");
        list.setItems(shown);
        list.setPrefSize(WIDTH, ROW_HEIGHT * Math.max(4, Math.min(MAX_ROWS, all.size() + 1)));
        list.onChoose(chosen -> {
            if (jump != null && chosen.entity() != null && !chosen.change().equals("removed")) {
                overlay.close();
                jump.accept(chosen.entity());
            }
        });
        list.setPainter((cell, difference) -> {
            cell.setOnMouseClicked(click -> {
                if (click.getClickCount() == 2) {
                    list.chooseSelected();
                }
            });
            paint(cell, difference);
        });
        TextField filter = Widgets.stretch(Widgets.textField("Filter the differences", "Entity, component or value"));
        HBox search = Widgets.row("frame-row", Widgets.wholeLabel("Filter"), filter);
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
        Button inViewport = Widgets.button("Show in viewport", overlay::close);
        Widgets.present(inViewport, jump != null && !all.isEmpty());
        overlay.openForm(
                title,
                new VBox(10, search, list),
                filter,
                Widgets.label(count, "muted"),
                Widgets.spacer(),
                inViewport,
                Widgets.button("Close", () -> {
                    unmark.run();
                    overlay.close();
                }));
    }

    private static void paint(ListCell<SceneDifference> cell, SceneDifference difference) {
        Node icon = difference.change().endsWith("added")
                ? Widgets.styled(new FontIcon(Feather.PLUS), "success")
                : difference.change().endsWith("removed")
                        ? Widgets.styled(new FontIcon(Feather.MINUS), "danger")
                        : Widgets.styled(new FontIcon(Feather.EDIT_2), "warning");
        Label subject = Widgets.label(difference.subject(), "muted");
        subject.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        subject.setMinWidth(260);
        subject.setPrefWidth(260);
        cell.setGraphic(Widgets.row(
                "frame-row", icon, subject, Widgets.label(difference.what().replace(" -> ", " → "))));
        cell.setAccessibleText(difference.toString());
        cell.setTooltip(TruncationTooltips.of(difference.toString()));
    }
}
