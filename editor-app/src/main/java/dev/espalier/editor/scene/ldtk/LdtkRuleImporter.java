package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Imports an LDtk project's rules, and makes the layers that they filled follow them. */
final class LdtkRuleImporter {
    /** A layer of a level, with its entity. */
    record ImportedLayer(ImportNode node, SceneDraft.Item item) {}

    private record Converted(SceneDraft.Item item, Map<String, String> optionalGroups) {}

    private final SceneDraft draft;
    private final LdtkDefinitions definitions;

    /** By entity id; empty for rules that could not be read. */
    private final Map<String, Optional<Converted>> converted = new HashMap<>();

    private SceneDraft.@Nullable Item folder;

    LdtkRuleImporter(SceneDraft draft, LdtkDefinitions definitions) {
        this.draft = draft;
        this.definitions = definitions;
    }

    /** Adds the entity that will hold the rules, if there are any. */
    void addFolder(SceneDraft.Item root) {
        if (definitions.all("layers").stream().anyMatch(LdtkRuleImporter::hasRules)) {
            folder = draft.add("tileset-rules", "Rules", root);
        }
    }

    private static boolean hasRules(ImportNode definition) {
        return definition.get("autoRuleGroups").value() instanceof Value.Items groups
                && !groups.items().isEmpty();
    }

    /** Takes a level's layers by the uid of their definition. */
    void link(ImportNode level, Map<String, ImportedLayer> layers) {
        for (ImportedLayer layer : layers.values()) {
            ImportNode definition = definitions.of(layer.node.get("layerDefUid"));
            ImportedLayer source = layer.node.text("__type").equals("IntGrid")
                    ? layer
                    : layers.get(definition.text("autoSourceLayerDefUid"));
            if (hasRules(definition)
                    && source != null
                    && source.node.text("__type").equals("IntGrid")
                    && LdtkTileImporter.hasTiles(layer.node)) {
                ImportedLayer mask = layers.get(definition.text("autoTilesKilledByOtherLayerUid"));
                rulesOf(layer.node, definition, source.node)
                        .ifPresent(rules -> link(level, layer, source, mask, rules));
            }
        }
    }

    private Optional<Converted> rulesOf(ImportNode layer, ImportNode definition, ImportNode source) {
        ImportNode sheet = LdtkTileImporter.sheetOf(layer, definitions);
        String id = "tileset-" + sheet.text("uid") + "-rules-" + definition.text("uid");
        return converted.computeIfAbsent(id, first -> {
            String name = definition.text("identifier");
            try {
                LdtkRuleConverter read =
                        new LdtkRuleConverter(definition, definitions.of(source.get("layerDefUid")), sheet);
                String own = layer.has("overrideTilesetUid") ? " on " + sheet.text("identifier") : "";
                return Optional.of(new Converted(
                        draft.add(id, name + " rules" + own, folder).with(read.rules), read.optionalGroups));
            } catch (EcsException e) {
                draft.warn(definition, "the layer " + name + " keeps its tiles, but not its rules: " + e.getMessage());
                return Optional.empty();
            }
        });
    }

    private void link(
            ImportNode level,
            ImportedLayer layer,
            ImportedLayer source,
            @Nullable ImportedLayer mask,
            Converted rules) {
        AutoTiles settings = new AutoTiles();
        settings.seed = layer.node.count("seed", 0);
        settings.columns = source.node.count("__cWid", 0);
        settings.rows = source.node.count("__cHei", 0);
        layer.node.list("optionalRules").stream()
                .map(uid -> rules.optionalGroups.get(uid.text()))
                .filter(Objects::nonNull)
                .forEach(settings.optionalGroups::add);
        ImportNode biomeField = definitions.of(layer.node.get("layerDefUid")).get("biomeFieldUid");
        for (ImportNode field : biomeField.isAbsent() ? List.<ImportNode>of() : level.list("fieldInstances")) {
            if (field.text("defUid").equals(biomeField.text())) {
                ImportNode value = field.get("__value");
                (value.value() instanceof Value.Items ? value.items() : List.of(value))
                        .stream().filter(it -> !it.isAbsent()).forEach(it -> settings.biomes.add(it.text()));
            }
        }
        Value.Struct fields = draft.valueOf(settings).asStruct().with("rules", new Value.Ref(rules.item.id()));
        if (!source.item.equals(layer.item)) {
            fields = fields.with("source", new Value.Ref(source.item.id()));
        }
        if (mask != null && mask.node.text("__type").equals("Tiles") && LdtkTileImporter.hasTiles(mask.node)) {
            fields = fields.with("mask", new Value.Ref(mask.item.id()));
        }
        layer.item.withTyped(TypedProperty.of(LayerCells.AUTO_TILES, fields));
    }
}
