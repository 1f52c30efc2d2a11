package dev.espalier.editor.scene.ldtk;

import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.cells.CellContent.Part;
import dev.espalier.ecs.internal.level.rules.RulePattern;
import dev.espalier.ecs.internal.level.rules.RulePattern.Condition;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.editor.scene.importing.ImportNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Converts the rules of one LDtk layer definition, for one tileset. */
final class LdtkRuleConverter {
    /** In a pattern, the number for any value. Those of groups are the multiples of {@link #GROUP_STEP}. */
    private static final int ANYTHING = 1_000_001;

    private static final int GROUP_STEP = 1000;
    private static final int MAX_OFFSET = 1 << 20;

    final TileRules rules = new TileRules();

    /** The names of the optional groups, by uid. */
    final Map<String, String> optionalGroups = new HashMap<>();

    private final ImportNode layer;
    private final ImportNode source;
    private final int columns;
    private final Map<Integer, String> valueGroups = new HashMap<>();
    private final SortedSet<Integer> usedTiles = new TreeSet<>();

    /** Takes the definitions of the layer, of the integer grid that it follows, and of its tileset. */
    LdtkRuleConverter(ImportNode layer, ImportNode source, ImportNode sheet) {
        this.layer = layer;
        this.source = source;
        columns = LdtkTileImporter.columns(sheet);
        int cell = layer.size("gridSize");
        rules.shiftY = sheet.count("tileGridSize", cell) - cell;
        Set<String> names = new HashSet<>();
        layer.list("autoRuleGroups").forEach(group -> rules.groups.add(group(group, names)));
        String opaque = sheet.get("cachedPixelData").text("opaqueTiles");
        usedTiles.stream()
                .filter(id -> id < opaque.length() && opaque.charAt(id) == '1')
                .forEach(rules.opaqueTiles::add);
    }

    private static String unused(String name, String joint, Set<String> taken) {
        String free = name;
        for (int number = 2; !taken.add(free); number++) {
            free = name + joint + number;
        }
        return free;
    }

    private static int whole(ImportNode holder, String key, int otherwise) {
        return holder.has(key) ? (int) holder.get(key).whole(-MAX_OFFSET, MAX_OFFSET) : otherwise;
    }

    private TileRules.Group group(ImportNode node, Set<String> names) {
        TileRules.Group group = new TileRules.Group();
        group.id = node.count("uid", 0);
        group.name = unused(node.text("name"), " ", names);
        if (layer.has("biomeFieldUid")) {
            node.list("requiredBiomeValues").forEach(biome -> group.biomes.add(biome.text()));
        }
        group.allBiomes = node.count("biomeRequirementMode", 0) == 1;
        // In LDtk, biomes overrule a layer's choice, and that choice overrules whether the group is active.
        group.optional = group.biomes.isEmpty() && node.get("isOptional").flag(false);
        group.enabled = group.optional || node.get("active").flag(true);
        if (group.optional) {
            optionalGroups.put(node.text("uid"), group.name);
        }
        node.list("rules").forEach(rule -> group.rules.add(rule(rule)));
        return group;
    }

    private TileRule rule(ImportNode node) {
        TileRule rule = new TileRule();
        rule.id = node.count("uid", 0);
        rule.enabled = node.get("active").flag(true);
        rule.pattern.addAll(pattern(node).rows());
        boolean stamp = node.text("tileMode").equals("Stamp");
        choices(node, stamp).stream()
                .filter(ids -> !ids.isEmpty())
                .forEach(ids -> rule.tiles.add(choice(node, ids, stamp)));
        rule.flipX = node.get("flipX").flag(false);
        rule.flipY = node.get("flipY").flag(false);
        rule.stop = node.get("breakOnMatch").flag(false);
        rule.chance = Math.max(0, Math.min(1, node.number("chance", 1)));
        rule.opacity = LdtkProjectImporter.fraction(node, "alpha");
        rule.outside = node.count("outOfBoundsValue", TileRule.NO_MATCH);
        rule.moduloX = Math.max(1, node.count("xModulo", 1));
        rule.moduloY = Math.max(1, node.count("yModulo", 1));
        rule.phaseX = whole(node, "xOffset", 0);
        rule.phaseY = whole(node, "yOffset", 0);
        rule.checker = switch (node.text("checker")) {
            case "Horizontal" -> TileRule.Checker.ROWS;
            case "Vertical" -> TileRule.Checker.COLUMNS;
            default -> TileRule.Checker.NONE;
        };
        rule.offsetX = whole(node, "tileXOffset", 0) + whole(node, "tileRandomXMin", 0);
        rule.offsetY = whole(node, "tileYOffset", 0) + whole(node, "tileRandomYMin", 0);
        rule.scatterX = Math.max(0, whole(node, "tileRandomXMax", 0) - whole(node, "tileRandomXMin", 0));
        rule.scatterY = Math.max(0, whole(node, "tileRandomYMax", 0) - whole(node, "tileRandomYMin", 0));
        rule.noise = node.get("perlinActive").flag(false);
        if (rule.noise) {
            rule.noiseSeed = node.count("perlinSeed", 0);
            rule.noiseScale = node.number("perlinScale", rule.noiseScale);
            rule.noiseOctaves = Math.max(1, node.count("perlinOctaves", rule.noiseOctaves));
        }
        return rule;
    }

