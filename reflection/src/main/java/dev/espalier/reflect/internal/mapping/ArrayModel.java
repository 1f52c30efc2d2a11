package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of an array of primitives or objects. */
public final class ArrayModel extends TypeModel {
    private final TypeModel item;

    public ArrayModel(Class<?> type, TypeModel item) {
        super(type, new Kind.ListOf(item.kind()));
        this.item = item;
    }

    private Object create(int length) {
        return Array.newInstance(type().getComponentType(), length);
    }

    @Override
    public Object blank() {
        return create(0);
    }

    @Override
    List<TypeModel> parts() {
        return List.of(item);
    }

    @Override
    boolean nests() {
        return true;
    }

    @Override
    boolean describes(Object object) {
        // A generic class makes its array of T as one of Object.
        return super.describes(object)
                || (object instanceof Object[] && !type().getComponentType().isPrimitive());
    }

    @Override
    boolean hasIdentity(Object object) {
        return size(object) > 0;
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        if (object instanceof Object[] objects && !(item instanceof ScalarModel)) {
            for (Object each : objects) {
                if (each != null) {
                    visitor.accept(item, each);
                }
            }
        }
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        List<Value> items = new ArrayList<>(Array.getLength(object));
        for (int i = 0; i < Array.getLength(object); i++) {
            items.add(encoder.encode(item, Array.get(object, i)));
        }
        return Value.items(items);
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        List<@Nullable Object> old = previous instanceof Object[] objects ? Arrays.asList(objects) : List.of();
        Object array = create(value.asList().size());
        decoder.created(this, array);
        List<@Nullable Object> items = decoder.items(item, value.asList(), old);
        for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, items.get(i));
        }
        return array;
    }

    @Override
    Object map(Object object, ObjectCopier mapper) {
        int length = Array.getLength(object);
        Object result = mapper.copying() ? Array.newInstance(object.getClass().getComponentType(), length) : object;
        mapper.remember(object, result);
        if (object instanceof Object[] objects) {
            for (int i = 0; i < length; i++) {
                Array.set(result, i, mapper.map(item, objects[i]));
            }
        } else if (item.isReference()) {
            for (int i = 0; i < length; i++) {
                Array.set(result, i, mapper.map(item, Array.get(object, i)));
            }
        } else {
            System.arraycopy(object, 0, result, 0, length);
        }
        return result;
    }

    @Override
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        int index = ObjectPart.index(step, Array.getLength(object));
        return new ObjectPart(item, Array.get(object, index), value -> {
            Array.set(object, index, value);
            return object;
        });
    }

    @Override
    int size(Object object) {
        return Array.getLength(object);
    }

    @Override
    boolean overwrite(Object target, Object source) {
        if (size(target) != size(source) || target.getClass() != source.getClass()) {
            return false;
        }
        System.arraycopy(source, 0, target, 0, size(source));
        return true;
    }

    @Override
    void keep(Object object, ObjectSnapshot contents) {
        Object copy = Array.newInstance(object.getClass().getComponentType(), size(object));
        overwrite(copy, object);
        contents.add(() -> overwrite(object, copy));
    }

    @Override
    List<@Nullable Object> itemsOf(Object object, ObjectEncoder encoder) {
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; i < size(object); i++) {
            items.add(Array.get(object, i));
        }
        return items;
    }

    @Override
    Object withItems(Object object, List<@Nullable Object> items) {
        Object array = Array.newInstance(object.getClass().getComponentType(), items.size());
        for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, items.get(i));
        }
        return overwrite(object, array) ? object : array;
    }
}
