package dev.espalier.editor.scene.importing;

import dev.espalier.ecs.internal.archive.model.ImporterTypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types that an import declares. A struct has every field that any of its values has. */
public final class ImportTypeTable {
    private static final class Struct {
        final Map<String, TypedProperty> fields = new LinkedHashMap<>();
        final Map<String, Integer> filled = new HashMap<>();
        /** The fields in which some value is a file's path, and those in which some value is anything else. */
        final Set<String> paths = new LinkedHashSet<>();

        final Set<String> others = new HashSet<>();
        int values;
    }

    private static final Pattern TYPE_NAME = Pattern.compile("[^<>?]+");

    private final Set<String> data = new HashSet<>();
    private final Set<String> taken;
    private final Map<String, Struct> structs = new TreeMap<>();
    private final Map<String, Set<String>> enums = new TreeMap<>();

    /** {@code taken} are short names that mean something else already. */
    ImportTypeTable(Set<String> taken) {
        this.taken = taken;
    }

    /** Returns a value of the named struct, and adds the value's fields to that struct. */
    public TypedProperty struct(String name, Map<String, TypedProperty> fields) {
        return own(legal(name, "Data", enums), fields);
    }

    /**
     * Plain data that keeps just the keys which it is given. Its type is declared only if a file's path lies somewhere in
     * it, since a save rewrites only declared paths.
     */
    public TypedProperty data(String name, Map<String, TypedProperty> fields) {
        data.add(name);
        return own(name, fields);
    }

    /** As {@link #struct}, for a type that the importer names itself. */
    public TypedProperty own(String full, Map<String, TypedProperty> fields) {
        Struct struct = structs.computeIfAbsent(full, absent -> new Struct());
        struct.values++;
        Value.Struct.Builder value = Value.struct();
        fields.forEach((given, typed) -> {
            String field = given.isEmpty() || given.startsWith("$") ? "_" + given : given;
            struct.fields.merge(field, typed, TypedProperty::widen);
            struct.filled.merge(field, typed.value().isNull() ? 0 : 1, Integer::sum);
            if (typed.isPath()) {
                struct.paths.add(field);
            } else if (!typed.isBlank() && !typed.kind().equals("list<>")) {
                struct.others.add(field);
            }
            value.put(field, typed.value());
        });
        return new TypedProperty(full, value.build(), ValueTrees.EMPTY, List.copyOf(fields.entrySet()));
    }

    /** Returns a constant of the named enum, and adds it to that enum; null if the constant is empty. */
    public TypedProperty constant(String name, Supplier<Stream<String>> known, String constant) {
        String full = legal(name, "Enum", structs);
        Set<String> constants =
                enums.computeIfAbsent(full, absent -> known.get().collect(Collectors.toCollection(LinkedHashSet::new)));
        if (!constant.isEmpty()) {
            constants.add(constant);
        }
        return TypedProperty.of(full, constant.isEmpty() ? Value.ofNull() : Value.of(constant));
    }

    /** A name that is valid in query text, and that no type of another form has. */
    private String legal(String name, String suffix, Map<String, ?> others) {
        String legal = name.replaceAll("[:.]{2,}", ".")
                .replaceAll("[^\\p{L}\\p{N}_.]", "_")
                .replaceAll("\\.(?=\\d|$)", "._");
        while (others.containsKey(legal)
                || ImporterTypeNames.contains(legal)
                || taken.contains(legal.substring(legal.lastIndexOf('.') + 1))) {
            legal += suffix;
        }
        return legal;
    }

    /** The fields that hold a path in one value and something else in another, so that no save can rewrite them. */
    List<String> mixedPaths() {
        return structs.values().stream()
                .flatMap(struct -> struct.paths.stream().filter(struct.others::contains))
                .distinct()
                .toList();
    }

    /** The plain data from which no path can be reached. */
    private Set<String> undeclared() {
        Map<String, List<String>> holders = new HashMap<>();
        Deque<String> reaching = new ArrayDeque<>();
        structs.forEach((name, struct) -> {
            struct.fields
                    .values()
                    .forEach(field -> holders.computeIfAbsent(
                                    field.kind().replaceAll("list<|[>?]", ""), absent -> new ArrayList<>())
                            .add(name));
            if (!struct.others.containsAll(struct.paths)) {
                reaching.add(name);
            }
        });
        Set<String> plain = new HashSet<>(data);
        while (!reaching.isEmpty()) {
            String name = reaching.remove();
            plain.remove(name);
            reaching.addAll(Objects.requireNonNullElse(holders.remove(name), List.of()));
        }
        return plain;
    }

    Value.Struct toValue() {
        Value.Struct.Builder types = Value.struct();
        Set<String> undeclared = undeclared();
        structs.forEach((name, struct) -> {
            if (undeclared.contains(name)) {
                return;
            }
            List<Value> fields = new ArrayList<>();
            struct.fields.forEach((field, typed) -> {
                boolean gaps = struct.filled.getOrDefault(field, 0) < struct.values;
                String kind = typed.kind().isEmpty() ? "any" : typed.kind().replace("<>", "<any>");
                kind = TYPE_NAME.matcher(kind).replaceAll(it -> undeclared.contains(it.group()) ? "any" : "$0");
                boolean path = struct.paths.contains(field) && !struct.others.contains(field);
                fields.add(Value.struct()
                        .put("name", field)
                        .put("kind", gaps ? TypedProperty.optional(kind) : kind)
                        .putAll((path ? typed.asPath() : typed).hints())
                        .build());
            });
            types.put(
                    name,
                    Value.struct()
                            .put("form", "struct")
                            .put("fields", Value.items(fields))
                            .build());
        });
        enums.forEach((name, constants) -> types.put(
                name,
                Value.struct()
                        .put("form", "enum")
                        .put(
                                "constants",
                                Value.items(constants.stream().map(Value::of).toList()))
                        .build()));
        return types.build();
    }
}
