package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entity of a level as it is sent, and its binary form: a header, then each component after a byte that says
 * whether it is there.
 *
 * @param rank its index among its siblings
 * @param source the URI of the file that it came from; sent only with a sprite or a mapped type
 */
record LevelRow(
        long entity,
        long parent,
        int rank,
        @Nullable String name,
        @Nullable Transform2D transform,
        @Nullable Sprite sprite,
        @Nullable String source,
        @Nullable Shape shape,
        List<MappedFieldProbes.Reading> readings) {
    /** An upper bound on the size of any one part, excluding a shape's points. */
    private static final int PART_BYTES = 64;

    static void writeHead(
            ViewportByteSink sink,
            ViewportStringTable strings,
            long entity,
            long parent,
            int rank,
            @Nullable String name) {
        strings.write(sink.room(PART_BYTES).putLong(entity).putLong(parent).putInt(rank), name);
    }

    static LevelRow read(ByteBuffer in, ViewportStringTable strings, List<Value> lists, ViewportMapping mapping) {
        long entity = in.getLong();
        long parent = in.getLong();
        int rank = in.getInt();
        String name = strings.read(in);
        Transform2D transform = flag(in) ? readTransform(in) : null;
        Sprite sprite = flag(in) ? readSprite(in, strings) : null;
        String source = sprite == null ? null : strings.read(in);
        Shape shape = flag(in) ? readShape(in, strings) : null;
        List<MappedFieldProbes.Reading> readings = MappedFieldProbes.read(in, strings, lists, mapping);
        source = readings.isEmpty() ? source : strings.read(in);
        return new LevelRow(entity, parent, rank, name, transform, sprite, source, shape, readings);
    }

    static void writeTransform(ViewportByteSink sink, @Nullable Transform2D it) {
        ByteBuffer out = sink.room(PART_BYTES).put(bit(it != null));
        if (it != null) {
            out.putFloat(it.x).putFloat(it.y).putFloat(it.rotation);
            out.putFloat(it.scaleX).putFloat(it.scaleY);
        }
    }

    private static Transform2D readTransform(ByteBuffer in) {
        Transform2D it = new Transform2D(in.getFloat(), in.getFloat());
        it.rotation = in.getFloat();
        it.scaleX = in.getFloat();
        it.scaleY = in.getFloat();
        return it;
    }

    static void writeSprite(
            ViewportByteSink sink, ViewportStringTable strings, @Nullable Sprite it, @Nullable String source) {
        ByteBuffer out = sink.room(PART_BYTES).put(bit(it != null));
        if (it != null) {
            strings.write(out, it.image);
            out.putInt(it.sourceX).putInt(it.sourceY).putInt(it.sourceWidth).putInt(it.sourceHeight);
            out.putFloat(it.width).putFloat(it.height).putFloat(it.pivotX).putFloat(it.pivotY);
            out.put(bit(it.flipX)).put(bit(it.flipY));
            strings.write(out, it.tint);
            out.putFloat(it.opacity).putInt(it.order).put(bit(it.visible));
            strings.write(out, source);
        }
    }

    private static Sprite readSprite(ByteBuffer in, ViewportStringTable strings) {
        Sprite it = new Sprite(strings.read(in, ""));
        it.sourceX = in.getInt();
        it.sourceY = in.getInt();
        it.sourceWidth = in.getInt();
        it.sourceHeight = in.getInt();
        it.width = in.getFloat();
        it.height = in.getFloat();
        it.pivotX = in.getFloat();
        it.pivotY = in.getFloat();
        it.flipX = flag(in);
        it.flipY = flag(in);
        it.tint = strings.read(in, it.tint);
        it.opacity = in.getFloat();
        it.order = in.getInt();
        it.visible = flag(in);
        return it;
    }

    static void writeShape(ViewportByteSink sink, ViewportStringTable strings, @Nullable Shape it) {
        ByteBuffer out = sink.room(PART_BYTES).put(bit(it != null));
        if (it == null) {
            return;
        }
        // An edit can set any of the object fields to null.
        strings.write(out, it.kind == null ? null : it.kind.name());
        out.putFloat(it.width).putFloat(it.height).putFloat(it.pivotX).putFloat(it.pivotY);
        strings.write(out, it.fill);
        strings.write(out, it.stroke);
        out.putFloat(it.strokeWidth).putFloat(it.opacity).putInt(it.order).put(bit(it.visible));
        List<Shape.Vertex> points = it.points == null ? List.of() : it.points;
        out.putInt(points.size());
        for (int i = 0; i < points.size(); i++) {
            Shape.Vertex point = points.get(i);
            sink.room(2 * Float.BYTES).putFloat(point == null ? 0 : point.x()).putFloat(point == null ? 0 : point.y());
        }
    }

    private static Shape readShape(ByteBuffer in, ViewportStringTable strings) {
        Shape it = new Shape();
        it.kind = LevelPools.kindNamed(strings.read(in, ""));
        it.width = in.getFloat();
        it.height = in.getFloat();
        it.pivotX = in.getFloat();
        it.pivotY = in.getFloat();
        it.fill = strings.read(in, "");
        it.stroke = strings.read(in, "");
        it.strokeWidth = in.getFloat();
        it.opacity = in.getFloat();
        it.order = in.getInt();
        it.visible = flag(in);
        for (int left = in.getInt(); left > 0; left--) {
            it.points.add(new Shape.Vertex(in.getFloat(), in.getFloat()));
        }
        return it;
    }

    private static byte bit(boolean set) {
        return (byte) (set ? 1 : 0);
    }

    private static boolean flag(ByteBuffer in) {
        return in.get() != 0;
    }
}
