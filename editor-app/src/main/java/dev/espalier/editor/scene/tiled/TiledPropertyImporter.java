package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports classes and custom properties as typed components. A nearby Tiled project adds defaults and enums. */
final class TiledPropertyImporter {
    private static final int BYTES_PER_MEMBER = 256;

    private final SceneDraft draft;
    private final ImportNode nothing;
    private final Set<Integer> objects = new HashSet<>();
    private final TiledProjectTypes declared;
    private final Set<String> opening = new HashSet<>();
    private boolean inTile;
    private int opened;
    private long openedEver;

    TiledPropertyImporter(ImportNode map, SceneDraft draft) {
        this.draft = draft;
        nothing = ImportNode.root(map.file(), Value.ofNull());
        collect(map);
        declared = new TiledProjectTypes(map, draft);
    }

    /** The class name of the last of these nodes that has one. */
    static String classOf(List<ImportNode> holders) {
        return holders.stream()
                .flatMap(holder -> Stream.of(holder.text("type"), holder.text("class")))
                .reduce("", (weaker, stronger) -> stronger.isEmpty() ? weaker : stronger);
    }

    /** The project's definition of a class; absent if there is none. */
    ImportNode definitionOf(String className) {
        return declared.named(className);
    }

    /** Adds a component for the class and the properties, if there are any. */
    void give(SceneDraft.Item item, String className, List<ImportNode> holders) {
        Map<String, TypedProperty> fields = resolved(className, holders);
        Set<String> empty = new TreeSet<>();
        holders.forEach(holder -> namesIn(holder).forEach(name -> addEmpty(name, fields.get(name), empty)));
        if (!empty.isEmpty()) {
            // A component has every field of its class, so its value cannot tell an empty property from a missing one.
            item.withOwn(
                    "tiled.TiledEmptyProperties",
                    Map.of(
                            "names",
                            TypedProperty.list(
                                    empty.stream().map(TypedProperty::of).toList())));
        }
        SpreadProperties.gather(fields, className, item, draft);
        if (!className.isEmpty() || !fields.isEmpty()) {
            item.withTyped(draft.types().struct("tiled." + (className.isEmpty() ? "Properties" : className), fields));
        }
    }

    private static List<String> namesIn(ImportNode holder) {
        ImportNode properties = holder.get("properties");
        return properties.value() instanceof Value.Struct
                ? properties.keys()
                : properties.items().stream().map(it -> it.text("name")).toList();
    }

    private static void addEmpty(String name, @Nullable TypedProperty property, Set<String> into) {
        if (property == null) {
            return;
        }
        if (property.value() instanceof Value.Struct) {
            property.parts().forEach(it -> addEmpty(name + "." + it.getKey(), it.getValue(), into));
        } else if (property.value().isNull() || property.value().equals(Value.of(""))) {
            into.add(name);
        }
    }

    void giveProject(SceneDraft.Item item) {
        Map<String, TypedProperty> fields = of(declared.project());
        if (!fields.isEmpty()) {
            item.withOwn("tiled.TiledProjectProperties", fields);
        }
    }

    /** A class's defaults under the properties of these holders, of which later ones override earlier ones. */
    Map<String, TypedProperty> resolved(String className, List<ImportNode> holders) {
        Map<String, TypedProperty> fields = defaults(className);
        holders.forEach(holder -> fields.putAll(of(holder)));
        return fields;
    }

    /**
     * Reads properties whose references mean a tile's collision shapes, which are not entities, and so stay numbers.
     */
    void withinTile(Runnable reading) {
        inTile = true;
        reading.run();
        inTile = false;
    }

