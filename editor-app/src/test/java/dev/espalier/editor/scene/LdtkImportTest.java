package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.level.IntGrid;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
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
        assertThatThrownBy(() -> LevelImporter.read(level)).hasMessageContaining("open the .ldtk file");
        Files.writeString(level, LEVEL.replace("[4, 12]", "[4, \"far\"]"));
        assertThatThrownBy(() -> LevelImporter.read(project))
                .hasMessageContainingAll("b.ldtkl", "layerInstances[0].entityInstances[0].px[1]: expected a number");
        Files.delete(level);
        assertThatThrownBy(() -> LevelImporter.read(project))
                .hasMessageContainingAll("game.ldtk", "externalRelPath", "there is no file");
    }

    @Test
    void anEntitysTileFromBeforeLdtk1IsItsSprite() throws IOException {
        Files.writeString(level, LEVEL.replace("\"x\": 8, \"y\": 0, \"w\": 8, \"h\": 8", "\"srcRect\": [8, 16, 4, 2]"));

        assertThat(Converted.of(project, folder).at("e1", "Sprite"))
                .contains("\"sourceX\": 8, \"sourceY\": 16, \"sourceWidth\": 4, \"sourceHeight\": 2");
    }

    private Converted convert(String json) throws IOException {
        Converted map = Converted.of(
                Files.writeString(project, json.replace('\'', '"')), Files.createDirectories(folder.resolve("out")));
        assertThat(map.problems()).isEmpty();
        return map;
    }

    @Test
    void aNineSliceEntityKeepsItsBorders() throws IOException {
        Converted map = convert("""
                {'jsonVersion': '1.5.3', 'defs': {'tilesets': [{'uid': 2, 'relPath': 'art.png'}],
                  'entities': [{'uid': 3, 'tileRenderMode': 'NineSlice', 'nineSliceBorders': [1, 2, 3, 4]}]},
                 'levels': [{'iid': 'a', 'layerInstances': [{'iid': 'l', 'entityInstances': [
                   {'iid': 'e', 'defUid': 3, '__identifier': 'Sign', 'px': [0, 0], 'width': 48, 'height': 32,
                    '__tile': {'tilesetUid': 2, 'x': 0, 'y': 0, 'w': 16, 'h': 16}}]}]}]}""");
        assertThat(map.at("e", "NineSlice").replace("\"", ""))
                .contains("left: 4, top: 1, right: 2, bottom: 3, repeat: true");
    }

    @Test
    void whatNoStandardComponentHoldsIsKept() throws IOException {
        Converted map = convert("""
                {'jsonVersion': '1.5.3', 'worldLayout': 'GridVania', 'defs': {
                  'tilesets': [{'uid': 2, 'relPath': 'art.png', 'tags': ['cave'], 'cachedPixelData': {}}],
                  'layers': [{'uid': 1, 'parallaxFactorX': 0.5, 'intGridValuesGroups': [{'uid': 4, 'identifier': 'solid'}],
                    'intGridValues': [{'value': 1, 'groupUid': 0}, {'value': 2, 'groupUid': 4}],
                    'autoRuleGroups': [{'rules': [{'pattern': [2]}]}]}]},
                 'levels': [{'iid': 'b', 'identifier': 'B'},
                  {'iid': 'a', 'worldDepth': -2, '__neighbours': [{'levelIid': 'b', 'dir': '>'}], 'layerInstances': [
                    {'iid': 'l', 'layerDefUid': 1, 'seed': 77, 'optionalRules': [5]}]}]}""");

        assertThat(map.at("a", "LdtkLevelInfo").replace("\"", ""))
                .contains("worldDepth: -2", "neighbours: [{dir: >, iid: b, name: B}]");
        assertThat(map.at("l", "LdtkLayerInfo").replace("\"", ""))
                .contains("seed: 77, optionalRules: [5], parallaxFactorX: 0.5", "name: solid", "values: [2]");
        assertThat(map.at("l", "LayerParallax").replace("\"", "")).contains("factorX: 0.5, factorY: 1.0", "scale: 0.5");
        assertThat(map.at("tileset-2", "LdtkTags.names")).isEqualTo("[\"cave\"]");
        assertThat(map.at("project", "LdtkWorldInfo.worldLayout")).contains("GridVania");
        assertThat(map.at("project", "LdtkProjectInfo.layers[0].autoRuleGroups[0].rules[0].pattern"))
                .isEqualTo("[2]");
        assertThat(map.at("project", "LdtkProjectInfo.tilesets[0]"))
                .contains("../art.png")
                .doesNotContain("cached");
    }

    @Test
    void aBackgroundIsFittedOrRepeatedByTheSizeOfItsFile() throws IOException {
        ImageIO.write(
                new BufferedImage(8, 4, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("sky.png").toFile());
        String json = """
                {'jsonVersion': '1.5.3', 'defs': {}, 'levels': [{'iid': 'a', 'pxWid': 20, 'pxHei': 4, 'bgRelPath': 'sky.png',
                  'bgPos': '%s', 'bgPivotX': 0.5, 'bgPivotY': 0.5,
                  '__bgPos': {'topLeftPx': [0, 0], 'scale': [1, 1], 'cropRect': [0, 0, 2, 2]}}]}""";

        assertThat(convert(json.formatted("CoverDirty"))
                        .at("a-background", "Sprite")
                        .replace("\"", ""))
                .contains("sourceWidth: 8, sourceHeight: 4, width: 20.0, height: 4.0");
        Converted repeated = convert(json.formatted("Repeat"));
        assertThat(repeated.entities().keySet())
                .filteredOn(id -> id.startsWith("a-background-"))
                .map(id -> String.join(
                        " ",
                        repeated.at(id, "Transform2D.x"),
                        repeated.at(id, "Sprite.sourceX"),
                        repeated.at(id, "Sprite.sourceWidth")))
                .containsExactly("0.0 2 6", "6.0 0 8", "14.0 0 6");
    }

    @Test
    void aProjectOfLdtk04IsReadFromItsDefinitionsAndAnOlderOneIsRefusedByName() throws IOException {
        String json = """
                {'jsonVersion': '0.4.0', 'bgColor': '#102030', 'defs': {
                  'tilesets': [{'uid': 2, 'relPath': 'art.png', 'tileGridSize': 8, 'pxWid': 32}],
                  'entities': [{'uid': 3, 'pivotX': 0.5, 'pivotY': 1}], 'layers': [{'uid': 1, 'autoTilesetDefUid': 2}]},
                 'levels': [{'identifier': 'A', 'pxWid': 16}, {'identifier': 'B', 'layerInstances': [
                  {'__identifier': 'Auto', '__type': 'AutoLayer', 'layerDefUid': 1, '__gridSize': 8, 'pxOffsetX': 3,
                   'autoLayerTiles': [{'px': [0, 0], 'src': [8, 8]}], 'entityInstances': [{'__identifier': 'E', 'defUid': 3, 'px': [0, 0]}]}]}]}""";
        Converted map = convert(json);

        assertThat(map.at("project-B-Auto", "TileLayer")).contains("tileset-2", "\"0,0\": \"5\"");
        assertThat(map.at("project-B-Auto", "Transform2D.x")).isEqualTo("3.0");
        assertThat(map.at("project-B", "Transform2D.x")).isEqualTo("48.0");
        assertThat(map.at("project-B", "Shape.fill")).contains("#102030");
        assertThat(map.at("project-B-Auto-E", "Shape.pivotY")).isEqualTo("1.0");
        assertThatThrownBy(() -> convert(json.replace("0.4.0", "0.3.2"))).hasMessageContaining("from LDtk 0.3.2");
    }
}
