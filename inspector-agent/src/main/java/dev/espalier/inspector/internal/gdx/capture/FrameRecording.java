package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.List;

/**
 * What the game's thread collects in one frame. It only copies, and leaves all conversion to {@link FrameAssembler}.
 * Its large arrays serve the next frame too.
 */
final class FrameRecording {
    /** About what a shape takes on its way from the game's batch to the socket, with its owner. */
    private static final int BYTES_PER_SHAPE = 400;

    /** How many shapes fit in an eighth of the game's heap. */
    static final int SHAPES_THAT_FIT =
            (int) Math.min(1_000_000, Runtime.getRuntime().maxMemory() / 8 / BYTES_PER_SHAPE);

    static final int MAX_SHAPES = Math.min(250_000, SHAPES_THAT_FIT);
    static final int MAX_DRAWS = MAX_SHAPES / 8;

    /** A draw may come to nothing, and still have an owner. */
    static final int MAX_OWNERS = MAX_SHAPES + MAX_SHAPES / 2;

    private static final int PAGE_FLOATS = 1 << 16;

    /** A layer of a tile map that has been drawn, before the draw call with this index. */
    record LayerMark(int draw, int id, int revision, String name, GlDrawState state, Affine2D projection, int tint) {}

    final List<RecordedDraw> draws = new ArrayList<>();
    final List<LayerMark> layers = new ArrayList<>();
    final DrawOwnerLog owners = new DrawOwnerLog();
    GlDrawState.Reader gl = new GlDrawState.Reader();

    /** The draw calls that came after the recording was full. */
    int dropped;

    private final List<float[]> pages = new ArrayList<>();
    private int page;
    private int used;
    private int shapes;

    /** Counts a draw call, and says whether there is room for it. */
    boolean admits(int shapeCount) {
        if (dropped > 0 || draws.size() >= MAX_DRAWS || shapes + shapeCount > MAX_SHAPES) {
            dropped++;
            return false;
        }
        shapes += shapeCount;
        return true;
    }

    /** Makes room for this many floats, and gives their place in {@link #page}. */
    int reserve(int floats) {
        while (page < pages.size() && used + floats > pages.get(page).length) {
            page++;
            used = 0;
        }
        if (page == pages.size()) {
            pages.add(new float[Math.max(PAGE_FLOATS, floats)]);
        }
        used += floats;
        return used - floats;
    }

    float[] page() {
        return pages.get(page);
    }

    /** Forgets the frame, and the pages that it did not need. */
    void clear() {
        pages.subList(Math.min(page + 1, pages.size()), pages.size()).clear();
        draws.clear();
        layers.clear();
        owners.clear();
        gl = new GlDrawState.Reader();
        dropped = 0;
        page = 0;
        used = 0;
        shapes = 0;
    }
}
