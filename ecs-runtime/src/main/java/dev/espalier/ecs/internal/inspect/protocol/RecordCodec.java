package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.KeyName;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a message record to and from an object with a key for each component, in order. A {@code byte[]} component
 * has no key: it is the binary data that travels beside the object.
 */
public final class RecordCodec {
    static final byte[] NO_DATA = {};

    private static final ClassValue<RecordCodec> CODECS = new ClassValue<>() {
        @Override
        protected RecordCodec computeValue(Class<?> type) {
            return new RecordCodec(type, null);
        }
    };

    /** When a key is written. */
    enum Presence {
        ALWAYS,
        OR_NULL,
        OR_ABSENT,
        /** Left out when null or false, since an older game refuses a param that it does not know. */
        OPTION
    }

    /** One component. */
    record Member(String key, String summary, Presence presence, Method accessor, WireType type, boolean inline) {
        /** Reads the key. A missing one is null if the component may be, and else empty. */
        @Nullable
        Object read(Value.Struct from) {
            Value value = from.get(key);
            if (!value.isNull() || (accessor.getReturnType() == Value.class && from.has(key))) {
                return type.reader().apply(value);
            }
            return presence == Presence.ALWAYS || accessor.getReturnType().isPrimitive()
                    ? type.reader().apply(type.empty())
                    : null;
        }
    }

    private final Constructor<?> constructor;
    private final List<Member> members = new ArrayList<>();
    private @Nullable Method data;

    /** {@code argument} stands for the type variable of a generic record. */
    RecordCodec(Class<?> type, @Nullable WireType argument) {
        RecordComponent[] components = type.getRecordComponents();
        for (RecordComponent component : components) {
            if (component.getType() == byte[].class) {
                data = component.getAccessor();
            } else {
                members.add(member(component, argument));
            }
        }
        Class<?>[] types = Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            constructor = type.getConstructor(types);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is not public", e);
        }
    }

    static RecordCodec of(Class<?> type) {
        return CODECS.get(type);
    }

    /** Writes a public record that a message holds as a plain value. */
    public static Value toValue(Record record) {
        return of(record.getClass()).write(record);
    }

    public static <T extends Record> T fromValue(Class<T> type, Value value) {
        return type.cast(of(type).read(value.asStruct(), NO_DATA, Member::read));
    }

    private static Member member(RecordComponent component, @Nullable WireType argument) {
        KeyName key = component.getAnnotation(KeyName.class);
        Param param = component.getAnnotation(Param.class);
        Option option = component.getAnnotation(Option.class);
        Presence ofResult = component.isAnnotationPresent(OrNull.class)
                ? Presence.OR_NULL
                : component.isAnnotationPresent(OrAbsent.class) ? Presence.OR_ABSENT : Presence.ALWAYS;
        return new Member(
                key == null ? component.getName() : key.value(),
                param != null ? param.value() : option != null ? option.value() : "",
                option == null ? ofResult : Presence.OPTION,
                component.getAccessor(),
                WireType.of(component.getGenericType(), argument),
                component.isAnnotationPresent(Inline.class));
    }

    /** The members that have a key, with those of inline records in their place. */
    Stream<Member> keys() {
        return members.stream()
                .flatMap(member -> member.inline ? inlineOf(member).keys() : Stream.of(member));
    }

    private static RecordCodec inlineOf(Member member) {
        return of(member.accessor.getReturnType());
    }

    WireType asType() {
        Value.Struct.Builder properties = Value.struct();
        List<Value> required = new ArrayList<>();
        for (Member member : keys().toList()) {
            properties.put(
                    member.key,
                    member.presence == Presence.OR_NULL ? member.type.schemaWithNull() : member.type.schema());
            if (member.presence == Presence.ALWAYS || member.presence == Presence.OR_NULL) {
                required.add(Value.of(member.key));
            }
        }
        Value.Struct schema = WireType.schemaOf("object")
                .with("properties", properties.build())
                .with("required", Value.items(required))
                .with("additionalProperties", Value.of(false));
        return new WireType(
                schema, Value.struct().build(), this::write, value -> read(value.asStruct(), NO_DATA, Member::read));
    }

    boolean hasData() {
        return data != null;
    }

    byte @Nullable [] dataOf(Object message) {
        return data == null ? null : (byte[]) get(data, message);
    }

    Value.Struct write(Object message) {
        Value.Struct.Builder struct = Value.struct();
        for (Member member : members) {
            Object part = get(member.accessor, message);
            if (part == null) {
                if (member.presence == Presence.OR_NULL) {
                    struct.put(member.key, Value.ofNull());
                }
            } else if (member.inline) {
                struct.putAll(member.type.writer().apply(part).asStruct());
            } else if (member.presence != Presence.OPTION || !isOff(member, part)) {
                struct.put(member.key, member.type.writer().apply(part));
            }
        }
        return struct.build();
    }

    private static boolean isOff(Member member, Object part) {
        return member.accessor.getReturnType() == boolean.class && part.equals(false);
    }

    /** Makes the record from what {@code reader} gives for each key, and ignores other keys. The data comes last. */
    Object read(Value.Struct from, byte[] bytes, BiFunction<Member, Value.Struct, @Nullable Object> reader) {
        @Nullable Object[] parts = new Object[constructor.getParameterCount()];
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            if (!member.inline) {
                parts[i] = reader.apply(member, from);
            } else if (member.presence == Presence.ALWAYS
                    || from.has(inlineOf(member).members.get(0).key)) {
                parts[i] = inlineOf(member).read(from, bytes, reader);
            }
        }
        if (data != null) {
            parts[members.size()] = bytes;
        }
        try {
            return constructor.newInstance(parts);
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static @Nullable Object get(Method accessor, Object message) {
        try {
            return accessor.invoke(message);
        } catch (ReflectiveOperationException e) {
            throw unchecked(e);
        }
    }

    private static IllegalStateException unchecked(ReflectiveOperationException e) {
        if (e.getCause() instanceof Error error) {
            throw error;
        }
        return new IllegalStateException(e);
    }
}
