package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.FieldBinding;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.NumberScale;
import java.math.BigDecimal;
import javafx.scene.Node;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Steps a number with the arrow keys, and by ten steps with the page keys. A key that is held down is one drag. */
final class NumberKeyStepper {
    private final FieldModel field;
    private final boolean sideways;
    private FieldBinding.@Nullable Drag drag;
    private BigDecimal distance = BigDecimal.ZERO;

    private NumberKeyStepper(FieldModel field, boolean sideways) {
        this.field = field;
        this.sideways = sideways;
    }

    static void install(FieldModel field, Node control) {
        NumberKeyStepper stepper = new NumberKeyStepper(field, control instanceof Slider);
        control.addEventFilter(KeyEvent.KEY_PRESSED, stepper::pressed);
        control.addEventFilter(KeyEvent.KEY_RELEASED, event -> stepper.end());
        control.focusedProperty().addListener((focused, before, now) -> stepper.end());
    }

    private void pressed(KeyEvent event) {
        int steps = switch (event.getCode()) {
            case UP -> 1;
            case DOWN -> -1;
            case RIGHT -> sideways ? 1 : 0;
            case LEFT -> sideways ? -1 : 0;
            case PAGE_UP -> 10;
            case PAGE_DOWN -> -10;
            default -> 0;
        };
        if (steps != 0 && field.isDraggable() && !event.isAltDown() && !event.isShortcutDown()) {
            event.consume();
            step(steps, event.isShiftDown());
        } else if (event.getCode() == KeyCode.ESCAPE && drag != null) {
            event.consume();
            drag.cancel();
            drag = null;
        }
    }

    private void step(int steps, boolean fine) {
        if (drag == null) {
            drag = field.drag();
            distance = BigDecimal.ZERO;
        }
        NumberScale scale = field.scale();
        BigDecimal total = distance.add(scale.step(fine).multiply(BigDecimal.valueOf(steps)));
        distance = total;
        drag.update(old -> scale.moved(old, total));
    }

    private void end() {
        if (drag != null) {
            drag.commit();
            drag = null;
        }
    }
}
