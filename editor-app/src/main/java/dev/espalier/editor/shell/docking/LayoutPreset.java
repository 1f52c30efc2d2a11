package dev.espalier.editor.shell.docking;

import dev.espalier.editor.shell.docking.DockTree.Fit;
import dev.espalier.editor.shell.docking.DockTree.Leaf;
import dev.espalier.editor.shell.docking.DockTree.Split;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.geometry.Side;

/** The layouts to start from. */
public enum LayoutPreset {
    /** A large viewport, with the palettes above the inspector. */
    DESIGN("Design"),
    /** Every panel. */
    DEBUG("Debug");

    /** In a narrower window, the Design layout folds its left dock to leave the room to the viewport. */
    private static final int WIDE_WINDOW = 1400;

    private final String title;

    LayoutPreset(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** The name in settings and style sheets. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    DockLayout forWindow(double width, double height) {
        boolean design = this == DESIGN;
        DockTree middle = new Split("bottom", Side.BOTTOM, 204, new Leaf("bottom"), new Leaf("centre"));
        DockTree left = design
                ? new Leaf("left").with(width < WIDE_WINDOW ? Fit.FOLDED : Fit.USUAL)
                : new Split("browser", Side.BOTTOM, 280, new Leaf("browser"), new Leaf("left"));
        DockTree right = design
                ? new Split("palette", Side.TOP, (int) (height * 0.49), new Leaf("palette"), new Leaf("right"))
                : new Leaf("right");
        DockTree rest = new Split("left", Side.LEFT, design ? 280 : 270, left, middle);
        return new DockLayout(new Split("right", Side.RIGHT, design ? 312 : 350, right, rest), List.of(), Map.of());
    }
}
