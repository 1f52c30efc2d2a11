package dev.espalier.editor.panels.tileset;

import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import org.jspecify.annotations.Nullable;

/** What the primary button does on the sheet. */
interface SheetTool {
    /** The pointer, in the sheet's pixels, and the keys that are down. */
    record At(double x, double y, boolean shift, boolean shortcut, int clicks) {}

    /** Starts a drag, which ends in one {@link #release} or {@link #cancel}. */
    default void press(At at) {}

    default void drag(At at) {}

    default void release(At at) {}

    /** Drops whatever is under way. Returns whether there was anything. */
    default boolean cancel() {
        return false;
    }

    /** Returns whether it used a key. */
    default boolean key(KeyCode code) {
        return false;
    }

    /** Draws over the sheet. The pointer is null outside the view. */
    default void paint(SheetPainter painter, @Nullable At pointer) {}

    /** How to use it, in a line. */
    String advice();

    default Cursor cursor() {
        return Cursor.CROSSHAIR;
    }
}
