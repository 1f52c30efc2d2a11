package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one Java type is written in messages.
 *
 * @param schema its JSON Schema
 * @param empty what is read in place of a key that an older game does not send
 */
record WireType(Value.Struct schema, Value empty, Function<Object, Value> writer, Function<Value, Object> reader) {
    private static final Value.Struct NO_KEYS = Value.struct().build();

    private static final Map<Type, WireType> PLAIN = Map.ofEntries(
            plain(String.class, "string", Value.of(""), Value::of, Value::asText),
            plain(Boolean.class, "boolean", Value.of(false), Value::of, Value::asBoolean),
            plain(Integer.class, "integer", Value.of(0), it -> Value.of(it.longValue()), Value::asInt),
            plain(Long.class, "integer", Value.of(0), it -> Value.of(it.longValue()), Value::asLong),
            plain(Double.class, "number", Value.of(0), it -> Value.of(it.doubleValue()), Value::asDouble),
            plain(
                    FieldPath.class,
                    "string",
                    Value.of(""),
                    it -> Value.of(it.toString()),
                    it -> FieldPath.parse(it.asText())),
            plain(CellBox.class, "array", CellBox.EMPTY.toValue(), CellBox::toValue, CellBox::fromValue),
            plain(Value.Struct.class, "object", NO_KEYS, it -> it, Value::asStruct),
            plain(Edit.class, "object", NO_KEYS, Edit::toValue, Edit::fromValue),
            plain(Schema.class, "object", NO_KEYS, Schema::toValue, Schema::fromValue),
            Map.entry(Value.class, new WireType(NO_KEYS, Value.ofNull(), Value.class::cast, it -> it)));

    /** {@code argument} stands for the type variable of a generic record. */
    static WireType of(Type type, @Nullable WireType argument) {
        if (type instanceof TypeVariable<?>) {
            return Objects.requireNonNull(argument);
        }
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            WireType item = of(arguments[arguments.length - 1], argument);
            Class<?> raw = (Class<?>) generic.getRawType();
            if (raw.isRecord()) {
                return new RecordCodec(raw, item).asType();
            }
            if (raw == Map.class) {
                return item.inMap(arguments[0] == Long.class ? Long::valueOf : key -> key);
            }
            return raw == Set.class ? item.inSet() : raw == Optional.class ? item.inOptional() : item.inList();
        }
        Class<?> boxed = MethodType.methodType((Class<?>) type).wrap().returnType();
        WireType plain = PLAIN.get(boxed);
        return plain != null ? plain : RecordCodec.of(boxed).asType();
    }

    private static <T> Map.Entry<Type, WireType> plain(
            Class<T> type, String jsonType, Value empty, Function<T, Value> writer, Function<Value, Object> reader) {
        return Map.entry(type, new WireType(schemaOf(jsonType), empty, it -> writer.apply(type.cast(it)), reader));
    }

    static Value.Struct schemaOf(String jsonType) {
        return Value.struct().put("type", jsonType).build();
    }

    Value.Struct schemaWithNull() {
        return schema.with("type", Value.items(List.of(schema.get("type"), Value.of("null"))));
    }

    private WireType inList() {
        return new WireType(
                schemaOf("array").with("items", schema),
                Value.items(List.of()),
                list -> Value.items(((Collection<?>) list).stream().map(writer).toList()),
                list -> list.asList().stream().map(reader).toList());
    }

    private WireType inSet() {
        WireType list = inList();
        return new WireType(
                list.schema, list.empty, list.writer, value -> Set.copyOf((List<?>) list.reader.apply(value)));
    }

    private WireType inMap(Function<String, Object> keys) {
        return new WireType(
                schemaOf("object").with("additionalProperties", schema),
                NO_KEYS,
                map -> {
                    Value.Struct.Builder struct = Value.struct();
                    ((Map<?, ?>) map).forEach((key, item) -> struct.put(key.toString(), writer.apply(item)));
                    return struct.build();
                },
                struct -> {
                    Map<Object, Object> map = new LinkedHashMap<>();
                    struct.asStruct().fields().forEach((key, item) -> map.put(keys.apply(key), reader.apply(item)));
                    return map;
                });
    }

    private WireType inOptional() {
        return new WireType(
                schemaWithNull(),
                Value.ofNull(),
                optional -> ((Optional<?>) optional).map(writer).orElse(Value.ofNull()),
                value -> value.isNull() ? Optional.empty() : Optional.of(reader.apply(value)));
    }
}
