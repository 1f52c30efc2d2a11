package dev.espalier.ecs.internal.core.storage;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.access.HiddenClassTemplates;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Moves a record's fields into and out of one array each, as fast as code written for that record. */
abstract class RowCodec {
    private static final MethodType READ = MethodType.methodType(Object.class, Object[].class, int.class);
    private static final MethodType WRITE = MethodType.methodType(void.class, Object[].class, int.class, Object.class);
    private static final ClassValue<RowCodec> MADE = new ClassValue<>() {
        @Override
        protected RowCodec computeValue(Class<?> record) {
            try {
                Class<?> copy = HiddenClassTemplates.copy(MethodHandles.lookup(), "ConstantRowCodec", handles(record));
                return (RowCodec) copy.getDeclaredConstructor().newInstance();
            } catch (ReflectiveOperationException | RuntimeException e) {
                throw new EcsException(
                        EcsException.Reason.BAD_VALUE, record.getName() + " cannot be stored in columns: " + e, e);
            }
        }
    };

    abstract Object read(Object[] arrays, int offset);

    abstract void write(Object[] arrays, int offset, Object record);

    static RowCodec of(Class<?> record) {
        return MADE.get(record);
    }

    private static List<MethodHandle> handles(Class<?> record) throws ReflectiveOperationException {
        RecordComponent[] parts = record.getRecordComponents();
        Constructor<?> canonical = record.getDeclaredConstructor(
                Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        MethodHandle read = MethodHandles.lookup().unreflectConstructor(canonical);
        MethodHandle write = MethodHandles.empty(WRITE);
        for (int i = parts.length - 1; i >= 0; i--) {
            Class<?> array = parts[i].getType().arrayType();
            MethodHandle column = MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, i)
                    .asType(MethodType.methodType(array, Object[].class));
            Field field = record.getDeclaredField(parts[i].getName());
            field.setAccessible(true);
            MethodHandle value = MethodHandles.lookup()
                    .unreflectGetter(field)
                    .asType(MethodType.methodType(field.getType(), Object.class));
            MethodHandle load = MethodHandles.filterArguments(MethodHandles.arrayElementGetter(array), 0, column);
            MethodHandle store =
                    MethodHandles.filterArguments(MethodHandles.arrayElementSetter(array), 0, column, null, value);
            read = MethodHandles.collectArguments(read, i, load);
            write = MethodHandles.foldArguments(write, store);
        }
        int[] sharedArguments =
                IntStream.range(0, parts.length * 2).map(i -> i % 2).toArray();
        read = read.asType(read.type().changeReturnType(Object.class));
        return List.of(MethodHandles.permuteArguments(read, READ, sharedArguments), write);
    }
}
