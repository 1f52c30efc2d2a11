package dev.espalier.inspector.internal.gdx.capture;

import dev.espalier.ecs.internal.inspect.picture.DrawnShapes;
import dev.espalier.ecs.internal.inspect.picture.DrawnShapes.Kind;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import org.jspecify.annotations.Nullable;

/**
 * The vertices of one draw call, as its renderer had them, in a part of an array.
 *
 * @param indices three vertices for each triangle; null if the vertices are in order
 * @param marks pairs of a shape's number and the owner from that shape on, starting with shape 0
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
record RecordedShapes(
        Kind kind, int count, Layout layout, float[] floats, int from, short @Nullable [] indices, int[] marks) {
    static final int SPRITE_FLOATS = 20;

    /**
     * Where the parts of a vertex are. Its position comes first.
     *
     * @param color negative if there is none, and so is {@code uv}
     * @param sixAQuad whether a quad repeats two of its corners, to be two triangles
     */
    record Layout(int stride, int color, int uv, boolean sixAQuad) {
        static final Layout SPRITE = new Layout(5, 2, 3, false);
        static final Layout SPRITE_AS_TRIANGLES = new Layout(5, 2, 3, true);
    }

    /** Not for the game's thread, where it can be avoided. */
    DrawnShapes convert(Affine2D transform) {
        int merged = isPairedIntoQuads() ? 2 : 1;
        DrawnShapes shapes = new DrawnShapes(merged == 2 ? Kind.QUADS : kind, count / merged);
        int corners = shapes.kind().corners();
        int perShape = merged == 2 || layout.sixAQuad() ? 6 : corners;
        int mark = 0;
        for (int shape = 0; shape < shapes.count(); shape++) {
            while (mark + 2 < marks.length && marks[mark + 2] <= shape * merged) {
                mark += 2;
            }
            shapes.setOwner(shape, marks[mark + 1]);
            for (int corner = 0; corner < corners; corner++) {
                int vertex = shape * perShape + (perShape == 6 && corner == 3 ? 4 : corner);
                int at = from + layout.stride() * (indices == null ? vertex : Short.toUnsignedInt(indices[vertex]));
                shapes.setCorner(
                        shape,
                        corner,
                        (float) transform.x(floats[at], floats[at + 1]),
                        (float) transform.y(floats[at], floats[at + 1]),
                        layout.uv() < 0 ? 0 : floats[at + layout.uv()],
                        layout.uv() < 0 ? 0 : floats[at + layout.uv() + 1],
                        layout.color() < 0 ? -1 : argbOf(floats[at + layout.color()]));
            }
        }
        return shapes;
    }

    /** A polygon batch draws a sprite as two triangles, which would show a seam if they were painted apart. */
    private boolean isPairedIntoQuads() {
        if (indices == null || count % 2 != 0) {
            return false;
        }
        for (int at = 0; at < count * 3; at += 6) {
            boolean sharesDiagonal = indices[at + 3] == indices[at + 2] && indices[at + 5] == indices[at];
            if (!sharesDiagonal || indices[at + 4] != indices[at] + 3) {
                return false;
            }
        }
        return true;
    }

    /** libGDX packs ABGR into a float, and gives up the lowest bit of alpha to avoid NaN. */
    private static int argbOf(float packed) {
        int abgr = Float.floatToRawIntBits(packed);
        int alpha = (abgr >>> 24) == 0xfe ? 0xff : abgr >>> 24;
        return alpha << 24 | Integer.reverseBytes(abgr) >>> 8;
    }
}
