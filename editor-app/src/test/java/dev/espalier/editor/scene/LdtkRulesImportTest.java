package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.autotile.AutoTiler;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.AutoTiles;
import dev.espalier.ecs.level.TileLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the public samples, which {@link RealLevelsTest} runs, do not use. */
class LdtkRulesImportTest {
    private static final String PROJECT = """
            {'jsonVersion': '1.5.3',
             'defs': {
              'tilesets': [{'uid': 1, 'identifier': 'Art', 'relPath': 'art.png', 'tileGridSize': 8, '__cWid': 4}],
              'layers': [
               {'uid': 2, 'identifier': 'Walls', 'gridSize': 8, 'intGridValuesGroups': [{'uid': 1, 'identifier': 'hard rock'}],
                'intGridValues': [{'value': 1, 'groupUid': 1}, {'value': 2, 'groupUid': 0}]},
               {'uid': 3, 'identifier': 'Signs', 'gridSize': 8},
               {'uid': 4, 'identifier': 'Art', 'gridSize': 8, 'autoSourceLayerDefUid': 2, 'autoTilesKilledByOtherLayerUid': 3,
                'biomeFieldUid': 9, 'autoRuleGroups': [
                 {'uid': 10, 'name': 'Snow', 'requiredBiomeValues': ['Cold', 'High'], 'biomeRequirementMode': 1, 'rules': [
                  {'uid': 11, 'size': 1, 'pattern': [1000001], 'tileIds': [9], 'breakOnMatch': true}]},
                 {'uid': 20, 'name': 'Moss', 'isOptional': true, 'active': false, 'rules': [
                  {'uid': 21, 'size': 1, 'pattern': [2], 'tileIds': [4, 5], 'tileMode': 'Stamp', 'pivotX': 1}]},
                 {'uid': 30, 'name': 'Rock', 'rules': [
                  {'uid': 31, 'size': SIZE, 'pattern': [2000], 'tileRectsIds': [[7]], 'tileYOffset': 1, 'tileRandomYMin': 2,
                   'tileRandomYMax': 2}]}]}]},
             'levels': [{'iid': 'a', 'identifier': 'A', 'pxWid': 24, 'pxHei': 8,
              'fieldInstances': [{'defUid': 9, '__identifier': 'biome', '__type': 'Array<String>', '__value': ['Cold']}],
              'layerInstances': [
               {'iid': 'art', '__identifier': 'Art', '__type': 'AutoLayer', 'layerDefUid': 4, '__gridSize': 8, '__tilesetDefUid': 1,
                'optionalRules': [20], 'autoLayerTiles': [{'px': [0, 0], 't': 15}]},
               {'iid': 'signs', '__identifier': 'Signs', '__type': 'Tiles', 'layerDefUid': 3, '__gridSize': 8, '__tilesetDefUid': 1,
                'gridTiles': [{'px': [16, 0], 't': 0}]},
               {'iid': 'walls', '__identifier': 'Walls', '__type': 'IntGrid', 'layerDefUid': 2, '__gridSize': 8, '__cWid': 3,
                '__cHei': 1, 'intGridCsv': [1, 2, 1]}]}]}
            """;

    @TempDir
    Path folder;

    private Converted convert(int size) throws IOException {
        String text = PROJECT.replace('\'', '"').replace("SIZE", String.valueOf(size));
        return Converted.of(Files.writeString(folder.resolve("game.ldtk"), text), folder);
    }

    @Test
    void biomesOptionalGroupsOldTileListsAndAKillingLayerGoOnWorking() throws IOException {
        Converted map = convert(1);
        assertThat(map.problems()).isEmpty();
        assertThat(map.at("tileset-1-rules-4", "TileRules.groups[2].rules[0].pattern"))
                .contains("@hard_rock");
        AutoTiler.of(map.world()).retileAll();
        TileLayer tiles = map.world().get(map.world().view(AutoTiles.class).single(), TileLayer.class);
        assertThat(LayerCells.cellsOf(tiles).toValue().get("0,0").asText()).isEqualTo("7@0,3+4 5");
    }

    @Test
    void aLayerWhoseRulesCannotBeReadKeepsItsTiles() throws IOException {
        Converted map = convert(2);
        assertThat(map.warnings()).anyMatch(it -> it.contains("the layer Art keeps its tiles, but not its rules"));
        assertThat(map.world().view(AutoTiles.class).count()).isZero();
        assertThat(map.at("art", "TileLayer.cells")).contains("\"15\"");
    }
}
