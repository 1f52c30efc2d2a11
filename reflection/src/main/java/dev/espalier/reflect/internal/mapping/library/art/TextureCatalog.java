package dev.espalier.reflect.internal.mapping.library.art;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the textures of a game, and keeps none of them alive. It makes no OpenGL call. Use it on the game's thread;
 * the methods for hooks are for any thread.
 */
public final class TextureCatalog {
    private static final Map<String, Integer> BYTES_PER_TEXEL =
            Map.of("Alpha", 1, "Intensity", 1, "LuminanceAlpha", 2, "RGB565", 2, "RGBA4444", 2, "RGB888", 3);

    private static final class Entry {
        final int id = LAST_ID.incrementAndGet();
        int revision;
    }

    private static final Map<Object, Entry> ENTRIES = new WeakHashMap<>();
    private static final AtomicInteger LAST_ID = new AtomicInteger();

    private TextureCatalog() {}

    /** A number from 1 that no other texture ever gets. Only the first call for a texture allocates. */
    public static int idOf(Object texture) {
        return entryOf(texture).id;
    }

    public static synchronized int revisionOf(Object texture) {
        return entryOf(texture).revision;
    }

    private static synchronized Entry entryOf(Object texture) {
        return ENTRIES.computeIfAbsent(texture, first -> new Entry());
    }

    /** For a hook: whether nobody has asked about any texture, so that changes need not be reported. */
    public static boolean isEmpty() {
        return LAST_ID.get() == 0;
    }

    /** For a hook: pixels are being written to the texture with this OpenGL name. */
    public static synchronized void uploading(int handle) {
        ENTRIES.forEach((texture, entry) -> {
            if (texture != null && (int) GdxFields.get(texture, "glHandle") == handle) {
                entry.revision++;
            }
        });
    }

    /** For a hook: the game is about to draw into a frame buffer. */
    public static synchronized void drawingInto(Object framebuffer) {
        Object attachments = GdxFields.find(framebuffer, "textureAttachments");
        if (attachments == null) {
            changed(GdxFields.find(framebuffer, "colorTexture"));
        } else {
            for (Object texture : (Object[]) GdxFields.get(attachments, "items")) {
                changed(texture);
            }
        }
    }

    private static void changed(@Nullable Object texture) {
        Entry entry = ENTRIES.get(texture);
        if (entry != null) {
            entry.revision++;
        }
    }

    /** The textures that have a number and have not been disposed of, oldest first. */
    public static synchronized List<Object> textures() {
        return ENTRIES.keySet().stream()
                .filter(TextureCatalog::isLoaded)
                .sorted(Comparator.comparingInt(TextureCatalog::idOf))
                .toList();
    }

    public static List<GameTexture> all() {
        return textures().stream().map(TextureCatalog::describe).toList();
    }

    /** Null once the texture has been disposed of or collected. */
    public static synchronized @Nullable Object find(int id) {
        for (Map.Entry<Object, Entry> each : ENTRIES.entrySet()) {
            Object texture = each.getKey();
            if (each.getValue().id == id && texture != null && isLoaded(texture)) {
                return texture;
            }
        }
        return null;
    }

    public static GameTexture describe(Object texture) {
        Object data = GdxFields.get(texture, "data");
        int width = (int) GdxFields.call(data, "getWidth");
        int height = (int) GdxFields.call(data, "getHeight");
        String format = formatOf(data);
        long bytes = (long) width * height * BYTES_PER_TEXEL.getOrDefault(format, 4);
        return new GameTexture(
                idOf(texture),
                revisionOf(texture),
                Objects.requireNonNullElse(GameArt.beside(texture.getClass()).knownName(texture), ""),
                width,
                height,
                Boolean.TRUE.equals(GdxFields.find(data, "useMipMaps")) ? bytes * 4 / 3 : bytes,
                format,
                GdxFields.get(texture, "minFilter").toString(),
                GdxFields.get(texture, "magFilter").toString(),
                GdxFields.get(texture, "uWrap").toString(),
                GdxFields.get(texture, "vWrap").toString());
    }

    /** Compressed data throws when it is asked for its format, and a pixmap may have been freed. */
    private static String formatOf(Object data) {
        return GdxFields.find(data, "format") instanceof Enum<?> format ? format.name() : "RGBA8888";
    }

    static boolean isLoaded(Object texture) {
        return (int) GdxFields.get(texture, "glHandle") != 0 && GdxFields.find(texture, "data") != null;
    }

    /** The path that the game loaded a texture from, if it did. */
    static @Nullable String fileOf(Object texture) {
        Object data = GdxFields.find(texture, "data");
        return pathOf(data == null ? null : GdxFields.find(data, "file"));
    }

    static @Nullable String pathOf(@Nullable Object handle) {
        return handle != null && GdxFields.find(handle, "file") instanceof File file
                ? file.getPath().replace('\\', '/')
                : null;
    }
}
