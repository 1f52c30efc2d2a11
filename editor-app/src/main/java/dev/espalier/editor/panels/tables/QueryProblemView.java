package dev.espalier.editor.panels.tables;

import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Says what is wrong with a query, under the text with a mark at the place. */
final class QueryProblemView extends VBox {
    private static final int CONTEXT = 40;

    private final Label place = new Label();
    private final Label message = new Label();

    QueryProblemView() {
        getStyleClass().add("query-problem");
        place.getStyleClass().add("query-place");
        place.managedProperty().bind(place.visibleProperty());
        message.getStyleClass().add("query-message");
        message.setWrapText(true);
        managedProperty().bind(visibleProperty());
        getChildren().addAll(place, message);
    }

    void show(EntityTableModel.@Nullable Problem problem) {
        setVisible(problem != null);
        if (problem == null) {
            return;
        }
        place.setVisible(problem.column() > 0);
        message.setText((problem.column() > 0 ? "Column " + problem.column() + ": " : "") + problem.message());
        int at = Math.max(0, problem.column() - 1);
        int from = Math.max(0, at - CONTEXT);
        String near = problem.typed().substring(from, Math.min(problem.typed().length(), at + CONTEXT));
        place.setText(near + "\n" + " ".repeat(at - from) + "^");
    }
}
