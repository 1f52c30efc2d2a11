package dev.espalier.editor.tiles;

import dev.espalier.ecs.internal.cells.CellBox;
import dev.espalier.ecs.internal.cells.Cells;
import dev.espalier.ecs.internal.cells.Content;
import dev.espalier.ecs.internal.cells.Runs;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.reflect.internal.tree.Handles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One press of a tool. It shows at once, and reaches the world as one patch when it ends. */
final class Stroke {
    private static final Content ERASED = Content.of(-1);

    private final LayerView layer;
    private final boolean erasing;
    private final Cells before;
    private Cells touched = new Cells();
    private CellBox unshown = CellBox.EMPTY;

    Stroke(LayerView layer, boolean erasing) {
        this.layer = layer;
        this.erasing = erasing;
        this.before = layer.mirror.cells.copy();
        layer.mirror.beginStroke();
    }

    /** Null is a gap in a stamp, and leaves the cell alone. An eraser empties the cell whatever is given. */
    void put(int x, int y, @Nullable Content content) {
        if (content != null || erasing) {
            touched.set(x, y, erasing ? ERASED : content);
            layer.mirror.cells.set(x, y, erasing ? null : content);
            unshown = unshown.contains(x, y) ? unshown : unshown.union(CellBox.at(x, y));
        }
    }

    /** Takes back all that was put, for a figure that is still being dragged out. */
    void rewind() {
        unshown = unshown.union(touched.bounds());
        touched.chunksIn(CellBox.ALL)
                .forEach(chunk -> layer.mirror.cells.takeChunk(
                        before, chunk.box().left(), chunk.box().top()));
        touched = new Cells();
    }

    void show() {
        layer.changed(unshown);
        unshown = CellBox.EMPTY;
    }

    void cancel() {
        rewind();
        show();
        layer.mirror.endStroke();
    }

    /** Every touched cell is sent, as the world may differ from the mirror. A stroke that changed nothing is no step. */
    void commit(WorldSession session, String label) {
        show();
        Runs.Writer runs = new Runs.Writer();
        touched.forEach((x, y, content) -> runs.add(x, y, erasing ? null : content));
        Edit paint = Edit.paint(
                Handles.text(layer.entity()),
                layer.state().held().type(),
                runs.finish().build());
        var unused = session.edit(label, List.of(paint)).whenComplete((result, failure) -> {
            if (failure == null) {
                layer.mirror.endStroke();
            } else {
                session.report(label, failure);
                cancel();
            }
        });
    }
}
