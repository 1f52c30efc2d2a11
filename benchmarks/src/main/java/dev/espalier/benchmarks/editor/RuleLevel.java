package dev.espalier.benchmarks.editor;

import dev.espalier.ecs.World;
import dev.espalier.ecs.autotile.AutoTiler;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileRule;
import dev.espalier.ecs.level.TileRules;
import dev.espalier.ecs.level.Tileset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A square of random values around the origin, whose tiles come from 100 rules. */
final class RuleLevel {
    /** The name of the value that the level does not use. The last rule gives it the sheet's first tile. */
    static final String PAINT = "Lava";

    /** The tileset, the rules and the layer. */
    static final int ENTITIES = 3;

    private static final int RULES = 100;
    private static final List<String> CONDITIONS = List.of(".", ".", ".", ".", ".", ".", "1", "!2", "*", "!1");

    private RuleLevel() {}

    static World make(int side, Path folder) throws IOException {
        Random random = new Random(1);
        String sheet = BigLevel.writeSheet(folder.resolve("sheet.png"), random).toString();
        World world = new World();
        TileLayer layer = new TileLayer();
        layer.tilesets.add(TileLayer.TilesetLink.of(
                world.create(new Tileset(sheet, BigLevel.TILE, BigLevel.TILE, BigLevel.COLUMNS))));
        AutoTiles settings = new AutoTiles();
        settings.rules = world.create(rules(random));
        IntGrid values = new IntGrid();
        values.visible = false;
        values.meanings.add(new IntGrid.Meaning(3, PAINT, "#000000"));
        for (int y = -side / 2; y < side / 2; y++) {
            for (int x = -side / 2; x < side / 2; x++) {
                // The same in the middle of a map of any size.
                values.set(x, y, new Random(31L * x + 1_000_003L * y).nextInt(3));
            }
        }
        world.create(layer, values, settings);
        AutoTiler.of(world).retileAll();
        return world;
    }

    private static TileRules rules(Random random) {
        TileRules.Group group = new TileRules.Group();
        for (int id = 1; id < RULES; id++) {
            TileRule rule = new TileRule();
            rule.id = id;
            int side = id % 4 == 0 ? 5 : 3;
            for (int y = 0; y < side; y++) {
                List<String> row = Stream.generate(() -> CONDITIONS.get(random.nextInt(CONDITIONS.size())))
                        .limit(side)
                        .collect(Collectors.toList());
                if (y == side / 2) {
                    row.set(y, String.valueOf(1 + id % 2));
                }
                rule.pattern.add(String.join(" ", row));
            }
            Stream.generate(() -> String.valueOf(1 + random.nextInt(BigLevel.COLUMNS - 1)))
                    .limit(3)
                    .forEach(rule.tiles::add);
            rule.flipX = random.nextBoolean();
            rule.flipY = random.nextBoolean();
            rule.chance = 0.3;
            rule.noise = id % 5 == 0;
            rule.stop = id % 10 != 0;
            group.rules.add(rule);
        }
        TileRule last = new TileRule();
        last.pattern.add("3");
        last.tiles.add("0");
        group.rules.add(last);
        TileRules rules = new TileRules();
        rules.groups.add(group);
        return rules;
    }
}
