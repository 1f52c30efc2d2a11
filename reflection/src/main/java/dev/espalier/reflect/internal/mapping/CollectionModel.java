package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The model of a list, queue or set. A set's value is sorted, unless the set keeps insertion order. */
public final class CollectionModel extends JdkContainerModel {
    private final TypeModel item;

    public CollectionModel(Class<?> type, TypeModel item) {
        super(
                type,
                Set.class.isAssignableFrom(type) && type != LinkedHashSet.class && type != CopyOnWriteArraySet.class
                        ? new Kind.SetOf(item.kind())
                        : new Kind.ListOf(item.kind()));
        this.item = item;
    }

    @SuppressWarnings("unchecked") // Only items that the item model made or checked are put in.
    private static Collection<@Nullable Object> cast(Object object) {
        return (Collection<@Nullable Object>) object;
    }

    private Collection<@Nullable Object> create(@Nullable Object like) {
        return ContainerFactory.collection(type(), item.type(), like);
    }

    @Override
    public Object blank() {
        return create(null);
    }

    @Override
    List<TypeModel> parts() {
        return List.of(item);
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        List<Value> items = new ArrayList<>();
        for (Object each : cast(object)) {
            items.add(encoder.encode(item, each));
        }
        if (isSorted(object)) {
            items.sort(ValueTrees::compare);
        }
        return Value.items(items);
    }

    private boolean isSorted(Object object) {
        return kind() instanceof Kind.SetOf && !ContainerFactory.isInsertionOrdered(object);
    }

    @Override
    boolean impliesClassOf(Object object, @Nullable Object like) {
        return !ContainerFactory.isSelfMade(object.getClass())
                && ContainerFactory.isImplied(
                        object, type(), item.type(), like, () -> isSorted(object) || isInFileOrder(cast(object)));
    }

    private boolean isInFileOrder(Collection<@Nullable Object> items) {
        return !(kind() instanceof Kind.SetOf) || InsertionOrder.isSorted(item, items, ValueTrees::compare);
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        if (!(item instanceof ScalarModel)) {
            for (Object each : cast(object)) {
                if (each != null) {
                    visitor.accept(item, each);
                }
            }
        }
    }

    /** The items in the order of the value. */
    private List<@Nullable Object> ordered(Object object, ObjectEncoder encoder) {
        List<@Nullable Object> items = new ArrayList<>(cast(object));
        if (isSorted(object)) {
            IdentityHashMap<@Nullable Object, Value> values = new IdentityHashMap<>();
            items.forEach(each -> values.put(each, encoder.encode(item, each)));
            items.sort(Comparator.comparing(values::get, ValueTrees::compare));
        }
        return items;
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Collection<@Nullable Object> result = create(previous);
        decoder.created(this, result);
        List<@Nullable Object> old =
                previous == null || cast(previous).isEmpty() ? List.of() : ordered(previous, decoder.encoder());
        List<Value> values = previous != null && kind() instanceof Kind.SetOf && decoder.keepsOrderOf(previous)
                ? InsertionOrder.restore(
                        value.asList(),
                        each -> each,
                        encode(previous, new ObjectEncoder()).asList(),
                        ValueTrees::compare)
                : value.asList();
        List<@Nullable Object> items = decoder.items(item, values, old);
        Runnable fill = () -> {
            for (int i = 0; i < items.size(); i++) {
                Object each = items.get(i);
                if ((each != null || keepsNulls(result)) && !result.add(each)) {
                    throw ObjectPart.problem("a set holds each item once, but " + values.get(i) + " is there twice");
                }
            }
        };
        if (isKeyed(result)) {
            decoder.fillKeyed(result::clear, fill);
        } else {
            fill.run();
        }
        return result;
    }

    /** Whether the collection hashes or compares its items. */
    private boolean isKeyed(Collection<?> collection) {
        return !(collection instanceof List || collection instanceof Deque || ContainerFactory.isPlainKey(item.type()));
    }

