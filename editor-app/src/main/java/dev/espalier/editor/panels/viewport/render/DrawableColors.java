package dev.espalier.editor.panels.viewport.render;

import java.util.HashMap;
import java.util.Map;
import javafx.scene.paint.Color;

/** Reads the colours of sprites and shapes. For the UI thread. */
final class DrawableColors {
    private static final int MAX_REMEMBERED = 4_096;
    private static final Map<String, Color> PARSED = new HashMap<>();

    private DrawableColors() {}

    /** The empty text is no colour, and any other that is not a colour is magenta, so that it is noticed. */
    static Color parse(String text) {
        if (PARSED.size() > MAX_REMEMBERED) {
            PARSED.clear();
        }
        return PARSED.computeIfAbsent(text, it -> {
            try {
                return it.isEmpty() ? Color.TRANSPARENT : Color.web(it);
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                return Color.MAGENTA;
            }
        });
    }

    static Color faded(Color color, double opacity) {
        return color.deriveColor(0, 1, 1, opacity);
    }

    static int premultiplied(Color color) {
        double alpha = color.getOpacity() * 255;
        return (int) alpha << 24
                | (int) (color.getRed() * alpha) << 16
                | (int) (color.getGreen() * alpha) << 8
                | (int) (color.getBlue() * alpha);
    }
}
