package dev.espalier.editor.panels.fields.view;

import atlantafx.base.controls.ProgressSliderSkin;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.NumberScale;
import dev.espalier.editor.ui.widgets.Widgets;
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
final class NumberFieldEditor {
    private static final double BOX_BESIDE_SLIDER = 64;

    private final FieldModel field;
    private final List<Runnable> refreshers = new ArrayList<>();
    private boolean showing;

    private NumberFieldEditor(FieldModel field) {
        this.field = field;
    }

    static FieldEditor of(FieldModel field) {
        return new NumberFieldEditor(field).build();
    }

    private FieldEditor build() {
        FieldTextBox box = new FieldTextBox(field, new TextField());
        NumberKeyStepper.install(field, box.control());
        refreshers.add(box::refresh);
        Region number = withUnit(box);
        HBox row = FieldEditor.row(number);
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

    private Region withUnit(FieldTextBox box) {
        if (field.scale().unit().isEmpty()) {
            return box.control();
        }
        Label unit = new Label(field.scale().unit());
        unit.getStyleClass().add("unit");
        unit.setMouseTransparent(true);
        box.control().getStyleClass().add("with-unit");
        StackPane.setAlignment(unit, Pos.CENTER_RIGHT);
        return Widgets.stretch(new StackPane(box.control(), unit));
    }

    private Slider slider() {
        NumberScale scale = field.scale();
        Slider slider = Widgets.stretch(new Slider(scale.min(), scale.max(), scale.min()));
        slider.setAccessibleText(field.name() + " slider");
        slider.setBlockIncrement(scale.step(false).doubleValue());
        slider.getStyleClass().add("small");
        slider.setSkin(new ProgressSliderSkin(slider));
        FieldPointerDrag drag = new FieldPointerDrag(field, slider);
        NumberKeyStepper.install(field, slider);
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
                    FieldEditor.FAINT, field.isMixed() || field.value().isNull());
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
        FieldPointerDrag drag = new FieldPointerDrag(field, dial);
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
