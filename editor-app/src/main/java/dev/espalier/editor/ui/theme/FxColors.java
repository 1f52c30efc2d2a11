package dev.espalier.editor.ui.theme;

import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Converts between JavaFX colours and the text and ARGB forms that worlds store. */
public final class FxColors {
    private static final int MAX_REMEMBERED = 4_096;
    private static final Map<String, Color> PARSED = new HashMap<>();

    private FxColors() {}

    public static Color of(int argb) {
        return Color.rgb(argb >> 16 & 0xff, argb >> 8 & 0xff, argb & 0xff, (argb >>> 24) / 255.0);
    }

    /** Reads a colour as the runtime does, except that no text is no colour. For the UI thread. */
    public static Color parse(@Nullable String text) {
        if (PARSED.size() > MAX_REMEMBERED) {
            PARSED.clear();
        }
        return text == null || text.isEmpty()
                ? Color.TRANSPARENT
                : PARSED.computeIfAbsent(text, it -> of(ArgbColors.parse(it)));
    }

    public static Color faded(Color color, double opacity) {
        return color.deriveColor(0, 1, 1, opacity);
    }

    public static int premultiplied(Color color) {
        double alpha = color.getOpacity() * 255;
        return (int) alpha << 24
                | (int) (color.getRed() * alpha) << 16
                | (int) (color.getGreen() * alpha) << 8
                | (int) (color.getBlue() * alpha);
    }
}
