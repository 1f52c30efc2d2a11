package dev.espalier.editor.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.assets.TilesetFiles;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.level.Tile;
import dev.espalier.ecs.level.TileLayer;
import dev.espalier.ecs.level.Tileset;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings;
import dev.espalier.editor.testing.Released;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ReleasedProjectTest {
    private final Project project = ProjectFiles.read(Released.project("espalier.json"));

    @Test
    void theSettingsOpenWhole() {
        ProjectSettings settings = project.settings();

        assertThat(project.faults()).isEmpty();
        assertThat(project.assets()).isEqualTo(Released.project("art"));
        assertThat(settings.run(ProjectSettings.Os.DEFAULT)).isEqualTo("./gradlew run");
        assertThat(settings.run(ProjectSettings.Os.WINDOWS)).isEqualTo("gradlew.bat run");
        assertThat(settings.yUp()).isTrue();
        assertThat(settings.pixelsPerUnit()).isEqualTo(16);
        assertThat(settings.mappings()).singleElement().satisfies(mapping -> {
            assertThat(mapping.type()).isEqualTo("Trap");
            assertThat(mapping.stored().fields()).containsOnlyKeys("x", "y", "rotation", "angle", "icon");
        });
    }

    @Test
    void aSchemaOfEveryKindOpensAndIsWrittenAgainByteForByte() {
        Schema schema = project.gameTypes();

        assertThat(schema.types()).hasSize(49);
        assertThat(schema.types().stream().map(TypeDef::form).distinct())
                .containsExactlyInAnyOrder(
                        TypeDef.Form.STRUCT,
                        TypeDef.Form.ENUM,
                        TypeDef.Form.SEALED,
                        TypeDef.Form.VALUE,
                        TypeDef.Form.ASSET);
        assertThat(project.schemaFile())
                .hasBinaryContent(SchemaFiles.text(schema).getBytes(StandardCharsets.UTF_8));
    }

    @Test
    void designersTypesOpenWhole() {
        Schema schema = Schema.of(project.ownTypes().values());

        assertThat(schema.find("Charge").constants()).containsExactly("FIRE", "ICE");
        assertThat(schema.find("Trap").field("damage").max()).hasValue(9);
        assertThat(schema.conform(new Kind.Named("Trap"), JsonValueReader.parse("{\"harm\": 5}")))
                .isEqualTo(JsonValueReader.parse("""
                {"damage": 5, "element": "FIRE", "targets": [], "east": 0.0, "north": 0.0, "turn": 0.0}"""));
    }

    @Test
    void aTilesetOpensWhole() throws IOException {
        Path file = Released.project("art/stones.tileset.json");

        Tileset stones =
                TilesetFiles.parse(Files.readAllBytes(file), file.toUri().toString());

        assertThat(stones.image).endsWith("/art/stones.png");
        assertThat(new int[] {stones.tileWidth, stones.tileHeight, stones.columns})
                .containsExactly(8, 12, 4);
        assertThat(stones.pictures).extracting(Tileset.Picture::id).containsExactly(20);
    }

    @Test
    void aSceneOpensWithItsNestedPrefabsOverridesAndTiles() {
        ArchiveFiles.Opened opened = open("level.scene.json");
        World world = opened.world();
        Entity floor = world.hierarchy().find("/Floor");
        Entity cave = world.hierarchy().find("/Höhle");
        Entity left = world.hierarchy().find("/Höhle/Left");
        Entity cover = world.hierarchy().find("/Höhle/Cover");

        assertThat(opened.problems()).isEmpty();
        assertThat(world.hierarchy().descendants(cave).stream().map(world.hierarchy()::name))
                .containsExactly("Left", "Cover", "Bone");
        assertThat(world.read(cave).get("Note")).hasToString("{\"text\": \"untyped\", \"big\": 1.50}");
        assertThat(world.read(left).get("Trap")).isEqualTo(JsonValueReader.parse("""
                {"damage": 8, "element": "ICE", "targets": [{"$entity": "0v1"}], "east": 0.0, "north": 0.0, "turn": 0.0}"""));
        assertThat(world.has(cover, Sprite.class)).isFalse();
        assertThat(world.get(cover, Shape.class).points).hasSize(3).endsWith(new Shape.Vertex(2, 3));
        assertThat(world.get(floor, TileLayer.class).get(2, 0))
                .containsExactly(
                        Tile.of(0, 3),
                        Tile.of(0, 20)
                                .withFlips(true, false, true)
                                .withOffset(2, -3)
                                .withOpacity(0.5f));
    }

    private ArchiveFiles.Opened open(String name) {
        Path file = Released.project(name);
        return ArchiveFiles.open(ArchiveFiles.read(file), file.toUri(), name, project.types());
    }
}
