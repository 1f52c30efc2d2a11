package dev.espalier.editor.panels.fields;

/** The brightness of a changed value's highlight: a flash that fades, or a faint mark while it keeps changing. */
public final class ChangeHighlight {
    public static final double STEADY = 0.35;

    private static final long FADE_MILLIS = 900;
    private static final long HOLD_MILLIS = 400;

    private long last = Long.MIN_VALUE / 2;
    private long began = last;

    public void changed(long millis) {
        if (level(millis) == 0) {
            began = millis;
        }
        last = millis;
    }

    /** From 0, for no mark, to 1. */
    public double level(long millis) {
        double flash = 1 - (double) (millis - began) / FADE_MILLIS;
        double steady = STEADY * Math.min(1, 1 - (double) (millis - last - HOLD_MILLIS) / FADE_MILLIS);
        return Math.max(0, Math.max(flash, steady));
    }
}
