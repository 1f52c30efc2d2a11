package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** A tool that may claim the primary button before the viewport selects or moves with it. For the UI thread. */
public interface ViewportTool {
    /** The pointer, in the world, and the keys that are down. */
    record At(double x, double y, boolean shift, boolean shortcut, boolean alt) {}

    /** Whether a press here would be this tool's. While it would, the viewport shows no hovered entity. */
    boolean claims(At at);

    /** Starts a drag that it has claimed, which ends in one {@link #release} or {@link #cancel}. */
    default void press(At at) {}

    default void drag(At at) {}

    default void release(At at) {}

    /** Reverts what the drag did. */
    default void cancel() {}

    /** Draws over the world and the selection, in pixels of the view. The pointer is null outside the view. */
    void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer);

    /** The next place to press at, for a pointer that the arrow keys move; null if it leaves those keys alone. */
    default @Nullable At step(At from, int right, int down) {
        return null;
    }

    /** Deactivates the tool, because the user chose one of the viewport's own tools. */
    default void deactivate() {}

    /** Shown where it claims the pointer. */
    default Cursor cursor() {
        return Cursor.CROSSHAIR;
    }
}
