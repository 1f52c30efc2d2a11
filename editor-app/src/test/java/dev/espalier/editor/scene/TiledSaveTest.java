package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.ecs.level.LevelBounds;
import dev.espalier.ecs.level.NineSlice;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainTile;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.TilesetDetails;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.toggle.Toggles;
import dev.espalier.editor.scene.tiled.TiledSaveNote;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves Tiled maps in place, and exports scenes as maps. */
class TiledSaveTest {
    private static final String MAP = """
            <?xml version="1.0" encoding="UTF-8"?>
            <!DOCTYPE map SYSTEM "map.dtd">
            <!-- <map> by hand -->
            <map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8" future='a > b' nextlayerid="9" nextobjectid="20">
             <tileset firstgid="1" source="art.tsx"/>
             <future><layer id="77"/></future>
             <group id="1" name="Level" opacity="0.5" visible="0">
              <layer id="2" name="Floor" width="3" height="2">
               <data encoding="csv">
            1,2,0,
            0,2147483649,0
            </data>
              </layer>
             </group>
             <objectgroup id="3" name="Things">
              <!-- keep the door -->
              <object id="4" name="Door" type="Big Door" x="1.500" y="2" width="8" height="8" odd="1">
               <properties>
                <property name="lock" type="class" propertytype="Lock">
                 <properties>
                  <property name="pins" type="int" value="3"/>
                 </properties>
                </property>
                <property name="text"><![CDATA[<b>]]></property>
                <property name="to" type="object" value="5"/>
               </properties>
              </object>
              <object id="5" template="coin.tx" x="8" y="8"/>
              <object id="6" name="Gate" type="Big Door" x="0" y="0"/>
             </objectgroup>
            </map>
            """;

    private static final String TILESET = """
            <tileset name="art" tilewidth="8" tileheight="8" tilecount="4" columns="2">
             <image source="art.png" width="16" height="16"/>
             <terraintypes>
              <terrain name="Sand" tile="0"/>
             </terraintypes>
             <tile id="1" terrain="0,0,,"/>
            </tileset>
            """;

    private static final String JSON = """
            { "height":1,
             "layers":[
                    {
                     "data":[1, 2], // the floor
                     "height":1,
                     "id":1,
                     "name":"Floor",
                     "type":"tilelayer",
                     "width":2
                    },\s
                    {
                     "id":2,
                     "name":"Things",
                     "objects":[
                            {
                             "id":1,
                             "name":"Door",
                             "properties":[
                                    {
                                     "name":"lock",
                                     "propertytype":"Lock",
                                     "type":"class",
                                     "value":
                                        {
                                         "pins":3
                                        }
                                    }],
                             "x":1e1,
                             "y":2
                            }],
                     "type":"objectgroup"
                    }],
             "orientation":"orthogonal",
             "tileheight":8,
             "tilesets":[
                    {
                     "firstgid":1,
                     "source":".\\/art.tsx"
                    }],
             "tilewidth":8,
             "type":"map",
             "width":2
            }""";

    @TempDir
    Path folder;

    private Path file;
    private TiledMapFile map;
    private World world;

