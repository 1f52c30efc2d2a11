package dev.espalier.editor.scene.ldtk;

import dev.espalier.editor.scene.importing.DefinitionCollector;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads an LDtk project's entity definitions, as the entities that LDtk would place. */
public final class LdtkEntityDefinitions {
    private static final int USUAL_GRID = 16;

    private final ImportNode project;
    private final DefinitionCollector collector;
    private final LdtkDefinitions definitions;
    private final LdtkFieldImporter fields;
    private final ImportNode layer;
    private final ImportNode nothing;

    private LdtkEntityDefinitions(ImportNode project, DefinitionCollector collector) {
        this.project = project;
        this.collector = collector;
        nothing = ImportNode.root(project.file(), Value.ofNull());
        definitions = new LdtkDefinitions(project.get("defs"));
        fields = new LdtkFieldImporter(collector.draft(), definitions, Set.of());
        int grid = definitions.all("layers").stream()
                .filter(it -> it.get("__type").or(it.get("type")).text().equals("Entities"))
                .mapToInt(it -> it.count("gridSize", USUAL_GRID))
                .findFirst()
                .orElse(USUAL_GRID);
        layer = node(Value.struct().put("__gridSize", grid));
    }

    public static void read(ImportNode project, DefinitionCollector collector) {
        new LdtkEntityDefinitions(project, collector).read();
    }

    private ImportNode node(Value.Struct.Builder value) {
        return ImportNode.root(project.file(), value.build());
    }

    private void read() {
        SceneDraft draft = collector.draft();
        // The placed entities decide how wide a number must be, and the size of the cells that points count.
        Stream.concat(Stream.of(project), project.list("worlds").stream())
                .flatMap(world -> world.list("levels").stream())
                .flatMap(level -> level.list("layerInstances").stream())
                .forEach(placed -> placed.list("entityInstances")
                        .forEach(entity -> draft.types()
                                .struct("ldtk." + entity.text("__identifier"), fields.of(entity, placed))));
        LdtkEntityImporter importer = new LdtkEntityImporter(draft, definitions, fields);
        for (ImportNode definition : definitions.all("entities")) {
            String name = definition.text("identifier");
            ImportNode entity = instance(definition);
            String color = TypedProperty.hex(definition.get("color").color(0xffa0a0a4));
            TypedProperty type = draft.types().struct("ldtk." + name, fields.of(entity, layer));
            collector.addType(type, keysOf(definition, color));
            collector.addEntity(
                    name,
                    definition.list("tags").stream()
                            .map(ImportNode::text)
                            .findFirst()
                            .orElse("Entities"),
                    type.kind(),
                    "",
                    holder -> importer.add(entity, layer, holder, 0));
        }
        enums().forEach(it -> collector.addType(fields.constant(it.text("identifier"), nothing), ValueTrees.EMPTY));
    }

    private Stream<ImportNode> enums() {
        return Stream.concat(definitions.all("enums").stream(), definitions.all("externalEnums").stream());
    }

    private Value.Struct keysOf(ImportNode definition, String color) {
        Value.Struct grid = Value.struct()
                .put("cell", layer.get("__gridSize").value())
                .put("pivotX", Value.of(definition.number("pivotX", 0)))
                .put("pivotY", Value.of(definition.number("pivotY", 0)))
                .build();
        Value.Struct.Builder keys = Value.struct().put("color", color).put("grid", grid);
        if (!definition.text("doc").isEmpty()) {
            keys.put("tooltip", definition.text("doc"));
        }
        int count = definition.count("maxCount", definition.count("maxPerLevel", 0));
        if (count > 0) {
            String scope = switch (definition.text("limitScope")) {
                case "PerLayer" -> "layer";
                case "PerWorld" -> "world";
                default -> "level";
            };
            String then = switch (definition.text("limitBehavior")) {
                case "PreventAdding" -> "refuse";
                case "DiscardOldOnes" -> "moveFirst";
                default -> "moveLast";
            };
            keys.put(
                    "limit",
                    Value.struct()
                            .put("count", count)
                            .put("per", scope)
                            .put("then", then)
                            .build());
        }
        return keys.build();
    }

    private ImportNode instance(ImportNode definition) {
        Value tile = definition.get("tileRect").value();
        List<Value> values = new ArrayList<>();
        for (ImportNode field : definition.list("fieldDefs")) {
            String type = field.text("__type");
            boolean many = type.startsWith("Array<");
            String item = many ? type.replaceAll("^Array<|>$", "") : type;
            Value value = defaultOf(field, item);
            if (!many && field.text("editorDisplayMode").equals("EntityTile")) {
                Value shown = item.equals("Tile") ? value : tileOf(item, value);
                tile = shown.isNull() ? tile : shown;
            }
            int least = many && !value.isNull() ? Math.min(field.count("arrayMinLength", 0), 1_000) : 0;
            values.add(Value.struct()
                    .put("__identifier", field.text("identifier"))
                    .put("__type", type)
                    .put("defUid", field.get("uid").value())
                    .put("__value", many ? Value.items(Collections.nCopies(least, value)) : value)
                    .build());
        }
        return node(Value.struct()
                .put("__identifier", definition.text("identifier"))
                .put("defUid", definition.get("uid").value())
                .put("px", Value.items(List.of(Value.of(0), Value.of(0))))
                .put("__tile", tile)
                .put("fieldInstances", Value.items(values)));
    }

    private Stream<ImportNode> constantsOf(String type) {
        return enums().filter(it -> type.endsWith("Enum." + it.text("identifier")))
                .flatMap(it -> it.list("values").stream());
    }

    private Value tileOf(String type, Value constant) {
        return constantsOf(type)
                .filter(it -> it.get("id").value().equals(constant))
                .map(it -> it.get("tileRect").value())
                .findFirst()
                .orElse(Value.ofNull());
    }

    /** In the form that an instance has. */
    private Value defaultOf(ImportNode field, String type) {
        ImportNode given =
                field.get("defaultOverride").list("params").stream().findFirst().orElse(nothing);
        if (!given.isAbsent()) {
            return switch (type) {
                case "Color" -> Value.of(TypedProperty.hex(0xff000000 | (int) given.whole(0, 0xffffff)));
                case "Tile" -> tileRect(field, given.commaItems());
                case "Point", "EntityRef" -> Value.ofNull();
                default -> given.value();
            };
        }
        if (field.get("canBeNull").flag(false)) {
            return Value.ofNull();
        }
        double number = Math.max(field.number("min", Double.NEGATIVE_INFINITY), Math.min(field.number("max", 0), 0));
        return switch (type) {
            case "Int" -> Value.of((long) number);
            case "Float" -> Value.of(number);
            case "Bool" -> Value.of(false);
            case "String", "Multilines" -> Value.of("");
            case "Color" -> Value.of("#000000");
            default ->
                constantsOf(type).map(it -> it.get("id").value()).findFirst().orElse(Value.ofNull());
        };
    }

    private static Value tileRect(ImportNode field, List<ImportNode> numbers) {
        List<String> keys = List.of("x", "y", "w", "h");
        if (numbers.size() != keys.size()) {
            return Value.ofNull();
        }
        Value.Struct.Builder rect =
                Value.struct().put("tilesetUid", field.get("tilesetUid").value());
        IntStream.range(0, keys.size())
                .forEach(i -> rect.put(keys.get(i), numbers.get(i).whole(0, Integer.MAX_VALUE)));
        return rect.build();
    }
}
