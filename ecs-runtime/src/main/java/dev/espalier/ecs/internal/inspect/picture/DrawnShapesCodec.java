package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import java.util.Arrays;

/**
 * Encodes shapes. Each starts with flags for what need not be written: a sprite is mostly an upright rectangle of one
 * colour, and often shows the same region as the one before it. Such a sprite takes 18 bytes, and not 84.
 */
@SuppressWarnings("EnumOrdinal") // A constant is sent as its position, so new ones go last.
final class DrawnShapesCodec {
    private static final int UPRIGHT = 1;
    private static final int UPRIGHT_REGION = 2;
    private static final int SAME_REGION = 4;
    private static final int ONE_COLOR = 8;
    private static final int SAME_COLOR = 16;

    private DrawnShapesCodec() {}

    static void write(DrawnShapes shapes, ByteWriter out) {
        int corners = shapes.kind().corners();
        out.u8(shapes.kind().ordinal()).varint(shapes.count());
        float[] position = new float[corners * 2];
        float[] region = new float[corners * 2];
        float[] lastRegion = new float[corners * 2];
        int lastColor = 0;
        int lastOwner = 0;
        for (int shape = 0; shape < shapes.count(); shape++) {
            int color = shapes.color(shape, 0);
            boolean oneColor = true;
            for (int corner = 0; corner < corners; corner++) {
                position[corner * 2] = shapes.x(shape, corner);
                position[corner * 2 + 1] = shapes.y(shape, corner);
                region[corner * 2] = shapes.u(shape, corner);
                region[corner * 2 + 1] = shapes.v(shape, corner);
                oneColor &= shapes.color(shape, corner) == color;
            }
            int flags = (isUpright(position) ? UPRIGHT : 0)
                    | (Arrays.equals(region, lastRegion) ? SAME_REGION : isUpright(region) ? UPRIGHT_REGION : 0)
                    | (!oneColor ? 0 : color == lastColor ? SAME_COLOR : ONE_COLOR);
            out.u8(flags).signed(shapes.owner(shape) - lastOwner);
            writePoints(position, (flags & UPRIGHT) != 0, out);
            if ((flags & SAME_REGION) == 0) {
                writePoints(region, (flags & UPRIGHT_REGION) != 0, out);
                System.arraycopy(region, 0, lastRegion, 0, region.length);
            }
            for (int corner = 0; corner < colorsWritten(flags, corners); corner++) {
                out.int32(shapes.color(shape, corner));
            }
            lastColor = color;
            lastOwner = shapes.owner(shape);
        }
    }

    static DrawnShapes read(ByteReader in, int owners) {
        DrawnShapes.Kind[] kinds = DrawnShapes.Kind.values();
        DrawnShapes.Kind kind = kinds[in.within(in.u8(), kinds.length - 1, "a kind of shape")];
        DrawnShapes shapes = new DrawnShapes(kind, in.count());
        int corners = kind.corners();
        float[] position = new float[corners * 2];
        float[] region = new float[corners * 2];
        int firstColor = 0;
        int owner = 0;
        for (int shape = 0; shape < shapes.count(); shape++) {
            int flags = in.u8();
            in.require(corners == 4 || (flags & (UPRIGHT | UPRIGHT_REGION)) == 0, "only a quad can be upright");
            owner = in.within(owner + in.signed(), owners - 1L, "an owner");
            shapes.setOwner(shape, owner);
            readPoints(position, (flags & UPRIGHT) != 0, in);
            if ((flags & SAME_REGION) == 0) {
                readPoints(region, (flags & UPRIGHT_REGION) != 0, in);
            }
            for (int corner = 0; corner < corners; corner++) {
                int color = corner < colorsWritten(flags, corners) ? in.int32() : firstColor;
                firstColor = corner == 0 ? color : firstColor;
                int at = corner * 2;
                shapes.setCorner(shape, corner, position[at], position[at + 1], region[at], region[at + 1], color);
            }
        }
        return shapes;
    }

    private static int colorsWritten(int flags, int corners) {
        return (flags & SAME_COLOR) != 0 ? 0 : (flags & ONE_COLOR) != 0 ? 1 : corners;
    }

    /** Whether the first and third of four points give the other two, in the order in which a sprite has them. */
    private static boolean isUpright(float[] points) {
        return points.length == 8
                && points[2] == points[0]
                && points[3] == points[5]
                && points[6] == points[4]
                && points[7] == points[1];
    }

    private static void writePoints(float[] points, boolean upright, ByteWriter out) {
        for (int at = 0; at < points.length; at += upright ? 4 : 2) {
            out.float32(points[at]).float32(points[at + 1]);
        }
    }

    private static void readPoints(float[] points, boolean upright, ByteReader in) {
        for (int at = 0; at < points.length; at += upright ? 4 : 2) {
            points[at] = in.float32();
            points[at + 1] = in.float32();
        }
        if (upright) {
            points[2] = points[0];
            points[3] = points[5];
            points[6] = points[4];
            points[7] = points[1];
        }
    }
}
