package dev.espalier.editor.fields.view;

import atlantafx.base.controls.ProgressSliderSkin;
import dev.espalier.editor.fields.Field;
import dev.espalier.editor.fields.NumberScale;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** A number's box, with a slider for a range and a dial for an angle. */
final class NumberEditor {
    private static final double BOX_BESIDE_SLIDER = 64;

    private final Field field;
    private final List<Runnable> refreshers = new ArrayList<>();
    private boolean showing;

    private NumberEditor(Field field) {
        this.field = field;
    }

    static FieldEditor of(Field field) {
        return new NumberEditor(field).build();
    }

    private FieldEditor build() {
        EntryBox box = new EntryBox(field, new TextField());
        Stepper.install(field, box.control());
        refreshers.add(box::refresh);
        Region number = withUnit(box);
        HBox row = Controls.row(number);
        if (field.hints().hasSlider()) {
            number.setPrefWidth(BOX_BESIDE_SLIDER);
            number.setMinWidth(BOX_BESIDE_SLIDER);
            HBox.setHgrow(number, Priority.NEVER);
            row.getChildren().add(0, slider());
        } else if (field.scale().unit().equals("°")) {
            row.getChildren().add(0, dial());
        }
        return new FieldEditor(row, box.control(), () -> refreshers.forEach(Runnable::run));
    }

    private Region withUnit(EntryBox box) {
        if (field.scale().unit().isEmpty()) {
            return box.control();
        }
        Label unit = new Label(field.scale().unit());
        unit.getStyleClass().add("unit");
        unit.setMouseTransparent(true);
        box.control().getStyleClass().add("with-unit");
        StackPane.setAlignment(unit, Pos.CENTER_RIGHT);
        return Controls.stretch(new StackPane(box.control(), unit));
    }

    private Slider slider() {
        NumberScale scale = field.scale();
        Slider slider = Controls.stretch(new Slider(scale.min(), scale.max(), scale.min()));
        slider.setAccessibleText(field.name() + " slider");
        slider.setBlockIncrement(scale.step(false).doubleValue());
        slider.getStyleClass().add("small");
        slider.setSkin(new ProgressSliderSkin(slider));
        PointerDrag drag = new PointerDrag(field, slider);
        Stepper.install(field, slider);
        slider.valueProperty().addListener((position, before, now) -> {
            if (showing) {
                return;
            }
            Value value = scale.at(now.doubleValue());
            if (drag.isPressed()) {
                drag.move(old -> value);
            } else {
                field.set(value);
            }
        });
        refreshers.add(() -> {
            slider.setDisable(!field.isDraggable());
            slider.pseudoClassStateChanged(
                    Controls.FAINT, field.isMixed() || field.value().isNull());
            if (!drag.isMoving()) {
                showing = true;
                slider.setValue(scale.position(field.value()));
                showing = false;
            }
        });
        return slider;
    }

    /** Zero points right and angles grow clockwise, as they do where y points down. */
    private Region dial() {
        Region hand = new Region();
        hand.getStyleClass().add("hand");
        StackPane face = new StackPane(hand);
        face.setAlignment(Pos.CENTER_RIGHT);
        face.setMouseTransparent(true);
        StackPane dial = new StackPane(face);
        dial.getStyleClass().add("dial");
        dial.setAccessibleText(field.name() + " dial");
        PointerDrag drag = new PointerDrag(field, dial);
        dial.addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> {
            double degrees =
                    Math.toDegrees(Math.atan2(event.getY() - dial.getHeight() / 2, event.getX() - dial.getWidth() / 2));
            if (field.isDraggable()) {
                Value value = field.scale().at(degrees);
                drag.move(old -> value);
            }
        });
        refreshers.add(() -> {
            dial.setDisable(!field.isDraggable());
            face.setVisible(!field.isMixed());
            face.setRotate(field.scale().position(field.value()) % 360);
        });
        return dial;
    }
}
