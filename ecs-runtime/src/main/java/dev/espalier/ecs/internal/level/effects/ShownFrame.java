package dev.espalier.ecs.internal.level.effects;

import dev.espalier.ecs.level.SpriteFrames;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The frame of a repeating animation at some time.
 *
 * @param until when the next frame begins, or {@link #NEVER}
 */
public record ShownFrame<T>(T frame, long until) {
    public static final long NEVER = Long.MAX_VALUE;

    /** Null if there are no frames. Those of no length are skipped, and if all are, the first stays. */
    public static <T> @Nullable ShownFrame<T> at(List<T> frames, ToIntFunction<T> lengths, long start, long millis) {
        long total = 0;
        for (T frame : frames) {
            total += Math.max(0, lengths.applyAsInt(frame));
        }
        long rest = total == 0 ? 0 : Math.floorMod(millis - start, total);
        for (T frame : frames) {
            int length = Math.max(0, lengths.applyAsInt(frame));
            rest -= length;
            if (rest < 0) {
                return new ShownFrame<>(frame, length == total ? NEVER : millis - rest);
            }
        }
        return frames.isEmpty() || frames.get(0) == null ? null : new ShownFrame<>(frames.get(0), NEVER);
    }

    /** Null if the sprite shows its own picture. */
    public static @Nullable ShownFrame<SpriteFrames.Frame> at(@Nullable SpriteFrames animation, long millis) {
        if (animation == null || !animation.playing || animation.frames == null) {
            return null;
        }
        return at(animation.frames, it -> it == null ? 0 : it.millis(), animation.startMillis, millis);
    }
}
