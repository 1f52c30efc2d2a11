package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.ui.widgets.TextClipboard;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The system's clipboard, which holds text, and beside it the archive of the last copy. That archive is pasted for as
 * long as the clipboard still holds the text that went with it.
 */
final class EntityClipboard {
    /** The one that all tabs share. */
    static final EntityClipboard SYSTEM = new EntityClipboard(TextClipboard::text, TextClipboard::copy);

    /**
     * What to paste.
     *
     * @param sameWorld whether it is going back into the world it came from, where its outside references are valid
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record Content(byte[] archive, boolean sameWorld) {}

    private final Supplier<String> reader;
    private final Consumer<String> writer;
    private byte[] archive = {};
    private String archiveText = "";
    private LevelLinkHost.@Nullable CutEntities cut;
    private WeakReference<Object> origin = new WeakReference<>(null);

    EntityClipboard(Supplier<String> reader, Consumer<String> writer) {
        this.reader = reader;
        this.writer = writer;
    }

    void putText(String text) {
        put(text, new byte[0], this);
    }

    /** Keeps an archive, and a token for the world that it came from. */
    void put(String text, byte[] bytes, Object world) {
        writer.accept(text);
        archive = bytes;
        cut = null;
        archiveText = plain(text);
        origin = new WeakReference<>(world);
    }

    /** Says that the last copy was cut from a level. */
    void wasCut(LevelLinkHost.CutEntities from) {
        cut = from;
    }

    /** Where the content was cut from, if it was, and has not been pasted yet. */
    @SuppressWarnings("ReferenceEquality") // Equal bytes from the system's clipboard are no cut.
    LevelLinkHost.@Nullable CutEntities takeCut(Content content) {
        LevelLinkHost.CutEntities taken = content.archive() == archive ? cut : null;
        cut = null;
        return taken;
    }

    /** Null if the clipboard holds neither a copy nor a scene. */
    @Nullable
    Content get(Object world) {
        String text = reader.get();

        if (archive.length > 0 && plain(text).equals(archiveText)) {
            return new Content(archive, world.equals(origin.get()));
        }
        return text.contains("espalier.scene") ? new Content(text.getBytes(StandardCharsets.UTF_8), false) : null;
    }

    /** Some systems change the line ends of what passes through their clipboard. */
    private static String plain(String text) {
        return text.replace("\r\n", "\n");
    }
}
