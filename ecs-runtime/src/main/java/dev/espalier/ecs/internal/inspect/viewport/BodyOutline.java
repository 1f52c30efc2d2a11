package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import dev.espalier.reflect.internal.mapping.library.box2d.FixtureShape;
import dev.espalier.reflect.internal.mapping.library.box2d.FixtureState;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A Box2D body as the viewport draws it, in metres, and its binary form.
 *
 * @param entity 0 for a body that is no entity's, such as a wall of the map
 * @param path where the body is in the entity's component
 * @param joints each as a line in the world's coordinates
 */
public record BodyOutline(
        long entity,
        String component,
        FieldPath path,
        boolean isStatic,
        boolean active,
        Vec2 position,
        float angle,
        List<Part> parts,
        List<List<Vec2>> joints) {
    /** A fixture in its body's coordinates: a circle about its one point, or else a line through its points. */
    public record Part(List<Vec2> points, float radius, boolean solid, boolean sensor) {
        private static Part of(FixtureState fixture) {
            if (fixture.shape instanceof FixtureShape.Circle circle) {
                return new Part(List.of(circle.center()), circle.radius(), true, fixture.sensor);
            } else if (fixture.shape instanceof FixtureShape.Polygon polygon) {
                return new Part(polygon.vertices(), 0, true, fixture.sensor);
            } else if (fixture.shape instanceof FixtureShape.Chain chain) {
                List<Vec2> points = new ArrayList<>(chain.vertices());
                if (chain.loop()) {
                    points.add(points.get(0));
                }
                return new Part(points, 0, false, fixture.sensor);
            }
            FixtureShape.Edge edge = (FixtureShape.Edge) fixture.shape;
            return new Part(List.of(edge.from(), edge.to()), 0, false, fixture.sensor);
        }

        public boolean isCircle() {
            return points.size() == 1;
        }
    }

    static BodyOutline of(long entity, String component, FieldPath path, BodyState body, List<List<Vec2>> joints) {
        return new BodyOutline(
                entity,
                component,
                path,
                body.type == BodyState.Type.StaticBody,
                body.active,
                body.position,
                body.angle,
                body.fixtures.stream().map(Part::of).toList(),
                joints);
    }

    /** The field behind the body's {@code X}, {@code Y} or {@code ROTATION}. */
    public AspectField field(MappedAspect aspect, double unitsPerMetre) {
        return aspect == MappedAspect.ROTATION
                ? new AspectField(component, path.key("angle"), Kind.Scalar.FLOAT, 180 / Math.PI)
                : new AspectField(component, path.key("position").key(aspect.key()), Kind.Scalar.FLOAT, unitsPerMetre);
    }

    /** The transform from the body's coordinates to the viewport's. */
    public Affine2D world(double unitsPerMetre) {
        return Affine2D.of(
                position.x() * unitsPerMetre,
                position.y() * unitsPerMetre,
                Math.toDegrees(angle),
                unitsPerMetre,
                unitsPerMetre);
    }

    void write(ByteWriter out, ViewportStringTable strings) {
        strings.write(out.int64(entity), component);
        strings.write(out, path.toString());
        out.flag(isStatic)
                .flag(active)
                .float32(position.x())
                .float32(position.y())
                .float32(angle);
        out.varint(parts.size());
        for (Part part : parts) {
            write(out, part.points);
            out.float32(part.radius).flag(part.solid).flag(part.sensor);
        }
        out.varint(joints.size());
        joints.forEach(line -> write(out, line));
    }

    private static void write(ByteWriter out, List<Vec2> points) {
        out.varint(points.size());
        points.forEach(point -> out.float32(point.x()).float32(point.y()));
    }

    static BodyOutline read(ByteReader in, ViewportStringTable strings) {

        return new BodyOutline(
                in.int64(),
                strings.read(in, ""),
                FieldPath.parse(strings.read(in, "")),
                in.flag(),
                in.flag(),
                new Vec2(in.float32(), in.float32()),
                in.float32(),
                list(in, () -> new Part(points(in), in.float32(), in.flag(), in.flag())),
                list(in, () -> points(in)));
    }

    private static List<Vec2> points(ByteReader in) {
        return list(in, () -> new Vec2(in.float32(), in.float32()));
    }

    private static <T> List<T> list(ByteReader in, Supplier<T> item) {
        return Stream.generate(item).limit(in.count()).toList();
    }
}
