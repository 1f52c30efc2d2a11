package dev.espalier.editor.importing.tiled;

import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.internal.limit.Heap;
import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Imports classes and custom properties as typed components. A nearby Tiled project adds defaults and enums. */
final class Properties {
    private static final int BYTES_A_MEMBER = 256;

    private final Draft draft;
    private final Node nothing;
    private final Set<Integer> objects = new HashSet<>();
    private final ProjectTypes declared;
    private final Set<String> opening = new HashSet<>();
    private boolean inTile;
    private int opened;
    private long openedEver;

    Properties(Node map, Draft draft) {
        this.draft = draft;
        nothing = Node.root(map.file(), Value.ofNull());
        collect(map);
        declared = new ProjectTypes(map, draft);
    }

    /** The class name of the last of these nodes that has one. */
    static String classOf(List<Node> holders) {
        return holders.stream()
                .flatMap(holder -> Stream.of(holder.text("type"), holder.text("class")))
                .reduce("", (weaker, stronger) -> stronger.isEmpty() ? weaker : stronger);
    }

    /** The project's definition of a class; absent if there is none. */
    Node definitionOf(String className) {
        return declared.named(className);
    }

    /** Adds a component for the class and the properties, if there are any. */
    void give(Draft.Item item, String className, List<Node> holders) {
        Map<String, Typed> fields = resolved(className, holders);
        if (!className.isEmpty() || !fields.isEmpty()) {
            item.withTyped(draft.types().struct("tiled." + (className.isEmpty() ? "Properties" : className), fields));
        }
    }

    void giveProject(Draft.Item item) {
        Map<String, Typed> fields = of(declared.project());
        if (!fields.isEmpty()) {
            item.withOwn("tiled.TiledProjectProperties", fields);
        }
    }

    /** A class's defaults under the properties of these holders, of which later ones override earlier ones. */
    Map<String, Typed> resolved(String className, List<Node> holders) {
        Map<String, Typed> fields = defaults(className);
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

    private Map<String, Typed> of(Node holder) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        Node properties = holder.get("properties");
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

    private Typed value(Node description, Node value) {
        String custom = description
                .get("propertytype")
                .or(description.get("propertyType"))
                .text();
        return value(description.text("type"), custom, value, description);
    }

    private Typed value(String type, String custom, Node value, Node property) {
        return switch (type) {
            case "int" -> custom.isEmpty() ? Typed.whole(value) : constant(custom, value, true);
            case "float" -> Typed.decimal(value);
            case "bool" -> Typed.flag(value);
            case "color" -> Typed.color(value);
            case "file" -> draft.file(value);
            case "object" -> inTile ? Typed.whole(value) : reference(value);
            case "class" -> members(custom, value, property);
            case "list" -> Typed.list(value.items().stream().map(this::item).toList());
            default -> custom.isEmpty() ? Typed.text(value) : constant(custom, value, false);
        };
    }

    private Typed item(Node item) {
        return isDescribed(item) ? value(item, item.get("value")) : guess(item);
    }

    private static boolean isDescribed(Node item) {
        return item.value() instanceof Value.Struct it && (it.has(Node.LINE) || (it.has("type") && it.has("value")));
    }

    private Typed reference(Node value) {
        int id = value.text().isEmpty() ? 0 : (int) value.whole(0, Integer.MAX_VALUE);
        if (id != 0 && !objects.contains(id)) {
            draft.warn(value, "there is no object " + id + ", so a reference to it is left empty");
        }
        return Typed.of("entity", objects.contains(id) ? new Value.Ref("object-" + id) : Value.ofNull());
    }

    private Typed constant(String name, Node value, boolean numbered) {
        Node type = declared.named(name);
        List<Node> constants = type.list("values");
        if (type.isAbsent() || type.get("valuesAsFlags").flag(false)) {
            return numbered ? Typed.whole(value) : Typed.text(value);
        }
        String constant = value.text();
        if (numbered && !constant.isEmpty()) {
            Typed number = Typed.whole(value);
            long index = number.value().asLong();
            if (index < 0 || index >= constants.size()) {
                // Tiled keeps the number of a constant that has since been removed.
                return number;
            }
            constant = constants.get((int) index).text();
        }
        return draft.types().constant("tiled." + name, () -> constants.stream().map(Node::text), constant);
    }

    private Typed members(String className, Node value, Node property) {
        Map<String, Typed> fields = defaults(className);
        fields.putAll(of(property));
        Map<String, Node> members = new HashMap<>();
        membersOf(className).forEach(member -> members.putIfAbsent(member.text("name"), member));
        for (String name : value.keys()) {
            Node given = value.get(name);
            fields.put(name, members.containsKey(name) ? value(members.get(name), given) : guess(given));
        }
        return draft.types().struct("tiled." + (className.isEmpty() ? "Members" : className), fields);
    }

    /** Object types, which were the classes before Tiled 1.9, call them properties. */
    private List<Node> membersOf(String className) {
        Node type = declared.named(className);
        return type.get("members").or(type.get("properties")).items();
    }

    private Map<String, Typed> defaults(String className) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        // A class that contains itself would recurse forever.
        if (opening.add(className)) {
            opened = opening.size() == 1 ? 0 : opened;
            for (Node member : membersOf(className)) {
                count(member);
                fields.put(
                        member.text("name"), value(member, member.get("value").or(member.get("default"))));
            }
            opening.remove(className);
        }
        return fields;
    }

    /** Thirty classes that each hold the next twice would have a billion members. */
    private void count(Node member) {
        if (++opened > Limit.CLASS_MEMBERS.value()) {
            throw member.tooLarge(Limit.CLASS_MEMBERS.refusal("with the classes in it, a class"));
        }
        if (opening.size() > Limit.NESTING.value()) {
            throw member.tooLarge(Limit.NESTING.refusal("a class in a class"));
        }
        if (Heap.cannotHold(++openedEver, BYTES_A_MEMBER)) {
            throw member.tooLarge(Heap.refusal("the map"));
        }
    }

    /** JSON maps leave the types of a class's members to the project. */
    private Typed guess(Node value) {
        if (value.value() instanceof Value.Struct) {
            return members("", value, nothing);
        }
        if (value.value() instanceof Value.Items) {
            return value("list", "", value, nothing);
        }
        if (!(value.value() instanceof Num)) {
            return value.value() instanceof Value.Bool ? Typed.flag(value) : Typed.text(value);
        }
        draft.warn(value, "no .tiled-project declares this class, so a member that refers to an object stays a number");
        return value.text().matches("-?\\d{1,15}") ? Typed.whole(value) : Typed.decimal(value);
    }

    private void collect(Node group) {
        group.list("objects").forEach(object -> objects.add(object.count("id", 0)));
        objects.remove(0);
        group.list("layers").forEach(this::collect);
    }
}
