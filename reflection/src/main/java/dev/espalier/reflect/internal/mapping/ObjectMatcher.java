package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live objects that the shared objects of stored values stand for, by walking both side by side. The objects
 * may have changed since, so a field counts for more than a position in a list, and ambiguous objects get no match.
 */
public final class ObjectMatcher {
    /** A live object, and what describes it. */
    public record Match(TypeModel model, Object object) {
        /** Whether a change to it can be made in place, so that all who hold it see that. */
        public boolean isMutable() {
            return model.hasIdentity(object)
                    && (model.isEditedInPlace() || (isStruct() && !model.type().isRecord()));
        }

        public boolean isStruct() {
            return model instanceof StructModel;
        }

        /** Whether it is of the class that the value of a shared object names. */
        public boolean fits(Value.Struct entry) {
            return isStruct()
                    ? entry.get(ValueTrees.TYPE) instanceof Value.Text name
                            && erased(name.value()).equals(erased(model.kind().toString()))
                    : entry.has(ValueTrees.BARE);
        }

        private static String erased(String name) {
            return name.split("[<\\[]", 2)[0];
        }
    }

    private final Function<Value.Struct, @Nullable Value> entries;
    private final Map<Value.Struct, Match> matches = new LinkedHashMap<>();
    private final Set<Value.Struct> certain = new HashSet<>();
    private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Value.Struct, IdentityHashMap<Object, Integer>> places = new HashMap<>();
    private final Deque<Runnable> fields = new ArrayDeque<>();
    private final Deque<Runnable> lists = new ArrayDeque<>();

    /** @param entries gives the value that a reference names, with its {@code $type}, or null */
    public ObjectMatcher(Function<Value.Struct, @Nullable Value> entries) {
        this.entries = entries;
    }

    /** Notes a match that needs no search. */
    public void put(Value.Struct reference, Match match) {
        matches.put(reference, match);
        certain.add(reference);
        taken.add(match.object());
    }

    public void add(TypeModel declared, @Nullable Object object, Value stored) {
        if (object != null && ValueTrees.holdsShared(stored)) {
            fields.add(() -> visit(new Match(declared.modelOf(object), object), stored));
        }
    }

    /** By reference, without its {@code $type}. */
    public Map<Value.Struct, Match> finish() {
        while (!fields.isEmpty() || !lists.isEmpty()) {
            (fields.isEmpty() ? lists : fields).remove().run();
        }
        return matches;
    }

    private void visit(Match live, Value stored) {
        TypeModel model = live.model();
        if (model instanceof OptionalModel) {
            model.eachPart(live.object(), (inner, part) -> add(inner, part, stored));
        } else if (!(stored instanceof Value.Struct struct)) {
            lists.add(() -> items(live, stored.asList()));
        } else if (struct.has(ValueTrees.SHARED)) {
            claim(live, struct.without(ValueTrees.TYPE));
        } else if (model instanceof StructModel owner) {
            owner.members()
                    .forEach(member -> add(member.model(), member.get(live.object()), struct.get(member.name())));
        } else if (struct.has(ValueTrees.TYPE)) {
            add(model, live.object(), struct.get(ValueTrees.BARE));
        } else {
            struct.fields().forEach((key, value) -> entry(live, key, value));
        }
    }

    private void entry(Match map, String key, Value stored) {
        ObjectPart part;
        try {
            part = ValueTrees.holdsShared(stored)
                    ? map.model().part(map.object(), new FieldPath.Key(key), new ObjectEncoder())
                    : null;
        } catch (ValueException noMap) {
            return;
        }
        if (part != null) {
            add(part.model(), part.value(), stored);
        }
    }

    /** Where the places disagree, the object that most of them hold counts, and then the one that has changed least. */
    private void claim(Match live, Value.Struct reference) {
        if (certain.contains(reference)
                || !(entries.apply(reference) instanceof Value.Struct entry)
                || !live.fits(entry)) {
            return;
        }
        IdentityHashMap<Object, Integer> counts = places.computeIfAbsent(reference, first -> new IdentityHashMap<>(2));
        int count = counts.merge(live.object(), 1, Integer::sum);
        Match rival = matches.get(reference);
        if (taken.contains(live.object())) {
            return;
        }
        if (rival != null) {
            int lead = count - counts.getOrDefault(rival.object(), 0);
            if (lead < 0 || (lead == 0 && similarity(live, entry) <= similarity(rival, entry))) {
                return;
            }
            taken.remove(rival.object());
        }
        matches.put(reference, live);
        taken.add(live.object());
        if (count == 1 || rival != null) {
            add(live.model(), live.object(), entry);
        }
    }

