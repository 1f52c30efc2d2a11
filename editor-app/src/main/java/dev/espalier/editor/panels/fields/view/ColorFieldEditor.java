package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.ColorValues;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape;
import dev.espalier.editor.ui.theme.FxColors;
import dev.espalier.editor.ui.widgets.AnchoredPopOver;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Background;
import javafx.scene.layout.BackgroundFill;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.paint.CycleMethod;
import javafx.scene.paint.LinearGradient;
import javafx.scene.paint.Paint;
import javafx.scene.paint.Stop;
import javafx.scene.shape.Circle;

/**
 * A swatch and its hex text. The swatch opens pads for shade, hue and opacity. Unlike JavaFX's picker, a drag on one
 * shows in the game as it goes, and is one step of the history.
 */
final class ColorFieldEditor {
    private static final double WIDTH = 200;
    private static final double SHADE_HEIGHT = 130;
    private static final double BAR_HEIGHT = 14;
    private static final Paint CHECKS = new LinearGradient(
            0, 0, 5, 5, false, CycleMethod.REPEAT, new Stop(0.5, Color.gray(0.55)), new Stop(0.5, Color.gray(0.8)));

    private final FieldModel field;
    private final Region patch = new Region();
    private final Button swatch = new Button("", patch);
    private final FieldTextBox hex;
    private final List<Pad> pads = new ArrayList<>();
    // Kept apart from the stored colour, which forgets its hue when it is grey or black.
    private double hue;
    private double saturation;
    private double brightness = 1;
    private double opacity = 1;

    private ColorFieldEditor(FieldModel field) {
        this.field = field;
        hex = new FieldTextBox(field, new TextField());
        swatch.getStyleClass().add("swatch");
        swatch.setAccessibleText(field.name() + " picker");
        swatch.setOnAction(event -> open());
    }

    static FieldEditor of(FieldModel field) {
        ColorFieldEditor editor = new ColorFieldEditor(field);
        return new FieldEditor(
                FieldEditor.row(editor.swatch, editor.hex.control()), editor.hex.control(), editor::refresh);
    }

    private void refresh() {
        hex.refresh();
        swatch.setDisable(!field.isDraggable());
        OptionalInt stored = ColorValues.argb(field.shape(), field.value());
        boolean known = stored.isPresent() && !field.isMixed();
        Background fill = known ? layers(CHECKS, FxColors.of(stored.getAsInt())) : layers(CHECKS);
        if (!fill.equals(patch.getBackground())) {
            patch.setBackground(fill);
        }
        boolean held = pads.stream().anyMatch(pad -> pad.drag.isMoving());
        if (stored.isPresent() && stored.getAsInt() != argb() && !held) {
            Color color = FxColors.of(stored.getAsInt());
            hue = color.getSaturation() == 0 ? hue : color.getHue();
            saturation = color.getSaturation();
            brightness = color.getBrightness();
            opacity = color.getOpacity();
            paintPads();
        }
    }

    private void open() {
        pads.clear();
        pads.add(new Pad("shade", SHADE_HEIGHT, (x, y) -> {
            saturation = x;
            brightness = 1 - y;
        }));
        pads.add(new Pad("hue", BAR_HEIGHT, (x, y) -> hue = x * 360));
        pads.add(new Pad("opacity", BAR_HEIGHT, (x, y) -> opacity = x));
        Widgets.present(
                pads.get(2),
                field.shape().type() == null || field.shape().type().field("a") != null);
        paintPads();
        VBox content = new VBox(pads.toArray(Pad[]::new));
        AnchoredPopOver popOver = new AnchoredPopOver(Widgets.styled(content, "color-popover"), WIDTH);
        popOver.setOnHidden(event -> pads.clear());
        // The pads take no keys, and the hex box that Tab moves on to lies under the popup.
        popOver.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                popOver.hide();
            }
        });
        popOver.open(swatch);
    }

    private void paintPads() {
        if (pads.isEmpty()) {
            return;
        }
        Color[] spectrum = new Color[7];
        for (int i = 0; i < spectrum.length; i++) {
            spectrum[i] = Color.hsb(60.0 * i, 1, 1);
        }
        Paint tint = ramp(1, 0, Color.WHITE, Color.hsb(hue, 1, 1));
        Paint fade = ramp(1, 0, Color.hsb(hue, saturation, brightness, 0), Color.hsb(hue, saturation, brightness));
        pads.get(0).display(saturation, 1 - brightness, tint, ramp(0, 1, Color.TRANSPARENT, Color.BLACK));
        pads.get(1).display(hue / 360, 0.5, ramp(1, 0, spectrum));
        pads.get(2).display(opacity, 0.5, CHECKS, fade);
    }

    private int argb() {
        Color color = Color.hsb(hue, saturation, brightness);
        int argb = 0;
        for (double channel : new double[] {opacity, color.getRed(), color.getGreen(), color.getBlue()}) {
            argb = (argb << 8) | (int) Math.round(channel * 255);
        }
        return argb;
    }

    private static Paint ramp(double towardsX, double towardsY, Color... colors) {
        List<Stop> stops = new ArrayList<>();
        for (Color color : colors) {
            stops.add(new Stop(stops.size() / (colors.length - 1.0), color));
        }
        return new LinearGradient(0, 0, towardsX, towardsY, true, CycleMethod.NO_CYCLE, stops);
    }

    private static Background layers(Paint... paints) {
        return new Background(List.of(paints).stream()
                .map(paint -> new BackgroundFill(paint, null, null))
                .toArray(BackgroundFill[]::new));
    }

    /** An area that reports where it is pressed, from 0 to 1 on each axis. */
    private final class Pad extends Pane {
        private final FieldPointerDrag drag = new FieldPointerDrag(field, this);
        private final Circle knob = new Circle(5);
        private final BiConsumer<Double, Double> picked;

        Pad(String name, double height, BiConsumer<Double, Double> picked) {
            this.picked = picked;
            knob.getStyleClass().add("knob");
            knob.setManaged(false);
            getChildren().add(knob);
            setAccessibleText(field.name() + " " + name);
            setPrefSize(WIDTH, height);
            addEventHandler(MouseEvent.MOUSE_PRESSED, this::pick);
            addEventHandler(MouseEvent.MOUSE_DRAGGED, this::pick);
        }

        void display(double x, double y, Paint... paints) {
            knob.setCenterX(x * WIDTH);
            knob.setCenterY(y * getPrefHeight());
            setBackground(layers(paints));
        }

        private void pick(MouseEvent event) {
            if (drag.isPressed()) {
                picked.accept(
                        Math.max(0, Math.min(1, event.getX() / WIDTH)),
                        Math.max(0, Math.min(1, event.getY() / getPrefHeight())));
                paintPads();
                FieldShape shape = field.shape();
                int argb = argb();
                drag.move(old -> ColorValues.stored(shape, old, argb));
            }
        }
    }
}
