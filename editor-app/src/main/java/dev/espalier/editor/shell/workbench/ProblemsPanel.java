package dev.espalier.editor.shell.workbench;

import dev.espalier.editor.document.DocumentChecker;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.panels.viewport.render.BrokenImage;
import dev.espalier.editor.ui.theme.TruncationTooltips;
import dev.espalier.editor.ui.widgets.PanelList;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A panel that lists a world's problems and what a load or a save left out. A click or Enter selects the entity. */
final class ProblemsPanel implements EditorPanel {
    private final EditorDocument document;
    private final DocumentChecker checker;
    private final PanelList<DocumentFinding> list = new PanelList<>(
            "problems",
            "Problems",
            "No problems. Dangling references, missing assets and values out of range are listed here.");

    ProblemsPanel(
            EditorDocument document, ViewportPanel viewport, Supplier<CompletableFuture<List<DocumentFinding>>> tiles) {
        this.document = document;
        checker = new DocumentChecker(
                document,
                () -> viewport.brokenImages().stream()
                        .map(ProblemsPanel::finding)
                        .toList(),
                tiles);
        list.setPainter(ProblemsPanel::paint);
        list.onChoose(this::jump);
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

    private void jump(DocumentFinding finding) {
        if (finding.entity() != null) {
            document.session().selection().jumpTo(finding.entity());
            Optional.ofNullable(finding.component())
                    .ifPresent(document.session().selection()::pointAt);
        }
    }

    private static void paint(ListCell<DocumentFinding> cell, DocumentFinding finding) {
        Node icon = finding.error()
                ? Widgets.styled(new FontIcon(Feather.X_CIRCLE), "danger")
                : Widgets.styled(new FontIcon(Feather.ALERT_TRIANGLE), "warning");
        Label place = Widgets.wholeLabel(finding.place(), finding.entity() == null ? "muted" : "link");
        cell.setGraphic(Widgets.row("frame-row", icon, Widgets.label(finding.message()), Widgets.spacer(), place));
        cell.setAccessibleText(finding.place() + ": " + finding.message());
        cell.setTooltip(TruncationTooltips.of(finding.message()));
    }
}
