package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.level.LayerParallax;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.editor.scene.importing.TypedProperty;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Imports an LDtk project as a scene: a root, its worlds, their levels, and those levels' layers. */
public final class LdtkProjectImporter {
    /** The gap between levels in a row and between worlds, for which LDtk stores no position. */
    private static final int GAP = 32;

    /** A level as the project lists it, and with its layers, which may be in a file of their own. */
    private record Level(ImportNode listed, ImportNode full) {}

    private record ProjectWorld(ImportNode node, List<Level> levels) {}

    private final SceneDraft draft;
    private final LdtkDefinitions definitions;
    private final LdtkTileImporter grids;
    private final LdtkRuleImporter rules;
    private final LdtkFieldImporter fields;
    private final LdtkEntityImporter actors;
    private final LdtkInfoWriter info;
    private final ImportNode project;
    private final int ordersPerDepth;

    private LdtkProjectImporter(ImportNode project, SceneDraft draft, Set<String> entities, List<ImportNode> levels) {
        this.project = project;
        this.draft = draft;
        definitions = new LdtkDefinitions(project.get("defs"));
        grids = new LdtkTileImporter(draft, definitions);
        rules = new LdtkRuleImporter(draft, definitions);
        fields = new LdtkFieldImporter(draft, definitions, entities);
        actors = new LdtkEntityImporter(draft, definitions, fields);
        info = new LdtkInfoWriter(draft, definitions, levels);
        ordersPerDepth = 2 * definitions.all("layers").size() + 2;
    }

    public static void read(ImportNode project, SceneDraft draft) {
        if (!project.has("defs")) {
            throw project.fault(
                    "this is not a whole LDtk project; if it is one level, open the .ldtk file that lists it");
        }
        String version = project.text("jsonVersion");
        if (version.matches("0\\.[0-3](\\D.*)?|\\d")) {
            throw project.fault("this project is from LDtk " + version
                    + ", and only 0.4 and later are read; open it in a newer LDtk, and save it");
        }
        Map<Path, ImportNode> files = new HashMap<>();
        boolean several = project.list("worlds").size() > 1;
        List<ProjectWorld> worlds = (project.list("worlds").isEmpty() ? List.of(project) : project.list("worlds"))
                .stream()
                        .map(world -> new ProjectWorld(
                                world,
                                world.list("levels").stream()
                                        .map(level -> load(level, files))
                                        .toList()))
                        .toList();
        Set<String> entities = new HashSet<>();
        List<ImportNode> levels = worlds.stream()
                .flatMap(world -> world.levels.stream())
                .map(Level::full)
                .toList();
        levels.stream()
                .flatMap(level -> level.list("layerInstances").stream())
                .flatMap(layer -> layer.list("entityInstances").stream())
                .forEach(entity -> entities.add(entity.text("iid")));

        LdtkProjectImporter reader = new LdtkProjectImporter(project, draft, entities, levels);
        SceneDraft.Item root = draft.addRoot("project", 0);
        reader.info.project(project, root);
        reader.grids.addTilesets(root);
        reader.rules.addFolder(root);
        double top = 0;
        for (ProjectWorld world : worlds) {
            SceneDraft.Item item = several ? add(draft, world.node, world.node.text("identifier"), root) : root;
            reader.info.world(world.node, item);
            DoubleSummaryStatistics ys = reader.levels(world, item);
            if (several && ys.getCount() > 0) {
                item.with(new Transform2D(0, (float) (top - ys.getMin())));
                top += ys.getMax() - ys.getMin() + 4 * GAP;
            }
        }
    }

    /** Adds an entity whose id is a node's iid. Files from before LDtk 1.0 have none. */
    static SceneDraft.Item add(SceneDraft draft, ImportNode node, String name, SceneDraft.Item parent) {
        String iid = node.text("iid");
        if (draft.has(iid)) {
            draft.warn(node, "the iid " + iid + " is used twice; references lead to the first");
        }
        return draft.add(iid.isEmpty() ? parent.id() + "-" + name : iid, name, parent);
    }

    /** A number from 0 to 1, which is 1 if it is absent. */
    static float fraction(ImportNode holder, String key) {
        return (float) Math.max(0, Math.min(1, holder.number(key, 1)));
    }

    private static Level load(ImportNode level, Map<Path, ImportNode> files) {
        ImportNode link = level.get("externalRelPath");
        boolean apart = !link.isAbsent() && !level.has("layerInstances");
        return new Level(
                level,
                apart
                        ? files.computeIfAbsent(link.link(), file -> ImportTextReader.json(file, link.readLink()))
                        : level);
    }

