package dev.espalier.editor.panels.inspector;

import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** An action's button, its arguments and its result. */
final class ComponentActionView extends VBox {
    private static final PseudoClass FAILED = PseudoClass.getPseudoClass("failed");

    private final ComponentActionModel model;
    private final Button run;
    private final List<FieldRow> arguments;
    private final Label outcome = Widgets.paragraph("", "outcome");

    ComponentActionView(ComponentActionModel model, ChangeHighlighter flashes) {
        this.model = model;
        run = Widgets.named(Widgets.stretch(Widgets.button(Feather.PLAY, model.title(), model::invoke)), model.name());
        if (!model.tooltip().isEmpty()) {
            Widgets.tip(run, () -> model.tooltip());
        }
        VBox button = new VBox(run);
        button.getStyleClass().add("action-button");
        arguments = model.parameters().stream()
                .map(parameter -> new FieldRow(parameter, 1, flashes))
                .toList();
        getStyleClass().add("action");
        getChildren().add(button);
        getChildren().addAll(arguments);
        getChildren().add(outcome);
    }

    void refresh(boolean editable) {
        run.setDisable(!editable);
        arguments.forEach(FieldRow::refresh);
        outcome.setText(model.outcome());
        outcome.pseudoClassStateChanged(FAILED, model.hasFailed());
    }
}
