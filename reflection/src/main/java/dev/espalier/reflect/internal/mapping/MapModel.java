package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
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
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The model of a map. Its value is an object if its keys are strings, and a list of pairs otherwise. */
public final class MapModel extends JdkContainerModel {
    private final TypeModel key;
    private final TypeModel value;
    private final boolean ordered;
    private final boolean textKeys;

    public MapModel(Class<?> type, TypeModel key, TypeModel value) {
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
        return ContainerFactory.map(type(), key.type(), like);
    }

    @Override
    public Object blank() {
        return create(null);
    }

    @Override
    List<TypeModel> parts() {
        return List.of(key, value);
    }

    /** The entries in the order of the value. */
    private List<Encoded> entries(Object map, ObjectEncoder encoder) {
        List<Encoded> entries = new ArrayList<>();
        cast(map).forEach((k, v) -> entries.add(new Encoded(encoder.encode(key, k), new Pair(k, v))));
        if (!ordered && !ContainerFactory.isInsertionOrdered(map)) {
            entries.sort(Comparator.comparing(Encoded::key, keyOrder()));
        }
        return entries;
    }

    private Comparator<Value> keyOrder() {
        return textKeys ? Comparator.comparing(name -> ValueTrees.escapeKey(name.asText())) : ValueTrees::compare;
    }

    @Override
    boolean impliesClassOf(Object object, @Nullable Object like) {
        return !ContainerFactory.isSelfMade(object.getClass())
                && ContainerFactory.isImplied(
                        object,
                        type(),
                        key.type(),
                        like,
                        () -> ordered
                                || !ContainerFactory.isInsertionOrdered(object)
                                || (!(textKeys && cast(object).keySet().stream().anyMatch(Objects::isNull))
                                        && InsertionOrder.isSorted(
                                                key, cast(object).keySet(), keyOrder())));
    }

    @Override
    void eachPart(Object object, BiConsumer<TypeModel, Object> visitor) {
        cast(object).forEach((k, v) -> {
            if (k != null && !(key instanceof ScalarModel)) {
                visitor.accept(key, k);
            }
            if (v != null && !(value instanceof ScalarModel)) {
                visitor.accept(value, v);
            }
        });
    }

    private static String name(Encoded entry) {
        return ValueTrees.escapeKey(entry.key().asText());
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        if (textKeys && object instanceof HashMap<?, ?> map && map.containsKey(null)) {
            throw new IllegalStateException("a map of text has a null key");
        }
        List<Encoded> entries = entries(object, encoder);
        if (textKeys) {
            Value.Struct.Builder out = Value.struct();
            entries.forEach(entry ->
                    out.put(name(entry), encoder.encode(value, entry.pair().value())));
            Value.Struct struct = out.build();
            if (struct.fields().size() < entries.size()) {
                throw new IllegalStateException("two of the map's keys are the same text");
            }
            return struct;
        }
        return Value.items(entries.stream()
                .map(entry -> Value.items(
                        List.of(entry.key(), encoder.encode(value, entry.pair().value()))))
                .toList());
    }

    @Override
    Object decode(Value given, @Nullable Object previous, ObjectDecoder decoder) {
        Map<@Nullable Object, @Nullable Object> result = create(previous);
        decoder.created(this, result);
        Map<Value, Deque<Pair>> old = new LinkedHashMap<>();
        List<List<Value>> written = pairs(given);
        if (previous != null && !cast(previous).isEmpty()) {
            entries(previous, decoder.encoder())
                    .forEach(entry -> old.computeIfAbsent(entry.key(), k -> new ArrayDeque<>(1))
                            .add(entry.pair()));
            if (!ordered && decoder.keepsOrderOf(previous)) {
                written = InsertionOrder.restore(written, pair -> pair.get(0), old.keySet(), keyOrder());
            }
        }
        List<List<Value>> pairs = written;
        Map<Value, Deque<Pair>> moved = moved(old, pairs, decoder);
        List<Pair> built = new ArrayList<>(pairs.size());
        for (int i = 0; i < pairs.size(); i++) {
            Deque<Pair> alike = old.isEmpty() ? null : old.get(pairs.get(i).get(0));
            Pair same = alike == null ? null : alike.poll();
            Deque<Pair> renamed = same != null || moved.isEmpty()
                    ? null
                    : moved.get(pairs.get(i).get(1));
            built.add(pair(i, pairs.get(i), same, renamed == null ? same : renamed.poll(), decoder));
        }
        Runnable fill = () -> {
            for (int i = 0; i < built.size(); i++) {
                Pair pair = built.get(i);
                if (pair.key() == null && !(result instanceof HashMap && !key.isReference())) {
                    continue;
                }
                if (result.containsKey(pair.key())) {
                    throw ObjectPart.problem(
                            "a map holds each key once, but " + pairs.get(i).get(0) + " is there twice");
                }
                put(result, pair.key(), pair.value());
            }
        };
        if (ContainerFactory.isPlainKey(key.type())) {
            fill.run();
        } else {
            decoder.fillKeyed(result::clear, fill);
        }
        return result;
    }

    /** Detects a renamed key: a value whose key is gone and that appears under another key. */
    private Map<Value, Deque<Pair>> moved(Map<Value, Deque<Pair>> old, List<List<Value>> pairs, ObjectDecoder decoder) {
        if (old.isEmpty()) {
            return Map.of();
        }
        Map<Value, Deque<Pair>> moved = new HashMap<>();
        Set<Value> keys = pairs.stream().map(pair -> pair.get(0)).collect(Collectors.toSet());
        old.forEach((oldKey, alike) -> {
            if (!keys.contains(oldKey)) {
                alike.forEach(pair -> moved.computeIfAbsent(
                                decoder.encoder().encode(value, pair.value()), v -> new ArrayDeque<>())
                        .add(pair));
            }
        });
        return moved;
    }

