package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.DESCRIBE;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.GAME;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_VALUE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import org.jspecify.annotations.Nullable;

/** The methods for the pixels and the speed of the libGDX application around a world. */
public interface GameMessages {
    /** The capability of a world whose game has a window that the agent can read. */
    String PICTURE = "picture";

    /** The capability of a world whose game takes {@code game.speed}. */
    String SPEED = "speed";

    @Rpc(
            name = "game.screenshot",
            effect = READ,
            traits = {LIVE, GAME},
            errors = ILLEGAL_STATE)
    @Summary("The game's current frame as a PNG image.")
    record GameScreenshot() implements RpcCall<Screenshot> {}

    /** On a HiDPI display the image has more pixels than the window. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record Screenshot(int width, int height, int windowWidth, int windowHeight, byte[] data) {}

    /**
     * The current frame, uncompressed, for a view that follows the game.
     *
     * @param width with the height, the size of the view; the frame is reduced by a whole factor that still fills it
     * @param held the frame that the caller has, which is not sent again
     */
    @Rpc(
            name = "game.pixels",
            effect = READ,
            traits = {LIVE, GAME, INTERNAL},
            errors = ILLEGAL_STATE)
    record GamePixelsCall(
            int width, int height, @Option @Nullable Long held) implements RpcCall<GamePixels> {}

    /** Three bytes a pixel, top row first; or no data if this is the frame that the caller holds. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record GamePixels(long frame, int width, int height, int windowWidth, int windowHeight, byte[] data) {}

    @Rpc(
            name = "game.speed",
            effect = CONTROL,
            traits = {LIVE, GAME},
            errors = BAD_VALUE)
    @Summary("Multiplies the game's delta time.")
    record GameSpeedCall(
            @Param("From 0.01 to 16; 1 is the game's own speed.")
            double scale,

            @Option("The speed returns to 1 when this subscription's stream ends.") @Nullable
            String subscription)
            implements RpcCall<SpeedResult> {
        public GameSpeedCall(double scale) {
            this(scale, OWN_STREAM);
        }
    }

    /** Reads the speed, which another tool may have set. */
    @Rpc(
            name = "game.currentSpeed",
            effect = DESCRIBE,
            traits = {LIVE, GAME, INTERNAL})
    record CurrentSpeed() implements RpcCall<SpeedResult> {}

    record SpeedResult(double scale) {}
}
