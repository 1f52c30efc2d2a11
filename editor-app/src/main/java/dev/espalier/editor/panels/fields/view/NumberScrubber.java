package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.NumberScale;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseEvent;

/** Changes a number when its label is dragged sideways, finely with Shift. Each entity starts from its own value. */
final class NumberScrubber {
    private static final double SLACK = 3;

    private final FieldModel field;
    private final FieldPointerDrag drag;
    private Value start = Value.ofNull();
    private double lastX;
    private double distance;
    private boolean fine;

    private NumberScrubber(FieldModel field, Node label) {
        this.field = field;
        drag = new FieldPointerDrag(field, label);
    }

    static void install(FieldModel field, Node label) {
        NumberScrubber scrub = new NumberScrubber(field, label);
        label.addEventHandler(
                MouseEvent.MOUSE_ENTERED, event -> label.setCursor(field.isDraggable() ? Cursor.H_RESIZE : null));
        label.addEventHandler(MouseEvent.MOUSE_PRESSED, scrub::pressed);
        label.addEventHandler(MouseEvent.MOUSE_DRAGGED, scrub::dragged);
    }

    private void pressed(MouseEvent event) {
        start = field.value();
        lastX = event.getScreenX();
        distance = 0;
        fine = false;
    }

    private void dragged(MouseEvent event) {
        double pixels = event.getScreenX() - lastX;
        if (!drag.isPressed() || !field.isDraggable() || (!drag.isMoving() && Math.abs(pixels) < SLACK)) {
            return;
        }
        NumberScale scale = field.scale();
        lastX = event.getScreenX();
        // Digits that were set in fine steps stay when Shift is released.
        fine |= event.isShiftDown();
        distance += pixels * scale.perPixel(start, event.isShiftDown());
        if (!field.isMixed()) {
            // Coming back from beyond an end of the range moves the value at once.
            double from = scale.position(start);
            distance = Math.max(Math.min(0, scale.min() - from), Math.min(Math.max(0, scale.max() - from), distance));
        }
        distance = Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, distance));
        BigDecimal steps = scale.snap(distance, fine);
        drag.move(old -> scale.moved(old, steps));
    }
}
