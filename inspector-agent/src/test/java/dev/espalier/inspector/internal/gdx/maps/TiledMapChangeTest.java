package dev.espalier.inspector.internal.gdx.maps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.maps.MapLayer;
import com.badlogic.gdx.maps.MapObjects;
import com.badlogic.gdx.maps.objects.RectangleMapObject;
import com.badlogic.gdx.maps.tiled.TiledMap;
import com.badlogic.gdx.maps.tiled.TiledMapTileLayer;
import com.badlogic.gdx.maps.tiled.TmxMapLoader;
import com.badlogic.gdx.math.Rectangle;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.inspector.games.TiledMapDump;
import dev.espalier.inspector.testing.RandomTiledMap;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TiledMapChangeTest {
    private static final String ROOM = """
            <map orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
            <properties><property name="music" value="calm"/></properties>
            <tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>
            <layer name="ground" width="3" height="1"><data encoding="csv">1,1,1</data></layer>
            <objectgroup name="things">
            <object id="1" name="wall" x="0" y="0" width="16" height="16"/>
            <object id="2" name="coin" x="32" y="0"/>
            </objectgroup>
            </map>""";
    private static final String ROOF = """
            <layer name="roof" width="3" height="1"><data encoding="csv">0,2,0</data></layer></map>""";

    private final Map<String, Texture> textures = new HashMap<>();
    private final IdentityHashMap<Texture, String> names = new IdentityHashMap<>();
    private boolean flipY = true;

    private TiledMap load(String text) {
        TiledFileSet files = new TiledFileSet(Map.of("level.tmx", text.getBytes(StandardCharsets.UTF_8)));
        return new MapLoaderSetup(TmxMapLoader.class, flipY, false, null)
                .load(
                        BundledFileHandle.ofMap(new FileHandle("maps/level.tmx"), files),
                        asset -> textures.computeIfAbsent(asset.fileName, name -> {
                            Texture texture = BlankTextures.of(64, 16);
                            names.put(texture, name);
                            return texture;
                        }),
                        new GameThreadCalls(0));
    }

    private String dump(TiledMap map) {
        return TiledMapDump.of(map, names::get);
    }

    private TiledMapChange sync(TiledMap live, String before, String after) {
        TiledMapChange change = TiledMapMerge.plan(load(before), load(after), live, flipY);
        change.apply();
        return change;
    }

    @Test
    void afterAnyEditsTheMapIsAsTheLoaderGivesItAndTakingThemBackRestoresIt() {
        for (int seed = 0; seed < 150; seed++) {
            flipY = seed % 5 != 0;
            RandomTiledMap file = new RandomTiledMap(seed);
            TiledMap live = load(file.toString());
            for (int edits : new int[] {1, 3, 12, 0}) {
                String before = file.toString();
                String after = file.edit(edits).toString();
                String held = dump(live);
                TiledMapChange change =
                        TiledMapMerge.plan(seed % 3 == 0 ? live : load(before), load(after), live, flipY);
                assertThat(dump(live)).as("planned, seed %d", seed).isEqualTo(held);

                change.apply();
                change.revert();
                assertThat(dump(live)).as("taken back, seed %d", seed).isEqualTo(held);

                change.apply();
                String wanted = dump(load(after));
                assertThat(dump(live)).as("seed %d, %d edits", seed, edits).isEqualTo(wanted);
                assertThat(change.total > 0)
                        .as("counted, seed %d: %s", seed, change.descriptions)
                        .isEqualTo(!wanted.equals(held));
            }
        }
    }

    @Test
    void whatTheGameChangedAndTheFileDidNotIsKeptInTheSameObjects() {
        TiledMap live = load(ROOM);
        TiledMapTileLayer ground = (TiledMapTileLayer) live.getLayers().get("ground");
        MapObjects things = live.getLayers().get("things").getObjects();
        Rectangle wall = ((RectangleMapObject) things.get("wall")).getRectangle();
        ground.setCell(0, 0, null);
        ground.setOpacity(0.5f);
        things.remove(things.get("coin"));
        live.getProperties().put("visited", true);
        MapLayer fog = new MapLayer();
        live.getLayers().add(fog);

        TiledMapChange change = sync(
                live,
                ROOM,
                ROOM.replace("1,1,1", "1,1,3")
                        .replace("calm", "loud")
                        .replace("\"wall\" x=\"0\"", "\"wall\" x=\"5\"")
                        .replace("x=\"32\"", "x=\"33\"")
                        .replace("</map>", ROOF));

        assertThat(live.getLayers()).extracting(MapLayer::getName).containsExactly("ground", "things", "roof", "");
        assertThat(live.getLayers().get(0)).isSameAs(ground);
        assertThat(ground.getCell(0, 0)).isNull();
        assertThat(ground.getCell(2, 0).getTile()).isSameAs(live.getTileSets().getTile(3));
        assertThat(ground.getOpacity()).isEqualTo(0.5f);
        assertThat(wall.x).isEqualTo(5);
        assertThat(things).hasSize(1);
        assertThat(live.getProperties().get("visited")).isEqualTo(true);
        assertThat(live.getProperties().get("music")).isEqualTo("loud");
        assertThat(change.warnings).singleElement().asString().contains("object 2 \"coin\"");
    }

    @Test
    void aLayerAndATilesetThatWerePaintedIntoTheGameAndThenKeptAreThereOnce() {
        TiledMap live = load(ROOM);
        String painted = ROOM.replace("</map>", ROOF)
                .replace("1,1,1", "1,6,1")
                .replace("\"things\"", "\"items\"")
                .replace(
                        "</tileset>",
                        "</tileset><tileset firstgid=\"5\" name=\"b\" tilewidth=\"16\" tileheight=\"16\"><image source=\"b.png\"/></tileset>");

        sync(live, ROOM, painted);
        TiledMapChange kept = sync(live, ROOM, painted);

        assertThat(dump(live)).isEqualTo(dump(load(painted)));
        assertThat(kept.warnings).isEmpty();
    }

    @Test
    void withoutTheOldVersionABoxThatTheGameHasScaledIsStillKept() {
        TiledMap live = load(ROOM);
        MapObjects things = live.getLayers().get("things").getObjects();
        Rectangle wall = ((RectangleMapObject) things.get("wall")).getRectangle();
        wall.setSize(1, 1);

        TiledMapMerge.plan(live, load(ROOM.replace("x=\"32\"", "x=\"33\"")), live)
                .apply();

        assertThat(wall.width).isEqualTo(1);
        assertThat(((RectangleMapObject) things.get("coin")).getRectangle().x).isEqualTo(33);
    }

    @Test
    void aLayerOfTheGamesThatThrowsLeavesNothingApplied() {
        TiledMap live = load(ROOM);
        TiledMapTileLayer ground = new TiledMapTileLayer(3, 1, 16, 16) {
            @Override
            public void setCell(int x, int y, Cell cell) {
                if (x == 2) {
                    throw new IllegalStateException("locked");
                }
                super.setCell(x, y, cell);
            }
        };
        ground.setName("ground");
        live.getLayers().remove(0);
        live.getLayers().add(ground);

        assertThatThrownBy(() -> sync(live, ROOM, ROOM.replace("1,1,1", "2,2,2").replace("calm", "loud")))
                .hasMessage("locked");

        assertThat(ground.getCell(0, 0)).isNull();
        assertThat(live.getProperties().get("music")).isEqualTo("calm");
    }
}
