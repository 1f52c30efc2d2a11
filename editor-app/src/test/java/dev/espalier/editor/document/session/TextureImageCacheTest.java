package dev.espalier.editor.document.session;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.TextureImage;
import dev.espalier.editor.testing.Fx;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.internal.mapping.library.art.TexturePixels;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TextureImageCacheTest {
    private int revision;
    private int fetches;

    private final TextureImageCache cache = new TextureImageCache(call -> {
        fetches++;
        GameTexture texture = new GameTexture(call.texture(), revision, "", 2, 1, 8, "RGBA8888", "", "", "", "");
        byte[] rgba = {1, 2, 3, -1, (byte) revision, 0, 0, -1};
        return call.texture() == 1
                ? CompletableFuture.completedFuture(
                        new TextureImage(texture, TexturePixels.encode(ByteBuffer.wrap(rgba))))
                : CompletableFuture.failedFuture(new IllegalStateException("disposed"));
    });

    @Test
    void aTextureTravelsOnceForEachRevisionAndTheOldOneIsShownMeanwhile() {
        TextureImageCache.Loaded first = Fx.await(() -> cache.load(1, 0));
        assertThat(first.argb()).containsExactly(0xff010203, 0xff000000);
        assertThat(Fx.get(() -> cache.get(1, 0))).isSameAs(first);
        assertThat(fetches).isEqualTo(1);

        revision = 5;
        assertThat(Fx.get(() -> cache.get(1, 4))).isSameAs(first);

        Fx.until(() -> cache.arrivals().getValue().intValue() == 2);
        assertThat(Fx.await(() -> cache.load(1, 5))
                        .cut(new TexelBox(1, 0, 1, 1), 9)
                        .getPixelReader()
                        .getArgb(0, 0))
                .isEqualTo(0xff050000);
        assertThat(fetches).isEqualTo(2);
    }

    @Test
    void aRefusedTextureIsNotAskedForAgain() {
        for (int i = 0; i < 2; i++) {
            assertThatThrownBy(() -> Fx.await(() -> cache.load(2, 0))).hasStackTraceContaining("disposed");
        }

        assertThat(fetches).isEqualTo(1);
    }
}
