package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.internal.inspect.viewport.NumericComponentType;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.reflect.value.FieldPath;
import java.util.List;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Asks which component, and which two of its numbers, to plot. The frame must offer at least one. */
final class PositionDialog extends Dialog<PositionFields> {
    private static final ButtonType PLOT = new ButtonType("Plot", ButtonBar.ButtonData.OK_DONE);

    private final GridPane form = new GridPane();

    PositionDialog(ViewportFrame frame) {
        List<NumericComponentType> types = frame.types();
        ComboBox<String> type = row("Component");
        ComboBox<FieldPath> x = row("Horizontal (x)");
        ComboBox<FieldPath> y = row("Vertical (y)");
        type.getItems().setAll(types.stream().map(NumericComponentType::title).toList());
        type.getSelectionModel().selectedIndexProperty().addListener((property, before, index) -> {
            List<FieldPath> fields =
                    List.copyOf(types.get(index.intValue()).fields().keySet());
            x.getItems().setAll(fields);
            y.getItems().setAll(fields);
            x.setValue(fields.get(0));
            y.setValue(fields.get(1));
        });
        PositionFields now = frame.position();
        NumericComponentType plotted = now == null ? null : frame.type(now.type());
        type.getSelectionModel().select(plotted == null ? 0 : types.indexOf(plotted));
        if (now != null && plotted != null) {
            x.setValue(now.x());
            y.setValue(now.y());
        }
        form.setPadding(new Insets(0, 0, 0, 14));
        form.setHgap(12);
        form.setVgap(8);
        setTitle("Plot positions");
        getDialogPane().setContent(new VBox(form));
        getDialogPane().getButtonTypes().setAll(PLOT, ButtonType.CANCEL);
        setResultConverter(button -> PLOT.equals(button)
                ? new PositionFields(
                        types.get(type.getSelectionModel().getSelectedIndex()).name(), x.getValue(), y.getValue())
                : null);
    }

    private <T> ComboBox<T> row(String title) {
        ComboBox<T> choice = new ComboBox<>();
        choice.setPrefWidth(220);
        choice.setAccessibleText(title);
        Label label = new Label(title);
        label.setLabelFor(choice);
        form.addRow(form.getRowCount(), label, choice);
        return choice;
    }
}
