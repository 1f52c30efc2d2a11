package dev.espalier.editor.importing.ldtk;

import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.editor.importing.draft.Documents;
import dev.espalier.editor.importing.draft.Draft;
import dev.espalier.editor.importing.draft.Node;
import dev.espalier.editor.importing.draft.Typed;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Imports an LDtk project as a scene: a root, its worlds, their levels, and those levels' layers. */
public final class LdtkProject {
    /** The gap between levels in a row and between worlds, for which LDtk stores no position. */
    private static final int GAP = 32;

    /** A level as the project lists it, and with its layers, which may be in a file of their own. */
    private record Level(Node listed, Node full) {}

    private record Realm(Node node, List<Level> levels) {}

    private final Draft draft;
    private final Definitions definitions;
    private final Grids grids;
    private final Fields fields;
    private final Actors actors;
    private final InfoWriter info;
    private final Node project;
    private final int ordersPerDepth;

    private LdtkProject(Node project, Draft draft, Set<String> entities, List<Node> levels) {
        this.project = project;
        this.draft = draft;
        definitions = new Definitions(project.get("defs"));
        grids = new Grids(draft, definitions);
        fields = new Fields(draft, definitions, entities);
        actors = new Actors(draft, definitions, fields);
        info = new InfoWriter(draft, definitions, levels);
        ordersPerDepth = 2 * definitions.all("layers").size() + 2;
    }

    public static void read(Node project, Draft draft) {
        if (!project.has("defs")) {
            throw project.fault(
                    "this is not a whole LDtk project; if it is one level, open the .ldtk file that lists it");
        }
        String version = project.text("jsonVersion");
        if (version.matches("0\\.[0-3](\\D.*)?|\\d")) {
            throw project.fault("this project is from LDtk " + version
                    + ", and only 0.4 and later are read; open it in a newer LDtk, and save it");
        }
        Map<Path, Node> files = new HashMap<>();
        boolean several = project.list("worlds").size() > 1;
        List<Realm> worlds = (project.list("worlds").isEmpty() ? List.of(project) : project.list("worlds"))
                .stream()
                        .map(world -> new Realm(
                                world,
                                world.list("levels").stream()
                                        .map(level -> load(level, files))
                                        .toList()))
                        .toList();
        Set<String> entities = new HashSet<>();
        List<Node> levels = worlds.stream()
                .flatMap(world -> world.levels.stream())
                .map(Level::full)
                .toList();
        levels.stream()
                .flatMap(level -> level.list("layerInstances").stream())
                .flatMap(layer -> layer.list("entityInstances").stream())
                .forEach(entity -> entities.add(entity.text("iid")));

        LdtkProject reader = new LdtkProject(project, draft, entities, levels);
        Draft.Item root = draft.addRoot("project", 0);
        reader.info.project(project, root);
        reader.grids.addTilesets(root);
        double top = 0;
        for (Realm world : worlds) {
            Draft.Item item = several ? add(draft, world.node, world.node.text("identifier"), root) : root;
            reader.info.world(world.node, item);
            DoubleSummaryStatistics ys = reader.levels(world, item);
            if (several && ys.getCount() > 0) {
                item.with(new Transform2D(0, (float) (top - ys.getMin())));
                top += ys.getMax() - ys.getMin() + 4 * GAP;
            }
        }
    }

    /** Adds an entity whose id is a node's iid. Files from before LDtk 1.0 have none. */
    static Draft.Item add(Draft draft, Node node, String name, Draft.Item parent) {
        String iid = node.text("iid");
        if (draft.has(iid)) {
            draft.warn(node, "the iid " + iid + " is used twice; references lead to the first");
        }
        return draft.add(iid.isEmpty() ? parent.id() + "-" + name : iid, name, parent);
    }

    /** A number from 0 to 1, which is 1 if it is absent. */
    static float share(Node holder, String key) {
        return (float) Math.max(0, Math.min(1, holder.number(key, 1)));
    }

    private static Level load(Node level, Map<Path, Node> files) {
        Node link = level.get("externalRelPath");
        boolean apart = !link.isAbsent() && !level.has("layerInstances");
        return new Level(
                level,
                apart ? files.computeIfAbsent(link.link(), file -> Documents.json(file, link.readLink())) : level);
    }

    /** Adds a world's levels, and returns the heights that they span. */
    private DoubleSummaryStatistics levels(Realm world, Draft.Item parent) {
        // Before LDtk 0.6, levels had no positions.
        boolean placed = world.levels.stream().anyMatch(level -> level.full.has("worldX") || level.full.has("worldY"));
        String layout = world.node.has("worldLayout") || placed ? world.node.text("worldLayout") : "LinearHorizontal";
        DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        float along = 0;
        for (Level level : world.levels) {
            Node full = level.full;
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

    private void level(Level level, Draft.Item item) {
        Node full = level.full;
        int depth = (int) full.number("worldDepth", 0);
        int order = depth * ordersPerDepth;
        Shape ground = new Shape();
        ground.width = full.count("pxWid", 0);
        ground.height = full.count("pxHei", 0);
        ground.pivotX = 0;
        ground.pivotY = 0;
        ground.fill = Typed.hex(full.get("__bgColor").or(project.get("bgColor")).color(0));
        ground.strokeWidth = 0;
        ground.order = order;
        info.level(level.listed, full, item.with(ground).asBackdrop());
        if (!full.list("fieldInstances").isEmpty()) {
            item.withOwn("ldtk.LevelFields", fields.of(full));
        }
        if (level.listed.has("bgRelPath")) {
            new LevelBackground(draft, full, level.listed.get("bgRelPath"), order + 1).addTo(item);
        }
        // LDtk lists the top layer first.
        List<Node> layers = full.list("layerInstances");
        for (int i = layers.size() - 1; i >= 0; i--) {
            order += 2;
            layer(layers.get(i), item, order);
        }
    }

    private void layer(Node layer, Draft.Item level, int order) {
        Draft.Item item = add(draft, layer, layer.text("__identifier"), level)
                .with(new Transform2D((float) layer.number("__pxTotalOffsetX", layer.number("pxOffsetX", 0)), (float)
                        layer.number("__pxTotalOffsetY", layer.number("pxOffsetY", 0))));
        Node definition = definitions.of(layer.get("layerDefUid"));
        if (!layer.has("autoLayerTiles") && (layer.has("autoTiles") || layer.has("autoTiles2"))) {
            throw layer.fault(
                    "these tiles are stored as before LDtk 0.4; open the project in a newer LDtk, and save it");
        }
        info.layer(layer, definition, item);
        grids.fill(layer, item, order);
        layer.list("entityInstances").forEach(entity -> actors.add(entity, layer, item, order));
    }
}
