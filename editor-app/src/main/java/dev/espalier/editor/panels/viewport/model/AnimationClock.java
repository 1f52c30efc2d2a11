package dev.espalier.editor.panels.viewport.model;

import dev.espalier.ecs.internal.level.effects.ShownFrame;
import dev.espalier.editor.ui.tasks.UiFutures;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * The time that animations in the viewport show. It has no steady tick: whatever is drawn asks for its next frame, so a
 * view in which nothing moves does no work. For the UI thread.
 */
public final class AnimationClock {
    /** While it is off, the time stays at 0. */
    public final BooleanProperty playing = new SimpleBooleanProperty(true);

    private final long startNanos = System.nanoTime();
    private final Runnable redraw;
    private long millis;
    private long wakeAt = ShownFrame.NEVER;

    public AnimationClock(Runnable redraw) {
        this.redraw = redraw;
        playing.addListener((property, before, now) -> redraw.run());
    }

    /** The same throughout one drawing. */
    public long millis() {
        return millis;
    }

    /** Begins a drawing. */
    void advance() {
        millis = playing.get() ? elapsed() : 0;
    }

    private long elapsed() {
        return (System.nanoTime() - startNanos) / 1_000_000;
    }

    /** Asks for a drawing at a time, which may be {@link ShownFrame#NEVER}. */
    public void redrawAt(long time) {
        if (time < wakeAt && playing.get()) {
            wakeAt = time;
            UiFutures.delayed((int) Math.max(1, Math.min(Integer.MAX_VALUE, time - elapsed())))
                    .execute(() -> {
                        if (wakeAt == time) {
                            wakeAt = ShownFrame.NEVER;
                            redraw.run();
                        }
                    });
        }
    }

    /** Whether a drawing has been asked for and is still to come. */
    public boolean isWaiting() {
        return wakeAt != ShownFrame.NEVER;
    }
}
