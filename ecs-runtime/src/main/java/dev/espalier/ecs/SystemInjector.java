package dev.espalier.ecs;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds a world's services, and fills the {@link Injected} fields of its systems. */
final class SystemInjector {
    private record Key(Class<?> type, String name) {
        Key {
            type = MethodType.methodType(type).wrap().returnType();
        }

        @Override
        public String toString() {
            return type.getSimpleName() + (name.isEmpty() ? "" : " \"" + name + "\"");
        }
    }

    private final World world;
    private final Map<Key, Object> services = new LinkedHashMap<>();

    SystemInjector(World world) {
        this.world = world;
    }

    void provide(Class<?> type, String name, Object service) {
        Key key = new Key(type, name);
        if (services.putIfAbsent(key, Objects.requireNonNull(service, "a service cannot be null")) != null) {
            throw new EcsException(
                    Reason.ALREADY_PRESENT, key + " is provided already; give the second one a name of its own");
        }
    }

    /** Finds the fields of a system that is being added, and fills those that can be. */
    void start(ScheduledSystem system) {
        for (Class<?> at = system.system.getClass(); at != null; at = at.getSuperclass()) {
            for (Field field : at.getDeclaredFields()) {
                if (field.isAnnotationPresent(Injected.class)) {
                    check(system, field);
                    system.unfilled.add(field);
                }
            }
        }
        system.unfilled.removeIf(field -> fill(system, field));
    }

    /** Fills the remaining fields, or throws an exception that names each one that cannot be filled. */
    void finish(List<ScheduledSystem> systems) {
        List<String> missing = new ArrayList<>();
        for (ScheduledSystem system : systems) {
            system.unfilled.removeIf(field -> fill(system, field));
            system.unfilled.forEach(field -> missing.add(place(system, field) + " needs " + key(field)));
        }
        if (!missing.isEmpty()) {
            throw new EcsException(
                    Reason.NO_SUCH_MEMBER,
                    String.join("; ", missing) + "; call world.systems().provide(...) before the next dispatch or tick"
                            + (services.isEmpty() ? "" : ". Provided so far: " + services.keySet()));
        }
    }

    private static void check(ScheduledSystem system, Field field) {
        if (Modifier.isStatic(field.getModifiers()) || Modifier.isFinal(field.getModifiers())) {
            throw invalidField(system, field, "is static or final; make it a plain instance field");
        }
        if (!field.trySetAccessible()) {
            throw invalidField(system, field, "cannot be reached; open its package to the runtime");
        }
        Injected wish = field.getAnnotation(Injected.class);
        int terms = wish.all().length + wish.any().length + wish.none().length;
        if (!isView(field.getType()) && terms + wish.optional().length + wish.writes().length > 0) {
            throw invalidField(
                    system, field, "is not a view, so all, any, none, optional and writes mean nothing for it");
        }
    }

    private boolean fill(ScheduledSystem system, Field field) {
        try {
            Object value = valueOf(field);
            if (value != null) {
                field.set(system.system, value);
            }
            return value != null;
        } catch (EcsException e) {
            throw new EcsException(e.reason(), place(system, field) + ": " + e.getMessage(), e);
        } catch (InvocationTargetException e) {
            throw new EcsException(Reason.ILLEGAL_STATE, place(system, field) + ": " + e.getCause(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private @Nullable Object valueOf(Field field) throws IllegalAccessException, InvocationTargetException {
        Class<?> type = field.getType();
        Injected wish = field.getAnnotation(Injected.class);
        if (type == Global.class) {
            Class<?> held = arguments(field).get(0);
            return wish.value().isEmpty() ? world.global(held) : world.global(held, wish.value());
        }
        if (!wish.value().isEmpty()) {
            return services.get(key(field));
        }
        if (type == Pool.class) {
            return world.pool(arguments(field).get(0));
        }
        if (isView(type)) {
            return narrowed(view(type == View0.class ? List.of() : arguments(field)), wish);
        }
        Object service = services.get(key(field));
        return service != null ? service : partOfWorld(type);
    }

    private @Nullable Object partOfWorld(Class<?> type) throws IllegalAccessException, InvocationTargetException {
        for (Object part : List.of(world, world.hierarchy(), world.deferred())) {
            if (part.getClass() == type) {
                return part;
            }
        }
        // The features are in a layer above this package, and they all have the same kind of entry point.
        try {
            boolean ours = type.getPackageName().startsWith(World.class.getPackageName() + ".");
            return ours ? type.getMethod("of", World.class).invoke(null, world) : null;
        } catch (NoSuchMethodException e) {
            return null;
        }
    }

    private View<?, ?> view(List<Class<?>> types) {
        ViewSpec spec = new ViewSpec(world.local(), world.pools(), types.toArray(Class<?>[]::new));
        return switch (types.size()) {
            case 0 -> new View0(spec);
            case 1 -> new View1<>(spec);
            case 2 -> new View2<>(spec);
            case 3 -> new View3<>(spec);
            case 4 -> new View4<>(spec);
            case 5 -> new View5<>(spec);
            default -> new View6<>(spec);
        };
    }

    private static View<?, ?> narrowed(View<?, ?> plain, Injected wish) {
        View<?, ?> view = plain.optional(wish.optional()).writes(wish.writes()).where(Filter.all(wish.all()));
        view = wish.any().length == 0 ? view : view.where(Filter.any(wish.any()));
        return wish.none().length == 0 ? view : view.where(Filter.none(wish.none()));
    }

    private static boolean isView(Class<?> type) {
        return type.getSuperclass() == View.class;
    }

    private static List<Class<?>> arguments(Field field) {
        Type[] given = field.getGenericType() instanceof ParameterizedType generic
                ? generic.getActualTypeArguments()
                : new Type[] {null};
        return Arrays.stream(given).<Class<?>>map(SystemInjector::classOf).toList();
    }

    private static Class<?> classOf(@Nullable Type argument) {
        if ((argument instanceof ParameterizedType generic ? generic.getRawType() : argument) instanceof Class<?> raw) {
            return raw;
        }
        throw new EcsException(
                Reason.BAD_VALUE, "its type must name component classes, with no wildcard or type variable");
    }

    private static Key key(Field field) {
        return new Key(field.getType(), field.getAnnotation(Injected.class).value());
    }

    private static EcsException invalidField(ScheduledSystem system, Field field, String fault) {
        return new EcsException(Reason.BAD_VALUE, place(system, field) + " " + fault);
    }

    private static String place(ScheduledSystem system, Field field) {
        return "the field " + field.getName() + " of the system " + system;
    }
}
