package dev.espalier.ecs.internal.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the standard components as used in edits; null for one that the world does not know. */
public record Standard(
        @Nullable String transform,
        @Nullable String sprite,
        @Nullable String shape) {
    static final Standard NONE = new Standard(null, null, null);

    static Standard of(LevelPools pools, Schema schema) {
        return new Standard(
                name(pools.transforms(), schema, Transform2D.class),
                name(pools.sprites(), schema, Sprite.class),
                name(pools.shapes(), schema, Shape.class));
    }

    private static @Nullable String name(@Nullable PoolAccess pool, Schema schema, Class<?> standard) {
        TypeDef type = pool == null ? schema.find(standard.getName()) : pool.type();
        return type == null ? null : type.name();
    }

    Value toValue() {
        return Value.items(List.of(Value.of(transform), Value.of(sprite), Value.of(shape)));
    }

    static Standard fromValue(Value value) {
        List<Value> names = value.asList();
        return new Standard(Frame.optional(names.get(0)), Frame.optional(names.get(1)), Frame.optional(names.get(2)));
    }
}