    /** Adds a world's levels, and returns the heights that they span. */
    private DoubleSummaryStatistics levels(ProjectWorld world, SceneDraft.Item parent) {
        // Before LDtk 0.6, levels had no positions.
        boolean placed = world.levels.stream().anyMatch(level -> level.full.has("worldX") || level.full.has("worldY"));
        String layout = world.node.has("worldLayout") || placed ? world.node.text("worldLayout") : "LinearHorizontal";
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        float along = 0;
        for (Level level : world.levels) {
            ImportNode full = level.full;
            Transform2D place = switch (layout) {
                case "LinearHorizontal" -> new Transform2D(along, 0);
                case "LinearVertical" -> new Transform2D(0, along);
                default -> new Transform2D((float) full.number("worldX", 0), (float) full.number("worldY", 0));
            };
            along += (float) full.count(layout.equals("LinearVertical") ? "pxHei" : "pxWid", 0) + GAP;
            ys.accept(place.y);
            ys.accept(place.y + full.count("pxHei", 0));
            level(level, add(draft, full, full.text("identifier"), parent).with(place));
        }
        return ys;
    }

    private void level(Level level, SceneDraft.Item item) {
        ImportNode full = level.full;
        int depth = (int) full.number("worldDepth", 0);
        int order = depth * ordersPerDepth;
        Shape ground = new Shape();
        ground.width = full.count("pxWid", 0);
        ground.height = full.count("pxHei", 0);
        ground.pivotX = 0;
        ground.pivotY = 0;
        ground.fill = TypedProperty.hex(
                full.get("__bgColor").or(project.get("bgColor")).color(0));
        ground.strokeWidth = 0;
        ground.order = order;
        info.level(level.listed, full, item.with(ground).asBackdrop());
        if (!full.list("fieldInstances").isEmpty()) {
            item.withOwn("ldtk.LevelFields", fields.of(full));
        }
        if (level.listed.has("bgRelPath")) {
            new LdtkLevelBackground(draft, full, level.listed.get("bgRelPath"), order + 1).addTo(item);
        }
        // LDtk lists the top layer first.
        List<ImportNode> layers = full.list("layerInstances");
        Map<String, LdtkRuleImporter.ImportedLayer> imported = new LinkedHashMap<>();
        for (int i = layers.size() - 1; i >= 0; i--) {
            order += 2;
            ImportNode layer = layers.get(i);
            imported.put(
                    layer.text("layerDefUid"), new LdtkRuleImporter.ImportedLayer(layer, layer(layer, item, order)));
        }
        rules.link(full, imported);
    }

    private SceneDraft.Item layer(ImportNode layer, SceneDraft.Item level, int order) {
        SceneDraft.Item item = add(draft, layer, layer.text("__identifier"), level)
                .with(new Transform2D((float) layer.number("__pxTotalOffsetX", layer.number("pxOffsetX", 0)), (float)
                        layer.number("__pxTotalOffsetY", layer.number("pxOffsetY", 0))));
        ImportNode definition = definitions.of(layer.get("layerDefUid"));
        if (!layer.has("autoLayerTiles") && (layer.has("autoTiles") || layer.has("autoTiles2"))) {
            throw layer.fault(
                    "these tiles are stored as before LDtk 0.4; open the project in a newer LDtk, and save it");
        }
        info.layer(layer, definition, item);
        parallax(layer, definition, item);
        grids.fill(layer, item, order);
        layer.list("entityInstances").forEach(entity -> actors.add(entity, layer, item, order));
        return item;
    }

    /** LDtk's factors are 0 for none. A layer is either scaled from the level's corner, or at rest in its middle. */
    private static void parallax(ImportNode layer, ImportNode definition, SceneDraft.Item item) {
        LayerParallax parallax = new LayerParallax((float) (1 - definition.number("parallaxFactorX", 0)), (float)
                (1 - definition.number("parallaxFactorY", 0)));
        if (definition.get("parallaxScaling").flag(true)) {
            parallax.scale = Math.max(0.01f, parallax.factorX);
        } else {
            parallax.originX = (float) (layer.number("__cWid", 0) * layer.number("__gridSize", 0) / 2);
            parallax.originY = (float) (layer.number("__cHei", 0) * layer.number("__gridSize", 0) / 2);
        }
        if (parallax.factorX != 1 || parallax.factorY != 1) {
            item.with(parallax);
        }
    }
}
