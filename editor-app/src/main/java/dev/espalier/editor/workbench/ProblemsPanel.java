package dev.espalier.editor.workbench;

import dev.espalier.editor.document.Checker;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.Finding;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.editor.viewport.BrokenImage;
import dev.espalier.editor.viewport.ViewportPanel;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A panel that lists a world's problems and what a load or a save left out. A click or Enter selects the entity. */
final class ProblemsPanel implements Panel {
    private final Document document;
    private final Checker checker;
    private final ListView<Finding> list = Widgets.styled(new ListView<>(), "frame-list");

    ProblemsPanel(Document document, ViewportPanel viewport) {
        this.document = document;
        checker = new Checker(
                document,
                () -> viewport.brokenImages().stream()
                        .map(ProblemsPanel::finding)
                        .toList());
        list.setId("problems");
        list.setAccessibleText("Problems");
        list.setPlaceholder(Widgets.hint(
                "No problems. Dangling references, missing assets and values out of range are listed here."));
        list.setCellFactory(view -> new Cell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                jump(list.getSelectionModel().getSelectedItem());
            }
        });
    }

    private static Checker.Picture finding(BrokenImage image) {
        return new Checker.Picture(
                image.uri(),
                new Finding(false, "A picture cannot be shown: " + image.problem(), image.name(), image.entity()));
    }

    @Override
    public Node node() {
        return list;
    }

    @Override
    public void setShown(boolean shown) {
        list.setItems(shown ? document.findings() : FXCollections.emptyObservableList());
        checker.setWatched(shown);
    }

    @Override
    public void close() {
        setShown(false);
        checker.close();
    }

    private void jump(@Nullable Finding finding) {
        if (finding != null && finding.entity() != null) {
            document.session().selection().jumpTo(finding.entity());
            Optional.ofNullable(finding.component())
                    .ifPresent(document.session().selection()::pointAt);
        }
    }

    private final class Cell extends ListCell<Finding> {
        Cell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> jump(getItem()));
        }

        @Override
        protected void updateItem(@Nullable Finding finding, boolean empty) {
            super.updateItem(finding, empty);
            setGraphic(null);
            setTooltip(null);
            if (finding == null) {
                return;
            }
            Node icon = finding.error()
                    ? Widgets.styled(new FontIcon(Feather.X_CIRCLE), "danger")
                    : Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "warning");
            Label place = Widgets.wholeLabel(finding.place(), finding.entity() == null ? "muted" : "link");

            setGraphic(Widgets.styled(
                    new HBox(icon, Widgets.label(finding.message()), Widgets.spacer(), place), "frame-row"));
            setAccessibleText(finding.place() + ": " + finding.message());
            Tooltip whole = new Tooltip(finding.message());
            whole.setWrapText(true);
            whole.setMaxWidth(600);
            setTooltip(whole);
        }
    }
}
