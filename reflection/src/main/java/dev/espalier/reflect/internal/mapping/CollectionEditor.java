package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies or undoes one {@link ItemEdit} on a collection of objects. The other items keep their identity. */
public final class CollectionEditor implements ItemEdit.ItemAccess<Object> {
    /** Stands for a null item. */
    private static final Object NULL = new Object();

    private final TypeModel model;
    private final Object collection;
    private final List<Object> items;
    private final ObjectEncoder encoder;
    private final TypeModel first;
    private final boolean isMap;

    CollectionEditor(TypeModel model, Object collection, List<@Nullable Object> items, ObjectEncoder encoder) {
        this.encoder = encoder;
        this.model = model;
        this.collection = collection;
        this.items = new ArrayList<>(items.size());
        items.forEach(item -> this.items.add(masked(item)));
        first = model.parts().get(0);
        isMap = model.parts().size() == 2;
    }

    /** Gives one member of a set, or one pair of a map, another value. */
    public ItemEdit.Splice<Object> replace(int position, Value value) {
        Object old = items.get(position);
        Object next = isMap
                ? entry(
                        successor(first, value.asList().get(0), keyIn(old)),
                        successor(model.parts().get(1), value.asList().get(1), valueIn(old)))
                : masked(successor(first, value, keyIn(old)));
        return ItemEdit.splice(items, position, position, next);
    }

    private @Nullable Object successor(TypeModel of, Value value, @Nullable Object old) {
        return encoder.encode(of, old).equals(value)
                ? old
                : ObjectDecoder.editing().decode(of, value, old);
    }

    /** A map's entry, by which {@link #positionOf} finds its key again. */
    public Object entryAt(int position) {
        return items.get(position);
    }

    /** -1 if the map no longer has that entry's key. */
    public int positionOf(@Nullable Object entry) {
        return find(entry, 0);
    }

    public ItemEdit.Splice<Object> apply(ItemEdit edit) {
        return edit.applyTo(items, isMap, this);
    }

    /** Undoes an earlier change, even if the game has moved its item since. An item that it removed is not restored. */
    public ItemEdit.Splice<Object> undo(ItemEdit.Splice<Object> done) {
        if (done.to() < 0) {
            int again = done.from() >= 0 && isKeyed() ? find(done.removed(), 0) : -1;
            return ItemEdit.splice(items, again, done.from(), done.removed());
        }
        int found = find(done.added(), done.to());
        if (found < 0) {
            return new ItemEdit.Splice<>(-1, null, -1, null);
        }
        // An entry that was only renamed or moved keeps the value that it has by now.
        boolean keepsValue = isMap && done.from() >= 0 && valueIn(done.removed()) == valueIn(done.added());
        Object back = keepsValue ? entry(keyIn(done.removed()), valueIn(items.get(found))) : done.removed();
        return ItemEdit.splice(items, found, done.from(), back);
    }

    private boolean isKeyed() {
        return isMap || model.kind() instanceof Kind.SetOf || collection instanceof Set;
    }

    /** The position of this item that is nearest to where it was. */
    private int find(@Nullable Object item, int was) {
        Object key = keyIn(item);
        boolean isValue = key == null || !first.modelOf(key).hasIdentity(key);
        int found = -1;
        for (int i = 0; i < items.size(); i++) {
            Object each = keyIn(items.get(i));
            if ((each == key || ((isValue || isKeyed()) && Objects.equals(each, key)))
                    && (found < 0 || Math.abs(i - was) < Math.abs(found - was))) {
                found = i;
            }
        }
        return found;
    }

    /** Gives the collection its changed items: itself, or a new one if it is immutable or an array. */
    public Object result() {
        try {
            List<@Nullable Object> plain = new ArrayList<>(items.size());
            items.forEach(item -> plain.add(item == NULL ? null : item));
            return model.withItems(collection, plain);
        } catch (ValueException e) {
            throw e;
        } catch (RuntimeException e) {
            throw ObjectDecoder.refusal(model, e);
        }
    }

    @Override
    public Value keyOf(Object item) {
        return encoder.encode(first, keyIn(item));
    }

    @Override
    public Object create(@Nullable Value key, Value value) {
        return key == null
                ? masked(decode(first, value))
                : entry(decode(first, key), decode(model.parts().get(1), value));
    }

    @Override
    public Object copy(Object item) {
        return masked(ObjectCopier.copy(first, keyIn(item), null));
    }

    private static Object masked(@Nullable Object item) {
        return item == null ? NULL : item;
    }

    @Override
    public Object rename(Object entry, Value key) {
        return entry(decode(first, key), valueIn(entry));
    }

    private static @Nullable Object decode(TypeModel of, Value value) {
        if (ValueTrees.holdsOpaque(value)) {
            throw ObjectPart.problem("it stands for an object of the game's, which text cannot bring along");
        }
        return new ObjectDecoder().decode(of, value, null);
    }

    private @Nullable Object keyIn(@Nullable Object item) {
        return isMap && item instanceof Map.Entry<?, ?> entry ? entry.getKey() : item == NULL ? null : item;
    }

    private static @Nullable Object valueIn(@Nullable Object item) {
        return ((Map.Entry<?, ?>) Objects.requireNonNull(item)).getValue();
    }

    static Object entry(@Nullable Object key, @Nullable Object value) {
        return new AbstractMap.SimpleImmutableEntry<>(key, value);
    }
}