    private Map<String, TypedProperty> of(ImportNode holder) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        ImportNode properties = holder.get("properties");
        if (properties.value() instanceof Value.Struct) {
            // Before Tiled 1.2, values and their types were two objects.
            properties
                    .keys()
                    .forEach(name -> fields.put(
                            name, value(holder.get("propertytypes").text(name), "", properties.get(name), nothing)));
        } else {
            properties
                    .items()
                    .forEach(property -> fields.put(property.text("name"), value(property, property.get("value"))));
        }
        return fields;
    }

    private TypedProperty value(ImportNode description, ImportNode value) {
        return value(description.text("type"), TiledPropertyDefaults.customTypeOf(description), value, description);
    }

    private TypedProperty value(String type, String custom, ImportNode value, ImportNode property) {
        return switch (type) {
            case "int" -> custom.isEmpty() ? TypedProperty.whole(value) : constant(custom, value, true);
            case "float" -> TypedProperty.decimal(value);
            case "bool" -> TypedProperty.flag(value);
            case "color" -> TypedProperty.color(value);
            case "file" -> draft.file(value);
            case "object" -> inTile ? TypedProperty.whole(value) : reference(value);
            case "class" -> members(custom, value, property);
            case "list" ->
                TypedProperty.list(value.items().stream().map(this::item).toList());
            default -> custom.isEmpty() ? TypedProperty.text(value) : constant(custom, value, false);
        };
    }

    private TypedProperty item(ImportNode item) {
        return isDescribed(item) ? value(item, item.get("value")) : guess(item);
    }

    private static boolean isDescribed(ImportNode item) {
        return item.value() instanceof Value.Struct it
                && (it.has(ImportNode.LINE) || (it.has("type") && it.has("value")));
    }

    private TypedProperty reference(ImportNode value) {
        int id = value.text().isEmpty() ? 0 : (int) value.whole(0, Integer.MAX_VALUE);
        if (id != 0 && !objects.contains(id)) {
            draft.warn(value, "there is no object " + id + ", so a reference to it is left empty");
        }
        return TypedProperty.of("entity", objects.contains(id) ? new Value.Ref("object-" + id) : Value.ofNull());
    }

    private TypedProperty constant(String name, ImportNode value, boolean numbered) {
        ImportNode type = declared.named(name);
        List<ImportNode> constants = type.list("values");
        if (type.isAbsent() || type.get("valuesAsFlags").flag(false)) {
            return numbered ? TypedProperty.whole(value) : TypedProperty.text(value);
        }
        String constant = value.text();
        if (numbered && !constant.isEmpty()) {
            TypedProperty number = TypedProperty.whole(value);
            long index = number.value().asLong();
            if (index < 0 || index >= constants.size()) {
                // Tiled keeps the number of a constant that has since been removed.
                return number;
            }
            constant = constants.get((int) index).text();
        }
        return draft.types().constant("tiled." + name, () -> constants.stream().map(ImportNode::text), constant);
    }

    private TypedProperty members(String className, ImportNode value, ImportNode property) {
        Map<String, TypedProperty> fields = defaults(className);
        fields.putAll(of(property));
        Map<String, ImportNode> members = new HashMap<>();
        membersOf(className).forEach(member -> members.putIfAbsent(member.text("name"), member));
        for (String name : value.keys()) {
            ImportNode given = value.get(name);
            fields.put(name, members.containsKey(name) ? value(members.get(name), given) : guess(given));
        }
        return draft.types().struct("tiled." + (className.isEmpty() ? "Members" : className), fields);
    }

    /** Object types, which were the classes before Tiled 1.9, call them properties. */
    private List<ImportNode> membersOf(String className) {
        ImportNode type = declared.named(className);
        return type.get("members").or(type.get("properties")).items();
    }

    private Map<String, TypedProperty> defaults(String className) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        // A class that contains itself would recurse forever.
        if (opening.add(className)) {
            opened = opening.size() == 1 ? 0 : opened;
            for (ImportNode member : membersOf(className)) {
                count(member);
                fields.put(
                        member.text("name"), value(member, member.get("value").or(member.get("default"))));
            }
            opening.remove(className);
        }
        return fields;
    }

    /** Thirty classes that each hold the next twice would have a billion members. */
    private void count(ImportNode member) {
        if (++opened > ResourceLimit.CLASS_MEMBERS.value()) {
            throw member.tooLarge(ResourceLimit.CLASS_MEMBERS.refusal("with the classes in it, a class"));
        }
        if (opening.size() > ResourceLimit.NESTING.value()) {
            throw member.tooLarge(ResourceLimit.NESTING.refusal("a class in a class"));
        }
        if (HeapSpace.cannotHold(++openedEver, BYTES_PER_MEMBER)) {
            throw member.tooLarge(HeapSpace.refusal("the map"));
        }
    }

    /** JSON maps leave the types of a class's members to the project. */
    private TypedProperty guess(ImportNode value) {
        if (value.value() instanceof Value.Struct) {
            return members("", value, nothing);
        }
        if (value.value() instanceof Value.Items) {
            return value("list", "", value, nothing);
        }
        if (!(value.value() instanceof Num)) {
            return value.value() instanceof Value.Bool ? TypedProperty.flag(value) : TypedProperty.text(value);
        }
        draft.warn(value, "no .tiled-project declares this class, so a member that refers to an object stays a number");
        return value.text().matches("-?\\d{1,15}") ? TypedProperty.whole(value) : TypedProperty.decimal(value);
    }

    private void collect(ImportNode group) {
        group.list("objects").forEach(object -> objects.add(object.count("id", 0)));
        objects.remove(0);
        group.list("layers").forEach(this::collect);
    }
}
