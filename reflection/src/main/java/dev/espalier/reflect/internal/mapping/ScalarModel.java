package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The model of a primitive, a box, a string or a UUID. */
public final class ScalarModel extends TypeModel {
    static final Schema NO_TYPES = Schema.of(List.of());

    private static final Map<Class<?>, Kind.Scalar> SCALARS = Map.of(
            Boolean.class,
            Kind.Scalar.BOOLEAN,
            Byte.class,
            Kind.Scalar.BYTE,
            Short.class,
            Kind.Scalar.SHORT,
            Character.class,
            Kind.Scalar.CHAR,
            Integer.class,
            Kind.Scalar.INT,
            Long.class,
            Kind.Scalar.LONG,
            Float.class,
            Kind.Scalar.FLOAT,
            Double.class,
            Kind.Scalar.DOUBLE,
            String.class,
            Kind.Scalar.STRING,
            UUID.class,
            Kind.Scalar.UUID);

    private final Kind.Scalar scalar;

    private ScalarModel(Class<?> type, Kind.Scalar scalar, boolean optional) {
        super(type, optional ? new Kind.OptionalOf(scalar) : scalar);
        this.scalar = scalar;
    }

    /** The model of a scalar class, or null for any other. */
    public static @Nullable ScalarModel of(Class<?> type) {
        Kind.Scalar scalar = SCALARS.get(ReflectiveFields.boxed(type));
        boolean box = !type.isPrimitive() && type != String.class && type != UUID.class;
        return scalar == null ? null : new ScalarModel(type, scalar, box);
    }

    public static boolean isScalar(Class<?> type) {
        return type.isPrimitive() || SCALARS.containsKey(type);
    }

    /** The model for an item or a whole component, where a box is treated as a non-null primitive. */
    public static TypeModel required(TypeModel model) {
        if (!(model instanceof ScalarModel box)) {
            return model;
        }
        TypeModel bare = new ScalarModel(box.type(), box.scalar, false);
        bare.findSubtypesWith(box.subtypes());
        return bare;
    }

    boolean refusesMarkers() {
        return kind() instanceof Kind.Scalar;
    }

    @Override
    boolean describes(Object object) {
        return type().isPrimitive() || super.describes(object);
    }

    @Override
    public @Nullable Object blank() {
        return kind() == scalar && scalar != Kind.Scalar.UUID ? read(NO_TYPES.defaultOf(scalar)) : null;
    }

    @Override
    public Object fresh() {
        return scalar == Kind.Scalar.UUID ? new UUID(0, 0) : super.fresh();
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return switch (scalar) {
            case BOOLEAN -> Value.of((boolean) object);
            case BYTE, SHORT, INT, LONG -> Value.of(((Number) object).longValue());
            case FLOAT -> Value.of((float) object);
            case DOUBLE -> Value.of((double) object);
            default -> Value.of(object.toString());
        };
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        return read(value);
    }

    @Override
    @Nullable
    Object decodeNull() {
        return type().isPrimitive() ? read(Value.ofNull()) : null;
    }

    private Object read(Value value) {
        return switch (scalar) {
            case BOOLEAN -> value.asBoolean();
            case BYTE -> (byte) checked(value).asLong();
            case SHORT -> (short) checked(value).asLong();
            case INT -> (value instanceof Num ? value : checked(value)).asInt();
            case LONG -> value.asLong();
            case FLOAT -> value.asFloat();
            case DOUBLE -> value.asDouble();
            case CHAR -> checked(value).asText().charAt(0);
            case UUID -> UUID.fromString(checked(value).asText());
            default -> value.asText();
        };
    }

    private Value checked(Value value) {
        return NO_TYPES.conform(scalar, value);
    }
}
