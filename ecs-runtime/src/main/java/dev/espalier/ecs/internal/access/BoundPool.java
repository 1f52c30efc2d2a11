package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.internal.core.binding.ExtraFields;
import dev.espalier.ecs.internal.core.binding.PoolBinding;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a pool that its {@link PoolBinding} does, whichever engine stores the components. */
public interface BoundPool extends PoolAccess {
    PoolBinding binding();

    @Override
    default TypeDef type() {
        return binding().def();
    }

    @Override
    default @Nullable Class<?> javaType() {
        return binding().javaType();
    }

    @Override
    default Value read(long entity) {
        return ExtraFields.merge(binding().read(raw(entity), FieldPath.root()), extras(entity));
    }

    @Override
    default Value read(long entity, FieldPath path) {
        return extras(entity) == null ? binding().read(raw(entity), path) : path.get(read(entity));
    }

    @Override
    default Object decode(Value value, @Nullable Object previous) {
        return binding().decode(value, previous);
    }

    @Override
    default Value invoke(long entity, String action, List<Value> arguments) {
        return binding().invoke(raw(entity), action, arguments, replacement -> putRaw(entity, replacement));
    }
}
