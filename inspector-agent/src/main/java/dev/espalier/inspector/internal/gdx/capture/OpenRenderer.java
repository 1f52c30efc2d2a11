package dev.espalier.inspector.internal.gdx.capture;

import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.utils.IntArray;
import dev.espalier.ecs.internal.inspect.picture.DrawBatch.FlushReason;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import org.jspecify.annotations.Nullable;

/** A batch or a shape renderer that has drawn in this frame, and the owners of what it has not flushed yet. */
abstract class OpenRenderer {
    final Object renderer;

    /** The renderer flushes by rendering this. */
    final Mesh mesh;

    private final IntArray marks = IntArray.with(0, 0);
    private int owner;
    private int countAtLastDraw = -1;

    OpenRenderer(Object renderer, Mesh mesh) {
        this.renderer = renderer;
        this.mesh = mesh;
    }

    /** The number of shapes that are waiting. */
    abstract int count();

    /** Copies the waiting shapes. The reason is null unless one of the renderer's own methods is known to flush. */
    abstract RecordedDraw record(@Nullable FlushReason reason, int[] owners, FrameRecording into);

    /** The renderer is about to add shapes, perhaps after a flush. */
    final void drawing(int newOwner) {
        countAtLastDraw = count();
        if (newOwner != owner) {
            owner = newOwner;
            if (marks.items[marks.size - 2] == countAtLastDraw) {
                marks.size -= 2;
            }
            marks.add(countAtLastDraw);
            marks.add(newOwner);
        }
    }

    /** Whether the last draw has added nothing yet, so that a flush now is one that makes room for it. */
    final boolean isMakingRoom() {
        return count() == countAtLastDraw;
    }

    final void flushing(@Nullable FlushReason reason, FrameRecording into) {
        if (into.admits(count())) {
            into.draws.add(record(reason, marks.toArray(), into));
        }
        marks.size = 2;
        marks.items[1] = owner;
        countAtLastDraw = -1;
    }

    /** Copies the start of a renderer's vertices. */
    static RecordedShapes copy(
            Kind kind,
            int count,
            RecordedShapes.Layout layout,
            float[] vertices,
            int floats,
            short @Nullable [] indices,
            int[] owners,
            FrameRecording into) {
        int from = into.reserve(floats);
        System.arraycopy(vertices, 0, into.page(), from, floats);
        return new RecordedShapes(kind, count, layout, into.page(), from, indices, owners);
    }
}
