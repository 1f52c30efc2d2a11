package dev.espalier.editor.panels.viewport.grid;

import atlantafx.base.theme.Styles;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;

/** Asks for the grid and the steps that things snap to. */
public final class SnapDialog extends Dialog<SnapSettings> {
    private final GridPane form = new GridPane();
    private final Label complaint = new Label();
    private final List<Entry> entries = new ArrayList<>();

    /** A box for a number; one that is {@code optional} is 0 when it is empty. */
    private record Entry(TextField box, boolean positive, boolean optional) {
        double number() {
            try {
                String text = box.getText().strip();
                double number = text.isEmpty() && optional ? 0 : new BigDecimal(text).doubleValue();
                return Double.isFinite(number) && (!positive || number > 0 || text.isEmpty()) ? number : Double.NaN;
            } catch (NumberFormatException e) {
                return Double.NaN;
            }
        }
    }

    /** Takes the user's settings, and what they resolve to in this level. */
    public SnapDialog(SnapSettings chosen, SnapSettings sized) {
        Entry width = row("Cell width", chosen.width(), true, text(sized.width()));
        Entry height = row("Cell height", chosen.height(), true, text(sized.height()));
        height.box
                .promptTextProperty()
                .bind(width.box.textProperty().map(typed -> typed.isBlank() ? text(sized.height()) : typed));
        Entry x = row("Offset x", chosen.x(), false, "0");
        Entry y = row("Offset y", chosen.y(), false, "0");
        CheckBox middles = new CheckBox("Put entities in the middles of cells");
        middles.setAccessibleText(middles.getText());
        middles.setSelected(chosen.middles());
        form.add(middles, 0, form.getRowCount(), 2, 1);
        Entry degrees = row("Angle step, in degrees", chosen.degrees(), true, "");
        Entry scale = row("Scale step", chosen.scale(), true, "");
        complaint.getStyleClass().add(Styles.DANGER);
        form.setPadding(new Insets(0, 0, 0, 14));
        complaint.setPadding(form.getPadding());
        form.setHgap(12);
        form.setVgap(8);
        setTitle("Grid and snapping");
        getDialogPane().setContent(new VBox(8, form, complaint));

        getDialogPane().getButtonTypes().setAll(ButtonType.OK, ButtonType.CANCEL);
        setOnShown(event -> Platform.runLater(width.box::requestFocus));
        setResultConverter(button -> ButtonType.OK.equals(button)
                ? new SnapSettings(
                        width.number(),
                        height.number(),
                        x.number(),
                        y.number(),
                        middles.isSelected(),
                        degrees.number(),
                        scale.number())
                : null);
    }

    private Entry row(String title, double number, boolean positive, String whenEmpty) {
        TextField box = new TextField(number == 0 ? "" : text(number));
        box.setAccessibleText(title);
        box.setPromptText(whenEmpty);
        box.setPrefColumnCount(8);
        box.textProperty().addListener((property, before, now) -> check());
        Label label = new Label(title);
        label.setLabelFor(box);
        form.addRow(form.getRowCount(), label, box);
        Entry entry = new Entry(box, positive, !whenEmpty.isEmpty());
        entries.add(entry);
        return entry;
    }

    private void check() {
        complaint.setText(entries.stream()
                .filter(entry -> Double.isNaN(entry.number()))
                .map(entry -> entry.box.getAccessibleText() + " needs a number" + (entry.positive ? " above 0" : ""))
                .findFirst()
                .orElse(""));
        getDialogPane()
                .lookupButton(ButtonType.OK)
                .setDisable(!complaint.getText().isEmpty());
    }

    public static String text(double number) {
        return Double.isFinite(number)
                ? new BigDecimal(number, new MathContext(7))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }
}
