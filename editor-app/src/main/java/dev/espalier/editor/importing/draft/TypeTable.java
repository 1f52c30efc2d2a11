package dev.espalier.editor.importing.draft;

import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The types that an import declares. A struct has every field that any of its values has. */
public final class TypeTable {
    private static final class Struct {
        final Map<String, Typed> fields = new LinkedHashMap<>();
        final Map<String, Integer> filled = new HashMap<>();
        int values;
    }

    private final Set<String> taken;
    private final Map<String, Struct> structs = new TreeMap<>();
    private final Map<String, Set<String>> enums = new TreeMap<>();

    /** {@code taken} are short names that mean something else already. */
    TypeTable(Set<String> taken) {
        this.taken = taken;
    }

    /** A value of the struct of this name, which gains its fields. */
    public Typed struct(String name, Map<String, Typed> fields) {
        String full = legal(name, "Data", enums);
        Struct struct = structs.computeIfAbsent(full, absent -> new Struct());
        struct.values++;
        Value.Struct.Builder value = Value.struct();
        fields.forEach((given, typed) -> {
            String field = given.isEmpty() || given.startsWith("$") ? "_" + given : given;
            struct.fields.merge(field, typed, Typed::widen);
            struct.filled.merge(field, typed.value().isNull() ? 0 : 1, Integer::sum);
            value.put(field, typed.value());
        });
        return Typed.of(full, value.build());
    }

    /** A constant of the enum of this name, which gains it; null if it is empty. */
    public Typed constant(String name, Supplier<Stream<String>> known, String constant) {
        String full = legal(name, "Enum", structs);
        Set<String> constants =
                enums.computeIfAbsent(full, absent -> known.get().collect(Collectors.toCollection(LinkedHashSet::new)));
        if (!constant.isEmpty()) {
            constants.add(constant);
        }
        return Typed.of(full, constant.isEmpty() ? Value.ofNull() : Value.of(constant));
    }

    /** A name that query text can spell, and that no type of another form has. */
    private String legal(String name, String suffix, Map<String, ?> others) {
        String legal = name.replaceAll("[:.]{2,}", ".")
                .replaceAll("[^\\p{L}\\p{N}_.]", "_")
                .replaceAll("\\.(?=\\d|$)", "._");
        while (others.containsKey(legal) || taken.contains(legal.substring(legal.lastIndexOf('.') + 1))) {
            legal += suffix;
        }
        return legal;
    }

    Value.Struct toValue() {
        Value.Struct.Builder types = Value.struct();
        structs.forEach((name, struct) -> {
            List<Value> fields = new ArrayList<>();
            struct.fields.forEach((field, typed) -> {
                boolean gaps = struct.filled.getOrDefault(field, 0) < struct.values;
                String kind = typed.kind().isEmpty() ? "any" : typed.kind().replace("<>", "<any>");
                fields.add(Value.struct()
                        .put("name", field)
                        .put("kind", gaps ? Typed.optional(kind) : kind)
                        .putAll(typed.hints())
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
