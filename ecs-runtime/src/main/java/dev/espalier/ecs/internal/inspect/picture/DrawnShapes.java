package dev.espalier.ecs.internal.inspect.picture;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shapes of one batch, in order. Each has as many corners as its kind, and a quad's go round its edge. */
public final class DrawnShapes {
    public static final DrawnShapes NONE = new DrawnShapes(Kind.QUADS, 0);

    /** A kind of shape. Lines and points are one window pixel wide. */
    public enum Kind {
        POINTS,
        LINES,
        TRIANGLES,
        QUADS;

        @SuppressWarnings("EnumOrdinal") // The kinds are declared by their number of corners.
        public int corners() {
            return ordinal() + 1;
        }
    }

    private final Kind kind;
    private final int corners;
    private final float[] coordinates;
    private final int[] colors;
    private final int[] owners;

    /** Makes room for shapes, which the maker sets before anyone else sees them. */
    public DrawnShapes(Kind kind, int count) {
        this(kind, new float[count * kind.corners() * 4], new int[count * kind.corners()], new int[count]);
    }

    private DrawnShapes(Kind kind, float[] coordinates, int[] colors, int[] owners) {
        this.kind = kind;
        corners = kind.corners();
        this.coordinates = coordinates;
        this.colors = colors;
        this.owners = owners;
    }

    public void setCorner(int shape, int corner, float x, float y, float u, float v, int argb) {
        int vertex = shape * corners + corner;
        coordinates[vertex * 4] = x;
        coordinates[vertex * 4 + 1] = y;
        coordinates[vertex * 4 + 2] = u;
        coordinates[vertex * 4 + 3] = v;
        colors[vertex] = argb;
    }

    public void setOwner(int shape, int owner) {
        owners[shape] = owner;
    }

    public Kind kind() {
        return kind;
    }

    public int count() {
        return owners.length;
    }

    /** In the units of the batch's camera. */
    public float x(int shape, int corner) {
        return coordinates[(shape * corners + corner) * 4];
    }

    public float y(int shape, int corner) {
        return coordinates[(shape * corners + corner) * 4 + 1];
    }

    /** From 0 at the texture's left to 1 at its right. */
    public float u(int shape, int corner) {
        return coordinates[(shape * corners + corner) * 4 + 2];
    }

    /** From 0 at the texture's first row to 1 at its last. */
    public float v(int shape, int corner) {
        return coordinates[(shape * corners + corner) * 4 + 3];
    }

    /** ARGB, not premultiplied. It multiplies the texture. */
    public int color(int shape, int corner) {
        return colors[shape * corners + corner];
    }

    /** An index into {@link DrawnFrame#owners}. */
    public int owner(int shape) {
        return owners[shape];
    }

    /** The same shapes, for a list of owners that has this many more at its start. */
    public DrawnShapes withOwnersShifted(int shift) {
        return new DrawnShapes(
                kind,
                coordinates,
                colors,
                IntStream.of(owners).map(owner -> owner + shift).toArray());
    }

    /** A copy of the shapes that pass a test, with each colour multiplied by a tint and each owner replaced. */
    public DrawnShapes select(IntPredicate test, int tint, IntUnaryOperator newOwner) {
        int[] chosen = IntStream.range(0, count()).filter(test).toArray();
        DrawnShapes copy = new DrawnShapes(kind, chosen.length);
        for (int to = 0; to < chosen.length; to++) {
            int from = chosen[to];
            System.arraycopy(coordinates, from * corners * 4, copy.coordinates, to * corners * 4, corners * 4);
            for (int corner = 0; corner < corners; corner++) {
                copy.colors[to * corners + corner] =
                        tint == -1 ? color(from, corner) : multiply(color(from, corner), tint);
            }
            copy.owners[to] = newOwner.applyAsInt(owners[from]);
        }
        return copy;
    }

    /** Multiplies two ARGB colours. */
    public static int multiply(int color, int tint) {
        int product = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            product |= (((color >>> shift & 0xff) * (tint >>> shift & 0xff) + 127) / 255) << shift;
        }
        return product;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DrawnShapes shapes
                && kind == shapes.kind
                && Arrays.equals(owners, shapes.owners)
                && Arrays.equals(colors, shapes.colors)
                && Arrays.equals(coordinates, shapes.coordinates);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(coordinates);
    }
}
