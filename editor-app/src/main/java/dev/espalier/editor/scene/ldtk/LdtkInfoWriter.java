package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.internal.inspect.viewport.ImportMarks;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores the data of an LDtk project, world, level or layer that no standard component holds. */
final class LdtkInfoWriter {
    private static final List<String> SECTIONS =
            List.of("layers", "entities", "tilesets", "enums", "externalEnums", "levelFields");
    private static final Set<String> PATHS = Set.of("relPath", "externalRelPath");
    private static final Set<String> CACHES = Set.of("cachedPixelData", "opaqueTiles");

    private final SceneDraft draft;
    private final LdtkDefinitions definitions;

    /** By iid, and by the uid that stands for it before LDtk 1.0. */
    private final Map<String, ImportNode> levels = new HashMap<>();

    LdtkInfoWriter(SceneDraft draft, LdtkDefinitions definitions, List<ImportNode> allLevels) {
        this.draft = draft;
        this.definitions = definitions;
        for (ImportNode level : allLevels) {
            levels.put(level.text("iid"), level);
            levels.put(level.text("uid"), level);
        }
    }

    void project(ImportNode project, SceneDraft.Item item) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        List.of("iid", "jsonVersion").forEach(key -> fields.put(key, TypedProperty.of(project.text(key))));
        fields.put("bgColor", TypedProperty.color(project.get("bgColor")));
        for (String section : SECTIONS) {
            fields.put(
                    section,
                    TypedProperty.list(definitions.all(section).stream()
                            .map(definition -> definition(section, definition))
                            .toList()));
        }
        item.withOwn(ImportMarks.LDTK_PROJECT, fields);
    }

    private TypedProperty definition(String section, ImportNode definition) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        for (String key : definition.keys()) {
            ImportNode value = definition.get(key);
            if (!CACHES.contains(key) && !value.isAbsent()) {
                fields.put(key, PATHS.contains(key) ? draft.file(value) : TypedProperty.of("any", value.value()));
            }
        }
        return draft.types()
                .data(
                        "ldtk.data.Ldtk" + Character.toUpperCase(section.charAt(0)) + section.substring(1) + "Item",
                        fields);
    }

    void world(ImportNode world, SceneDraft.Item item) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        List.of("iid", "identifier", "worldLayout").forEach(key -> fields.put(key, TypedProperty.of(world.text(key))));
        List.of("worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight")
                .forEach(key -> fields.put(key, TypedProperty.of((int) world.number(key, 0))));
        item.withOwn("ldtk.LdtkWorldInfo", fields);
    }

    void level(ImportNode listed, ImportNode full, SceneDraft.Item item) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("iid", TypedProperty.of(full.text("iid")));
        List.of("uid", "worldDepth").forEach(key -> fields.put(key, TypedProperty.of((int) full.number(key, 0))));
        // LDtk rewrites a level's own file only when that level changes, so the project's list is the newer.
        List<TypedProperty> neighbours = listed.get("__neighbours").or(full.get("__neighbours")).items().stream()
                .map(this::neighbour)
                .toList();
        fields.put("neighbours", TypedProperty.list(neighbours));
        fields.put("bgPos", TypedProperty.of(full.text("bgPos")));
        List.of("bgPivotX", "bgPivotY")
                .forEach(key -> fields.put(key, TypedProperty.of((float) full.number(key, 0.5))));
        item.withOwn("ldtk.LdtkLevelInfo", fields);
    }

    private TypedProperty neighbour(ImportNode neighbour) {
        ImportNode key = neighbour.get("levelIid").or(neighbour.get("levelUid"));
        ImportNode level = levels.get(key.text());
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("dir", TypedProperty.of(neighbour.text("dir")));
        fields.put("iid", TypedProperty.of(neighbour.text("levelIid")));
        fields.put("name", TypedProperty.of(level == null ? "" : level.text("identifier")));
        return draft.types().own("ldtk.data.LdtkNeighbour", fields);
    }

    void layer(ImportNode layer, ImportNode definition, SceneDraft.Item item) {
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("definition", TypedProperty.of((int) layer.number("layerDefUid", 0)));
        fields.put("type", TypedProperty.of(layer.text("__type")));
        fields.put("seed", TypedProperty.whole(layer.get("seed")));
        fields.put(
                "optionalRules",
                TypedProperty.list(
                        TypedProperty.of(0),
                        layer.list("optionalRules").stream()
                                .map(TypedProperty::whole)
                                .toList()));
        List.of("parallaxFactorX", "parallaxFactorY")
                .forEach(key -> fields.put(key, TypedProperty.of((float) definition.number(key, 0))));
        fields.put(
                "parallaxScaling",
                TypedProperty.of(definition.get("parallaxScaling").flag(true)));
        fields.put(
                "intGridGroups",
                TypedProperty.list(definition.list("intGridValuesGroups").stream()
                        .map(group -> group(group, definition))
                        .toList()));
        item.withOwn("ldtk.LdtkLayerInfo", fields);
    }

    private TypedProperty group(ImportNode group, ImportNode layer) {
        List<TypedProperty> values = layer.list("intGridValues").stream()
                .filter(value -> value.text("groupUid").equals(group.text("uid")))
                .map(value -> TypedProperty.whole(value.get("value")))
                .toList();
        Map<String, TypedProperty> fields = new LinkedHashMap<>();
        fields.put("uid", TypedProperty.whole(group.get("uid")));
        fields.put("name", TypedProperty.of(group.text("identifier")));
        fields.put("color", TypedProperty.color(group.get("color")));
        fields.put("values", TypedProperty.list(TypedProperty.of(0), values));
        return draft.types().own("ldtk.data.LdtkIntGridGroup", fields);
    }

    /** Gives an entity or a tileset its tags, if it has any. */
    static void tags(ImportNode tags, SceneDraft.Item item) {
        if (!tags.items().isEmpty()) {
            List<TypedProperty> names =
                    tags.items().stream().map(TypedProperty::text).toList();
            item.withOwn("ldtk.LdtkTags", Map.of("names", TypedProperty.list(names)));
        }
    }
}
