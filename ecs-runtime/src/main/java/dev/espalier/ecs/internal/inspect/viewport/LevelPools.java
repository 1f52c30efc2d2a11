package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's standard level components, whether it holds them as objects or, lacking their classes, as values. */
record LevelPools(
        @Nullable PoolAccess transforms,
        @Nullable PoolAccess sprites,
        @Nullable PoolAccess shapes,
        @Nullable PoolAccess tileLayers,
        @Nullable PoolAccess intGrids) {
    static LevelPools of(WorldAccess world) {
        List<PoolAccess> pools = world.pools();
        return new LevelPools(
                find(pools, Transform2D.class),
                find(pools, Sprite.class),
                find(pools, Shape.class),
                find(pools, TileLayer.class),
                find(pools, IntGrid.class));
    }

    static boolean isStandard(TypeDef type) {
        return ArchiveFiles.STANDARD_COMPONENTS.stream().anyMatch(standard -> is(type, standard));
    }

    /** A game's own class named {@code Sprite} is not the standard one, but an undeclared {@code Sprite} is. */
    private static boolean is(TypeDef type, Class<?> standard) {
        return type.name().equals(TypeNames.unrelocated(standard.getName()))
                || (type.form() == TypeDef.Form.UNTYPED && type.name().equals(standard.getSimpleName()));
    }

    private static @Nullable PoolAccess find(List<PoolAccess> pools, Class<?> standard) {
        for (PoolAccess pool : pools) {
            if (pool.size() > 0 && is(pool.type(), standard)) {
                return pool;
            }
        }
        return null;
    }

    boolean hasLayer(long entity) {
        return (tileLayers != null && tileLayers.has(entity)) || (intGrids != null && intGrids.has(entity));
    }

    @Nullable
    Transform2D transform(long entity) {
        if (transforms == null || !transforms.has(entity)) {
            return null;
        }
        if (transforms.raw(entity) instanceof Transform2D stored) {
            return stored;
        }
        UncheckedValue fields = new UncheckedValue(transforms.read(entity));
        Transform2D it = new Transform2D(fields.number("x", 0), fields.number("y", 0));
        it.rotation = fields.number("rotation", it.rotation);
        it.scaleX = fields.number("scaleX", it.scaleX);
        it.scaleY = fields.number("scaleY", it.scaleY);
        return it;
    }

    @Nullable
    Sprite sprite(long entity) {
        if (sprites == null || !sprites.has(entity)) {
            return null;
        }
        if (sprites.raw(entity) instanceof Sprite stored) {
            return stored;
        }
        UncheckedValue fields = new UncheckedValue(sprites.read(entity));
        Sprite it = new Sprite(fields.text("image", ""));
        it.sourceX = fields.whole("sourceX");
        it.sourceY = fields.whole("sourceY");
        it.sourceWidth = fields.whole("sourceWidth");
        it.sourceHeight = fields.whole("sourceHeight");
        it.width = fields.number("width", it.width);
        it.height = fields.number("height", it.height);
        it.pivotX = fields.number("pivotX", it.pivotX);
        it.pivotY = fields.number("pivotY", it.pivotY);
        it.flipX = fields.flag("flipX", it.flipX);
        it.flipY = fields.flag("flipY", it.flipY);
        it.tint = fields.text("tint", it.tint);
        it.opacity = fields.number("opacity", it.opacity);
        it.order = fields.whole("order");
        it.visible = fields.flag("visible", it.visible);
        return it;
    }

    @Nullable
    Shape shape(long entity) {
        if (shapes == null || !shapes.has(entity)) {
            return null;
        }
        if (shapes.raw(entity) instanceof Shape stored) {
            return stored;
        }
        UncheckedValue fields = new UncheckedValue(shapes.read(entity));
        Shape it = new Shape();
        it.kind = kindNamed(fields.text("kind", it.kind.name()));
        it.width = fields.number("width", it.width);
        it.height = fields.number("height", it.height);
        it.pivotX = fields.number("pivotX", it.pivotX);
        it.pivotY = fields.number("pivotY", it.pivotY);
        if (fields.get("points") instanceof Value.Items points) {
            for (Value point : points.items()) {
                UncheckedValue corner = new UncheckedValue(point);
                it.points.add(new Shape.Vertex(corner.number("x", 0), corner.number("y", 0)));
            }
        }
        it.fill = fields.text("fill", it.fill);
        it.stroke = fields.text("stroke", it.stroke);
        it.strokeWidth = fields.number("strokeWidth", it.strokeWidth);
        it.opacity = fields.number("opacity", it.opacity);
        it.order = fields.whole("order");
        it.visible = fields.flag("visible", it.visible);
        return it;
    }

    /** A figure that this release does not know is shown as its rectangle. */
    static Shape.Kind kindNamed(String name) {
        for (Shape.Kind kind : Shape.Kind.values()) {
            if (kind.name().equals(name)) {
                return kind;
            }
        }
        return Shape.Kind.RECTANGLE;
    }

    /** An unchecked value: a field that is absent, or of another kind, has its default. */
    private record UncheckedValue(Value value) {
        Value get(String field) {
            return value instanceof Value.Struct struct ? struct.get(field) : Value.ofNull();
        }

        float number(String field, float otherwise) {
            return (float) ViewportValues.number(get(field), otherwise);
        }

        int whole(String field) {
            return (int) ViewportValues.number(get(field), 0);
        }

        String text(String field, String otherwise) {
            return get(field) instanceof Value.Text text ? text.value() : otherwise;
        }

        boolean flag(String field, boolean otherwise) {
            return get(field) instanceof Value.Bool flag ? flag.value() : otherwise;
        }
    }
}
