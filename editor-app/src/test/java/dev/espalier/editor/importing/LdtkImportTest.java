package dev.espalier.editor.importing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LdtkImportTest {
    private static final String PROJECT = """
            {"jsonVersion": "1.5.3",
             "defs": {"layers": [{"uid": 1, "identifier": "Walls", "intGridValues": [{"value": 2, "identifier": "rock", "color": "#102030"}]}],
               "tilesets": [{"uid": 2, "identifier": "Art", "relPath": "art.png", "tileGridSize": 8, "__cWid": 4}],
               "entities": [{"uid": 3, "identifier": "Item", "tileRenderMode": "FitInside", "fieldDefs": [{"uid": 4, "min": 0}]}],
               "enums": [{"identifier": "Item", "values": [{"id": "Rope"}, {"id": "Old key"}]}]},
             "worlds": [
               {"iid": "w1", "identifier": "Up", "worldLayout": "LinearHorizontal", "levels": [
                 {"iid": "a", "identifier": "A", "pxWid": 100, "pxHei": 50, "layerInstances": []},
                 {"iid": "b", "externalRelPath": "levels/b.ldtkl", "layerInstances": null}]},
               {"iid": "w2", "identifier": "Down", "levels": [{"iid": "c", "identifier": "C", "worldY": -20, "pxHei": 9}]}]}""";
    private static final String LEVEL = """
            {"iid": "b", "identifier": "B", "pxWid": 16, "pxHei": 16, "layerInstances": [
              {"iid": "things", "__identifier": "Things", "__type": "Entities", "entityInstances": [
                {"iid": "e1", "__identifier": "Item", "defUid": 3, "px": [4, 12], "__pivot": [0.5, 1], "width": 16, "height": 32,
                 "__tile": {"tilesetUid": 2, "x": 8, "y": 0, "w": 8, "h": 8}, "fieldInstances": [
                  {"__identifier": "kind", "__type": "LocalEnum.Item", "__value": "Old key"},
                  {"__identifier": "uses", "__type": "Int", "__value": null, "defUid": 4},
                  {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}]},
                  {"__identifier": "opens", "__type": "Array<EntityRef>", "__value": [{"entityIid": "e1"}, {"entityIid": "gone"}]}]}]},
              {"iid": "walls", "__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8, "__cWid": 2,
               "__tilesetDefUid": 2, "intGridCsv": [0, 0, 0, 2],
               "autoLayerTiles": [{"px": [8, 8], "t": 1}, {"px": [10, 8], "t": 5, "f": 3, "a": 0.5}]}]}""";

    @TempDir
    Path folder;

    private Path project;
    private Path level;

    @BeforeEach
    void write() throws IOException {
        project = Files.writeString(folder.resolve("game.ldtk"), PROJECT);
        level = Files.writeString(
                Files.createDirectory(folder.resolve("levels")).resolve("b.ldtkl"), LEVEL);
    }

    @Test
    void tilesStackOverTheirIntegerGridAndUnderTheLayerAbove() throws IOException {
        Converted map = Converted.of(project, folder);
        Entity walls = map.world().hierarchy().find("/game/Up/B/Walls");
        TileLayer tiles = map.world().get(walls, TileLayer.class);
        assertThat(tiles.get(1, 1))
                .containsExactly(
                        Tile.of(0, 1),
                        Tile.of(0, 5)
                                .withFlips(true, true, false)
                                .withOffset(2, 0)
                                .withOpacity(0.5f));
        assertThat(map.world().get(walls, IntGrid.class).get(1, 1)).isEqualTo(2);
        assertThat(Integer.parseInt(map.at("e1", "Sprite.order"))).isGreaterThan(tiles.order);
    }

    @Test
    void fieldsAreTypedAndADanglingReferenceIsListed() throws IOException {
        Converted map = Converted.of(project, folder);
        assertThat(map.at("e1", "Item"))
                .isEqualTo(
                        "{\"kind\": \"Old key\", \"uses\": null, \"path\": [{\"cx\": 1, \"cy\": 2}], \"opens\": [{\"$entity\": \"e1\"}, null]}");
        assertThat(map.at("e1", "Sprite")).contains("\"image\": \"art.png\"", "\"width\": 16.0, \"height\": 16.0");
        assertThat(map.warnings())
                .anyMatch(it -> it.contains("b.ldtkl") && it.contains("__value[1]: there is no entity gone"));
        assertThat(map.problems()).isEmpty();
    }

    @Test
    void levelsInARowAndWorldsDoNotOverlap() throws IOException {
        Converted map = Converted.of(project, folder);
        assertThat(map.at("b", "Transform2D.x")).isEqualTo("132.0");
        assertThat(map.at("w2", "Transform2D.y")).isEqualTo("198.0");
    }

    @Test
    void aFaultNamesItsFileAndPlace() throws IOException {
        assertThatThrownBy(() -> Imports.read(level)).hasMessageContaining("open the .ldtk file");
        Files.writeString(level, LEVEL.replace("[4, 12]", "[4, \"far\"]"));
        assertThatThrownBy(() -> Imports.read(project))
                .hasMessageContainingAll("b.ldtkl", "layerInstances[0].entityInstances[0].px[1]: expected a number");
        Files.delete(level);
        assertThatThrownBy(() -> Imports.read(project))
                .hasMessageContainingAll("game.ldtk", "externalRelPath", "there is no file");
    }

    @Test
    void anEntitysTileFromBeforeLdtk1IsItsSprite() throws IOException {
        Files.writeString(level, LEVEL.replace("\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 8", "\"srcRect\": [8, 16, 4, 2]"));

        assertThat(Converted.of(project, folder).at("e1", "Sprite"))
                .contains("\"sourceX\": 8, \"sourceY\": 16, \"sourceWidth\": 4, \"sourceHeight\": 2");
    }
}
