package dev.espalier.editor.panels.tiles;

import dev.espalier.editor.ui.widgets.TextClipboard;
import org.jspecify.annotations.Nullable;

/** The last copied block, which all tabs share. It counts for as long as the system's clipboard holds its text. */
final class TileClipboard {
    /**
     * A block and a pack of its entities, in their order.
     *
     * @param world stands for the world that it came from, where the entities' references to others are valid
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record Copy(TileBlock block, byte[] entities, Object world, boolean allLayers) {
        Copy with(TileBlock other) {
            return new Copy(other, entities, world, allLayers);
        }
    }

    private static @Nullable Copy copy;
    private static String text = "";

    private TileClipboard() {}

    static void put(Copy next) {
        copy = next;
        text = next.block().summary() + " copied in Espalier";
        TextClipboard.copy(text);
    }

    static @Nullable Copy get() {
        return TextClipboard.text().equals(text) ? copy : null;
    }
}