    /**
     * @param same the old entry with this key
     * @param source the old entry whose value this entry reuses or replaces
     */
    private Pair pair(
            int position, List<Value> both, @Nullable Pair same, @Nullable Pair source, ObjectDecoder decoder) {
        Object k;
        try {
            k = same != null && decoder.keepsParts()
                    ? same.key()
                    : decoder.decode(key, both.get(0), same == null ? null : same.key());
        } catch (ValueException e) {
            throw e.under(FieldPath.root().index(position).index(0));
        }
        try {
            Object before = source == null ? null : source.value();
            boolean unchanged = source != null
                    && decoder.encoder().encode(value, before).equals(both.get(1))
                    && decoder.mayKeep(value, before);
            return new Pair(k, unchanged ? before : decoder.decode(value, both.get(1), before));
        } catch (ValueException e) {
            throw e.under(
                    textKeys && both.get(0) instanceof Value.Text name
                            ? FieldPath.root().key(ValueTrees.escapeKey(name.value()))
                            : FieldPath.root().index(position).index(1));
        }
    }

    private List<List<Value>> pairs(Value given) {
        List<List<Value>> pairs = new ArrayList<>();
        if (textKeys && !(given instanceof Value.Items)) {
            given.asStruct()
                    .fields()
                    .forEach((name, each) -> pairs.add(List.of(Value.of(ValueTrees.unescapeKey(name)), each)));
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
    Object mapContents(Object object, ObjectCopier mapper) {
        Map<@Nullable Object, @Nullable Object> result = mapper.copying() ? create(object) : cast(object);
        mapper.remember(object, result);
        List<Pair> pairs = new ArrayList<>();
        // A key that was changed in place may hash differently now.
        boolean changed = mapper.copying() || !(ContainerFactory.isPlainKey(key.type()) || key.isReference());
        for (Map.Entry<@Nullable Object, @Nullable Object> entry : cast(object).entrySet()) {
            Pair pair = new Pair(mapper.map(key, entry.getKey()), mapper.map(value, entry.getValue()));
            changed |= pair.key() != entry.getKey() || pair.value() != entry.getValue();
            if (pair.key() != null || entry.getKey() == null) {
                pairs.add(pair);
            }
        }
        if (mapper.copying() && !ContainerFactory.isPlainKey(key.type())) {
            mapper.fillKeyed(result::clear, () -> refill(result, pairs));
            return result;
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
    ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
        if (textKeys) {
            String name = ValueTrees.unescapeKey(ObjectPart.key(step));
            Object old = cast(object).get(name);
            boolean exists = cast(object).containsKey(name);
            return new ObjectPart(value, old, exists, v -> exists && v == old ? object : with(object, name, v));
        }
        List<Pair> pairs = new ArrayList<>(
                entries(object, encoder).stream().map(Encoded::pair).toList());
        int index = ObjectPart.index(step, pairs.size());
        Pair old = pairs.get(index);
        return new ObjectPart(new PairModel(), old, replacement -> {
            Pair pair = (Pair) Objects.requireNonNull(replacement);
            if (pair.key() == old.key() && cast(object).containsKey(old.key())) {
                return pair.value() == old.value() ? object : with(object, old.key(), pair.value());
            }
            if (cast(object).containsKey(pair.key()) && !Objects.equals(pair.key(), old.key())) {
                throw ObjectPart.problem("a map holds each key once");
            }
            pairs.set(index, pair);
            refill(create(object), pairs); // A dry run, so that a refused key fails before the map is cleared.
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
        return ContainerFactory.isMutable(target) && refillInPlace(target, pairsOf(source));
    }

    @Override
    void keep(Object object, ObjectSnapshot contents) {
        List<Pair> pairs = pairsOf(object);
        contents.add(() -> refillInPlace(object, pairs));
    }

    @Override
    List<@Nullable Object> itemsOf(Object object, ObjectEncoder encoder) {
        List<@Nullable Object> items = new ArrayList<>();
        entries(object, encoder)
                .forEach(entry -> items.add(
                        CollectionEditor.entry(entry.pair().key(), entry.pair().value())));
        return items;
    }

    @Override
    Object withItems(Object object, List<@Nullable Object> items) {
        List<Pair> pairs = new ArrayList<>();
        for (Object item : items) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) Objects.requireNonNull(item);
            pairs.add(new Pair(entry.getKey(), entry.getValue()));
        }
        Object trial = refill(create(object), pairs);
        if (size(trial) < pairs.size()) {
            throw ObjectPart.problem("a map holds each key once");
        }
        return ContainerFactory.isMutable(object) ? refill(cast(object), pairs) : trial;
    }

    /** An entry, for paths such as {@code [3][1]}. */
    private final class PairModel extends TypeModel {
        PairModel() {
            super(Pair.class, Kind.Scalar.ANY);
        }

        @Override
        Value encode(Object object, ObjectEncoder encoder) {
            Pair pair = (Pair) object;
            return Value.items(List.of(encoder.encode(key, pair.key()), encoder.encode(value, pair.value())));
        }

        @Override
        Object decode(Value given, @Nullable Object previous, ObjectDecoder decoder) {
            throw new IllegalStateException("a write to an entry rebuilds its map");
        }

        @Override
        ObjectPart part(Object object, FieldPath.Step step, ObjectEncoder encoder) {
            Pair pair = (Pair) object;
            return ObjectPart.index(step, 2) == 0
                    ? new ObjectPart(key, pair.key(), k -> new Pair(k, pair.value()))
                    : new ObjectPart(value, pair.value(), v -> new Pair(pair.key(), v));
        }
    }
}
