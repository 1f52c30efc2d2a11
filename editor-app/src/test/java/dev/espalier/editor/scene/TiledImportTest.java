package dev.espalier.editor.scene;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TiledImportTest {
    private static final String TILESET = """
            <tileset firstgid="1" name="art" tilewidth="16" tileheight="16" columns="4" margin="1" spacing="2">
             <image source="art.png" width="72" height="72"/></tileset>""";
    private static final String OBJECTS = """
            <objectgroup id="1" name="Things" draworder="index">
             <object id="1" name="Porte café" type="Door" x="8" y="4.5" width="10" height="20"><properties>
              <property name="hp" type="int" value="3"/>
              <property name="glow" type="color" value="#80ff0000"/>
              <property name="keys" type="list"><item type="object" value="2"/><item type="object" value="9"/></property>
             </properties></object>
             <object id="2" type="Door" x="1" y="2"><polygon points="0,0 4,0 0,3"/></object>
            </objectgroup>""";

    @TempDir
    Path folder;

    private static String map(String attributes, String body) {
        return "<map " + attributes + " width=\"2\" height=\"2\" tilewidth=\"32\" tileheight=\"16\">\n" + TILESET + "\n"
                + body + "</map>";
    }

    private Converted convert(String text) throws IOException {
        return Converted.of(Files.writeString(folder.resolve("level.tmx"), text), folder);
    }

    private static String layer(String compression, int... gids) throws IOException {
        ByteBuffer raw = ByteBuffer.allocate(4 * gids.length).order(ByteOrder.LITTLE_ENDIAN);
        raw.asIntBuffer().put(gids);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = switch (compression) {
            case "gzip" -> new GZIPOutputStream(bytes);
            case "zlib" -> new DeflaterOutputStream(bytes);
            case "zstd" -> new ZstdOutputStream(bytes);
            default -> bytes;
        }) {
            out.write(raw.array());
        }
        return "<layer id=\"1\" width=\"2\" height=\"2\"><data encoding=\"base64\" compression=\"" + compression
                + "\">\n " + Base64.getEncoder().encodeToString(bytes.toByteArray()) + "\n</data></layer>";
    }

    private static TileLayer tiles(Converted map) {
        return map.world().get(map.world().view(TileLayer.class).single(), TileLayer.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "gzip", "zlib", "zstd"})
    void everyEncodingGivesTheSameTiles(String compression) throws IOException {
        Converted csv = convert(map(
                "",
                "<layer id=\"1\" width=\"2\" height=\"2\"><data encoding=\"csv\">1,0,\n0,2684354566</data></layer>"));
        assertThat(tiles(csv).get(1, 1)).containsExactly(Tile.of(0, 5).withFlips(true, false, true));
        assertThat(convert(map("", layer(compression, 1, 0, 0, 0xa0000006))).text())
                .isEqualTo(csv.text());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "gzip", "zlib", "zstd"})
    void dataOfTheWrongSizeIsRefusedWithItsLine(String compression) {
        assertThatThrownBy(() -> convert(map("", layer(compression, new int[1 << 18]))))
                .hasMessageContainingAll("level.tmx:4", "more than the 4 cells");
        assertThatThrownBy(() -> convert(map("", layer(compression, 1, 2))))
                .hasMessageContaining("ends before the 4 cells");
    }

    @Test
    void aHugeLayerIsRefusedBeforeItIsRead() {
        assertThatThrownBy(() -> convert(map("", "<layer width=\"2000000000\" height=\"2000000000\"/>")))
                .hasMessageContaining("over the map-cells limit");
    }

    @Test
    void onHexagonsTheDiagonalBitsTurn() throws IOException {
        Converted map = convert(map(
                "orientation=\"hexagonal\" hexsidelength=\"8\" staggeraxis=\"x\" staggerindex=\"even\"",
                layer("", 0x20000001, 0x30000001, 0, 0)));
        assertThat(tiles(map).get(0, 0)).containsExactly(Tile.of(0, 0).withRotation(60));
        assertThat(tiles(map).get(1, 0)).containsExactly(Tile.of(0, 0).withRotation(180));
        assertThat(map.at("layer-1", "TileLayer.grid")).contains("HEXAGONAL", "EVEN_COLUMNS", "\"hexSide\": 8");
    }

    @Test
    void classesAndPropertiesBecomeTypedFieldsAndReferences() throws IOException {
        Converted map = convert(map("", OBJECTS));
        assertThat(map.at("object-1", "Door"))
                .isEqualTo("{\"hp\": 3, \"glow\": \"#ff000080\", \"keys\": [{\"$entity\": \"object-2\"}, null]}");
        assertThat(map.at("object-2", "Door.hp")).isEqualTo("null");
        assertThat(map.text()).contains("\"int?\"", "\"list<entity>\"", "\"color\": true");
        assertThat(map.warnings())
                .hasSize(2)
                .anyMatch(it -> it.contains("art.png is missing"))
                .anyMatch(it -> it.contains("level.tmx:8") && it.contains("no object 9"));
        assertThat(map.problems()).isEmpty();
    }

    @Test
    void jsonGivesTheSameSceneAsXml() throws IOException {
        String json = """
                {"height": 2, "layers": [{"id": 1, "name": "Things", "type": "objectgroup", "draworder": "index", "objects": [
                  {"id": 1, "name": "Porte café", "type": "Door", "x": 8, "y": 4.5, "width": 10, "height": 20, "properties": [
                    {"name": "hp", "type": "int", "value": 3}, {"name": "glow", "type": "color", "value": "#80ff0000"},
                    {"name": "keys", "type": "list", "value": [{"type": "object", "value": 2}, {"type": "object", "value": 9}]}]},
                  {"id": 2, "class": "Door", "x": 1, "y": 2, "polygon": [{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 0, "y": 3}]}]}],
                 "tilesets": [{"firstgid": 1, "name": "art", "tilewidth": 16, "tileheight": 16, "columns": 4, "margin": 1,
                   "spacing": 2, "image": "art.png"}], "tilewidth": 32, "tileheight": 16, "width": 2, "type": "map"}""";
        assertThat(convert(json).text()).isEqualTo(convert(map("", OBJECTS)).text());
    }

    @Test
    void aFileAsPeopleSaveItGivesTheSameScene() throws IOException {
        String clean = map("", OBJECTS);
        String expected = convert(clean).text();
        Path file = folder.resolve("level.tmx");
        String declared = "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n" + clean;
        for (byte[] bytes : List.of(clean.getBytes(UTF_16), declared.getBytes(ISO_8859_1), declared.getBytes(UTF_16))) {
            assertThat(Converted.of(Files.write(file, bytes), folder).text()).isEqualTo(expected);
        }
        assertThat(convert("\uFEFF\r\n" + declared.replace("\n", "\r\n")).text())
                .isEqualTo(expected);
        assertThatThrownBy(() -> Converted.of(Files.write(file, clean.getBytes(ISO_8859_1)), folder))
                .hasMessageContainingAll("level.tmx:5", "UTF-8");
    }

    @Test
    void groupsPassOnTheirOpacityTintAndVisibility() throws IOException {
        Converted map = convert(map(
                "",
                "<group id=\"2\" opacity=\"0.5\" visible=\"0\" offsetx=\"3\" tintcolor=\"#ff0000\">"
                        + layer("", 1, 0, 0, 0).replace("<layer", "<layer opacity=\"0.5\"") + "</group>"));
        assertThat(map.at("layer-1", "TileLayer")).contains("\"opacity\": 0.25", "\"visible\": false", "#ff0000");
        assertThat(map.at("layer-2", "Transform2D.x")).isEqualTo("3.0");
    }

    @Test
    void isometricObjectsLieAlongTheGrid() throws IOException {
        Converted map = convert(map("orientation=\"isometric\"", """
                <objectgroup id="1"><object id="1" x="16" y="0" width="16" height="16"/><object id="2" gid="6"/></objectgroup>"""));
        assertThat(map.at("layer-1", "Transform2D.x")).isEqualTo("32.0");
        assertThat(map.at("object-1", "Transform2D")).startsWith("{\"x\": 16.0, \"y\": 8.0");
        assertThat(map.at("object-1", "Shape.points[2]")).isEqualTo("{\"x\": 0.0, \"y\": 16.0}");
        assertThat(map.at("object-2", "Sprite"))
                .contains("\"sourceX\": 19, \"sourceY\": 19", "\"pivotX\": 0.5, \"pivotY\": 1.0");
    }

    @Test
    void anObjectOverridesItsTemplateWhosePathsAreItsOwn() throws IOException {
        Path parts = Files.createDirectory(folder.resolve("parts"));
        Files.writeString(
                parts.resolve("set.tsx"),
                "<tileset tilewidth=\"9\" tileheight=\"9\"><tile id=\"7\" type=\"Bat\"><image source=\"bat.png\" width=\"5\" height=\"6\"/></tile></tileset>");
        Files.writeString(parts.resolve("bat.tx"), """
                <template><tileset firstgid="3" source="set.tsx"/><object name="Bat" gid="10"><properties>
                <property name="hp" type="int" value="1"/><property name="cry" type="file" value="cry.wav"/></properties></object></template>""");
        Converted map = convert(map("", """
                <objectgroup><object id="4" template="parts\\bat.tx"><properties><property name="hp" type="int" value="2"/></properties></object></objectgroup>"""));
        assertThat(map.at("object-4", "Bat")).isEqualTo("{\"hp\": 2, \"cry\": \"parts/cry.wav\"}");
        assertThat(map.at("object-4", "Sprite")).contains("parts/bat.png", "\"width\": 5.0, \"height\": 6.0");
        assertThatThrownBy(() -> convert(map("", "<objectgroup><object template=\"gone.tx\"/></objectgroup>")))
                .hasMessageContainingAll("level.tmx:4", "no file", "gone.tx");
    }

    @Test
    void aProjectGivesDefaultsEnumsAndTheTypesOfMembers() throws IOException {
        Files.writeString(folder.resolve("game.tiled-project"), """
                {"propertyTypes": [{"name": "Mood", "type": "enum", "values": ["Calm", "Angry"]},
                  {"name": "Sprite", "type": "class", "members": [{"name": "mood", "type": "int", "propertyType": "Mood", "value": 1},
                    {"name": "self", "type": "object", "value": 0}]}]}""");
        Converted map = convert("""
                {"tilewidth": 8, "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [{"id": 1, "type": "Sprite",
                  "properties": [{"name": "twin", "type": "class", "propertytype": "Sprite", "value": {"self": 1}}]}]}]}""");
        assertThat(map.at("object-1", "SpriteData.mood")).isEqualTo("\"Angry\"");
        assertThat(map.at("object-1", "SpriteData.twin.self")).isEqualTo("{\"$entity\": \"object-1\"}");
    }

    @Test
    void whatIsNotCarriedOverIsListed() throws IOException {
        Converted map = convert(
                map(
                        "",
                        "<weather/><objectgroup parallaxx=\"2\"><object id=\"1\" width=\"9\"><text>Hi &amp; bye</text></object><object id=\"1\"/></objectgroup>"));
        assertThat(String.join("\n", map.warnings())).contains("<weather> is left out", "two objects have the id 1");
        assertThat(map.at("object-1", "TextBlock.text")).isEqualTo("\"Hi & bye\"");
        assertThat(map.at("layer", "LayerParallax.factorX")).isEqualTo("2.0");
        assertThat(map.at("object-1", "TiledText.text")).isEqualTo("\"Hi & bye\"");
    }

    @Test
    void aTileObjectGetsItsTilesFramesAndALayerTheParallaxOfItsGroups() throws IOException {
        Converted map = convert("""
                <map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" parallaxoriginx="30">
                 <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" columns="4" tilecount="4">
                  <image source="none.png" width="64" height="16"/>
                  <tile id="0"><animation><frame tileid="2" duration="70"/><frame tileid="3" duration="30"/></animation></tile>
                 </tileset>
                 <group id="1" offsetx="10" parallaxx="0.5">
                  <objectgroup id="2" parallaxx="0.5"><object id="1" gid="1"/></objectgroup>
                 </group>
                </map>""");
        assertThat(map.at("object-1", "SpriteFrames.frames[1]").replace("\"", ""))
                .contains("sourceX: 48", "millis: 30");
        assertThat(map.at("layer-2", "LayerParallax").replace("\"", "")).contains("factorX: 0.25", "originX: 20.0");
    }

    @Test
    void xmlEntitiesAreOff() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.txt"), "hidden");
        String doctype = "<!DOCTYPE map [<!ENTITY x SYSTEM \"" + secret.toUri() + "\">]>";
        assertThatThrownBy(() ->
                        convert(doctype + map("", "<properties><property name=\"a\">&x;</property></properties>")))
                .isInstanceOf(EcsException.class)
                .hasMessageContaining("level.tmx:4");
        assertThat(convert("<!DOCTYPE map SYSTEM \"absent.dtd\">" + map("", OBJECTS))
                        .entities())
                .containsKey("object-1");
    }

    @Test
    void anEndlessNumberIsKept() throws IOException {
        Converted map = convert(map("", OBJECTS.replace("type=\"int\" value=\"3\"", "type=\"float\" value=\"-inf\"")));

        assertThat(map.at("object-1", "Door.hp")).isEqualTo("\"-Infinity\"");
        assertThat(map.problems()).isEmpty();
    }

    @Test
    void aTileBeyondItsTilesetIsAWarning() throws IOException {
        assertThat(convert(map("", layer("", 16, 0, 0, 0))).warnings()).noneMatch(it -> it.contains("lacks a tile"));
        assertThat(convert(map("", layer("", 17, 0, 0, 0))).warnings())
                .anyMatch(it -> it.contains("\"art\" lacks a tile"));
    }

    @Test
    void tilePropertiesFromBeforeTiled12ReachTheirObjects() throws IOException {
        Converted map = convert("""
                {"tilewidth": 8, "tileheight": 8, "width": 1, "height": 1,
                 "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tiles": {"1": {"type": "Coin"}},
                   "tileproperties": {"1": {"worth": 5}}, "tilepropertytypes": {"1": {"worth": "int"}}}],
                 "layers": [{"type": "objectgroup", "objects": [{"id": 1, "gid": 2}]}]}""");

        assertThat(map.at("object-1", "Coin.worth")).isEqualTo("5");
    }

    @Test
    void aWorldFileIsRefusedAsWhatItIs() {
        assertThatThrownBy(() -> convert("{\"maps\": [], \"type\": \"world\"}")).hasMessageContaining("Tiled world");
    }
}
