package dev.espalier.editor.scene.ldtk;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Imports the fields of an LDtk entity or level as a typed component. */
final class LdtkFieldImporter {
    private final SceneDraft draft;
    private final LdtkDefinitions definitions;
    private final Set<String> entities;
    private final Map<String, Integer> cellSizes = new HashMap<>();

    /** {@code entities} are the iids of the whole project. */
    LdtkFieldImporter(SceneDraft draft, LdtkDefinitions definitions, Set<String> entities) {
        this.draft = draft;
        this.definitions = definitions;
        this.entities = entities;
    }

    /** The fields of a level. */
    Map<String, TypedProperty> of(ImportNode level) {
        return of(level, level);
    }

    /** Points count the cells of the layer. */
    Map<String, TypedProperty> of(ImportNode holder, ImportNode layer) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        for (ImportNode field : holder.list("fieldInstances")) {
            ImportNode definition = definitions.of(field.get("defUid"));
            TypedProperty typed = value(field.text("__type"), field.get("__value"))
                    .hinted("tooltip", TypedProperty.text(definition.get("doc")).value());
            for (String bound : List.of("min", "max")) {
                typed = typed.hinted(
                        bound, TypedProperty.decimal(definition.get(bound)).value());
            }
            typed = typed.hinted(
                    "maxItems",
                    TypedProperty.whole(definition.get("arrayMaxLength")).value());
            fields.put(field.text("__identifier"), spatial(typed, field, definition, layer));
        }
        return fields;
    }

    private TypedProperty spatial(TypedProperty typed, ImportNode field, ImportNode definition, ImportNode layer) {
        String type = field.text("__type");
        String mode = definition.text("editorDisplayMode");
        boolean radius = mode.startsWith("Radius") && (type.equals("Int") || type.equals("Float"));
        if (!layer.has("__gridSize") || !(radius || type.equals("Point") || type.equals("Array<Point>"))) {
            return typed;
        }
        boolean joined = type.startsWith("Array") && mode.startsWith("PointPath");
        TypedProperty marked = typed.hinted(
                "spatial", Value.of(radius ? "radius" : !joined ? "point" : mode.endsWith("Loop") ? "loop" : "path"));
        if (mode.equals("RadiusPx")) {
            return marked;
        }
        int size = layer.count("__gridSize", 0);
        int first = cellSizes.computeIfAbsent(field.text("defUid"), absent -> size);
        if (first != size) {
            draft.warn(
                    field,
                    field.text("__identifier") + " is used on layers of two grid sizes, and is drawn in cells of "
                            + first);
        }
        return marked.hinted("cell", Value.of(first));
    }

    private TypedProperty value(String type, ImportNode value) {
        if (type.matches("Array<[^<]*>")) {
            String item = type.substring("Array<".length(), type.length() - 1);
            return TypedProperty.list(
                    value(item, ImportNode.root(value.file(), Value.ofNull())),
                    value.items().stream().map(each -> value(item, each)).toList());
        }
        if (type.startsWith("LocalEnum.") || type.startsWith("ExternEnum.")) {
            return constant(type.substring(type.indexOf('.') + 1), value);
        }
        return switch (type) {
            case "Int" -> TypedProperty.whole(value);
            case "Float" -> TypedProperty.decimal(value);
            case "Bool" -> TypedProperty.flag(value);
            case "String", "Multilines" -> TypedProperty.text(value);
            case "Color" -> TypedProperty.color(value);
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
                yield TypedProperty.of("any", value.value());
            }
        };
    }

    /** Relative to the project, also in a level's own file. */
    private TypedProperty file(ImportNode value) {
        return TypedProperty.text(value).asPath();
    }

    private TypedProperty numbers(String name, Map<String, TypedProperty> fields, ImportNode value, String... keys) {
        for (String key : keys) {
            fields.put(key, TypedProperty.of("int", Value.of((int) value.number(key, 0))));
        }
        TypedProperty struct = draft.types().own("ldtk." + name, fields);
        return value.isAbsent() ? TypedProperty.of(struct.kind(), Value.ofNull()) : struct;
    }

    TypedProperty constant(String name, ImportNode value) {
        Supplier<Stream<String>> constants =
                () -> Stream.concat(definitions.all("enums").stream(), definitions.all("externalEnums").stream())
                        .filter(definition -> definition.text("identifier").equals(name))
                        .flatMap(definition -> definition.list("values").stream())
                        .map(constant -> constant.text("id"));
        boolean shared = definitions.namesAnEntity(name);
        return draft.types().constant("ldtk." + name + (shared ? "Enum" : ""), constants, value.text());
    }

    private TypedProperty reference(ImportNode value) {
        String iid = value.text("entityIid");
        if (!iid.isEmpty() && !entities.contains(iid)) {
            draft.warn(value, "there is no entity " + iid + ", so a reference to it is left empty");
        }
        return TypedProperty.of(
                "entity", !iid.isEmpty() && entities.contains(iid) ? new Value.Ref(iid) : Value.ofNull());
    }
}