    @BeforeEach
    void writeArt() throws IOException {
        ImageIO.write(
                new BufferedImage(16, 16, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("art.png").toFile());
        Files.writeString(folder.resolve("art.tsx"), TILESET);
        Files.writeString(folder.resolve("coin.tx"), """
                <template><tileset firstgid="1" source="art.tsx"/><object name="Coin" gid="2" width="8" height="8">
                <properties><property name="worth" type="int" value="1"/></properties></object></template>""");
    }

    private void open(String name, String text) throws IOException {
        open(Files.writeString(folder.resolve(name), text));
    }

    private void open(Path path) {
        file = path;
        map = TiledMapFile.open(path);
        world = map.read().open("map", List.of()).world();
    }

    private Entity entity(String name) {
        return world.hierarchy().roots().stream()
                .flatMap(root -> Stream.concat(Stream.of(root), world.hierarchy().descendants(root).stream()))
                .filter(it -> name.equals(world.hierarchy().name(it)))
                .findFirst()
                .orElseThrow();
    }

    private TileLayer floor() {
        return world.get(entity("Floor"), TileLayer.class);
    }

    private PoolAccess pool(String name, String component) {
        return WorldInternals.inside(world).poolsOf(entity(name).bits()).stream()
                .filter(it -> it.type().shortName().equals(component))
                .findFirst()
                .orElseThrow();
    }

    private void set(String name, String component, String path, Value value) {
        pool(name, component).write(entity(name).bits(), FieldPath.parse(path), value);
    }

    private String saved() {
        TiledMapFile.Save save = map.save(world, file);
        assertThat(save.newLosses()).isEmpty();
        return new String(save.bytes(), StandardCharsets.UTF_8);
    }

    private void reopen() {
        map.save(world, file).write();
        open(file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void eachEditChangesOnlyItsOwnText(String newline) throws IOException {
        open("a.tmx", MAP.replace("\n", newline));
        assertThat(saved()).isEqualTo(MAP.replace("\n", newline));

        floor().set(2, 0, Tile.of(0, 3).withRotation(90));
        world.get(entity("Door"), Transform2D.class).y = 4.25f;
        set("Door", "Big_Door", "lock.pins", Value.of(4));
        set("Gate", "Big_Door", "text", Value.of("two\n\"lines\""));
        set("Coin", "Properties", "worth", Value.of(5));

        assertThat(saved())
                .isEqualTo(MAP.replace("1,2,0,", "1,2,2684354564,")
                        .replace("y=\"2\"", "y=\"4.25\"")
                        .replace("value=\"3\"", "value=\"4\"")
                        .replace(
                                "x=\"8\" y=\"8\"/>",
                                "x=\"8\" y=\"8\">" + withProperty("name=\"worth\" type=\"int\" value=\"5\"/>"))
                        .replace(
                                "y=\"0\"/>",
                                "y=\"0\">" + withProperty("name=\"text\">two\n&quot;lines&quot;</property>"))
                        .replace("\n", newline));
        assertThat(map.save(world, file).tilesets()).isEmpty();
    }

    private static String withProperty(String rest) {
        return "\n   <properties>\n    <property " + rest + "\n   </properties>\n  </object>";
    }

    @Test
    void aNewObjectKeepsItsIdFromSaveToSaveAndARemovedOneLeavesItsComment() throws IOException {
        open("a.tmx", MAP);
        Entity lamp = world.create(new Transform2D(3, 4));
        world.hierarchy().adopt(entity("Things"), lamp);
        map = map.save(world, file).write();
        world.hierarchy().adopt(entity("Things"), world.create(new Transform2D(5, 6)), 0);
        world.destroy(entity("Door"));

        assertThat(saved())
                .contains(
                        "<object id=\"20\" x=\"3\" y=\"4\">",
                        "<object id=\"21\" x=\"5\" y=\"6\">",
                        "nextobjectid=\"22\"",
                        "keep the door")
                .doesNotContain("\"Door\"");
    }

    @Test
    void aNewInstanceOfATemplateHasOnlyItsOverrides() throws IOException {
        open("a.tmx", MAP);
        World withCoin = world;
        Stream.of("Floor", "Level", "art").map(this::entity).forEach(world::destroy);
        open(
                "a.tmx",
                "<map width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\"><objectgroup id=\"3\" name=\"Things\"/></map>");
        world = withCoin;

        assertThat(saved())
                .contains("<object id=\"5\" template=\"coin.tx\" x=\"8\" y=\"8\"/>")
                .doesNotContain("<tileset");
    }

    @Test
    void showingALayerOfAHiddenGroupShowsTheGroup() throws IOException {
        open("a.tmx", MAP);
        floor().visible = true;
        floor().opacity = 0.25f;

        assertThat(saved()).contains("name=\"Level\" opacity=\"0.5\">", "height=\"2\" opacity=\"0.5\">");
    }

    @Test
    void jsonKeepsItsLayoutCommentsAndSpelling() throws IOException {
        open("a.tmj", JSON);
        assertThat(saved()).isEqualTo(JSON);

        floor().set(0, 0);
        set("Door", "Properties", "lock.pins", Value.of(4));
        world.get(entity("Door"), Transform2D.class).rotation = 45;

        assertThat(saved())
                .isEqualTo(JSON.replace("[1, 2]", "[0, 2]")
                        .replace("\"pins\":3", "\"pins\":4")
                        .replace("\"x\":1e1", "\"rotation\":45,\n                 \"x\":1e1"));
    }

    @ParameterizedTest
    @CsvSource({"'',''", "csv,''", "base64,''", "base64,gzip", "base64,zlib", "base64,zstd"})
    void everyEncodingHoldsWhatIsPainted(String encoding, String compression) throws IOException {
        for (String name : List.of("finite.tmx", "infinite.tmx", "finite.tmj", "infinite.tmj")) {
            boolean infinite = name.startsWith("in");
            String xml =
                    "<map width='40' height='40' tilewidth='8' tileheight='8' infinite='%s'><tileset firstgid='1' source='art.tsx'/>"
                            + "<layer name='Floor' width='40' height='40'><data encoding='%s' compression='%s'/></layer></map>";
            String json =
                    "{'type':'map','width':40,'height':40,'tilewidth':8,'tileheight':8,'infinite':%s,'tilesets':[{'firstgid':1,'source':'art.tsx'}],"
                            + "'layers':[{'type':'tilelayer','name':'Floor','width':40,'height':40,'encoding':'%s','compression':'%s'}]}";
            open(
                    name,
                    (name.endsWith("x") ? xml : json)
                            .formatted(infinite, encoding, compression)
                            .replace('\'', '"'));
            Random random = new Random(7);
            for (int round = 0; round < 3; round++) {
                for (int i = 0; i < 30; i++) {
                    int x = random.nextInt(40) - (infinite ? 20 * round : 0);
                    floor().set(
                                    x,
                                    random.nextInt(40),
                                    Tile.of(0, random.nextInt(4))
                                            .withFlips(random.nextBoolean(), false, random.nextBoolean()));
                }
                Value painted = LayerCells.cellsOf(floor()).toValue();
                reopen();
                assertThat(LayerCells.cellsOf(floor()).toValue()).as(name).isEqualTo(painted);
            }
            assertThat(Files.readString(file)).contains("\"" + encoding + "\"", "\"" + compression + "\"");
        }
    }

    @Test
    void resizingTheLevelResizesEveryLayerAndWhatLiesOutsideIsListed() throws IOException {
        open("a.tmx", MAP);
        floor().set(3, 0, Tile.of(0, 0));
        assertThat(TiledSaveNote.lines(map.save(world, file).newLosses()))
                .singleElement()
                .asString()
                .startsWith("Floor: a tile lies outside the map's 3 × 2 cells");

        world.get(entity("a"), LevelBounds.class).width = 32;
        world.get(entity("a"), LevelBounds.class).background = "#102030";
        assertThat(saved())
                .contains(
                        "orthogonal\" width=\"4\"",
                        "Floor\" width=\"4\"",
                        "1,2,0,1,\n0,2147483649,0,0\n",
                        "backgroundcolor=\"#102030\"");
    }

    @Test
    void tilesetEditsReachTheTilesetsFileUnlessAnotherProgramWroteIt() throws IOException {
        open("a.tmx", MAP);
        TilesetDetails details = world.get(entity("art"), TilesetDetails.class);
        details.tiles.add(TileInfo.of(0)
                .withClass("Spikes", List.of(new TileProperty.OfInt("damage", 2)))
                .withShapes(List.of(TileShape.box(Shape.Kind.RECTANGLE, 0, 4, 8, 4))));
        TiledMapFile.Save save = map.save(world, file);
        assertThat(new String(save.bytes(), StandardCharsets.UTF_8)).isEqualTo(MAP);
        assertThat(save.changedOnDisk()).isEmpty();
        map = save.write();
        assertThat(folder.resolve("art.tsx")).hasContent(TILESET.replace(" <tile id=\"1\"", """
                 <tile id="0" type="Spikes">
                  <properties>
                   <property name="damage" type="int" value="2"/>
                  </properties>
                  <objectgroup draworder="index">
                   <object id="1" x="0" y="4" width="8" height="4"/>
                  </objectgroup>
                 </tile>
                 <tile id="1"\
                """));

        details.terrainTiles.add(TerrainTile.blank("Terrains", 3).with(1, 1, 1));
        List<TerrainTile> marked = List.copyOf(details.terrainTiles);
        Files.writeString(folder.resolve("art.tsx"), TILESET + " ");
        assertThat(map.save(world, file).changedOnDisk()).containsExactly(folder.resolve("art.tsx"));
        reopen();
        assertThat(world.get(entity("art"), TilesetDetails.class).terrainTiles).isEqualTo(marked);
    }

    @Test
    void aMapThatIsSavedInAnotherFolderKeepsItsLinks() throws IOException {
        open("a.tmx", MAP);

        assertThat(new String(map.save(world, folder.resolve("sub/b.tmx")).bytes(), StandardCharsets.UTF_8))
                .isEqualTo(MAP.replace("art.tsx", "../art.tsx").replace("coin.tx", "../coin.tx"));
    }

    @Test
    void disablingIsListedAsLostAndLeavesNoProperty() throws IOException {
        open("a.tmx", MAP);
        Toggles.of(world).disable(entity("Door"));
        TiledMapFile.Save save = map.save(world, file);

        assertThat(TiledSaveNote.lines(save.newLosses()))
                .singleElement()
                .asString()
                .startsWith("Door: a map has no disabled entities");
        assertThat(save.bytes()).asString().isEqualTo(MAP);
    }

    @Test
    void aMapWhoseRootIsGoneIsRefused() throws IOException {
        open("a.tmx", MAP);
        world.destroy(entity("a"));

        assertThatThrownBy(this::saved).hasMessageContaining("the map's own entity");
    }

    @ParameterizedTest
    @ValueSource(strings = {"out.tmx", "out.tmj"})
    void anExportHoldsComponentsReferencesAndStackedTiles(String name) throws IOException {
        Path scene = Files.writeString(folder.resolve("a.scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "t", "name": "art", "components": {"Tileset": {"image": "art.png", "tileWidth": 8, "tileHeight": 8, "columns": 2}}},
                  {"id": "f", "name": "Floor", "components": {"TileLayer": {"grid": {"cellWidth": 8, "cellHeight": 8},
                    "tilesets": [{"entity": {"$entity": "t"}}], "cells": {"-1,0": "1+2 3"}}}},
                  {"id": "h", "name": "Hero", "components": {"Transform2D": {"x": 4, "y": 4}, "Sprite": {"image": "art.png", "order": 1},
                    "Hero": {"path": [{"x": 1, "y": 2}], "friend": {"$entity": "d"}, "floor": {"$entity": "f"}},
                    "Health": {"hp": 40}, "NineSlice": {"left": 3}}},
                  {"id": "d", "name": "Dog"}]}""");
        TiledMapFile.Save save = TiledMapFile.export(
                LevelImporter.read(scene).open("a", List.of()).world(), folder.resolve(name), null);
        assertThat(TiledSaveNote.lines(save.newLosses()))
                .singleElement()
                .asString()
                .startsWith("Hero: a property can refer only to an object");
        save.write();
        open(folder.resolve(name));

        assertThat(floor().get(0, 0)).containsExactly(Tile.of(0, 1));
        assertThat(world.get(entity("Floor 2"), TileLayer.class).get(0, 0)).containsExactly(Tile.of(0, 2));
        Transform2D corner = world.get(entity("Hero"), Transform2D.class);
        assertThat(List.of(corner.x, corner.y)).containsExactly(4f, 12f);
        Value.Struct hero = pool("Hero", "Hero").read(entity("Hero").bits()).asStruct();
        assertThat(hero.get("path")).hasToString("[{\"x\": 1, \"y\": 2}]");
        assertThat(hero.get("friend"))
                .isEqualTo(new Value.Ref(HandleBits.text(entity("Dog").bits())));
        assertThat(pool("Hero", "Health").read(entity("Hero").bits())).hasToString("{\"hp\": 40}");
        assertThat(world.get(entity("Hero"), NineSlice.class).left).isEqualTo(3);
        assertThat(saved()).isEqualTo(Files.readString(file));
    }

    @Test
    void anExportGivesNoObjectThePropertiesOfAnother() throws IOException {
        open("a.tmx", MAP);

        assertThat(new String(
                        TiledMapFile.export(world, folder.resolve("b.tmx"), null)
                                .bytes(),
                        StandardCharsets.UTF_8))
                .contains(
                        "name=\"Gate\" type=\"Big Door\" x=\"0\" y=\"0\"/>",
                        "<object id=\"5\" template=\"coin.tx\" x=\"8\" y=\"8\"/>");
    }

    private void declareClasses() throws IOException {
        Files.writeString(folder.resolve("game.tiled-project"), """
                {"folders": ["."], "propertyTypes": [
                  {"name": "Size", "type": "enum", "storageType": "int", "values": ["S", "L"]},
                  {"name": "Lock", "type": "class", "members": [
                    {"name": "code", "type": "string", "value": "x"}, {"name": "pins", "type": "int", "value": 1}]},
                  {"name": "Chest", "type": "class", "members": [
                    {"name": "glow", "type": "color", "value": "#ff0000"},
                    {"name": "gold", "type": "float", "value": 2.5},
                    {"name": "key", "type": "object", "value": 0},
                    {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"pins": 5}},
                    {"name": "size", "type": "int", "propertyType": "Size", "value": 1}]}]}""");
    }

    private static final String CHEST = "<object id=\"6\" name=\"Gate\" type=\"Chest\" x=\"0\" y=\"0\"/>";

    private void openWithChest() throws IOException {
        declareClasses();
        open("a.tmx", MAP.replace("Gate\" type=\"Big Door", "Gate\" type=\"Chest"));
    }

    @Test
    void aNewObjectOfAClassHasNoneOfItsDefaults() throws IOException {
        openWithChest();
        World withChest = world;
        open("a.tmx", MAP.replaceFirst("<object id=\"6\".*", ""));
        world = withChest;

        assertThat(saved()).contains(CHEST);
    }

    @Test
    void editingOneMemberOfAnInheritedPropertyKeepsTheOthers() throws IOException {
        openWithChest();
        set("Gate", "Chest", "lock.code", Value.of("y"));
        reopen();

        assertThat(pool("Gate", "Chest").read(entity("Gate").bits()).asStruct().get("lock"))
                .hasToString("{\"code\": \"y\", \"pins\": 5}");
    }

    private String exported(String name) {
        return new String(TiledMapFile.export(world, folder.resolve(name), null).bytes(), StandardCharsets.UTF_8);
    }

    @Test
    void anExportKeepsEmptyPropertiesAndTheClassesThatItsProjectDeclares() throws IOException {
        String empty = "<property name=\"hue\" type=\"color\" value=\"\"/>";
        String none = "<property name=\"to\" type=\"object\" value=\"0\"/>";
        open(
                "a.tmx",
                MAP.replace("<![CDATA[<b>]]></property>", "</property>" + empty)
                        .replace("object\" value=\"5", "object\" value=\"0"));
        assertThat(exported("b.tmx"))
                .containsOnlyOnce("<property name=\"text\" value=\"\"/>")
                .containsOnlyOnce(empty)
                .containsOnlyOnce(none)
                .contains("lock.pins");

        openWithChest();
        assertThat(exported("b.tmx"))
                .containsOnlyOnce("<property name=\"lock\" type=\"class\" propertytype=\"Lock\">")
                .doesNotContain("lock.pins", "\"code\"");
    }

    @Test
    void theOtherSyntaxKeepsClassPropertiesAndListsWhatIsNotUnderstood() throws IOException {
        open("a.tmx", MAP);
        TiledMapFile.Save save = map.save(world, folder.resolve("b.tmj"));

        assertThat(TiledSaveNote.lines(save.newLosses()))
                .map(line -> line.replaceFirst(" is kept only.*", ""))
                .containsExactly("a: \"future\" of the map", "Door: \"odd\" of the object");
        assertThat(new String(save.bytes(), StandardCharsets.UTF_8))
                .contains("\"propertytype\":\"Lock\"", "\"pins\":3");
    }

    @TestFactory
    Stream<DynamicTest> aPublicMapIsSavedWithTheSameBytes() throws IOException {
        String levels = System.getProperty("espalier.levels", "");
        assumeTrue(!levels.isEmpty(), "skipped: -Despalier.levels names no folder of Tiled and LDtk maps");
        try (Stream<Path> all = Files.walk(Path.of(levels))) {
            return all.filter(TiledMapFile::isNamedSo).toList().stream()
                    .map(path -> DynamicTest.dynamicTest(path.getFileName().toString(), () -> {
                        open(path);
                        assertThat(saved()).isEqualTo(Files.readString(path));
                    }));
        }
    }
}
