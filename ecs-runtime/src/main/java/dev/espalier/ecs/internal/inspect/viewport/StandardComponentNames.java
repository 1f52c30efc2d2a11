package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names of the standard components as used in edits; null for one that the world does not know. */
public record StandardComponentNames(
        @Nullable String transform,
        @Nullable String sprite,
        @Nullable String shape) {
    static final StandardComponentNames NONE = new StandardComponentNames(null, null, null);

    static StandardComponentNames of(LevelPools pools, Schema schema) {
        return new StandardComponentNames(
                name(pools.transforms(), schema, Transform2D.class),
                name(pools.sprites(), schema, Sprite.class),
                name(pools.shapes(), schema, Shape.class));
    }

    private static @Nullable String name(@Nullable PoolAccess pool, Schema schema, Class<?> standard) {
        TypeDef type = pool == null ? schema.find(TypeNames.unrelocated(standard.getName())) : pool.type();
        return type == null ? null : type.name();
    }

    Value toValue() {
        return Value.items(List.of(Value.of(transform), Value.of(sprite), Value.of(shape)));
    }

    static StandardComponentNames fromValue(Value value) {
        List<Value> names = value.asList();
        return new StandardComponentNames(optional(names.get(0)), optional(names.get(1)), optional(names.get(2)));
    }

    private static @Nullable String optional(Value text) {
        return text.isNull() ? null : text.asText();
    }
}
