package dev.espalier.ecs.internal.core.binding;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.internal.values.kinds.MapOrder;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows paths through stored components, where a shared object is kept elsewhere and a collection may be wrapped. */
public final class StoredValueNavigator {
    /** Gives components by full name. A holder is the target of a reference, or null for the globals. */
    public interface Source {
        @Nullable
        Value component(@Nullable String holder, String key);
    }

    /**
     * A place in a component.
     *
     * @param value null if there is nothing there
     */
    public record Location(
            @Nullable String holder,
            String component,
            FieldPath path,
            Kind kind,
            @Nullable Value value) {}

    private final Schema schema;
    private final Source source;

    public StoredValueNavigator(Schema schema, Source source) {
        this.schema = schema;
        this.source = source;
    }

    public Location root(@Nullable String holder, String component) {
        return new Location(
                holder,
                component,
                FieldPath.root(),
                new Kind.Named(component.split("#", 2)[0]),
                source.component(holder, component));
    }

    /** Where the object is that a reference names: an entry of a table, or a component. Null if it is gone. */
    public @Nullable Location target(Value.Struct reference) {
        Location entry = entry(reference);
        if (entry == null || !(entry.value() instanceof Value.Struct alias && SharedObjects.isAlias(alias))) {
            return entry;
        }
        String stored = alias.get(ValueTrees.COMPONENT).asText();
        TypeDef type = schema.find(stored);
        String key = (type == null ? stored : type.name())
                + (alias.get(SharedObjects.GLOBAL) instanceof Value.Text name ? "#" + name.value() : "");
        Location component = root(alias.has(SharedObjects.GLOBAL) ? null : entry.holder(), key);
        return component.value() == null ? null : component;
    }

    /** The entry that a reference names, which may stand for a component. */
    public @Nullable Location entry(Value.Struct reference) {
        String holder = reference.get(ValueTrees.HOLDER) instanceof Value.Ref ref ? ref.target() : null;
        Value table = holder == null && reference.has(ValueTrees.HOLDER)
                ? null
                : source.component(holder, SharedObjects.NAME);
        if (table == null || !(reference.get(ValueTrees.SHARED) instanceof Value.Text name)) {
            return null;
        }
        Value value = SharedObjects.entriesOf(table).get(name.value());
        return value == null
                ? null
                : new Location(
                        holder, SharedObjects.NAME, SharedObjects.pathOf(name.value()), SharedObjects.ENTRY, value);
    }

    /** The value of the object that a reference names, with its {@code $type}. */
    public @Nullable Value valueOf(Value.Struct reference) {
        Location found = target(reference);
        return found == null
                ? null
                : found.value() instanceof Value.Struct fields && !fields.has(ValueTrees.TYPE)
                        ? Value.struct()
                                .put(ValueTrees.TYPE, found.kind().toString())
                                .putAll(fields)
                                .build()
                        : found.value();
    }

    /** Follows a path, through shared objects too. It may name the {@code value} of a wrapper, or leave that out. */
    public Location locate(@Nullable String holder, String component, FieldPath path) {
        Location at = root(holder, component);
        for (FieldPath.Step step : path.steps()) {
            at = follow(at);
            if (at.value() instanceof Value.Struct wrapper
                    && wrapper.has(ValueTrees.KIND)
                    && !(step.equals(new FieldPath.Key(ValueTrees.BARE))
                            && (at.kind().equals(SharedObjects.ENTRY)
                                    || !hasKey(wrapper.get(ValueTrees.BARE), ValueTrees.BARE)))) {
                at = follow(part(at, new FieldPath.Key(ValueTrees.BARE)));
            }
            at = part(at, step);
        }
        return at;
    }

    private static boolean hasKey(Value value, String key) {
        return value instanceof Value.Struct struct && struct.has(key);
    }

    private Location follow(Location at) {
        Location target = at.value() instanceof Value.Struct reference && reference.has(ValueTrees.SHARED)
                ? target(reference)
                : at;
        return target != null ? target : new Location(at.holder(), at.component(), at.path(), at.kind(), null);
    }

    private Location part(Location at, FieldPath.Step step) {
        Kind kind = Kind.Scalar.ANY;
        Value value = null;
        if (at.value() instanceof Value.Struct struct && step instanceof FieldPath.Key key) {
            kind = KindQueries.ofKey(schema, at.kind(), struct, key.name());
            value = struct.fields().get(key.name());
        } else if (at.value() instanceof Value.Items list
                && step instanceof FieldPath.Index index
                && index.position() < list.items().size()) {
            kind = KindQueries.ofItem(schema, at.kind());
            value = list.items().get(index.position());
        }
        return new Location(at.holder(), at.component(), at.path().then(new FieldPath(List.of(step))), kind, value);
    }

    /** Follows a reference, and skips a wrapper that an inspector does not show there. */
    private Location open(Location at) {
        Location target = follow(at);
        return target.value() instanceof Value.Struct struct
                        && (isWrapper(schema, at.kind(), struct) || (!target.equals(at) && isBoxed(struct)))
                ? part(target, new FieldPath.Key(ValueTrees.BARE))
                : target;
    }

