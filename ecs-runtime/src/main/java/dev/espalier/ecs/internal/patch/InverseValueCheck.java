package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;

/** Decides whether an inverse can carry an old value, or needs a tombstone that holds the old objects. */
record InverseValueCheck(WorldAccess world, PatchTargetResolver targets) {
    /** Whether an edit that carries this value would be accepted, and would bring back all that it stands for. */
    boolean isExpressible(PoolAccess pool, Kind kind, Value value) {
        if (pool.javaType() != null && RegistryInternals.servesGame(world.registry()) && !isPlain(pool, kind, value)) {
            return false;
        }
        try {
            world.schema().conform(kind, value);
        } catch (ValueException e) {
            return false;
        }
        return !ValueTrees.holdsOpaque(value) && targets.allAlive(value);
    }

    /**
     * Whether a value fully describes a game's objects. An object inside a component may be shared or have transient
     * parts, and null may be {@code Entity.NONE}.
     */
    private boolean isPlain(PoolAccess pool, Kind kind, Value value) {
        TypeDef type = pool.type();
        if (kind.equals(new Kind.Named(type.name()))
                && value instanceof Value.Struct whole
                && !whole.has(ValueTrees.TYPE)) {
            return type.fields().stream().allMatch(field -> isPlain(field.kind(), whole.get(field.name())));
        }
        return isPlain(kind, value);
    }

    private boolean isPlain(Kind kind, Value value) {
        if (kind == Kind.Scalar.ENTITY) {
            return !value.isNull();
        }
        TypeDef type = KindQueries.typeOf(world.schema(), kind);
        return value.isNull()
                || kind instanceof Kind.Scalar
                || (kind instanceof Kind.OptionalOf optional && isPlain(optional.inner(), value))
                || (type != null && (type.form() == TypeDef.Form.ENUM || type.form() == TypeDef.Form.ASSET));
    }
}
