package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.tree.ItemEdit;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.AbstractMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one {@link ItemEdit} to a collection of objects, or takes one back. The other items stay the very objects. */
public final class CollectionEditor implements ItemEdit.ItemAccess<@Nullable Object> {
    private final Model model;
    private final Object collection;
    private final List<@Nullable Object> items;
    private final Model first;
    private final boolean isMap;

    private CollectionEditor(Model model, Object collection, List<@Nullable Object> items) {
        this.model = model;
        this.collection = collection;
        this.items = items;
        first = model.parts().get(0);
        isMap = model.parts().size() == 2;
    }

    /** Null unless the path leads through objects to a collection. */
    public static @Nullable CollectionEditor at(Model owner, Object root, FieldPath path) {
        Object collection;
        try {
            collection = Paths.get(owner, root, path);
        } catch (ValueException insideAValue) {
            return null;
        }
        Model model = Paths.modelAt(owner, root, path);
        List<@Nullable Object> items =
                collection != null && model.describes(collection) ? model.itemsOf(collection) : null;
        return collection == null || items == null ? null : new CollectionEditor(model, collection, items);
    }

    public ItemEdit.Splice<@Nullable Object> apply(ItemEdit edit) {
        return edit.applyTo(items, isMap, this);
    }

    /** The inverse of an earlier change, wherever the game has moved its item since. One that is gone stays gone. */
    public ItemEdit.Splice<@Nullable Object> undo(ItemEdit.Splice<@Nullable Object> done) {
        if (done.to() < 0) {
            int again = done.from() >= 0 && isKeyed() ? find(done.removed(), 0) : -1;
            return ItemEdit.splice(items, again, done.from(), done.removed());
        }
        int found = find(done.added(), done.to());
        if (found < 0) {
            return new ItemEdit.Splice<>(-1, null, -1, null);
        }
        Object item = items.get(found);
        Object back = isMap && done.from() >= 0 ? entry(keyIn(done.removed()), valueIn(item)) : item;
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
            return model.withItems(collection, items);
        } catch (ValueException e) {
            throw e;
        } catch (RuntimeException e) {
            throw Decoder.refusal(model, e);
        }
    }

    @Override
    public Value keyOf(@Nullable Object item) {
        return new Encoder().encode(first, keyIn(item));
    }

    @Override
    public @Nullable Object create(@Nullable Value key, Value value) {
        return key == null
                ? decode(first, value)
                : entry(decode(first, key), decode(model.parts().get(1), value));
    }

    @Override
    public @Nullable Object copy(@Nullable Object item) {
        return Mapper.copy(first, item, null);
    }

    @Override
    public Object rename(@Nullable Object entry, Value key) {
        return entry(decode(first, key), valueIn(entry));
    }

    private static @Nullable Object decode(Model of, Value value) {
        if (Trees.holdsOpaque(value)) {
            throw Part.problem("it stands for an object of the game's, which text cannot bring along");
        }
        return new Decoder().decode(of, value, null);
    }

    private @Nullable Object keyIn(@Nullable Object item) {
        return isMap && item instanceof Map.Entry<?, ?> entry ? entry.getKey() : item;
    }

    private static @Nullable Object valueIn(@Nullable Object item) {
        return ((Map.Entry<?, ?>) Objects.requireNonNull(item)).getValue();
    }

    static Object entry(@Nullable Object key, @Nullable Object value) {
        return new AbstractMap.SimpleImmutableEntry<>(key, value);
    }
}
