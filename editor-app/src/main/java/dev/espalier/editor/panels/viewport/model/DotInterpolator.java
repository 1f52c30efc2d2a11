package dev.espalier.editor.panels.viewport.model;

import dev.espalier.ecs.internal.inspect.viewport.PositionDots;
import dev.espalier.reflect.internal.values.HandleBits;

/**
 * Interpolates many dots from where they are shown to their newest positions. A large pool takes the game several
 * frames to read within its budget, so without this the dots would move in jerks.
 */
public final class DotInterpolator {
    private static final int MIN_DOTS = 5_000;
    private static final int MAX_DOTS = 300_000;
    private static final long MAX_NANOS = 600_000_000;

    private final PositionDots from;
    private final PositionDots to;
    private final PositionDots shown;
    private final long start;
    private final long nanos;

    /** A dot that is new, or that went further than {@code jump}, is at its new place at once. */
    public DotInterpolator(PositionDots before, PositionDots to, double jump, long start, long nanos) {
        this.to = to;
        this.start = start;
        this.nanos = nanos;
        from = to.copy();
        int old = 0;
        for (int i = 0; i < to.size() && before.size() > 0; i++) {
            while (old < before.size() - 1 && HandleBits.index(before.entity(old)) < HandleBits.index(to.entity(i))) {
                old++;
            }
            double distance = Math.abs(before.x(old) - to.x(i)) + Math.abs(before.y(old) - to.y(i));
            if (before.entity(old) == to.entity(i) && distance <= jump) {
                from.move(i, before.x(old), before.y(old));
            }
        }
        shown = from.copy();
    }

    /** Fewer dots are updated often enough anyway, and more take too long to draw at every pulse. */
    static boolean suits(PositionDots dots, long nanosSinceLast) {
        return dots.size() >= MIN_DOTS && dots.size() <= MAX_DOTS && nanosSinceLast <= MAX_NANOS;
    }

    /** The interpolated dots; {@link #advance} changes them in place. */
    public PositionDots dots() {
        return shown;
    }

    /** Moves the dots to where they are at this time, and says whether they have further to go. */
    public boolean advance(long now) {
        double done = (double) (now - start) / nanos;
        for (int i = 0; done < 1 && i < to.size(); i++) {
            shown.move(i, from.x(i) + (to.x(i) - from.x(i)) * done, from.y(i) + (to.y(i) - from.y(i)) * done);
        }
        return done < 1;
    }
}
