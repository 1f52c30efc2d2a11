package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A map: an object if its keys are strings, and a list of pairs otherwise. */
public final class MapModel extends Model {
    private final Model key;
    private final Model value;
    private final boolean ordered;
    private final boolean textKeys;

    public MapModel(Class<?> type, Model key, Model value) {
        super(type, new Kind.MapOf(key.kind(), value.kind(), type == LinkedHashMap.class));
        this.key = key;
        this.value = value;
        this.ordered = type == LinkedHashMap.class;
        this.textKeys = key.kind() == Kind.Scalar.STRING;
    }

    private record Pair(@Nullable Object key, @Nullable Object value) {}

    private record Encoded(Value key, Pair pair) {}

    @SuppressWarnings("unchecked") // Only keys and values that their models made or checked are put in.
    private static Map<@Nullable Object, @Nullable Object> cast(Object object) {
        return (Map<@Nullable Object, @Nullable Object>) object;
    }

    private Map<@Nullable Object, @Nullable Object> create(@Nullable Object like) {
        return Containers.map(type(), key.type(), like);
    }

    @Override
    public Object blank() {
        return create(null);
    }

    @Override
    List<Model> parts() {
        return List.of(key, value);
    }

    @Override
    boolean nests() {
        return true;
    }

    /** The entries in the order of the value. */
    private List<Encoded> entries(Object map, Encoder encoder) {
        List<Encoded> entries = new ArrayList<>();
        cast(map).forEach((k, v) -> entries.add(new Encoded(encoder.encode(key, k), new Pair(k, v))));
        if (!ordered) {
            entries.sort(
                    textKeys
                            ? Comparator.comparing(MapModel::name)
                            : Comparator.comparing(Encoded::key, Trees::compare));
        }
        return entries;
    }

    private static String name(Encoded entry) {
        return Trees.escapeKey(entry.key().asText());
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        List<Encoded> entries = entries(object, encoder);
        if (textKeys) {
            Value.Struct.Builder out = Value.struct();
            entries.forEach(entry ->
                    out.put(name(entry), encoder.encode(value, entry.pair().value())));
            return out.build();
        }
        return Value.items(entries.stream()
                .map(entry -> Value.items(
                        List.of(entry.key(), encoder.encode(value, entry.pair().value()))))
                .toList());
    }

    @Override
    Object decode(Value given, @Nullable Object previous, Decoder decoder) {
        Map<Value, Pair> old = new LinkedHashMap<>();
        if (previous != null) {
            entries(previous, new Encoder()).forEach(entry -> old.put(entry.key(), entry.pair()));
        }
        Map<Value, Deque<Pair>> moved = new HashMap<>();
        List<List<Value>> pairs = pairs(given);
        // A value whose key is gone may come back under another: that is how a key is renamed.
        Set<Value> keys = pairs.stream().map(pair -> pair.get(0)).collect(Collectors.toSet());
        old.forEach((oldKey, pair) -> {
            if (!keys.contains(oldKey)) {
                moved.computeIfAbsent(new Encoder().encode(value, pair.value()), v -> new ArrayDeque<>())
                        .add(pair);
            }
        });
        Map<@Nullable Object, @Nullable Object> result = create(previous);
        for (int i = 0; i < pairs.size(); i++) {
            Value keyValue = pairs.get(i).get(0);
            Value valueValue = pairs.get(i).get(1);
            Pair same = old.remove(keyValue);
            Deque<Pair> renamed = moved.get(valueValue);
            Pair source = same != null || renamed == null ? same : renamed.poll();
            Object k;
            Object v;
            try {
                k = same != null ? same.key() : decoder.decode(new FieldPath.Index(0), key, keyValue, null);
            } catch (ValueException e) {
                throw e.under(FieldPath.root().index(i));
            }
            try {
                Object before = source == null ? null : source.value();
                boolean unchanged =
                        source != null && new Encoder().encode(value, before).equals(valueValue);
                v = unchanged ? before : decoder.decode(value, valueValue, before);
            } catch (ValueException e) {
                throw e.under(
                        textKeys
                                ? FieldPath.root().key(Trees.escapeKey(keyValue.asText()))
                                : FieldPath.root().index(i).index(1));
            }
            if (k == null && same == null) {
                continue;
            }
            if (result.containsKey(k)) {
                throw Part.problem("a map holds each key once, but " + keyValue + " is there twice");
            }
            put(result, k, v);
        }
        return result;
    }

    private List<List<Value>> pairs(Value given) {
        List<List<Value>> pairs = new ArrayList<>();
        if (textKeys) {
            given.asStruct()
                    .fields()
                    .forEach((name, each) -> pairs.add(List.of(Value.of(Trees.unescapeKey(name)), each)));
            return pairs;
        }
        for (Value pair : given.asList()) {
            if (!(pair instanceof Value.Items both) || both.items().size() != 2) {
                throw ValueException.expected("a [key, value] pair", pair)
                        .under(FieldPath.root().index(pairs.size()));
            }
            pairs.add(both.items());
        }
        return pairs;
    }

