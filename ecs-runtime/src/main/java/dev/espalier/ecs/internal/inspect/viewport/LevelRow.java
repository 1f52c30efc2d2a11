package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.value.Value;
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

    static void writeHead(
            ByteWriter out, ViewportStringTable strings, long entity, long parent, int rank, @Nullable String name) {
        strings.write(out.int64(entity).int64(parent).int32(rank), name);
    }

    static LevelRow read(ByteReader in, ViewportStringTable strings, List<Value> lists, ViewportMapping mapping) {
        long entity = in.int64();
        long parent = in.int64();
        int rank = in.int32();
        String name = strings.read(in);
        Transform2D transform = in.flag() ? readTransform(in) : null;
        Sprite sprite = in.flag() ? readSprite(in, strings) : null;
        String source = sprite == null ? null : strings.read(in);
        Shape shape = in.flag() ? readShape(in, strings) : null;
        List<MappedFieldProbes.Reading> readings = MappedFieldProbes.read(in, strings, lists, mapping);
        source = readings.isEmpty() ? source : strings.read(in);
        return new LevelRow(entity, parent, rank, name, transform, sprite, source, shape, readings);
    }

    static void writeTransform(ByteWriter out, @Nullable Transform2D it) {
        out.flag(it != null);
        if (it != null) {
            out.float32(it.x).float32(it.y).float32(it.rotation);
            out.float32(it.scaleX).float32(it.scaleY);
        }
    }

    private static Transform2D readTransform(ByteReader in) {
        Transform2D it = new Transform2D(in.float32(), in.float32());
        it.rotation = in.float32();
        it.scaleX = in.float32();
        it.scaleY = in.float32();
        return it;
    }

    static void writeSprite(ByteWriter out, ViewportStringTable strings, @Nullable Sprite it, @Nullable String source) {
        out.flag(it != null);
        if (it != null) {
            strings.write(out, it.image);
            out.int32(it.sourceX).int32(it.sourceY).int32(it.sourceWidth).int32(it.sourceHeight);
            out.float32(it.width).float32(it.height).float32(it.pivotX).float32(it.pivotY);
            out.flag(it.flipX).flag(it.flipY);
            strings.write(out, it.tint);
            out.float32(it.opacity).int32(it.order).flag(it.visible);
            strings.write(out, source);
        }
    }

    private static Sprite readSprite(ByteReader in, ViewportStringTable strings) {
        Sprite it = new Sprite(strings.read(in, ""));
        it.sourceX = in.int32();
        it.sourceY = in.int32();
        it.sourceWidth = in.int32();
        it.sourceHeight = in.int32();
        it.width = in.float32();
        it.height = in.float32();
        it.pivotX = in.float32();
        it.pivotY = in.float32();
        it.flipX = in.flag();
        it.flipY = in.flag();
        it.tint = strings.read(in, it.tint);
        it.opacity = in.float32();
        it.order = in.int32();
        it.visible = in.flag();
        return it;
    }

    static void writeShape(ByteWriter out, ViewportStringTable strings, @Nullable Shape it) {
        out.flag(it != null);
        if (it == null) {
            return;
        }
        // An edit can set any of the object fields to null.
        strings.write(out, it.kind == null ? null : it.kind.name());
        out.float32(it.width).float32(it.height).float32(it.pivotX).float32(it.pivotY);
        strings.write(out, it.fill);
        strings.write(out, it.stroke);
        out.float32(it.strokeWidth).float32(it.opacity).int32(it.order).flag(it.visible);
        List<Shape.Vertex> points = it.points == null ? List.of() : it.points;
        out.int32(points.size());
        for (int i = 0; i < points.size(); i++) {
            Shape.Vertex point = points.get(i);
            out.float32(point == null ? 0 : point.x()).float32(point == null ? 0 : point.y());
        }
    }

    private static Shape readShape(ByteReader in, ViewportStringTable strings) {
        Shape it = new Shape();
        it.kind = LevelPools.kindNamed(strings.read(in, ""));
        it.width = in.float32();
        it.height = in.float32();
        it.pivotX = in.float32();
        it.pivotY = in.float32();
        it.fill = strings.read(in, "");
        it.stroke = strings.read(in, "");
        it.strokeWidth = in.float32();
        it.opacity = in.float32();
        it.order = in.int32();
        it.visible = in.flag();
        for (int left = in.int32(); left > 0; left--) {
            it.points.add(new Shape.Vertex(in.float32(), in.float32()));
        }
        return it;
    }
}
