package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.GAME;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.EXPIRED;

import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import java.util.List;

/** The internal methods for the art of the libGDX application around a world. */
public interface ArtMessages {
    /** The loaded textures that the game holds or has drawn. */
    @Rpc(
            name = "game.textures",
            effect = READ,
            traits = {LIVE, GAME, INTERNAL})
    record ArtTextures() implements RpcCall<List<GameTexture>> {}

    /** Searches the game for its art each time, so it is not for a subscription. */
    @Rpc(
            name = "game.art",
            effect = READ,
            traits = {LIVE, GAME, INTERNAL})
    record ArtList() implements RpcCall<ArtListing> {}

    @Rpc(
            name = "game.texture",
            effect = READ,
            traits = {LIVE, GAME, INTERNAL},
            errors = EXPIRED)
    record ArtPixels(int texture) implements RpcCall<TextureImage> {}

    /** The data is what {@code TexturePixels} encodes. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record TextureImage(GameTexture texture, byte[] data) {}
}
