package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.DocumentChecker;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.BrokenImage;
import dev.espalier.editor.ui.widgets.CommonWidgets;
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
final class ProblemsPanel implements EditorPanel {
    private final EditorDocument document;
    private final DocumentChecker checker;
    private final ListView<DocumentFinding> list = CommonWidgets.styled(new ListView<>(), "frame-list");

    ProblemsPanel(EditorDocument document, ViewportPanel viewport) {
        this.document = document;
        checker = new DocumentChecker(
                document,
                () -> viewport.brokenImages().stream()
                        .map(ProblemsPanel::finding)
                        .toList());
        list.setId("problems");
        list.setAccessibleText("Problems");
        list.setPlaceholder(CommonWidgets.hint(
                "No problems. Dangling references, missing assets and values out of range are listed here."));
        list.setCellFactory(view -> new Cell());
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                jump(list.getSelectionModel().getSelectedItem());
            }
        });
    }

    private static DocumentChecker.Picture finding(BrokenImage image) {
        return new DocumentChecker.Picture(
                image.uri(),
                new DocumentFinding(
                        false, "A picture cannot be shown: " + image.problem(), image.name(), image.entity()));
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

    private void jump(@Nullable DocumentFinding finding) {
        if (finding != null && finding.entity() != null) {
            document.session().selection().jumpTo(finding.entity());
            Optional.ofNullable(finding.component())
                    .ifPresent(document.session().selection()::pointAt);
        }
    }

    private final class Cell extends ListCell<DocumentFinding> {
        Cell() {
            setPrefWidth(0);
            setOnMouseClicked(click -> jump(getItem()));
        }

        @Override
        protected void updateItem(@Nullable DocumentFinding finding, boolean empty) {
            super.updateItem(finding, empty);
            setGraphic(null);
            setTooltip(null);
            if (finding == null) {
                return;
            }
            Node icon = finding.error()
                    ? CommonWidgets.styled(new FontIcon(Feather.X_CIRCLE), "danger")
                    : CommonWidgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "warning");
            Label place = CommonWidgets.wholeLabel(finding.place(), finding.entity() == null ? "muted" : "link");

            setGraphic(CommonWidgets.styled(
                    new HBox(icon, CommonWidgets.label(finding.message()), CommonWidgets.spacer(), place),
                    "frame-row"));
            setAccessibleText(finding.place() + ": " + finding.message());
            Tooltip whole = new Tooltip(finding.message());
            whole.setWrapText(true);
            whole.setMaxWidth(600);
            setTooltip(whole);
        }
    }
}
