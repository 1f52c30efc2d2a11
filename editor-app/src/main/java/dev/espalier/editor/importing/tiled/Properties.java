package dev.espalier.editor.importing.tiled;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.importing.draft.Documents;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.internal.limit.Heap;
import dev.espalier.reflect.internal.limit.Limit;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Classes and custom properties as typed components. A Tiled project, if one is near, adds defaults and enums. */
final class Properties {
    private static final int FOLDERS_SEARCHED = 4;
    private static final int BYTES_A_MEMBER = 256;

    private final Draft draft;
    private final Node nothing;
    private final Set<Integer> objects = new HashSet<>();
    private final Map<String, Node> declared = new HashMap<>();
    private final Set<String> opening = new HashSet<>();
    private int opened;
    private long openedEver;

    Properties(Node map, Draft draft) {
        this.draft = draft;
        nothing = Node.root(map.file(), Value.ofNull());
        collect(map);
        try {
            project(map.file())
                    .ifPresent(file -> Documents.json(file, ArchiveFiles.read(file))
                            .list("propertyTypes")
                            .forEach(type -> declared.put(type.text("name"), type)));
        } catch (EcsException | UncheckedIOException e) {
            draft.warn(map, "the project's classes and enums were not read: " + e.getMessage());
        }
    }

    /** Adds a component for the class and the properties, if there are any. Later holders override earlier ones. */
    void give(Draft.Item item, String className, List<Node> holders) {
        Map<String, Typed> fields = defaults(className);
        holders.forEach(holder -> fields.putAll(of(holder)));
        if (!className.isEmpty() || !fields.isEmpty()) {
            item.withTyped(draft.types().struct("tiled." + (className.isEmpty() ? "Properties" : className), fields));
        }
    }

    Map<String, Typed> of(Node holder) {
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
            case "object" -> reference(value);
            case "class" -> members(custom, value, property);
            case "list" ->
                Typed.list(
                        Typed.of("", Value.ofNull()),
                        value.items().stream().map(this::item).toList());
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
        Node type = declared.getOrDefault(name, nothing);
        List<Node> constants = type.list("values");
        if (type.isAbsent() || type.get("valuesAsFlags").flag(false)) {
            return numbered ? Typed.whole(value) : Typed.text(value);
        }
        String constant = numbered
                ? constants.get((int) value.whole(0, constants.size() - 1L)).text()
                : value.text();
        return draft.types().constant("tiled." + name, () -> constants.stream().map(Node::text), constant);
    }

    private Typed members(String className, Node value, Node property) {
        Map<String, Typed> fields = defaults(className);
        fields.putAll(of(property));
        Map<String, Node> members = new HashMap<>();
        declared.getOrDefault(className, nothing)
                .list("members")
                .forEach(member -> members.putIfAbsent(member.text("name"), member));
        for (String name : value.keys()) {
            Node given = value.get(name);
            fields.put(name, members.containsKey(name) ? value(members.get(name), given) : guess(given));
        }
        return draft.types().struct("tiled." + (className.isEmpty() ? "Members" : className), fields);
    }

    private Map<String, Typed> defaults(String className) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        // A class that holds itself has no end.
        if (opening.add(className)) {
            opened = opening.size() == 1 ? 0 : opened;
            for (Node member : declared.getOrDefault(className, nothing).list("members")) {
                count(member);
                fields.put(member.text("name"), value(member, member.get("value")));
            }
            opening.remove(className);
        }
        return fields;
    }

    /** JSON maps leave the types of a class's members to the project. */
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

    private static Optional<Path> project(Path map) {
        Path folder = map.toAbsolutePath().normalize().getParent();
        for (int up = 0; up < FOLDERS_SEARCHED && folder != null; up++, folder = folder.getParent()) {
            try (Stream<Path> files = Files.list(folder)) {
                Optional<Path> found = files.filter(file -> file.toString().endsWith(".tiled-project"))
                        .sorted()
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
            } catch (IOException unreadable) {
                return Optional.empty();
            }
        }
        return Optional.empty();
    }
}
