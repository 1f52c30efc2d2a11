package dev.espalier.editor.panels.viewport.grid;

import dev.espalier.editor.ui.widgets.FormPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.Consumer;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;

/** Asks for the grid and the steps that things snap to. */
public final class SnapPopOver extends FormPopOver {
    /** A box for a number. One with a prompt may be empty, which is 0. */
    private record Entry(TextField box, boolean positive) {
        double number() {
            String text = box.getText().strip();
            if (text.isEmpty() && !box.getPromptText().isEmpty()) {
                return 0;
            }
            double number;
            try {
                number = new BigDecimal(text).doubleValue();
            } catch (NumberFormatException e) {
                number = Double.NaN;
            }
            if (!Double.isFinite(number) || (positive && number <= 0)) {
                throw new IllegalArgumentException(
                        box.getAccessibleText() + " needs a number" + (positive ? " above 0" : ""));
            }
            return number;
        }
    }

    /** Takes the user's settings, and what they resolve to in this level. */
    public SnapPopOver(SnapSettings chosen, SnapSettings sized, Consumer<SnapSettings> apply) {
        super("Grid and snapping", "", "OK", 320);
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
        onConfirm(() -> apply.accept(new SnapSettings(
                width.number(),
                height.number(),
                x.number(),
                y.number(),
                middles.isSelected(),
                degrees.number(),
                scale.number())));
    }

    private Entry row(String title, double number, boolean positive, String whenEmpty) {
        Entry entry = new Entry(form.row(title, Widgets.textField(title, whenEmpty)), positive);
        entry.box.setText(number == 0 ? "" : text(number));
        validation.check(entry.box, entry::number);
        return entry;
    }

    public static String text(double number) {
        return Double.isFinite(number)
                ? new BigDecimal(number, new MathContext(7))
                        .stripTrailingZeros()
                        .toPlainString()
                : Double.toString(number);
    }
}
