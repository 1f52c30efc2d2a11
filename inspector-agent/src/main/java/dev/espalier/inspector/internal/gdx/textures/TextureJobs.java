package dev.espalier.inspector.internal.gdx.textures;

import com.badlogic.gdx.graphics.Texture;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtList;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtPixels;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtTextures;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.TextureImage;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.inspector.internal.gdx.calls.FrameJob;
import dev.espalier.inspector.internal.gdx.calls.GameCalls;
import dev.espalier.inspector.internal.gdx.calls.RenderedFrame;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TextureCatalog;
import dev.espalier.reflect.internal.mapping.library.art.TexturePixels;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of the methods in {@code ArtMessages}. */
public final class TextureJobs {
    private TextureJobs() {}

    public static void bindTo(GameCalls calls) {
        calls.bind(
                ArtTextures.class,
                (call, asked) -> afterFrame(() -> {
                    List<GameTexture> textures = GameArt.beside(Texture.class).textures();
                    return () -> textures;
                }));
        calls.bind(
                ArtList.class,
                (call, asked) -> afterFrame(() -> {
                    ArtListing listing = GameArt.beside(Texture.class).list();
                    return () -> listing;
                }));
        calls.bind(ArtPixels.class, (call, asked) -> afterFrame(() -> pixels(call.texture())));
    }

    private static Supplier<TextureImage> pixels(int id) {
        if (!(TextureCatalog.find(id) instanceof Texture texture)) {
            throw new ServiceCallException(RpcErrorCode.EXPIRED, "the game has no texture " + id + " any more");
        }
        GameTexture about = TextureCatalog.describe(texture);
        ByteBuffer pixels = TextureReader.read(texture, about);
        return () -> new TextureImage(about, TexturePixels.encode(pixels));
    }

    /** The work on the game's thread gives the rest, which is done on the caller's. */
    private static <R> FrameJob<R> afterFrame(Supplier<Supplier<R>> work) {
        return new FrameJob<>() {
            private @Nullable Supplier<R> rest;

            @Override
            public boolean afterRender(RenderedFrame frame) {
                rest = work.get();
                return true;
            }

            @Override
            public R finish() {
                return Objects.requireNonNull(rest).get();
            }
        };
    }
}
