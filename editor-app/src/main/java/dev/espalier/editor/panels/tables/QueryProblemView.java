package dev.espalier.editor.panels.tables;

import dev.espalier.editor.ui.widgets.Widgets;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with a query, under the text with a mark at the place. */
final class QueryProblemView extends VBox {
    private static final int CONTEXT = 40;

    private final Label place = Widgets.hiddenWhileEmpty(Widgets.label("", "query-place"));
    private final Label message = Widgets.paragraph("", "query-message");

    QueryProblemView() {
        getStyleClass().add("query-problem");

        managedProperty().bind(visibleProperty());
        getChildren().addAll(place, message);
    }

    void show(EntityTableModel.@Nullable Problem problem) {
        setVisible(problem != null);
        if (problem == null) {
            return;
        }

        message.setText((problem.column() > 0 ? "Column " + problem.column() + ": " : "") + problem.message());
        int at = Math.max(0, problem.column() - 1);
        int from = Math.max(0, at - CONTEXT);
        String near = problem.typed().substring(from, Math.min(problem.typed().length(), at + CONTEXT));
        place.setText(problem.column() <= 0 ? "" : near + "\n" + " ".repeat(at - from) + "^");
    }
}