    private RulePattern pattern(ImportNode rule) {
        int side = rule.size("size");
        List<ImportNode> numbers = rule.list("pattern");
        if (side % 2 == 0 || side > RulePattern.MAX_SIDE || numbers.size() != side * side) {
            throw rule.get("pattern").expected("a square with an odd side of up to " + RulePattern.MAX_SIDE);
        }
        List<Condition> conditions = new ArrayList<>();
        for (ImportNode node : numbers) {
            int number = (int) node.whole(-ANYTHING, ANYTHING);
            int size = Math.abs(number);
            if (number == 0) {
                conditions.add(Condition.ANY);
            } else if (size == ANYTHING) {
                conditions.add(Condition.ofValue(0, number > 0));
            } else if (size >= GROUP_STEP) {
                conditions.add(Condition.ofGroup(valueGroup(size / GROUP_STEP - 1), number < 0));
            } else {
                conditions.add(Condition.ofValue(size, number < 0));
            }
        }
        return new RulePattern(side, conditions);
    }

    private String valueGroup(int uid) {
        String name = valueGroups.get(uid);
        if (name == null) {
            String given = source.list("intGridValuesGroups").stream()
                    .filter(it -> it.count("uid", 0) == uid)
                    .map(it -> it.text("identifier").strip().replaceAll("\\s+", "_"))
                    .filter(it -> !it.isEmpty())
                    .findFirst()
                    .orElse("group" + uid);
            name = unused(given, "_", new HashSet<>(valueGroups.values()));
            valueGroups.put(uid, name);
            rules.valueGroups.add(new TileRules.ValueGroup(
                    name,
                    source.list("intGridValues").stream()
                            .filter(it -> it.count("groupUid", 0) == uid)
                            .map(it -> it.count("value", 0))
                            .toList()));
        }
        return name;
    }

    /** Before LDtk 1.5, a rule had one list of tiles: its choices, or its one stamp. */
    private static List<List<ImportNode>> choices(ImportNode rule, boolean stamp) {
        if (!rule.has("tileIds")) {
            return rule.list("tileRectsIds").stream().map(ImportNode::items).toList();
        }
        List<ImportNode> ids = rule.list("tileIds");
        return stamp ? List.of(ids) : ids.stream().map(List::of).toList();
    }

    private String choice(ImportNode rule, List<ImportNode> nodes, boolean stamp) {
        List<Integer> ids =
                nodes.stream().map(id -> (int) id.whole(0, Integer.MAX_VALUE)).toList();
        usedTiles.addAll(ids);
        IntSummaryStatistics across = ids.stream().mapToInt(id -> id % columns).summaryStatistics();
        IntSummaryStatistics down = ids.stream().mapToInt(id -> id / columns).summaryStatistics();
        List<Part> parts = new ArrayList<>();
        for (int id : ids) {
            int dx = stamp ? offset(id % columns, across, rule.number("pivotX", 0), "tilePivotX") : 0;
            int dy = stamp ? offset(id / columns, down, rule.number("pivotY", 0), "tilePivotY") : 0;
            parts.add(new Part(0, id, false, false, false, 0, dx, dy, Part.SOLID));
        }
        return new CellContent(parts).toString();
    }

    private int offset(int line, IntSummaryStatistics lines, double pivot, String layerPivot) {
        double cells = line - lines.getMin() - pivot * (lines.getMax() - lines.getMin()) + layer.number(layerPivot, 0);
        return (int) (cells * layer.size("gridSize"));
    }
}
