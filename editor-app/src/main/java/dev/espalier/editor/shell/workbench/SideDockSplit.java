package dev.espalier.editor.shell.workbench;

import javafx.beans.binding.Bindings;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** A split pane with a main part, and a side part whose size in pixels is a setting that all tabs share. */
final class SideDockSplit extends SplitPane {
    /** How much room the side part has: that of its tabs alone, that of the setting, or all that can be spared. */
    enum Fit {
        FOLDED,
        USUAL,
        LARGE
    }

    private static final double MIN_SIDE = 30;
    private static final double MIN_MAIN = 160;

    final ObjectProperty<Fit> fit = new SimpleObjectProperty<>(Fit.USUAL);

    private final Side side;
    private final DoubleProperty wanted = new SimpleDoubleProperty();
    private double placedExtent;
    private double placedSize;
    private double pressedAt;

    SideDockSplit(Region main, Side side, Region part, DoubleProperty size) {
        this.side = side;
        setOrientation(side.isVertical() ? Orientation.HORIZONTAL : Orientation.VERTICAL);
        getItems().setAll(side == Side.LEFT ? part : main, side == Side.LEFT ? main : part);
        getStyleClass().add("side-split");
        setResizableWithParent(part, false);
        part.setMinSize(MIN_SIDE, MIN_SIDE);
        main.setMinSize(MIN_MAIN, MIN_MAIN);
        wanted.bind(Bindings.createDoubleBinding(
                () -> switch (fit.get()) {
                    case FOLDED -> MIN_SIDE;
                    case USUAL -> size.get();
                    case LARGE -> Double.MAX_VALUE;
                },
                fit,
                size));
        wanted.addListener((property, before, now) -> requestLayout());
        // Only a drag changes the setting: a small window squeezes the part without being remembered.
        addEventFilter(MouseEvent.MOUSE_PRESSED, press -> pressedAt = getDividerPositions()[0]);
        addEventFilter(MouseEvent.MOUSE_RELEASED, release -> {
            double position = getDividerPositions()[0];
            if (position != pressedAt && !release.isStillSincePress()) {
                size.set(extent() * (side == Side.LEFT ? position : 1 - position));
                fit.set(Fit.USUAL);
            }
        });
    }

    /** Goes to that fit, or from it back to the usual one. */
    void toggle(Fit other) {
        fit.set(fit.get() == other ? Fit.USUAL : other);
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (extent() > 0 && (extent() != placedExtent || wanted.get() != placedSize)) {
            placedExtent = extent();
            placedSize = wanted.get();
            double share = Math.min(1, placedSize / placedExtent);
            setDividerPosition(0, side == Side.LEFT ? share : 1 - share);
            super.layoutChildren();
        }
    }

    private double extent() {
        return side.isVertical() ? getWidth() : getHeight();
    }
}