    private static void put(Map<@Nullable Object, @Nullable Object> map, @Nullable Object k, @Nullable Object v) {
        if (v != null || !(map instanceof ConcurrentMap)) {
            map.put(k, v);
        }
    }

    @Override
    Object map(Object object, Mapper mapper) {
        Map<@Nullable Object, @Nullable Object> result = mapper.copying() ? create(object) : cast(object);
        mapper.remember(object, result);
        List<Pair> pairs = new ArrayList<>();
        // A key that was changed in place may hash differently now.
        boolean changed = mapper.copying() || (key.nests() && key.mayHoldReferences());
        for (Map.Entry<@Nullable Object, @Nullable Object> entry : cast(object).entrySet()) {
            Pair pair = new Pair(mapper.map(key, entry.getKey()), mapper.map(value, entry.getValue()));
            changed |= pair.key() != entry.getKey() || pair.value() != entry.getValue();
            if (pair.key() != null || entry.getKey() == null) {
                pairs.add(pair);
            }
        }
        return changed ? refill(result, pairs) : result;
    }

    private Object refill(Map<@Nullable Object, @Nullable Object> target, List<Pair> pairs) {
        Map<@Nullable Object, @Nullable Object> result = target;
        try {
            target.clear();
        } catch (UnsupportedOperationException immutable) {
            result = create(target);
        }
        for (Pair pair : pairs) {
            put(result, pair.key(), pair.value());
        }
        return result;
    }

    private Object with(Object object, @Nullable Object k, @Nullable Object v) {
        try {
            cast(object).put(k, v);
            return object;
        } catch (UnsupportedOperationException immutable) {
            Map<@Nullable Object, @Nullable Object> rebuilt = create(object);
            rebuilt.putAll(cast(object));
            rebuilt.put(k, v);
            return rebuilt;
        }
    }

    @Override
    Part part(Object object, FieldPath.Step step, Encoder encoder) {
        if (textKeys) {
            String name = Trees.unescapeKey(Part.key(step));
            Object old = cast(object).get(name);
            boolean exists = cast(object).containsKey(name);
            return new Part(value, old, exists, v -> exists && v == old ? object : with(object, name, v));
        }
        List<Pair> pairs = new ArrayList<>(
                entries(object, encoder).stream().map(Encoded::pair).toList());
        int index = Part.index(step, pairs.size());
        Pair old = pairs.get(index);
        return new Part(new PairModel(), old, replacement -> {
            Pair pair = (Pair) Objects.requireNonNull(replacement);
            if (pair.key() == old.key() && cast(object).containsKey(old.key())) {
                return pair.value() == old.value() ? object : with(object, old.key(), pair.value());
            }
            if (cast(object).containsKey(pair.key()) && !Objects.equals(pair.key(), old.key())) {
                throw Part.problem("a map holds each key once");
            }
            pairs.set(index, pair);
            refill(create(object), pairs); // A trial: a map that refuses the key must do so before it is cleared.
            return refill(cast(object), pairs);
        });
    }

    @Override
    boolean rekeys(List<FieldPath.Step> path) {
        return !textKeys && (path.size() < 2 || !path.get(1).equals(new FieldPath.Index(1)));
    }

    @Override
    int size(Object object) {
        return cast(object).size();
    }

    private static List<Pair> pairsOf(Object map) {
        List<Pair> pairs = new ArrayList<>();
        cast(map).forEach((k, v) -> pairs.add(new Pair(k, v)));
        return pairs;
    }

    private boolean refillInPlace(Object target, List<Pair> pairs) {
        try {
            return refill(cast(target), pairs) == target;
        } catch (UnsupportedOperationException emptyAndImmutable) {
            return false;
        }
    }

    @Override
    boolean overwrite(Object target, Object source) {
        return refillInPlace(target, pairsOf(source));
    }

    @Override
    void keep(Object object, Contents contents) {
        List<Pair> pairs = pairsOf(object);
        contents.add(() -> refillInPlace(object, pairs));
    }

    /** An entry, for paths such as {@code [3][1]}. */
    private final class PairModel extends Model {
        PairModel() {
            super(Pair.class, Kind.Scalar.ANY);
        }

        @Override
        Value encode(Object object, Encoder encoder) {
            Pair pair = (Pair) object;
            return Value.items(List.of(encoder.encode(key, pair.key()), encoder.encode(value, pair.value())));
        }

        @Override
        Object decode(Value given, @Nullable Object previous, Decoder decoder) {
            throw new IllegalStateException("a write to an entry rebuilds its map");
        }

        @Override
        Part part(Object object, FieldPath.Step step, Encoder encoder) {
            Pair pair = (Pair) object;
            return Part.index(step, 2) == 0
                    ? new Part(key, pair.key(), k -> new Pair(k, pair.value()))
                    : new Part(value, pair.value(), v -> new Pair(pair.key(), v));
        }
    }
}
