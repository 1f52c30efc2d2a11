package dev.espalier.inspector.internal.gdx.calls;

import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.gdx.pause.PausedTimers;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The factor by which the game's delta time and libGDX's timers are multiplied, and who holds it. */
public final class GameSpeed {
    private static final double SLOWEST = 0.01;
    private static final double FASTEST = 16;

    /** Games commonly cap their delta time here, as {@code Stage.act()} does. */
    private static final double LONGEST_SAFE_SECONDS = 1 / 30.0;

    /** @param port null if the speed lasts until the agent goes */
    private record Setting(
            double scale,
            @Nullable WeakReference<Object> port,
            @Nullable String subscription) {}

    private static final Setting NORMAL = new Setting(1, null, null);

    private final AtomicReference<Setting> setting = new AtomicReference<>(NORMAL);
    private double timerMillisOwed;

    /** A world that the game has dropped can no longer report that its client has gone. */
    double scale() {
        Setting now = Objects.requireNonNull(setting.get());
        return now.port() != null && now.port().refersTo(null) ? 1 : now.scale();
    }

    void set(double scale, Object port, @Nullable String subscription) {
        if (!(scale >= SLOWEST && scale <= FASTEST)) {
            throw new ServiceCallException(
                    RpcErrorCode.BAD_VALUE,
                    "the speed can be from 0.01 to 16, not " + scale
                            + (scale == 0 ? "; world.pause stops the game" : ""));
        }
        setting.set(
                scale == 1
                        ? NORMAL
                        : new Setting(scale, subscription == null ? null : new WeakReference<>(port), subscription));
    }

    boolean release(Object port, @Nullable String subscription) {
        Setting now = Objects.requireNonNull(setting.get());
        return now.port() != null
                && now.port().refersTo(port)
                && (subscription == null || subscription.equals(now.subscription()))
                && setting.compareAndSet(now, NORMAL);
    }

    public boolean isNormal() {
        return scale() == 1;
    }

    /** Into how many renders a frame that took this long is divided, so that a cap on the delta time loses no speed. */
    public int rendersFor(float seconds) {
        return (int) Math.max(1, Math.ceil(seconds / Math.max(seconds, LONGEST_SAFE_SECONDS) * scale()));
    }

    /**
     * The delta time for a frame that took this long. On the game's thread.
     *
     * @param movesTimers true for only one of the windows, which share the timers
     */
    public float apply(float seconds, boolean movesTimers) {
        double scaled = seconds * scale();
        timerMillisOwed += movesTimers ? (seconds - scaled) * 1000 : 0;
        long whole = (long) timerMillisOwed;
        if (whole != 0) {
            timerMillisOwed -= (double) whole;
            PausedTimers.delay(whole);
        }
        return (float) scaled;
    }
}
