package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.draw.Area;
import dev.espalier.ecs.draw.Piece;
import dev.espalier.ecs.draw.Renderer;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileLayer;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a tileset, a template or a project says reaches the scene, and is drawn where Tiled draws it. */
class TiledDataTest {
    private static final String ONE_TILE = "<layer id='1' width='1' height='1'><data encoding='csv'>1</data></layer>";

    @TempDir
    Path folder;

    @BeforeEach
    void drawSheet() throws IOException {
        ImageIO.write(
                new BufferedImage(32, 32, BufferedImage.TYPE_INT_RGB),
                "png",
                folder.resolve("art.png").toFile());
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text.replace('\'', '"'));
    }

    private static String sheet(String attributes, String body) {
        return "<tileset firstgid='1' name='art' tilewidth='16' tileheight='16' " + attributes
                + "><image source='art.png'/>" + body + "</tileset>";
    }

    private Converted convert(String body) throws IOException {
        return convert("tilewidth='16' tileheight='16'", body);
    }

    /** Into another folder, as a build would. */
    private Converted convert(String attributes, String body) throws IOException {
        Converted map = Converted.of(
                write("level.tmx", "<map width='1' height='1' " + attributes + ">" + body + "</map>"),
                Files.createDirectories(folder.resolve("out")));
        assertThat(map.problems()).isEmpty();
        return map;
    }

    private static String plain(String json) {
        return json.replaceAll("\"|\\.0\\b", "");
    }

    private static <T> List<T> drawn(Converted map, Function<Piece, T> what) {
        List<T> all = new ArrayList<>();
        Scenery.of(map.world()).draw(Area.EVERYWHERE, new Renderer() {
            @Override
            public int imageWidth(String image) {
                return 32;
            }

            @Override
            public int imageHeight(String image) {
                return 32;
            }

            @Override
            public void draw(Piece piece) {
                all.add(what.apply(piece));
            }
        });
        return all;
    }

    /** Where the picture's top left, top right and bottom left corners go. */
    private static String corners(Piece it) {
        return "%d,%d %d,%d %d,%d"
                .formatted(
                        Math.round(it.x(0, 0)),
                        Math.round(it.y(0, 0)),
                        Math.round(it.x(1, 0)),
                        Math.round(it.y(1, 0)),
                        Math.round(it.x(0, 1)),
                        Math.round(it.y(0, 1)));
    }

    @Test
    void aColliderIsResolvedAsAnyObjectIs() throws IOException {
        write("game.tiled-project", """
                {'propertyTypes': [{'name': 'Slope', 'members': [{'name': 'grip', 'type': 'float', 'value': 0.5}]},
                  {'name': 'Ice', 'members': [{'name': 'cold', 'type': 'bool', 'value': true}]}]}""");
        write("parts/ramp.tx", """
                <template><object name='ramp' type='Slope' rotation='5'><polygon points='0,0 16,0 16,-16'/>
                <properties><property name='step' type='file' value='step.wav'/></properties></object></template>""");
        Converted map = convert(sheet("", """
                <tile id='0' type='Ice' probability='0.25'><objectgroup><object id='1' template='parts/ramp.tx' y='16' visible='0'>
                <properties><property name='next' type='object' value='2'/></properties></object></objectgroup></tile>"""));

        assertThat(plain(map.at("tileset-1", "TilesetDetails.tiles[0]")))
                .contains("className: Ice, weight: 0.25", "kind: POLYGON, x: 0, y: 16", "rotation: 5")
                .contains("name: ramp, className: Slope", "hidden: true")
                .contains(
                        "{$type: OfFile, name: step, value: ../parts/step.wav}, {$type: OfInt, name: next, value: 2}");
        assertThat(plain(map.at("tileset-1", "TilesetDetails.classes")))
                .contains("{name: Slope, properties: [{$type: OfFloat, name: grip, value: 0.5}]}")
                .contains("{name: Ice, properties: [{$type: OfBoolean, name: cold, value: true}]}");
        assertThat(map.warnings()).isEmpty();
    }

    @Test
    void aColliderOnAnIsometricGridLiesWhereItIsDrawn() throws IOException {
        Converted map = convert(sheet("", """
                <grid orientation='isometric' width='16' height='8'/>
                <tile id='0'><objectgroup><object width='8' height='8'/></objectgroup></tile>"""));

        assertThat(plain(map.at("tileset-1", "TilesetDetails.tiles[0].shapes[0]")))
                .contains("x: 8, y: 8", "points: [{x: 0, y: 0}, {x: 8, y: 4}, {x: 0, y: 8}, {x: -8, y: 4}]");
    }

    @Test
    void aPathIsRewrittenThoughAnotherObjectLeavesItEmptyAndUntyped() throws IOException {
        Converted map = convert("""
                <objectgroup><object id='1'><properties><property name='snd' value=''/></properties></object>
                <object id='2'><properties><property name='snd' type='file' value='a.wav'/></properties></object></objectgroup>""");

        assertThat(plain(map.at("object-2", "Properties.snd"))).isEqualTo("../a.wav");
    }

    @Test
    void anImageCountsByTheSizeThatItHasNow() throws IOException {
        Converted map = convert("""
                <tileset firstgid='1' name='a' tilewidth='16' tileheight='16' tilecount='1' columns='1'>
                <image source='art.png' width='16' height='16'/></tileset>
                <tileset firstgid='9' name='b' tilewidth='5' tileheight='5'>
                <tile id='0'><image source='art.png' width='5' height='5'/></tile></tileset>
                <objectgroup><object id='1' gid='4'/><object id='2' gid='9'/></objectgroup>
                <imagelayer id='3'><image source='art.png' width='99' height='99'/></imagelayer>""");

        assertThat(map.warnings()).isEmpty();
        assertThat(plain(map.at("object-1", "Sprite"))).contains("sourceX: 16, sourceY: 16");
        assertThat(plain(map.at("object-2", "Sprite"))).contains("sourceWidth: 32, sourceHeight: 32, width: 32");
        assertThat(plain(map.at("layer-3", "Sprite.width"))).isEqualTo("32");
        assertThat(convert(sheet("tilecount='9' columns='3'", "") + ONE_TILE.replace(">1<", ">5<"))
                        .warnings())
                .anyMatch(it -> it.contains("lacks a tile"));
    }

    @ParameterizedTest
    @CsvSource({"33, 15, 24", "32, 15, 23", "33, 16, 24", "32, 16, 24"})
    void hexagonsStepByWholePixels(int size, int side, double step) throws IOException {
        for (String axis : List.of("x", "y")) {
            Converted map = convert(
                    "orientation='hexagonal' staggeraxis='%s' tilewidth='%d' tileheight='%d' hexsidelength='%d'"
                            .formatted(axis, size, size, side),
                    sheet("", "") + ONE_TILE);
            TileGrid grid = map.world().get(map.world().view(TileLayer.class).single(), TileLayer.class).grid;
            assertThat(
                            axis.equals("x")
                                    ? grid.centerX(1, 0) - grid.centerX(0, 0)
                                    : grid.centerY(0, 1) - grid.centerY(0, 0))
                    .isEqualTo(step);
        }
    }

    @Test
    void anOffsetIsScaledWithATileThatTakesTheCellsSize() throws IOException {
        Converted map = convert(
                "tilewidth='32' tileheight='64'",
                sheet("tilerendersize='grid'", "<tileoffset x='2' y='3'/>") + ONE_TILE);

        assertThat(drawn(map, TiledDataTest::corners)).containsExactly("4,12 36,12 4,76");
    }

    @ParameterizedTest
    @ValueSource(longs = {0x20000001L, 0x60000001L, 0xa0000001L, 0xe0000001L, 0x10000001L, 0xb0000001L})
    void aFlippedTileObjectCoversTheSameTileOfALayer(long gid) throws IOException {
        for (String orientation : List.of("orthogonal", "hexagonal' staggerindex='odd")) {
            Converted map = convert(
                    "tilewidth='16' tileheight='32' orientation='" + orientation + "'",
                    sheet("", "<tileoffset x='2' y='3'/>").replace("tileheight='16'", "tileheight='32'")
                            + ONE_TILE.replace(">1<", ">" + gid + "<")
                            + "<objectgroup><object gid='" + gid + "' y='32'/></objectgroup>");
            List<String> both = drawn(map, TiledDataTest::corners);
            assertThat(both).hasSize(2).containsOnly(both.get(0));
        }
    }

    @Test
    void anObliqueMapsTilesAndObjectsAreSkewed() throws IOException {
        Converted map = convert(
                "orientation='oblique' skewx='4' tilewidth='16' tileheight='16'",
                sheet("", "") + ONE_TILE + "<objectgroup><object gid='1' y='16'/></objectgroup>");

        assertThat(drawn(map, TiledDataTest::corners)).containsExactly("4,0 20,0 4,16", "4,0 20,0 4,16");
    }

    @Test
    void anInstanceOverridesOnlyWhatItSays() throws IOException {
        write(
                "t.tx",
                "<template><object name='N' visible='0' width='4' height='6'><polygon points='0,0 1,1 2,0'/></object></template>");
        Converted map = convert("""
                <objectgroup><object id='1' template='t.tx' opacity='0.5' name='' width='0' height='0'><ellipse/></object></objectgroup>""");

        assertThat(plain(map.at("object-1", "Shape")))
                .contains("kind: ELLIPSE, width: 4, height: 6", "opacity: 0.5", "visible: false");
        assertThat(map.entities().get("object-1").get("name").asText()).isEqualTo("N");
        assertThat(plain(map.at("object-1", "TiledObjectInfo.template"))).isEqualTo("../t.tx");
    }

    @Test
    void aTilesetThatOnlyATemplateNamesIsKept() throws IOException {
        write("set.tsx", sheet("", "<tile id='1' probability='2'/>"));
        write("t.tx", "<template><tileset firstgid='1' source='set.tsx'/><object gid='2'/></template>");
        Converted map = convert("<objectgroup><object id='1' template='t.tx'/></objectgroup>");

        assertThat(plain(map.at("object-1", "TiledObjectInfo"))).contains("tileset: art, tile: 1");
        assertThat(plain(map.at("tileset-1", "TilesetDetails.tiles"))).contains("id: 1, className: , weight: 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 2, 7})
    void theNumberOfARemovedConstantIsKept(int number) throws IOException {
        write(
                "game.tiled-project",
                "{'propertyTypes': [{'name': 'Mood', 'type': 'enum', 'values': ['Calm', 'Angry']}]}");
        String object =
                "<object id='%d'><properties><property name='mood' type='int' propertytype='Mood' value='%d'/></properties></object>";
        Converted map =
                convert("<objectgroup>" + object.formatted(1, 1) + object.formatted(2, number) + "</objectgroup>");

        assertThat(map.at("object-1", "Properties.mood")).isEqualTo("\"Angry\"");
        assertThat(map.at("object-2", "Properties.mood")).isEqualTo("" + number);
    }

    @ParameterizedTest
    @ValueSource(strings = {"objecttypes.xml", "objecttypes.json", "types/named.xml"})
    void objectTypesGiveDefaultsAndColours(String file) throws IOException {
        write(
                file,
                file.endsWith(".xml")
                        ? "<objecttypes><objecttype name='Npc' color='#102030'><property name='hp' type='int' default='9'/></objecttype></objecttypes>"
                        : "[{'name': 'Npc', 'color': '#102030', 'properties': [{'name': 'hp', 'type': 'int', 'value': 9}]}]");
        if (file.startsWith("types")) {
            write("game.tiled-project", "{'objectTypesFile': '" + file + "'}");
        }
        Converted map = convert("<objectgroup><object id='1' type='Npc'/></objectgroup>");

        assertThat(map.at("object-1", "Npc.hp")).isEqualTo("9");
        assertThat(plain(map.at("object-1", "Shape.stroke"))).isEqualTo("#102030");
    }

    @Test
    void aProjectThatListsTheMapsFolderIsFoundAtAnyDepth() throws IOException {
        write("a.tiled-project", "{'folders': ['elsewhere']}");
        write("b.tiled-project", "{'folders': ['a'], 'properties': [{'name': 'lives', 'type': 'int', 'value': 3}]}");
        Converted map = Converted.of(write("a/b/c/d/e/level.tmx", "<map tilewidth='8' tileheight='8'/>"), folder);

        assertThat(map.at("map", "TiledProjectProperties.lives")).isEqualTo("3");
    }

    @Test
    void settingsOfMapsLayersAndTextAreKeptWithTiledsDefaults() throws IOException {
        Converted map = convert("tilewidth='16' tileheight='16' parallaxoriginx='40'", """
                <objectgroup id='1' locked='1' mode='add'><object id='1' type='TiledText' width='9'><text>Hi</text></object>
                <object id='2' width='9'><text kerning='0'>Ho</text></object></objectgroup>""");

        assertThat(plain(map.at("map", "TiledMapInfo"))).contains("parallaxoriginx: 40, parallaxoriginy: 0");
        assertThat(plain(map.at("layer-1", "TiledLayerInfo"))).contains("mode: add", "locked: true");
        assertThat(plain(map.at("object-1", "TiledText")))
                .contains("color: #000000, fontfamily: sans-serif, halign: left, valign: top", "kerning: true");
        assertThat(map.at("object-1", "TiledTextData")).isEqualTo("{}");
        assertThat(map.at("object-2", "TiledText.kerning")).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<terraintypes><terrain name='Sand' tile='-1'/></terraintypes><tile id='3' terrain='0,,0,'/>",
                "<wangsets><wangset name='Terrains'><wangcornercolor name='Sand'/><wangtile tileid='3' wangid='0x10100000'/></wangset></wangsets>",
                "<wangsets><wangset name='Terrains' type='corner'><wangcolor name='Sand'/><wangtile tileid='3' wangid='0,0,0,0,0,1,0,1'/></wangset></wangsets>"
            })
    void terrainsOfEveryAgeAreKeptInOneForm(String terrains) throws IOException {
        assertThat(plain(convert(sheet("", terrains)).at("tileset-1", "TilesetDetails")))
                .contains("{name: Terrains, kind: CORNER, dualGrid: false, terrains: [{id: 1, name: Sand,")
                .contains("terrainTiles: [{set: Terrains, id: 3, marks: [1, 0, 0, 0, 0, 0, 1, 0, 0]}]");
    }

    @Test
    void aColourKeyReachesTilesObjectsAndImageLayers() throws IOException {
        Converted map = convert((sheet("", "") + ONE_TILE + "<objectgroup><object gid='1'/></objectgroup>"
                        + "<imagelayer><image source='art.png'/></imagelayer>")
                .replace("source=", "trans='00ff80' source="));

        assertThat(drawn(map, Piece::colorKey)).containsExactly(0xff00ff80, 0xff00ff80, 0xff00ff80);
        assertThat(map.warnings()).isEmpty();
    }

    @Test
    void anEmbeddedImageStaysEmbedded() throws IOException {
        byte[] png = Files.readAllBytes(folder.resolve("art.png"));
        String image = "<image format='png'><data encoding='base64'>\n"
                + Base64.getMimeEncoder().encodeToString(png) + "</data></image>";
        Converted map = convert(sheet("", "").replace("<image source='art.png'/>", image) + ONE_TILE);

        assertThat(LocalFileReader.bytes(drawn(map, Piece::image).get(0))).isEqualTo(png);
        assertThat(map.at("tileset-1", "Tileset.columns")).isEqualTo("2");
        assertThat(map.warnings()).isEmpty();
    }

    @Test
    void aRepeatingImageCoversAWideMap() throws IOException {
        Converted map = convert(
                "tilewidth='3200' tileheight='16'", "<imagelayer repeatx='1'><image source='art.png'/></imagelayer>");

        assertThat(drawn(map, piece -> piece.x(1, 0))).hasSize(100).contains(3200.0);
    }

    @Test
    void whereYPointsUpAMapStandsOnTheOrigin() throws IOException {
        write("out/espalier.json", "{'yAxis': 'up'}");
        Path file = write(
                "level.tmx",
                "<map width='1' height='3' tilewidth='16' tileheight='16'>" + sheet("", "") + ONE_TILE + "</map>");
        String scene = new String(
                LevelImporter.readFor(file, folder.resolve("out/level.scene.json"))
                        .archive(),
                StandardCharsets.UTF_8);
        write("espalier.json", "{'yAxis': 'up'}");

        assertThat(plain(scene)).contains("y: 48, rotation: 0, scaleX: 1, scaleY: -1");
        assertThat(drawn(Converted.of(file, folder), TiledDataTest::corners)).containsExactly("0,48 16,48 0,32");
    }
}
