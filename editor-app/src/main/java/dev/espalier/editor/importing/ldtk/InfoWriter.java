package dev.espalier.editor.importing.ldtk;

import dev.espalier.ecs.internal.viewport.ImportMarks;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores the data of an LDtk project, world, level or layer that no standard component holds. */
final class InfoWriter {
    private static final List<String> SECTIONS =
            List.of("layers", "entities", "tilesets", "enums", "externalEnums", "levelFields");
    private static final Set<String> PATHS = Set.of("relPath", "externalRelPath");
    private static final Set<String> CACHES = Set.of("cachedPixelData", "opaqueTiles");

    private final Draft draft;
    private final Definitions definitions;

    /** By iid, and by the uid that stands for it before LDtk 1.0. */
    private final Map<String, Node> levels = new HashMap<>();

    InfoWriter(Draft draft, Definitions definitions, List<Node> allLevels) {
        this.draft = draft;
        this.definitions = definitions;
        for (Node level : allLevels) {
            levels.put(level.text("iid"), level);
            levels.put(level.text("uid"), level);
        }
    }

    void project(Node project, Draft.Item item) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        List.of("iid", "jsonVersion").forEach(key -> fields.put(key, Typed.of(project.text(key))));
        fields.put("bgColor", Typed.color(project.get("bgColor")));
        for (String section : SECTIONS) {
            fields.put(
                    section,
                    Typed.list(definitions.all(section).stream()
                            .map(definition -> definition(section, definition))
                            .toList()));
        }
        item.withOwn(ImportMarks.LDTK_PROJECT, fields);
    }

    private Typed definition(String section, Node definition) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        for (String key : definition.keys()) {
            Node value = definition.get(key);
            if (!CACHES.contains(key) && !value.isAbsent()) {
                fields.put(key, PATHS.contains(key) ? draft.file(value) : Typed.of("any", value.value()));
            }
        }
        return draft.types()
                .data(
                        "ldtk.data.Ldtk" + Character.toUpperCase(section.charAt(0)) + section.substring(1) + "Item",
                        fields);
    }

    void world(Node world, Draft.Item item) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        List.of("iid", "identifier", "worldLayout").forEach(key -> fields.put(key, Typed.of(world.text(key))));
        List.of("worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight")
                .forEach(key -> fields.put(key, Typed.of((int) world.number(key, 0))));
        item.withOwn("ldtk.LdtkWorldInfo", fields);
    }

    void level(Node listed, Node full, Draft.Item item) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("iid", Typed.of(full.text("iid")));
        List.of("uid", "worldDepth").forEach(key -> fields.put(key, Typed.of((int) full.number(key, 0))));
        // LDtk rewrites a level's own file only when that level changes, so the project's list is the newer.
        List<Typed> neighbours = listed.get("__neighbours").or(full.get("__neighbours")).items().stream()
                .map(this::neighbour)
                .toList();
        fields.put("neighbours", Typed.list(neighbours));
        fields.put("bgPos", Typed.of(full.text("bgPos")));
        List.of("bgPivotX", "bgPivotY").forEach(key -> fields.put(key, Typed.of((float) full.number(key, 0.5))));
        item.withOwn("ldtk.LdtkLevelInfo", fields);
    }

    private Typed neighbour(Node neighbour) {
        Node key = neighbour.get("levelIid").or(neighbour.get("levelUid"));
        Node level = levels.get(key.text());
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("dir", Typed.of(neighbour.text("dir")));
        fields.put("iid", Typed.of(neighbour.text("levelIid")));
        fields.put("name", Typed.of(level == null ? "" : level.text("identifier")));
        return draft.types().own("ldtk.data.LdtkNeighbour", fields);
    }

    void layer(Node layer, Node definition, Draft.Item item) {
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("definition", Typed.of((int) layer.number("layerDefUid", 0)));
        fields.put("type", Typed.of(layer.text("__type")));
        fields.put("seed", Typed.whole(layer.get("seed")));
        fields.put(
                "optionalRules",
                Typed.list(
                        Typed.of(0),
                        layer.list("optionalRules").stream().map(Typed::whole).toList()));
        List.of("parallaxFactorX", "parallaxFactorY")
                .forEach(key -> fields.put(key, Typed.of((float) definition.number(key, 0))));
        fields.put("parallaxScaling", Typed.of(definition.get("parallaxScaling").flag(true)));
        fields.put(
                "intGridGroups",
                Typed.list(definition.list("intGridValuesGroups").stream()
                        .map(group -> group(group, definition))
                        .toList()));
        item.withOwn("ldtk.LdtkLayerInfo", fields);
        if (definition.number("parallaxFactorX", 0) != 0 || definition.number("parallaxFactorY", 0) != 0) {
            draft.warn(definition, "a layer's parallax is kept in LdtkLayerInfo, but not drawn");
        }
        if (!definition.list("autoRuleGroups").isEmpty()) {
            draft.warn(
                    definition,
                    "the rules of the layer " + definition.text("identifier")
                            + " are kept in LdtkProjectInfo, but not run; the tiles that they placed are kept");
        }
    }

    private Typed group(Node group, Node layer) {
        List<Typed> values = layer.list("intGridValues").stream()
                .filter(value -> value.text("groupUid").equals(group.text("uid")))
                .map(value -> Typed.whole(value.get("value")))
                .toList();
        Map<String, Typed> fields = new LinkedHashMap<>();
        fields.put("uid", Typed.whole(group.get("uid")));
        fields.put("name", Typed.of(group.text("identifier")));
        fields.put("color", Typed.color(group.get("color")));
        fields.put("values", Typed.list(Typed.of(0), values));
        return draft.types().own("ldtk.data.LdtkIntGridGroup", fields);
    }

    /** Gives an entity or a tileset its tags, if it has any. */
    static void tags(Node tags, Draft.Item item) {
        if (!tags.items().isEmpty()) {
            List<Typed> names = tags.items().stream().map(Typed::text).toList();
            item.withOwn("ldtk.LdtkTags", Map.of("names", Typed.list(names)));
        }
    }
}
