package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells whether a property only repeats what its class, its tile or its template gives it. */
final class TiledPropertyDefaults {
    private final TiledProjectTypes types;

    TiledPropertyDefaults(TiledProjectTypes types) {
        this.types = types;
    }

    /** The class or enum that describes a property's value; empty for a plain one. */
    static String customTypeOf(ImportNode description) {
        return description
                .get("propertytype")
                .or(description.get("propertyType"))
                .text();
    }

    /** The descriptions of a class's members, by name. */
    Map<String, ImportNode> membersOf(String className) {
        Map<String, ImportNode> members = new HashMap<>();
        ImportNode definition = types.named(className);
        definition
                .get("members")
                .or(definition.get("properties"))
                .items()
                .forEach(it -> members.put(it.text("name"), it));
        return members;
    }

    /** The descriptions of the members that a property of a class sets itself. JSON has only their values. */
    private Map<String, ImportNode> setIn(ImportNode description) {
        Map<String, ImportNode> set = new HashMap<>();
        description.list("properties").forEach(it -> set.put(it.text("name"), it));
        if (description.get("value").value() instanceof Value.Struct values) {
            Map<String, ImportNode> members = membersOf(customTypeOf(description));
            values.fields().forEach((name, value) -> {
                ImportNode member = members.get(name);
                Value.Struct.Builder described = Value.struct().put("value", value);
                if (member != null) {
                    described.putAll(member.value().asStruct().without("value"));
                }
                set.put(name, ImportNode.root(description.file(), described.build()));
            });
        }
        return set;
    }

    /**
     * Drops the members that Tiled would not write. A property replaces an inherited one whole, so it keeps every member
     * that {@code description} sets, and each that differs from its class's default.
     */
    void dropUnsetMembers(List<TiledElement> members, String className, ImportNode description, Path file) {
        Map<String, ImportNode> set = setIn(description);
        Map<String, ImportNode> defaults = membersOf(className);
        members.removeIf(it -> !set.containsKey(it.key())
                && (defaults.containsKey(it.key())
                        ? isGivenBy(defaults.get(it.key()), it, file)
                        : it.get("value").equals(Value.of(""))));
    }

    /** The descriptions of all the members of a property of a class. */
    Map<String, ImportNode> membersIn(String className, ImportNode description) {
        Map<String, ImportNode> members = membersOf(className);
        members.putAll(setIn(description));
        return members;
    }

    /** Whether a property that is written to {@code file} has the value of a description. */
    boolean isGivenBy(ImportNode description, TiledElement property, Path file) {
        ImportNode given = description.get("value").or(description.get("default"));
        String type = property.get("type").asText();
        if (type.equals("class")) {
            Map<String, ImportNode> members = membersIn(customTypeOf(description), description);
            List<TiledElement> written = property.list("properties");
            return written.stream()
                            .allMatch(it -> members.containsKey(it.key()) && isGivenBy(members.get(it.key()), it, file))
                    && written.stream()
                            .map(TiledElement::key)
                            .toList()
                            .containsAll(setIn(description).keySet());
        }
        if (type.equals("list")) {
            List<TiledElement> items = property.list("items");
            return given.value() instanceof Value.Items list
                    && list.items().size() == items.size()
                    && IntStream.range(0, items.size())
                            .allMatch(i -> list.items().get(i) instanceof Value.Struct
                                    && isGivenBy(given.items().get(i), items.get(i), file));
        }
        if (given.value() instanceof Value.Struct || given.value() instanceof Value.Items) {
            return false;
        }
        ImportNode value = ImportNode.root(file, property.get("value"));
        if (given.text().isEmpty()) {
            return value.text().equals(type.equals("object") ? "0" : "");
        }
        if (type.equals("file")) {
            return value.text().equals(TiledExportContext.link(given.link(), file));
        }
        if (type.equals("color") && description.text("type").equals("color")) {
            return !value.text().isEmpty() && value.color(0) == given.color(0);
        }
        return (value.value() instanceof Num && given.text().matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?"))
                ? Double.parseDouble(value.text()) == Double.parseDouble(given.text())
                : value.text().equals(given.text());
    }
}