    private static long similarity(Match live, Value.Struct entry) {
        return plainFields(live).entrySet().stream()
                .filter(entry.fields().entrySet()::contains)
                .count();
    }

    private void items(Match live, List<Value> stored) {
        List<TypeModel> models = live.model().parts();
        if (live.object() instanceof Map<?, ?> map
                && models.size() == 2
                && ContainerFactory.isPlainKey(models.get(0).type())) {
            Map<Value, Value> byKey = new HashMap<>();
            stored.stream()
                    .filter(pair ->
                            pair instanceof Value.Items both && both.items().size() == 2)
                    .forEach(pair ->
                            byKey.put(pair.asList().get(0), pair.asList().get(1)));
            map.forEach((key, value) -> add(
                    models.get(1),
                    value,
                    byKey.getOrDefault(new ObjectEncoder().encode(models.get(0), key), Value.ofNull())));
            return;
        }
        Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Set<Object> all = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Match> objects = new ArrayList<>();
        live.model().eachPart(live.object(), (model, part) -> {
            if (all.add(part) && model.modelOf(part).hasIdentity(part)) {
                objects.add(new Match(model.modelOf(part), part));
            }
        });
        List<Value> values = new ArrayList<>();
        Set<Value> seen = new HashSet<>();
        for (Value value : stored.stream()
                .flatMap(item -> models.size() == 2 && item instanceof Value.Items pair
                        ? pair.items().stream()
                        : Stream.of(item))
                .toList()) {
            Match known = value instanceof Value.Struct struct && struct.has(ValueTrees.SHARED)
                    ? matches.get(struct.without(ValueTrees.TYPE))
                    : null;
            if (known != null && all.contains(known.object())) {
                found.add(known.object());
            } else if (ValueTrees.isShared(value) ? seen.add(value) : isObject(value)) {
                values.add(value);
            }
        }
        objects.removeIf(each -> found.contains(each.object()));
        pair(objects, values, live.model().kind() instanceof Kind.ListOf);
    }

    private static boolean isObject(Value value) {
        return value instanceof Value.Items
                || (value instanceof Value.Struct struct
                        && !ValueTrees.isAbsentEntity(value)
                        && !struct.has(ValueTrees.ASSET)
                        && !(struct.has(ValueTrees.TYPE)
                                && struct.fields().size() == 2
                                && isPlain(struct.get(ValueTrees.BARE))));
    }

    /** Pairs the items that have a unique match, and then the rest by position if equally many remain. */
    private void pair(List<Match> objects, List<Value> values, boolean ordered) {
        Map<Map<String, Value>, List<Match>> liveByLook =
                objects.stream().collect(Collectors.groupingBy(ObjectMatcher::plainFields));
        Map<Map<String, Value>, Long> counts =
                values.stream().collect(Collectors.groupingBy(this::plainFields, Collectors.counting()));
        Set<Object> paired = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Value> others = new ArrayList<>();
        for (Value value : values) {
            Map<String, Value> look = plainFields(value);
            List<Match> alike = liveByLook.getOrDefault(look, List.of());
            if (alike.size() == 1 && counts.getOrDefault(look, 0L) == 1) {
                paired.add(alike.get(0).object());
                add(alike.get(0).model(), alike.get(0).object(), value);
            } else {
                others.add(value);
            }
        }
        objects.removeIf(each -> paired.contains(each.object()));
        for (int i = 0; i < others.size() && objects.size() == others.size() && (ordered || others.size() == 1); i++) {
            add(objects.get(i).model(), objects.get(i).object(), others.get(i));
        }
    }

    private static Map<String, Value> plainFields(Match live) {
        Map<String, Value> plain = new HashMap<>();
        if (live.model() instanceof StructModel struct) {
            struct.members().stream()
                    .filter(member -> !member.model().nests())
                    .forEach(member -> plain.put(
                            member.name(), ObjectEncoder.brief().encode(member.model(), member.get(live.object()))));
        }
        plain.values().removeIf(value -> !isPlain(value));
        return plain;
    }

    private Map<String, Value> plainFields(Value stored) {
        Value value =
                ValueTrees.isShared(stored) ? entries.apply(stored.asStruct().without(ValueTrees.TYPE)) : stored;
        Map<String, Value> plain = new HashMap<>(value instanceof Value.Struct struct ? struct.fields() : Map.of());
        plain.entrySet().removeIf(field -> field.getKey().startsWith("$") || !isPlain(field.getValue()));
        return plain;
    }

    private static boolean isPlain(Value value) {
        return value instanceof Num || value instanceof Value.Text || value instanceof Value.Bool;
    }
}
