package dev.espalier.reflect.internal.io;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the bytes of the large arrays, strings and JDK collections that objects hold, transient fields included.
 * It looks only a few fields deep, runs none of the game's code, and counts what several objects share once.
 */
public final class ObjectSizeEstimator {
    private static final int MAX_DEPTH = 3;
    private static final int MAX_VISITS = 128;
    private static final int MIN_BYTES = 512;
    private static final int BYTES_PER_ITEM = 32;

    private static final ClassValue<List<Field>> REFERENCE_FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            try {
                return Stream.<Class<?>>iterate(type, owner -> owner.getClassLoader() != null, Class::getSuperclass)
                        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
                        .filter(field -> !Modifier.isStatic(field.getModifiers())
                                && !field.getType().isPrimitive()
                                && field.trySetAccessible())
                        .toList();
            } catch (LinkageError missingFieldType) {
                return List.of();
            }
        }
    };

    private final Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private int visits;

    /** The bytes that this object holds and that no earlier call has counted. */
    public long add(@Nullable Object object) {
        visits = 0;
        return visit(object, 0);
    }

    private long visit(@Nullable Object object, int depth) {
        if (object == null || ++visits > MAX_VISITS) {
            return 0;
        }
        Class<?> type = object.getClass();
        if (type.isArray() || type.getClassLoader() == null) {
            long bytes = bytesOf(object);
            return bytes >= MIN_BYTES && counted.add(object) ? bytes : 0;
        }
        long bytes = 0;
        if (depth < MAX_DEPTH) {
            for (Field field : REFERENCE_FIELDS.get(type)) {
                try {
                    bytes += visit(field.get(object), depth + 1);
                } catch (IllegalAccessException e) {
                    throw new LinkageError("cannot read " + field, e);
                }
            }
        }
        return bytes;
    }

    private static long bytesOf(Object object) {
        Class<?> item = object.getClass().getComponentType();
        if (item != null) {
            int width = item == byte.class || item == boolean.class
                    ? Byte.BYTES
                    : item == long.class || item == double.class || !item.isPrimitive() ? Long.BYTES : Integer.BYTES;
            return (long) width * Array.getLength(object);
        }
        if (object instanceof String text) {
            return text.length();
        }
        // A wrapper such as Collections.unmodifiableList may wrap one of the game's own collection classes.
        if (object.getClass().getEnclosingClass() != null) {
            return 0;
        }
        long items =
                object instanceof Collection<?> all ? all.size() : object instanceof Map<?, ?> map ? map.size() : 0;
        return BYTES_PER_ITEM * items;
    }
}
