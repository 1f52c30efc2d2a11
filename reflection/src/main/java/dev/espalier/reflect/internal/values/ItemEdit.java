package dev.espalier.reflect.internal.values;

import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A change to one item of a list or a set, or to one entry of a map, which leaves the others alone.
 *
 * @param at the item's position, or -1
 * @param key an entry's key or a set's member
 * @param value what is added, the position to move to, or the new key
 */
public record ItemEdit(Action action, int at, @Nullable Value key, Value value) {
    /** What happens to the item. */
    public enum Action {
        ADD,
        COPY,
        REMOVE,
        MOVE,
        RENAME
    }

    /** The items of one collection, where those of a map are its entries. */
    public interface ItemAccess<T> {
        /** An entry's key, or any other item itself. */
        Value keyOf(T item);

        T create(@Nullable Value key, Value value);

        T copy(T item);

        T rename(T entry, Value key);
    }

    /** An item that was taken from one position, and one that was then put at another. A position is -1 for none. */
    public record Splice<T>(
            int from, @Nullable T removed, int to, @Nullable T added) {}

    /** Adds at the end; only a map takes a key. */
    public static ItemEdit add(@Nullable Value key, Value value) {
        return new ItemEdit(Action.ADD, -1, key, value);
    }

    public static ItemEdit copy(int at) {
        return new ItemEdit(Action.COPY, at, null, Value.ofNull());
    }

    public static ItemEdit remove(int at, @Nullable Value key) {
        return new ItemEdit(Action.REMOVE, at, key, Value.ofNull());
    }

    public static ItemEdit move(int at, int to) {
        return new ItemEdit(Action.MOVE, at, null, Value.of(to));
    }

    public static ItemEdit rename(Value key, Value to) {
        return new ItemEdit(Action.RENAME, -1, key, to);
    }

    /** Reads the keys that {@link #writeTo} gives an edit. */
    public static ItemEdit of(Value.Struct form) {
        Action action = Arrays.stream(Action.values())
                .filter(each -> nameOf(each).equals(form.get("action")))
                .findAny()
                .orElseThrow(() -> ValueException.expected("add, copy, remove, move or rename", form.get("action"))
                        .under(FieldPath.root().key("action")));
        String operand = operandOf(action);
        if (operand != null && !form.has(operand)) {
            throw refusal(form.get("action").asText() + " needs \"" + operand + "\"");
        }
        int at = form.has("at") ? ValueTrees.under("at", () -> form.get("at").asInt()) : -1;
        if (form.has("at") ? at < 0 : action != Action.ADD && !form.has("key")) {
            throw refusal("name the item by \"at\", a position from 0, or by \"key\"");
        }
        return new ItemEdit(action, at, form.fields().get("key"), operand == null ? Value.ofNull() : form.get(operand));
    }

    public Value.Struct writeTo(Value.Struct edit) {
        Value.Struct form = edit.with("action", nameOf(action));
        form = at < 0 ? form : form.with("at", Value.of(at));
        form = key == null ? form : form.with("key", key);
        String operand = operandOf(action);
        return operand == null ? form : form.with(operand, value);
    }

    private static Value nameOf(Action action) {
        return Value.of(action.name().toLowerCase(Locale.ROOT));
    }

    private static @Nullable String operandOf(Action action) {
        return action == Action.ADD ? "value" : action == Action.MOVE || action == Action.RENAME ? "to" : null;
    }

    /** The changed value of a collection. An object counts as a map with text keys. */
    public Value applyTo(Value collection, boolean isMap) {
        if (!(collection instanceof Value.Struct entries)) {
            List<Value> items = new ArrayList<>(collection.asList());
            applyTo(items, isMap, new Values(isMap));
            return Value.items(items);
        }
        List<Value> pairs = new ArrayList<>();
        entries.fields().forEach((name, each) -> pairs.add(pair(Value.of(ValueTrees.unescapeKey(name)), each)));
        applyTo(pairs, true, new Values(true));
        Value.Struct.Builder out = Value.struct();
        pairs.forEach(pair -> out.put(
                ValueTrees.escapeKey(pair.asList().get(0).asText()),
                pair.asList().get(1)));
        return out.build();
    }

    /** Changes a list of a collection's items, unless it throws a {@link ValueException}. */
    public <T> Splice<T> applyTo(List<T> items, boolean isMap, ItemAccess<T> contents) {
        if (isMap ? action == Action.COPY : action == Action.RENAME) {
            throw refusal(isMap ? "a map's entry cannot be copied" : "only a map has keys to rename");
        }
        if (action == Action.ADD) {
            if (isMap != (key != null)) {
                throw refusal(isMap ? "a map's entry needs a \"key\"" : "only a map's entry has a \"key\"");
            }
            if (key != null) {
                requireFree(items, contents, key);
            }
            int to = at < 0 ? items.size() : within(at, items.size() + 1);
            return splice(items, -1, to, contents.create(key, value));
        }
        int found = locate(items, contents);
        T item = items.get(found);
        if (action == Action.RENAME && !value.equals(contents.keyOf(item))) {
            requireFree(items, contents, value);
        }
        return switch (action) {
            case COPY -> splice(items, -1, found + 1, contents.copy(item));
            case MOVE -> splice(items, found, within(value.asInt(), items.size()), item);
            case RENAME -> splice(items, found, found, contents.rename(item, value));
            default -> splice(items, found, -1, item);
        };
    }

    /** Takes out what is at one position, and puts this item at another; -1 leaves either undone. */
    public static <T> Splice<T> splice(List<T> items, int from, int to, @Nullable T item) {
        T removed = from < 0 ? null : items.remove(from);
        int position = Math.min(to, items.size());
        if (to >= 0) {
            items.add(position, Objects.requireNonNull(item));
        }
        return new Splice<>(from, removed, position, to < 0 ? null : item);
    }

    /** Finds the item by key first, since the game may have added others. An object key may itself have changed. */
    private <T> int locate(List<T> items, ItemAccess<T> contents) {
        if (key == null || (at >= 0 && at < items.size() && key.equals(contents.keyOf(items.get(at))))) {
            return within(at, items.size());
        }
        int found = indexOf(items, contents, key);
        return within(found < 0 && key instanceof Value.Struct ? at : found, items.size());
    }

    private static <T> int indexOf(List<T> items, ItemAccess<T> contents, Value wanted) {
        for (int i = 0; i < items.size(); i++) {
            if (wanted.equals(contents.keyOf(items.get(i)))) {
                return i;
            }
        }
        return -1;
    }

    private static <T> void requireFree(List<T> items, ItemAccess<T> contents, Value wanted) {
        if (!(wanted instanceof Value.Struct) && indexOf(items, contents, wanted) >= 0) {
            throw refusal("there is already a key " + wanted);
        }
    }

    private static int within(int position, int size) {
        if (position < 0 || position >= size) {
            throw refusal("that item is no longer there");
        }
        return position;
    }

    private static ValueException refusal(String text) {
        return new ValueException(FieldPath.root(), text);
    }

    private static Value pair(Value key, Value value) {
        return Value.items(List.of(key, value));
    }

    private record Values(boolean isMap) implements ItemAccess<Value> {
        @Override
        public Value keyOf(Value item) {
            return isMap ? FieldPath.root().index(0).get(item) : item;
        }

        @Override
        public Value create(@Nullable Value key, Value value) {
            return key == null ? value : pair(key, value);
        }

        @Override
        public Value copy(Value item) {
            return item;
        }

        @Override
        public Value rename(Value entry, Value key) {
            return FieldPath.root().index(0).set(entry, key);
        }
    }
}
