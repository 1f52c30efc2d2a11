package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.GAME;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.EXPIRED;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods that tell what a libGDX game draws, and their results. */
public interface PictureMessages {
    /** The draw calls of the game's next frame. With {@code sources}, each owner has its place in the source. */
    @Rpc(
            name = "game.frame",
            effect = READ,
            traits = {INTERNAL, LIVE, GAME})
    record GameFrame(@Option boolean sources) implements RpcCall<EncodedPicture> {}

    /** All the tiles of a layer that a frame has listed, as a frame of their own. */
    @Rpc(
            name = "game.tiles",
            effect = READ,
            traits = {INTERNAL, LIVE, GAME},
            errors = EXPIRED)
    record GameTiles(int layer) implements RpcCall<EncodedPicture> {}

    /** The data is a frame in the encoding of the {@code picture} package. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record EncodedPicture(byte[] data) {}

    @Rpc(
            name = "game.pick",
            effect = READ,
            traits = {LIVE, GAME})
    @Summary("Tells what drew a pixel of the game's window, topmost first.")
    record GamePick(
            @Param("Window pixels from the left.") double x,
            @Param("Window pixels from the top.") double y,

            @Option("Also finds what is drawn outside the window or its viewport.")
            boolean unclipped)
            implements RpcCall<List<PickedShape>> {
        public GamePick(double x, double y) {
            this(x, y, false);
        }
    }

    /**
     * One thing that shows at a pixel.
     *
     * @param texture its file, or a label for one that has none; null for a plain colour
     * @param batch its index among the frame's draw calls
     */
    record PickedShape(
            @OrNull @Nullable String entity,
            @OrNull @Nullable String system,
            @OrNull @Nullable String texture,
            @OrNull @Nullable SourcePlace at,
            @OrNull @Nullable PickedRegion region,
            @OrNull @Nullable String actor,
            @OrNull @Nullable String tileLayer,
            int batch) {}

    /** A part of a texture, in its pixels from the top left. */
    record PickedRegion(@OrNull @Nullable String name, int x, int y, int width, int height) {}
}
