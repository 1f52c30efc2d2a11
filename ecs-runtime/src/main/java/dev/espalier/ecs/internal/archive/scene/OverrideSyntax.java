package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride.Kind;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads and writes an instance's {@code overrides} and {@code removed}, using the scene's ids and type names. */
public final class OverrideSyntax {

    private OverrideSyntax() {}

    /** Throws a {@link ValueException} with the path of any error. */
    public static List<PrefabOverride> overrides(Value written) {
        List<PrefabOverride> changes = new ArrayList<>();
        written.asStruct()
                .fields()
                .forEach((part, all) -> ValueTrees.under(part, all::asStruct)
                        .fields()
                        .forEach((key, value) -> changes.addAll(ValueTrees.under(
                                part, () -> ValueTrees.under(key, () -> read(part, key, value))))));
        return changes;
    }

    public static List<PrefabOverride> removed(Value written) {
        return written.asList().stream()
                .map(part -> PrefabOverride.of(Kind.REMOVED_ENTITY, part.asText(), Value.ofNull()))
                .toList();
    }

    private static List<PrefabOverride> read(String part, String key, Value value) {
        return switch (key) {
            case "name" ->
                List.of(PrefabOverride.of(Kind.NAME, part, value.isNull() ? value : Value.of(value.asText())));
            case "parent" -> List.of(PrefabOverride.of(Kind.PARENT, part, reference(value)));
            case "children" ->
                List.of(PrefabOverride.of(
                        Kind.ORDER,
                        part,
                        Value.items(value.asList().stream()
                                .map(OverrideSyntax::reference)
                                .toList())));
            case "without" ->
                value.asList().stream()
                        .map(type -> PrefabOverride.of(Kind.REMOVED_COMPONENT, part, type.asText(), Value.ofNull()))
                        .toList();
            case "components" ->
                value.asStruct().fields().entrySet().stream()
                        .map(each -> PrefabOverride.of(Kind.COMPONENT, part, each.getKey(), each.getValue()))
                        .toList();
            case "fields" ->
                value.asStruct().fields().entrySet().stream()
                        .flatMap(each ->
                                ValueTrees.under(each.getKey(), () -> fields(part, each.getKey(), each.getValue()))
                                        .stream())
                        .toList();
            default ->
                throw new ValueException(
                        FieldPath.root(),
                        "an override has no such key; it has name, parent, children, without, components and fields");
        };
    }

    private static List<PrefabOverride> fields(String part, String type, Value byPath) {
        return byPath.asStruct().fields().entrySet().stream()
                .map(each -> new PrefabOverride(
                        Kind.FIELD,
                        part,
                        type,
                        ValueTrees.under(each.getKey(), () -> FieldPath.parse(each.getKey())),
                        each.getValue()))
                .toList();
    }

    private static Value reference(Value id) {
        return id instanceof Value.Ref ? id : new Value.Ref(id.asText());
    }

    /** Writes one overridden field per line, with everything sorted. */
    public static void write(JsonLineWriter out, List<PrefabOverride> changes) {
        Map<String, List<PrefabOverride>> byPart = new TreeMap<>();
        changes.stream()
                .filter(change -> change.kind() != Kind.REMOVED_ENTITY)
                .forEach(change -> byPart.computeIfAbsent(change.part(), first -> new ArrayList<>())
                        .add(change));
        out.object("overrides", byPart, (part, its) -> part(out, part, its));
        list(
                out,
                "removed",
                of(Kind.REMOVED_ENTITY, changes).stream()
                        .map(PrefabOverride::part)
                        .sorted()
                        .toList());
    }

    private static void part(JsonLineWriter out, String part, List<PrefabOverride> changes) {
        out.open(part, '{');
        of(Kind.NAME, changes).forEach(change -> out.line("name", change.value()));
        of(Kind.PARENT, changes)
                .forEach(change -> ids(List.of(change.value())).forEach(id -> out.line("parent", Value.of(id))));
        of(Kind.ORDER, changes)
                .forEach(change -> list(out, "children", ids(change.value().asList())));
        list(
                out,
                "without",
                of(Kind.REMOVED_COMPONENT, changes).stream()
                        .map(PrefabOverride::component)
                        .sorted()
                        .toList());
        Map<String, Value> whole = new TreeMap<>();
        of(Kind.COMPONENT, changes).forEach(change -> whole.put(change.component(), change.value()));
        out.object("components", whole, out::line);
        Map<String, Map<String, Value>> fields = new TreeMap<>();
        of(Kind.FIELD, changes)
                .forEach(change -> fields.computeIfAbsent(change.component(), first -> new TreeMap<>())
                        .put(change.path().toString(), change.value()));
        out.object("fields", fields, (type, byPath) -> out.object(type, byPath, out::line));
        out.close('}');
    }

    private static List<PrefabOverride> of(Kind kind, List<PrefabOverride> changes) {
        return changes.stream().filter(change -> change.kind() == kind).toList();
    }

    private static List<String> ids(List<Value> references) {
        return references.stream()
                .filter(Value.Ref.class::isInstance)
                .map(ref -> ((Value.Ref) ref).target())
                .toList();
    }

    private static void list(JsonLineWriter out, String key, List<String> items) {
        if (!items.isEmpty()) {
            out.list(key, items.stream().map(Value::of).toList());
        }
    }
}
