package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.values.HandleBits;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** Finds the objects of one class, such as scene2d's actors, that a world's components hold in their own fields. */
public final class HeldObjectScan {
    private static final ClassValue<List<Field>> OBJECT_FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> component) {
            return Stream.<Class<?>>iterate(component, type -> type != null, Class::getSuperclass)
                    .flatMap(type -> Stream.of(type.getDeclaredFields()))
                    .filter(field -> !Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()
                            && field.trySetAccessible())
                    .toList();
        }
    };

    private HeldObjectScan() {}

    /** Gives each with its entity, and a component that is of the class itself too. On the world's thread. */
    public static void forEach(WorldAccess world, Class<?> held, ObjLongConsumer<Object> receiver) {
        for (PoolAccess pool : world.pools()) {
            Class<?> type = pool.javaType();
            if (type != null && held.isAssignableFrom(type)) {
                pool.entities().forEach(entity -> receiver.accept(pool.raw(entity), entity));
            } else if (type != null) {
                for (Field field : OBJECT_FIELDS.get(type)) {
                    if (held.isAssignableFrom(field.getType())) {
                        scan(pool, field, receiver);
                    }
                }
            }
        }
    }

    private static void scan(PoolAccess pool, Field field, ObjLongConsumer<Object> receiver) {
        for (long entity = pool.next(0); entity != HandleBits.NONE; entity = pool.next(HandleBits.index(entity) + 1)) {
            Object object = pool.has(entity) ? ReflectiveFields.get(field, pool.raw(entity)) : null;
            if (object != null) {
                receiver.accept(object, entity);
            }
        }
    }
}
