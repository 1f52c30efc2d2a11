package dev.espalier.ecs.level;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.internal.level.tiles.TilesetDetailsReader;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TilesetDataTest {
    private static final String FILE = "file:/game/art/cave.tileset.json";

    private static TilesetDetails cave() {
        TilesetDetails details = new TilesetDetails();
        details.classes.add(new TileClass(
                "Spikes", List.of(new TileProperty.OfInt("damage", 3), new TileProperty.OfBoolean("sharp", true))));
        details.tiles.add(TileInfo.of(2)
                .withClass(
                        "Spikes",
                        List.of(
                                new TileProperty.OfInt("damage", 9),
                                new TileProperty.OfColor("glow", "#ff0000"),
                                new TileProperty.OfGroup(
                                        "hit", List.of(new TileProperty.OfFile("sound", "../hit.ogg")))))
                .withShapes(List.of(TileShape.box(Shape.Kind.RECTANGLE, 0, 8, 16, 8))));
        details.tiles.add(TileInfo.of(5)
                .withWeight(0.25f)
                .withBorders(new TileBorders(1, 2, 3, 4))
                .withFrames(List.of(new TileFrame(5, 100), new TileFrame(6, 50))));
        details.terrainSets.add(
                new TerrainSet("Ground", TerrainSet.Kind.EDGE, List.of(new TerrainType(1, "Rock", "#808080"))));
        details.terrainTiles.add(TerrainTile.blank("Ground", 0).with(0, 0, 1).with(1, 0, 1));
        return details;
    }

    private static void checkCave(TilesetData data) {
        assertThat(data.details()).usingRecursiveComparison().isEqualTo(cave());
        assertThat(data.properties(2).getInt("damage", 0)).isEqualTo(9);
        assertThat(data.properties(2).getBoolean("sharp", false)).isTrue();
        assertThat(data.properties(3).getFloat("damage", -1)).isEqualTo(-1);
        assertThat(data.weight(5)).isEqualTo(0.25f);
        assertThat(data.weight(6)).isEqualTo(1);
        assertThat(data.terrainTiles("Ground").get(0).at(1, 0)).isEqualTo(1);
    }

    @Test
    void aFileKeepsEverythingAndGivesEachTileALine() throws IOException {
        byte[] bytes = TilesetFiles.write("Cave", new Tileset("cave.png", 16, 16, 8), cave());

        TilesetData data = TilesetFiles.read(bytes, FILE);

        checkCave(data);
        assertThat(data.properties(2).getGroup("hit").getFile("sound")).isEqualTo("file:/game/hit.ogg");
        assertThat(new String(bytes, StandardCharsets.UTF_8).lines().map(String::strip))
                .contains("{\"set\": \"Ground\", \"id\": 0, \"marks\": [0, 0, 0, 0, 1, 1, 0, 0, 0]}")
                .noneMatch(line -> line.startsWith("\"requires\""));
        assertThat(TilesetDetailsReader.fromValue(TilesetDetailsReader.toValue(cave())))
                .usingRecursiveComparison()
                .isEqualTo(cave());
    }

    @Test
    void keysThatAFileLeavesOutTakeTheirDefaults() throws IOException {
        String text = """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "s", "components": {"Tileset": {},
                  "TilesetDetails": {"tiles": [{"id": 4, "className": "Ice"}],
                    "terrainSets": [{"name": "Ground", "terrains": [{"id": 2}]}]}}}]}""";

        TilesetData data = TilesetFiles.read(text.getBytes(StandardCharsets.UTF_8), FILE);

        assertThat(data.tile(4)).isEqualTo(TileInfo.of(4).withClass("Ice", List.of()));
        assertThat(data.terrainSets().get(0).terrains().get(0).weight()).isEqualTo(1);
    }

    @Test
    void aChangeKeepsTheKeysAndItemsThatAreNotUnderstood() {
        Value stored = JsonValueReader.parse("""
                {"later": 1, "tiles": [{"id": 1, "note": "A"}, {"id": 2, "shapes": [{"note": "B"}]}, {"id": "C"}]}""");
        TilesetDetails details = TilesetDetailsReader.fromValue(stored);
        assertThat(details.tiles).extracting(TileInfo::id).containsExactly(1, 2);

        details.tiles.set(0, details.tiles.get(0).withWeight(7));
        Value changed = TilesetDetailsReader.over(stored, details);

        assertThat(changed.toString()).contains("later", "\"A\"", "\"B\"", "\"C\"");
        assertThat(TilesetDetailsReader.fromValue(changed).tiles).isEqualTo(details.tiles);
    }

    @Test
    void anAnimationRepeatsAndAStillTileIsItself() {
        TilesetData data = new TilesetData(new Tileset(), cave());

        assertThat(LongStream.of(0, 99, 100, 149, 150, -1).mapToObj(millis -> data.frameAt(5, millis)))
                .containsExactly(5, 5, 6, 6, 5, 6);
        assertThat(data.frameAt(2, 120)).isEqualTo(2);
    }

    @Test
    void aPropertyOfAnotherTypeIsAnErrorThatNamesIt() {
        assertThatThrownBy(() ->
                        new TilesetData(new Tileset(), cave()).properties(2).getInt("glow", 0))
                .hasMessage("the tile property glow is of the type Color, not Int");
    }

    @Test
    void theDataOfAnEntityFollowsItsComponent() {
        World world = new World();
        TilesetDetails details = cave();
        Entity holder = world.create(new Tileset(), details);
        Scenery scenery = Scenery.of(world);
        TilesetData first = scenery.tileset(holder);
        checkCave(first);
        assertThat(scenery.tileset(holder)).isSameAs(first);

        details.tiles.add(TileInfo.of(7).withWeight(3));

        assertThat(scenery.tileset(holder).weight(7)).isEqualTo(3);
    }
}
