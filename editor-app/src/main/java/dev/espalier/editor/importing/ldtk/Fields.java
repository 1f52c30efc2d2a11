package dev.espalier.editor.importing.ldtk;

import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Imports the fields of an LDtk entity or level as a typed component. */
final class Fields {
    private final Draft draft;
    private final Definitions definitions;
    private final Set<String> entities;

    /** {@code entities} are the iids of the whole project. */
    Fields(Draft draft, Definitions definitions, Set<String> entities) {
        this.draft = draft;
        this.definitions = definitions;
        this.entities = entities;
    }

    Map<String, Typed> of(Node holder) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        for (Node field : holder.list("fieldInstances")) {
            Node definition = definitions.of(field.get("defUid"));
            Typed typed = value(field.text("__type"), field.get("__value"))
                    .hinted("tooltip", Typed.text(definition.get("doc")).value());
            for (String bound : List.of("min", "max")) {
                typed = typed.hinted(bound, Typed.decimal(definition.get(bound)).value());
            }
            fields.put(field.text("__identifier"), typed);
        }
        return fields;
    }

    private Typed value(String type, Node value) {
        if (type.matches("Array<[^<]*>")) {
            String item = type.substring("Array<".length(), type.length() - 1);
            return Typed.list(
                    value(item, Node.root(value.file(), Value.ofNull())),
                    value.items().stream().map(each -> value(item, each)).toList());
        }
        if (type.startsWith("LocalEnum.") || type.startsWith("ExternEnum.")) {
            return constant(type.substring(type.indexOf('.') + 1), value);
        }
        return switch (type) {
            case "Int" -> Typed.whole(value);
            case "Float" -> Typed.decimal(value);
            case "Bool" -> Typed.flag(value);
            case "String", "Multilines" -> Typed.text(value);
            case "Color" -> Typed.color(value);
            case "FilePath" -> file(value);
            case "EntityRef" -> reference(value);
            case "Point" -> numbers("GridPoint", new LinkedHashMap<>(), value, "cx", "cy");
            case "Tile" ->
                numbers(
                        "TileRect",
                        new LinkedHashMap<>(Map.of(
                                "image",
                                draft.file(
                                        definitions.of(value.get("tilesetUid")).get("relPath")))),
                        value,
                        "x",
                        "y",
                        "w",
                        "h");
            default -> {
                draft.warn(value, "a field of the type " + type + " is kept untyped");
                yield Typed.of("any", value.value());
            }
        };
    }

    /** Relative to the project, also in a level's own file. */
    private Typed file(Node value) {
        return Typed.text(value).asPath();
    }

    private Typed numbers(String name, Map<String, Typed> fields, Node value, String... keys) {
        for (String key : keys) {
            fields.put(key, Typed.of("int", Value.of((int) value.number(key, 0))));
        }
        Typed struct = draft.types().own("ldtk." + name, fields);
        return value.isAbsent() ? Typed.of(struct.kind(), Value.ofNull()) : struct;
    }

    private Typed constant(String name, Node value) {
        Supplier<Stream<String>> constants =
                () -> Stream.concat(definitions.all("enums").stream(), definitions.all("externalEnums").stream())
                        .filter(definition -> definition.text("identifier").equals(name))
                        .flatMap(definition -> definition.list("values").stream())
                        .map(constant -> constant.text("id"));
        boolean shared = definitions.namesAnEntity(name);
        return draft.types().constant("ldtk." + name + (shared ? "Enum" : ""), constants, value.text());
    }

    private Typed reference(Node value) {
        String iid = value.text("entityIid");
        if (!iid.isEmpty() && !entities.contains(iid)) {
            draft.warn(value, "there is no entity " + iid + ", so a reference to it is left empty");
        }
        return Typed.of("entity", !iid.isEmpty() && entities.contains(iid) ? new Value.Ref(iid) : Value.ofNull());
    }
}
