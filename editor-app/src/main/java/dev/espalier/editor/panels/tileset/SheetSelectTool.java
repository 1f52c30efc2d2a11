package dev.espalier.editor.panels.tileset;

import dev.espalier.editor.panels.viewport.render.BoundingRect;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.Cursor;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Selects tiles with a click or a dragged box. */
final class SheetSelectTool implements SheetTool {
    private final TilesetEditorModel model;
    private @Nullable At from;
    private List<Integer> before = List.of();

    SheetSelectTool(TilesetEditorModel model) {
        this.model = model;
    }

    @Override
    public void press(At at) {
        from = at;
        before = model.selection.get();
        drag(at);
    }

    @Override
    public void drag(At at) {
        if (from == null) {
            return;
        }
        List<Integer> boxed = model.layout().idsIn(BoundingRect.between(from.x(), from.y(), at.x(), at.y()));
        Set<Integer> all = new LinkedHashSet<>(from.shift() || from.shortcut() ? before : List.of());
        if (from.shortcut() && all.contains(model.layout().idAt(from.x(), from.y()))) {
            boxed.forEach(all::remove);
        } else {
            all.addAll(boxed);
        }
        if (!List.copyOf(all).equals(model.selection.get())) {
            model.selection.set(List.copyOf(all));
        }
    }

    @Override
    public void release(At at) {
        from = null;
    }

    @Override
    public boolean cancel() {
        boolean dragging = from != null;
        if (dragging) {
            from = null;
            model.selection.set(before);
        }
        return dragging;
    }

    @Override
    public void paint(SheetPainter painter, @Nullable At pointer) {
        BoundingRect box =
                pointer == null ? null : painter.layout().box(painter.layout().idAt(pointer.x(), pointer.y()));
        if (box != null) {
            painter.fill(box, Color.gray(1, 0.16));
        }
    }

    @Override
    public String advice() {
        return "Click or drag to select tiles. Shift adds to the selection, and F zooms to it.";
    }

    @Override
    public Cursor cursor() {
        return Cursor.DEFAULT;
    }
}
