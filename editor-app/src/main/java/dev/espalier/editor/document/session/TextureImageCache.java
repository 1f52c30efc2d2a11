package dev.espalier.editor.document.session;

import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtPixels;
import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.TextureImage;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.internal.mapping.library.art.TexturePixels;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import org.jspecify.annotations.Nullable;

/** The pixels of a running game's textures, each fetched once for each revision. Use it on the UI thread. */
public final class TextureImageCache {
    /** Beyond this many pixels, textures that have not been asked for lately are dropped. */
    private static final long MAX_PIXELS = Runtime.getRuntime().maxMemory() / 24;

    /** Dropping a texture that is still being shown would have it fetched again and again. */
    private static final long MIN_UNUSED_NANOS = 5_000_000_000L;

    /** One revision of a texture. Its first row is where v is 0. */
    public static final class Loaded {
        private final GameTexture texture;
        private final int[] argb;

        public Loaded(GameTexture texture, int[] argb) {
            this.texture = texture;
            this.argb = argb;
        }

        public GameTexture texture() {
            return texture;
        }

        /** The colours as the texture holds them. Any thread may read them, and none may write. */
        public int[] argb() {
            return argb;
        }

        /** A part of it, with every few pixels left out if a side would be longer than the limit. Edges wrap around. */
        public Image cut(TexelBox box, int maxSide) {
            int step = 1 + (Math.max(box.width(), box.height()) - 1) / maxSide;
            WritableImage part = new WritableImage(Math.max(1, box.width() / step), Math.max(1, box.height() / step));
            int[] row = new int[(int) part.getWidth()];
            for (int y = 0; y < part.getHeight(); y++) {
                int start = Math.floorMod(box.y() + y * step, texture.height()) * texture.width();
                for (int x = 0; x < row.length; x++) {
                    row[x] = argb[start + Math.floorMod(box.x() + x * step, texture.width())];
                }
                part.getPixelWriter()
                        .setPixels(0, y, row.length, 1, PixelFormat.getIntArgbInstance(), row, 0, row.length);
            }
            return part;
        }
    }

    private static final class Entry {
        @Nullable
        Loaded loaded;

        @Nullable
        CompletableFuture<Loaded> fetch;

        int asked;
        long usedAt;
    }

    private final Function<ArtPixels, CompletableFuture<TextureImage>> game;
    private final Map<Integer, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final ReadOnlyIntegerWrapper arrivals = new ReadOnlyIntegerWrapper();

    public TextureImageCache(Function<ArtPixels, CompletableFuture<TextureImage>> game) {
        this.game = game;
    }

    /** Changes whenever pixels have arrived. */
    public ObservableValue<Number> arrivals() {
        return arrivals.getReadOnlyProperty();
    }

    /** The newest revision that is here, if any. One that is older than this revision is fetched anew. */
    public @Nullable Loaded get(int id, int revision) {
        var unused = load(id, revision);
        return Objects.requireNonNull(entries.get(id)).loaded;
    }

    /**
     * This revision or a later one. While a texture is being fetched, that fetch is the answer. A revision that the
     * game has refused is not asked for again.
     */
    public CompletableFuture<Loaded> load(int id, int revision) {
        Entry entry = entries.computeIfAbsent(id, first -> new Entry());
        entry.usedAt = System.nanoTime();
        CompletableFuture<Loaded> fetch = entry.fetch;
        if (fetch == null || (fetch.isDone() && revision - entry.asked > 0)) {
            entry.asked = revision;
            fetch = UiFutures.onUi(game.apply(new ArtPixels(id)).thenApplyAsync(TextureImageCache::decode))
                    .whenComplete((loaded, failure) -> arrived(entry, loaded, failure));
            entry.fetch = fetch;
        }
        return fetch.copy();
    }

    private static Loaded decode(TextureImage image) {
        GameTexture texture = image.texture();
        return new Loaded(texture, TexturePixels.decode(image.data(), texture.width(), texture.height()));
    }

    private void arrived(Entry entry, @Nullable Loaded loaded, @Nullable Throwable failure) {
        if (loaded != null) {
            entry.loaded = loaded;
            entry.asked = loaded.texture().revision();
            dropUnused();
            arrivals.set(arrivals.get() + 1);
        } else if (failure != null
                && failure.getCause() instanceof RpcException error
                && List.of("NOT_TICKING", "BUSY").contains(error.reason())) {
            entry.fetch = null;
        }
    }

    private void dropUnused() {
        long pixels =
                entries.values().stream().mapToLong(TextureImageCache::pixelsOf).sum();
        long now = System.nanoTime();
        for (Iterator<Entry> oldestFirst = entries.values().iterator();
                pixels > MAX_PIXELS && oldestFirst.hasNext(); ) {
            Entry entry = oldestFirst.next();
            if (now - entry.usedAt > MIN_UNUSED_NANOS) {
                pixels -= pixelsOf(entry);
                oldestFirst.remove();
            }
        }
    }

    private static long pixelsOf(Entry entry) {
        return entry.loaded == null ? 0 : entry.loaded.argb().length;
    }

    /** Forgets everything, since the numbers of another run of the game mean other textures. */
    public void clear() {
        entries.clear();
    }
}
