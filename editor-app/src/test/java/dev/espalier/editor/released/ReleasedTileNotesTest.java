package dev.espalier.editor.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.draw.Scenery;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.TerrainSet;
import dev.espalier.ecs.level.TerrainType;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.ecs.level.TileProperties;
import dev.espalier.ecs.level.TileShape;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.ecs.level.TilesetData;
import dev.espalier.editor.scene.LevelImporter;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A map gives a game the same typed answers whether it is imported now, was imported with untyped tile notes, or was
 * saved when tilesets first had details. The scenes are never written again.
 */
class ReleasedTileNotesTest {
    private World world = new World();

    private TilesetData open(String name) throws IOException, URISyntaxException {
        Path file = Path.of(Objects.requireNonNull(getClass().getResource("tile-notes/" + name))
                .toURI());
        if (name.endsWith(".json")) {
            Scenery.of(world);
            Archives.unpack(world, ArchiveSource.of(file));
        } else {
            world = LevelImporter.read(file).open(name, List.of()).world();
        }
        return Scenery.of(world).tileset(world.view(Tileset.class).single());
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.tmx", "tmx.scene.json", "details.scene.json"})
    void tiledsTileDataIsTyped(String name) throws IOException, URISyntaxException {
        TilesetData data = open(name);

        TileProperties spikes = data.properties(0);
        assertThat(data.tile(0).className()).isEqualTo("Spikes");
        assertThat(data.weight(0)).isEqualTo(0.5f);
        assertThat(spikes.all().stream()
                        .map(it -> it.name() + " " + it.getClass().getSimpleName()))
                .containsExactly(
                        "damage OfInt",
                        "drag OfFloat",
                        "glow OfColor",
                        "sound OfFile",
                        "loot OfGroup",
                        "opens OfEntity");
        assertThat(spikes.getInt("damage", 0)).isEqualTo(3);
        assertThat(spikes.getString("glow", "")).isEqualTo("#ff8000");
        assertThat(spikes.getFile("sound")).startsWith("file:").endsWith("/tile-notes/cave.png");
        assertThat(spikes.getGroup("loot").getBoolean("rare", false)).isTrue();
        Entity door = Objects.requireNonNull(spikes.getEntity("opens"));
        assertThat(world.hierarchy().name(door)).isEqualTo("Door");
        assertThat(data.properties(1).all()).hasSize(1);
        assertThat(data.frames(1)).containsExactly(new TileFrame(1, 100), new TileFrame(2, 150));

        TileShape tip = data.shapes(0).get(1);
        assertThat(data.shapes(0)).extracting(TileShape::className).containsExactly("Hazard", "Tip");
        assertThat(List.of(tip.kind(), tip.x(), tip.rotation(), tip.points().get(1)))
                .containsExactly(Shape.Kind.POLYGON, 8f, 10f, new Shape.Vertex(4, 8));
        assertThat(data.properties(tip.className(), tip.properties()).getInt("layer", 0))
                .isEqualTo(2);

        List<TerrainType> terrains = List.of(
                new TerrainType(1, "Rock", "#ff0000", 1, 3, "", List.of()),
                new TerrainType(2, "Moss", "#00ff00", 0.5f, -1, "", List.of()));
        assertThat(data.terrainSets())
                .containsExactly(new TerrainSet(
                        "Ground",
                        TerrainSet.Kind.MIXED,
                        false,
                        terrains,
                        true,
                        false,
                        true,
                        false,
                        3,
                        "",
                        List.of(),
                        List.of()));
        assertThat(data.terrainTiles("Ground").get(0).marks()).containsExactly(0, 1, 2, 1, 0, 0, 1, 2, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.ldtk", "ldtk.scene.json"})
    void ldtksTagsAndCustomDataAreTyped(String name) throws IOException, URISyntaxException {
        assertThat(open(name).details().tiles)
                .containsExactly(
                        TileInfo.of(0).withTags(List.of("Solid")),
                        TileInfo.of(2).withTags(List.of("Solid", "Ice")).withCustomData("wet\nslow"));
    }
}
