package dev.espalier.reflect.value;

import java.util.ArrayList;
import java.util.List;

/**
 * A place inside a value: {@code items[2].count}, {@code stats["fire resistance"]}, or the empty path for the whole.
 * A path follows the shape of the {@link Value}: a set is indexed in its sorted order, and {@code [3][1]} is the value
 * of a map's fourth pair.
 */
public record FieldPath(List<Step> steps) {
    private static final FieldPath ROOT = new FieldPath(List.of());

    /** One step down. */
    public sealed interface Step {}

    /** A field of an object, or an entry of a map with string keys. */
    public record Key(String name) implements Step {}

    /** An item of a list. */
    public record Index(int position) implements Step {}

    public FieldPath {
        steps = List.copyOf(steps);
    }

    public static FieldPath root() {
        return ROOT;
    }

    /** Reads the form that {@link #toString} writes; throws {@link ValueException} with the column otherwise. */
    public static FieldPath parse(String text) {
        return text.isEmpty() ? ROOT : new FieldPath(new FieldPathParser(text).steps());
    }

    public boolean isRoot() {
        return steps.isEmpty();
    }

    public FieldPath key(String name) {
        return then(new FieldPath(List.of(new Key(name))));
    }

    public FieldPath index(int position) {
        return then(new FieldPath(List.of(new Index(position))));
    }

    public FieldPath then(FieldPath rest) {
        List<Step> all = new ArrayList<>(steps);
        all.addAll(rest.steps);
        return new FieldPath(all);
    }

    /** The path of the first {@code length} steps. */
    public FieldPath prefix(int length) {
        return new FieldPath(steps.subList(0, length));
    }

    /** The value at this path; throws {@link ValueException} if there is none. */
    public Value get(Value whole) {
        Value at = whole;
        for (int depth = 0; depth < steps.size(); depth++) {
            at = child(at, depth);
        }
        return at;
    }

    /** A copy of {@code whole} with {@code part} at this path. The last step may name a new key. */
    public Value set(Value whole, Value part) {
        return set(whole, part, 0);
    }

    private Value set(Value at, Value part, int depth) {
        if (depth == steps.size()) {
            return part;
        }
        if (steps.get(depth) instanceof Key key && at instanceof Value.Struct struct) {
            return struct.with(key.name(), depth == steps.size() - 1 ? part : set(child(at, depth), part, depth + 1));
        }
        Value changed = set(child(at, depth), part, depth + 1);
        List<Value> items = new ArrayList<>(at.asList());
        items.set(((Index) steps.get(depth)).position(), changed);
        return Value.items(items);
    }

    private Value child(Value at, int depth) {
        Step step = steps.get(depth);
        if (step instanceof Key key && at instanceof Value.Struct struct) {
            if (struct.has(key.name())) {
                return struct.get(key.name());
            }
            throw new ValueException(prefix(depth + 1), "no such field");
        }
        if (step instanceof Index index && at instanceof Value.Items list) {
            if (index.position() >= 0 && index.position() < list.items().size()) {
                return list.items().get(index.position());
            }
            throw new ValueException(
                    prefix(depth + 1),
                    "no such item; the list has " + list.items().size());
        }
        throw ValueException.expected(step instanceof Key ? "an object" : "a list", at)
                .under(prefix(depth));
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        for (Step step : steps) {
            if (step instanceof Index index) {
                out.append('[').append(index.position()).append(']');
            } else if (step instanceof Key key) {
                String name = key.name();
                if (!name.isEmpty() && name.chars().allMatch(FieldPathParser::isPlain)) {
                    out.append(out.isEmpty() ? "" : ".").append(name);
                } else {
                    out.append("[\"")
                            .append(name.replace("\\", "\\\\").replace("\"", "\\\""))
                            .append("\"]");
                }
            }
        }
        return out.toString();
    }
}