    /** Whether an entry holds an object that is not a struct, under {@code value}. */
    public boolean isBoxed(Value.Struct entry) {
        TypeDef type = entry.get(ValueTrees.TYPE) instanceof Value.Text name ? schema.find(name.value()) : null;
        return entry.has(ValueTrees.KIND) || (type != null && type.form() != TypeDef.Form.STRUCT);
    }

    /** Whether a value gives the class of a collection in a place that is declared as one, which only files do. */
    public static boolean isWrapper(Schema schema, Kind declared, Value value) {
        return hasKey(value, ValueTrees.KIND)
                && !(schema.bare(declared) instanceof Kind.Named || schema.bare(declared) instanceof Kind.Scalar);
    }

    /** Whether a value has a part that an inspector would show otherwise. */
    public static boolean differsFromView(Value value) {
        return ValueTrees.holds(
                value, part -> part.has(ValueTrees.SHARED) || part.has(ValueTrees.KIND) || part.has(ValueTrees.ENTITY));
    }

    /**
     * Writes what an inspector shows into a place. Whatever already looks like that stays as it is stored, so that it
     * stays shared, and a collection keeps its class.
     */
    public void write(Location at, Value shown, BiConsumer<Location, Value> writes) {
        writes.accept(at, merged(at, shown, writes));
    }

    private Value merged(Location at, Value shown, BiConsumer<Location, Value> writes) {
        Value old = at.value();
        if (old == null || !differsFromView(old)) {
            return shown;
        }
        if (looksLike(at, shown)) {
            return old;
        }
        Location inner = open(at);
        boolean wrapped = !inner.equals(follow(at));
        Value now = shown;
        if (inner.value() instanceof Value.Struct before
                && shown instanceof Value.Struct after
                && isOfOneClass(before, after)) {
            Value.Struct.Builder fields = Value.struct();
            after.fields()
                    .forEach((key, value) ->
                            fields.put(key, merged(part(inner, new FieldPath.Key(key)), value, writes)));
            now = fields.build();
        } else if (inner.value() instanceof Value.Items before && shown instanceof Value.Items after) {
            now = items(inner, before.items().size(), after.items(), writes);
        } else {
            return shown;
        }
        if (wrapped && ValueTrees.isShared(old)) {
            // A game edits a collection in place, so every holder sees the change.
            writes.accept(inner, now);
            return old;
        }
        return wrapped ? old.asStruct().with(ValueTrees.BARE, now) : now;
    }

    private Value items(Location list, int size, List<Value> shown, BiConsumer<Location, Value> writes) {
        Deque<Location> unused = new ArrayDeque<>();
        IntStream.range(0, size).forEach(i -> unused.add(part(list, new FieldPath.Index(i))));
        List<Value> items = new ArrayList<>();
        for (Value item : shown) {
            Location same = unused.stream()
                    .filter(old -> looksLike(old, item))
                    .findFirst()
                    .orElse(null);
            unused.remove(same);
            items.add(
                    same != null
                            ? Objects.requireNonNull(same.value())
                            : size == shown.size()
                                    ? merged(part(list, new FieldPath.Index(items.size())), item, writes)
                                    : item);
        }
        return Value.items(items);
    }

    private static boolean isOfOneClass(Value.Struct stored, Value.Struct shown) {
        return !shown.has(ValueTrees.TYPE) || shown.get(ValueTrees.TYPE).equals(stored.get(ValueTrees.TYPE));
    }

    /** An inspector cuts a cycle with an opaque marker, which therefore matches any value. */
    private boolean looksLike(Location at, Value shown) {
        Location inner = open(at);
        Value stored = inner.value();
        if (stored == null || ValueTrees.isOpaque(shown)) {
            return stored != null;
        }
        if (stored instanceof Value.Struct before && shown instanceof Value.Struct after) {
            return isOfOneClass(before, after)
                    && (before.has(ValueTrees.TYPE) == after.has(ValueTrees.TYPE)
                            || ValueTrees.isShared(Objects.requireNonNull(at.value())))
                    && before.without(ValueTrees.TYPE)
                            .fields()
                            .keySet()
                            .equals(after.without(ValueTrees.TYPE).fields().keySet())
                    && !(MapOrder.isOrdered(schema, inner.kind(), before) && MapOrder.isReordered(before, after))
                    && after.fields().keySet().stream()
                            .allMatch(key -> looksLike(part(inner, new FieldPath.Key(key)), after.get(key)));
        }
        if (stored instanceof Value.Items before && shown instanceof Value.Items after) {
            return before.items().size() == after.items().size()
                    && IntStream.range(0, after.items().size())
                            .allMatch(i -> looksLike(
                                    part(inner, new FieldPath.Index(i)),
                                    after.items().get(i)));
        }
        return stored.equals(shown) || (shown.isNull() && ValueTrees.isAbsentEntity(stored));
    }
}
