package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.reflect.internal.access.FieldAccessor;
import dev.espalier.reflect.internal.access.layout.StructLayout;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a primitive field of a component as bits, so that comparing a whole pool allocates nothing. */
record PrimitiveBitsReader(FieldAccessor accessor, Kind.Scalar kind) {
    private static final Map<Class<?>, Kind.Scalar> KINDS = Map.of(
            boolean.class, Kind.Scalar.BOOLEAN,
            byte.class, Kind.Scalar.BYTE,
            short.class, Kind.Scalar.SHORT,
            int.class, Kind.Scalar.INT,
            long.class, Kind.Scalar.LONG,
            float.class, Kind.Scalar.FLOAT,
            double.class, Kind.Scalar.DOUBLE);

    /** Returns null unless the location is a plain primitive field of a class. */
    static @Nullable PrimitiveBitsReader of(WorldAccess world, FieldLocation location) {
        PoolAccess pool = location.pool(world);
        String name = location.ownField();
        Class<?> owner = pool == null ? null : pool.javaType();
        FieldDef field = pool == null || name == null ? null : pool.type().field(name);
        if (owner == null || field == null) {
            return null;
        }
        FieldAccessor accessor = StructLayout.accessor(world.registry().type(owner), field.name());
        return accessor != null && field.kind() instanceof Kind.Scalar kind && kind == KINDS.get(accessor.type())
                ? new PrimitiveBitsReader(accessor, kind)
                : null;
    }

    long bits(Object owner) {
        return switch (kind) {
            case BOOLEAN -> accessor.getBoolean(owner) ? 1 : 0;
            case BYTE -> accessor.getByte(owner);
            case SHORT -> accessor.getShort(owner);
            case INT -> accessor.getInt(owner);
            case FLOAT -> Float.floatToIntBits(accessor.getFloat(owner));
            case DOUBLE -> Double.doubleToLongBits(accessor.getDouble(owner));
            default -> accessor.getLong(owner);
        };
    }

    Value value(long bits) {
        return switch (kind) {
            case BOOLEAN -> Value.of(bits != 0);
            case FLOAT -> Value.of(Float.intBitsToFloat((int) bits));
            case DOUBLE -> Value.of(Double.longBitsToDouble(bits));
            default -> Value.of(bits);
        };
    }
}
