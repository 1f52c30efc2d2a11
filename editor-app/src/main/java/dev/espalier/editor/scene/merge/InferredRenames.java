package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The types, fields and constants that a side renamed without declaring former names. A rename is a name that left the
 * types and one that joined them, where the side carried the base's values over from the one to the other.
 */
final class InferredRenames {

    /**
     * The evidence that one key or string replaced another: the values that were carried over, and how many were not.
     */
    private static final class Evidence {
        final List<Value> carried = new ArrayList<>();
        int changed;
    }

    private final Map<String, Map<String, Evidence>> byKey = new HashMap<>();
    private final Map<String, Set<String>> byText = new HashMap<>();
    private final Schema before;
    private final Schema after;

    private InferredRenames(SceneTree base, SceneTree side) {
        before = MergeSchema.declaredBy(base.head());
        after = MergeSchema.declaredBy(side.head());
        Set<String> gone = names(before);
        gone.removeAll(names(after));
        if (!gone.isEmpty()) {
            compare(base.head().get(SceneTree.GLOBALS), side.head().get(SceneTree.GLOBALS));
            base.entries().forEach((id, entry) -> compare(entry, side.entries().getOrDefault(id, entry)));
        }
    }

    /** The merged types, with a former name for each rename that a side made. */
    static Schema declaredIn(Schema merged, SceneTree base, SceneTree side) {
        InferredRenames renames = new InferredRenames(base, side);
        return Schema.of(merged.types().stream().map(renames::withFormerNames).toList());
    }

    private static Set<String> names(Schema schema) {
        Set<String> names = new HashSet<>();
        for (TypeDef type : schema.types()) {
            names.add(type.name());
            Stream.concat(fieldNames(type).stream(), type.constants().stream())
                    .forEach(name -> names.add(type.name() + " " + name));
        }
        return names;
    }

    private static List<String> fieldNames(TypeDef type) {
        return type.fields().stream().map(FieldDef::name).toList();
    }

    private void compare(Value old, Value now) {
        if (old instanceof Value.Text one && now instanceof Value.Text other) {
            byText.computeIfAbsent(one.value(), first -> new HashSet<>()).add(other.value());
        } else if (old instanceof Value.Items one
                && now instanceof Value.Items other
                && one.items().size() == other.items().size()) {
            compareItems(one.items(), other.items());
        } else if (old instanceof Value.Struct one && now instanceof Value.Struct other) {
            List<String> added = other.fields().keySet().stream()
                    .filter(key -> !one.has(key))
                    .limit(32)
                    .toList();
            one.fields().forEach((key, value) -> {
                if (other.has(key)) {
                    compare(value, other.get(key));
                } else {
                    added.forEach(name -> note(key, name, value, other.get(name)));
                }
            });
        }
    }

    /** A set is sorted again after one of its constants is renamed, so the items that both lists have are left out. */
    private void compareItems(List<Value> old, List<Value> now) {
        List<Value> left = new ArrayList<>(old);
        List<Value> joined = new ArrayList<>(now);
        left.removeAll(new HashSet<>(now));
        joined.removeAll(new HashSet<>(old));
        for (int i = 0; left.size() == joined.size() && i < left.size(); i++) {
            compare(left.get(i), joined.get(i));
        }
    }

    private void note(String key, String name, Value old, Value now) {
        Evidence evidence =
                byKey.computeIfAbsent(key, first -> new HashMap<>()).computeIfAbsent(name, first -> new Evidence());
        if (isCarried(old, now)) {
            evidence.carried.add(now);
        } else {
            evidence.changed++;
        }
    }

    /** A save may have reformatted a number, and written out more fields. */
    private static boolean isCarried(Value old, Value now) {
        if (old instanceof Value.Struct one && now instanceof Value.Struct other) {
            return one.fields().entrySet().stream().allMatch(it -> isCarried(it.getValue(), other.get(it.getKey())));
        }
        return (old instanceof Num && now instanceof Num)
                ? Double.compare(Double.parseDouble(old.toString()), Double.parseDouble(now.toString())) == 0
                : old.equals(now);
    }

    /** Whether most of a key's values went to another key. A default proves nothing, since every new field has it. */
    private boolean moved(String key, String name, @Nullable Value standard) {
        Evidence evidence = byKey.getOrDefault(key, Map.of()).get(name);
        return evidence != null
                && evidence.carried.stream()
                                .filter(value -> standard == null || !isCarried(standard, value))
                                .count()
                        > evidence.changed;
    }

    private boolean replaced(String text, String name) {
        return Set.of(name).equals(byText.get(text));
    }

    /** The one old name that was replaced by this new one, and by no other. */
    private static Optional<String> predecessor(
            String name, List<String> old, List<String> now, BiPredicate<String, String> gaveWay) {
        List<String> found = old.contains(name)
                ? List.of()
                : old.stream()
                        .filter(each -> gaveWay.test(each, name) && !now.contains(each))
                        .toList();
        return found.size() == 1
                        && now.stream()
                                        .filter(each -> gaveWay.test(found.get(0), each) && !old.contains(each))
                                        .count()
                                == 1
                ? Optional.of(found.get(0))
                : Optional.empty();
    }

    private TypeDef withFormerNames(TypeDef type) {
        if (byKey.isEmpty() && byText.isEmpty()) {
            return type;
        }
        TypeDef own = after.find(type.name());
        TypeDef was = own == null ? null : TypeConflictCheck.formerly(before, own);
        if (own == null || was == null) {
            return own == null ? type : renamedType(type);
        }
        List<Value> fields = new ArrayList<>();
        for (Value field : SceneTree.items(type.toValue().get("fields"))) {
            fields.add(predecessor(
                            field.asStruct().get("name").asText(),
                            fieldNames(was),
                            fieldNames(own),
                            (old, name) -> own.field(name) != null
                                    && moved(old, name, after.defaultOf(Objects.requireNonNull(own.field(name)))))
                    .map(old -> withFormerName(field.asStruct(), old))
                    .orElse(field.asStruct()));
        }
        Value.Struct.Builder constants = Value.struct();
        own.constants()
                .forEach(name -> predecessor(name, was.constants(), own.constants(), this::replaced)
                        .ifPresent(old -> constants.put(old, name)));
        Value.Struct stored = SceneTree.withFilled(type.toValue(), "fields", Value.items(fields));
        return TypeDef.of(
                type.name(),
                SceneTree.withFilled(
                        stored,
                        "formerConstants",
                        constants
                                .putAll(SceneTree.part(stored, "formerConstants"))
                                .build()));
    }

    /** One tag looks like any other, so swapping one for another is never taken for a rename. */
    private TypeDef renamedType(TypeDef type) {
        return predecessor(
                        after.nameOf(type),
                        before.types().stream().map(before::nameOf).toList(),
                        after.types().stream().map(after::nameOf).toList(),
                        (old, name) -> (!type.isTag() && moved(old, name, null)) || replaced(old, name))
                .map(old -> TypeDef.of(
                        type.name(),
                        withFormerName(
                                type.toValue(),
                                Objects.requireNonNull(before.find(old)).name())))
                .orElse(type);
    }

    static Value.Struct withFormerName(Value.Struct description, String name) {
        List<Value> names = new ArrayList<>(SceneTree.items(description.get("formerNames")));
        names.add(Value.of(name));
        return description.with("formerNames", Value.items(names));
    }
}