    /** A list keeps the place of a reference that was lost; a queue, or a set of references, drops it. */
    private boolean keepsNulls(Collection<?> collection) {
        return collection instanceof List || (collection instanceof HashSet && !item.isReference());
    }

    @Override
    Object mapContents(Object object, ObjectCopier mapper) {
        Collection<@Nullable Object> source = cast(object);
        Collection<@Nullable Object> result = mapper.copying() ? create(object) : source;
        mapper.remember(object, result);
        List<@Nullable Object> items = new ArrayList<>(source.size());
        boolean changed = false;
        for (Object each : source) {
            Object mapped = mapper.map(item, each);
            changed |= mapped != each;
            if (mapped != null || each == null || keepsNulls(source)) {
                items.add(mapped);
            }
        }
        if (mapper.copying() && isKeyed(result)) {
            mapper.fillKeyed(result::clear, () -> result.addAll(items));
            return result;
        }
        if (mapper.copying()) {
            result.addAll(items);
            return result;
        }
        // An item that was changed in place may hash differently now.
        return changed || (source instanceof Set && isKeyed(source) && !item.isReference())
                ? refill(source, items)
                : source;
    }

    private Object refill(Collection<@Nullable Object> target, List<@Nullable Object> items) {
        if (ContainerFactory.isViewOfMap(target)) {
            return rebuilt(target, items);
        }
        try {
            if (target instanceof List<@Nullable Object> list && list.size() == items.size()) {
                Collections.copy(list, items);
            } else {
                target.clear();
                target.addAll(items);
            }
            return target;
        } catch (UnsupportedOperationException immutable) {
            return rebuilt(target, items);
        }
    }

    private Object rebuilt(Object like, List<@Nullable Object> items) {
        Collection<@Nullable Object> rebuilt = create(like);
        rebuilt.addAll(items);
        return rebuilt;
    }

    @Override
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        int index = ObjectPart.index(step, cast(object).size());
        if (cast(object) instanceof List<@Nullable Object> list) {
            Object old = list.get(index);
            return new ObjectPart(item, old, value -> value == old ? list : replace(list, index, value));
        }
        List<@Nullable Object> items = ordered(object, encoder);
        return new ObjectPart(item, items.get(index), value -> {
            items.set(index, value);
            Collection<@Nullable Object> trial = create(object);
            trial.addAll(items);
            if (trial.size() < items.size()) {
                throw ObjectPart.problem("a set holds each item once");
            }
            return refill(cast(object), items);
        });
    }

    private Object replace(List<@Nullable Object> list, int index, @Nullable Object value) {
        try {
            list.set(index, value);
            return list;
        } catch (UnsupportedOperationException immutable) {
            List<@Nullable Object> items = new ArrayList<>(list);
            items.set(index, value);
            return refill(list, items);
        }
    }

    @Override
    boolean rekeys(List<FieldPath.Step> path) {
        return Set.class.isAssignableFrom(type()) || type() == PriorityQueue.class;
    }

    @Override
    int size(Object object) {
        return cast(object).size();
    }

    @Override
    boolean overwrite(Object target, Object source) {
        return ContainerFactory.isMutable(target) && refill(cast(target), new ArrayList<>(cast(source))) == target;
    }

    @Override
    void keep(Object object, ObjectSnapshot contents) {
        List<@Nullable Object> items = new ArrayList<>(cast(object));
        contents.add(() -> overwrite(object, items));
    }

    @Override
    List<@Nullable Object> itemsOf(Object object, ObjectEncoder encoder) {
        return ordered(object, encoder);
    }

    @Override
    Object withItems(Object object, List<@Nullable Object> items) {
        Collection<@Nullable Object> trial = create(object);
        trial.addAll(items);
        if (trial.size() < items.size()) {
            throw ObjectPart.problem("a set holds each item once");
        }
        return ContainerFactory.isMutable(object) ? refill(cast(object), items) : trial;
    }
}
