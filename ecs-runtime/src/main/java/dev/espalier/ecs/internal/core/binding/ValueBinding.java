package dev.espalier.ecs.internal.core.binding;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The binding of a type that this JVM has no class for. Its components are values. */
public final class ValueBinding implements PoolBinding {
    private static final int BYTES_PER_STRUCT = 160;
    private static final int BYTES_PER_FIELD = 72;

    private final String name;
    private final Supplier<Schema> schema;

    /** The schema must hold a type of this full name for as long as the binding is in use. */
    public ValueBinding(String name, Supplier<Schema> schema) {
        this.name = name;
        this.schema = schema;
    }

    @Override
    public TypeDef def() {
        TypeDef def = schema.get().find(name);
        return def == null ? TypeDef.untyped(name) : def;
    }

    @Override
    public @Nullable Class<?> javaType() {
        return null;
    }

    @Override
    public String label() {
        return name;
    }

    @Override
    public int bytesEach() {
        return BYTES_PER_STRUCT + BYTES_PER_FIELD * def().fields().size();
    }

    @Override
    public Value read(Object raw, FieldPath path) {
        return path.get((Value) raw);
    }

    @Override
    public Object write(Object raw, FieldPath path, Value value) {
        Schema types = schema.get();
        Kind kind = types.placeOf(new Kind.Named(name), (Value) raw, path).kind();
        return path.set(
                (Value) raw,
                addsField((Value) raw, path, value)
                        ? types.conform(kind, value, kept -> {})
                        : types.conform(kind, value));
    }

    /** An absent field is written with the object around it, which may hold what a load kept although it does not fit. */
    private static boolean addsField(Value whole, FieldPath path, Value value) {
        try {
            return value instanceof Value.Struct now
                    && path.get(whole) instanceof Value.Struct old
                    && now.fields().size() == old.fields().size() + 1
                    && now.fields().entrySet().containsAll(old.fields().entrySet());
        } catch (ValueException newKey) {
            return false;
        }
    }

    @Override
    public Object remember(Object raw, FieldPath path) {
        return read(raw, path);
    }

    @Override
    public Object restore(Object raw, FieldPath path, @Nullable Object remembered) {
        return path.set((Value) raw, (Value) Objects.requireNonNull(remembered));
    }

    @Override
    public Object decode(Value value, @Nullable Object previous) {
        return schema.get().conform(new Kind.Named(name), value);
    }

    @Override
    public Object copy(Object raw, LongUnaryOperator relink) {
        return ValueTrees.mapRefs((Value) raw, ref -> {
            long target = relink.applyAsLong(HandleBits.parse(ref.target()));
            return target == HandleBits.NONE ? Value.ofNull() : new Value.Ref(HandleBits.text(target));
        });
    }

    @Override
    public Value invoke(Object raw, String action, List<Value> arguments, Consumer<Object> replace) {
        throw new EcsException(
                EcsException.Reason.NO_SUCH_MEMBER,
                "the action " + action + " needs the class of " + name + ", which only the running game has");
    }
}
