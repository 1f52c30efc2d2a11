package dev.espalier.reflect.internal.mapping.library.box2d;

import dev.espalier.reflect.internal.access.ObjectInstantiator;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState.Vec2;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reaches the members of libGDX's Box2D classes by name. It does not check that an object is still there. */
final class Box2dCalls {
    static final String PACKAGE = "com.badlogic.gdx.physics.box2d.";

    /** The members of a class, and the instantiators of the classes beside it by name. */
    private record Members(
            Map<String, Field> fields,
            Map<String, List<Method>> methods,
            Map<String, ObjectInstantiator> instantiators) {}

    private static final ClassValue<Members> MEMBERS = new ClassValue<>() {
        @Override
        protected Members computeValue(Class<?> type) {
            Members members = new Members(new HashMap<>(), new HashMap<>(), new ConcurrentHashMap<>());
            for (Field field : ReflectiveFields.of(type)) {
                field.trySetAccessible();
                members.fields.put(field.getName(), field);
            }
            for (Method method : type.getMethods()) {
                // Vertices are passed as floats, so the overloads that take an array of vectors are left out.
                if (Arrays.stream(method.getParameterTypes()).noneMatch(Object[].class::isAssignableFrom)) {
                    members.methods
                            .computeIfAbsent(method.getName(), name -> new ArrayList<>())
                            .add(method);
                }
            }
            return members;
        }
    };

    private Box2dCalls() {}

    /** Calls the public method that has this name and this many parameters. */
    static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
        for (Method method : MEMBERS.get(target.getClass()).methods.getOrDefault(name, List.of())) {
            if (method.getParameterCount() == arguments.length) {
                try {
                    return method.invoke(target, arguments);
                } catch (ReflectiveOperationException e) {
                    throw ReflectiveFields.unchecked(e);
                }
            }
        }
        throw missing(target, name);
    }

    static Object object(Object target, String name, Object... arguments) {
        return Objects.requireNonNull(call(target, name, arguments));
    }

    static float number(Object target, String getter) {
        return (float) object(target, getter);
    }

    static boolean flag(Object target, String getter) {
        return (boolean) object(target, getter);
    }

    static Object field(Object owner, String name) {
        return Objects.requireNonNull(ReflectiveFields.get(fieldOf(owner, name), owner));
    }

    static void setField(Object owner, String name, Object value) {
        ReflectiveFields.set(fieldOf(owner, name), owner, value);
    }

    private static Field fieldOf(Object owner, String name) {
        Field field = MEMBERS.get(owner.getClass()).fields.get(name);
        if (field == null) {
            throw missing(owner, name);
        }
        return field;
    }

    private static IllegalStateException missing(Object owner, String name) {
        return new IllegalStateException(
                "this version of libGDX has no " + owner.getClass().getSimpleName() + "." + name);
    }

    /**
     * Calls a getter that fills and returns a vector which its owner keeps, in the field of this name. The game may
     * hold that vector, so it gets its old contents back.
     */
    static Vec2 sharedVector(Object owner, String field, String getter) {
        Object shared = field(owner, field);
        Vec2 before = vector(shared);
        Vec2 read = vector(object(owner, getter));
        setVector(shared, before);
        return read;
    }

    static Vec2 vector(Object vector2) {
        return new Vec2((float) field(vector2, "x"), (float) field(vector2, "y"));
    }

    static Object setVector(Object vector2, Vec2 value) {
        setField(vector2, "x", value.x());
        setField(vector2, "y", value.y());
        return vector2;
    }

    static Object newVector(Object neighbour, Vec2 value) {
        return setVector(construct(neighbour, "com.badlogic.gdx.math.Vector2"), value);
    }

    /** A new instance of a class below Box2D's package, from the same copy of libGDX as another object. */
    static Object create(Object neighbour, String name) {
        return construct(neighbour, PACKAGE + name);
    }

    static Object construct(Object neighbour, String name) {
        return Objects.requireNonNull(MEMBERS.get(neighbour.getClass())
                .instantiators
                .computeIfAbsent(name, first -> new ObjectInstantiator(load(neighbour, name)))
                .construct());
    }

    /** The Java object of a body or a fixture, made without its native one. */
    static Object createWrapper(Object owner, String name, long address) {
        try {
            Constructor<?> constructor =
                    load(owner, PACKAGE + name).getDeclaredConstructor(owner.getClass(), long.class);
            constructor.setAccessible(true);
            return constructor.newInstance(owner, address);
        } catch (ReflectiveOperationException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    static Class<?> load(Object neighbour, String name) {
        try {
            return Class.forName(name, true, neighbour.getClass().getClassLoader());
        } catch (ClassNotFoundException e) {
            throw ReflectiveFields.unchecked(e);
        }
    }

    /** The items of a libGDX {@code Array}, whose own iterators are shared with the game. A write goes through. */
    static List<Object> items(Object array) {
        return Arrays.asList((Object[]) field(array, "items")).subList(0, (int) field(array, "size"));
    }
}
