package dev.espalier.editor.scene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.scene.importing.EntityDefinition;
import dev.espalier.editor.scene.importing.MapDefinitions;
import dev.espalier.reflect.annotation.Spatial;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class DefinitionFilesTest {
    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private static Value.Struct components(String scene) {
        return FieldPath.parse("entities[0].components")
                .get(JsonValueReader.parse(scene))
                .asStruct();
    }

    @Test
    void ldtkDefinitionsBecomeTypesAndPrefabsAndReplaceNothing() throws IOException {
        Path project = write("espalier.json", "{}");
        Path map = folder.resolve("cave.ldtk");
        Files.copy(getClass().getResourceAsStream("/dev/espalier/editor/definitions/cave.ldtk"), map);
        Path mine = write("prefabs/Start.scene.json", "mine");

        DefinitionFiles.Written written = DefinitionFiles.write(DefinitionFiles.read(map), folder);

        assertThat(written).isEqualTo(new DefinitionFiles.Written(folder, 4, 1, 1));
        assertThat(mine).hasContent("mine");
        Schema types = Schema.of(ProjectFiles.read(project).types());
        TypeDef mob = types.find("Mob");
        assertThat(mob.tooltip()).isEqualTo("Walks about");
        assertThat(types.conform(new Kind.Named(mob.name()), ValueTrees.EMPTY))
                .isEqualTo(
                        JsonValueReader.parse("{\"life\": 3, \"mood\": \"Cross\", \"patrol\": [], \"sight\": null}"));
        assertThat(mob.field("life").max()).hasValue(9);
        assertThat(mob.field("patrol").spatialForm()).isEqualTo(Spatial.Form.PATH);
        assertThat(mob.field("patrol").maxItems()).isEqualTo(2);
        assertThat(mob.field("sight").cellSize()).isEqualTo(16);
        assertThat(types.find("Mood").constants()).containsExactly("Calm", "Cross");
        Value.Struct sprite = components(Files.readString(folder.resolve("prefabs/Mob.scene.json")))
                .get("Sprite")
                .asStruct();
        assertThat(sprite.get("image").asText()).isEqualTo("../art.png");
        assertThat(sprite.get("sourceX").asInt()).isEqualTo(16);
    }

    @Test
    void tiledClassesAndTemplatesAreFoundAndABrokenTemplateIsLeftOut() throws IOException {
        write("objecttypes.xml", """
            <objecttypes>
             <objecttype name="Trap" color="#ff8800"><property name="damage" type="int" default="4"/></objecttype>
            </objecttypes>""");
        write("things/pit.tx", """
            <template><object name="Pit" type="Trap" width="48" height="8">
             <properties><property name="damage" type="int" value="9"/></properties>
            </object></template>""");
        write("things/torn.tx", "<template><object");
        Path map = write("map.tmx", """
            <map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
             <objectgroup id="1" name="Doors"><object id="1" name="Back" type="Door" x="5" y="5" width="10" height="20">
              <properties><property name="to" type="object" value="1"/></properties>
             </object></objectgroup>
            </map>""");

        MapDefinitions read = DefinitionFiles.read(map);

        Map<String, Value.Struct> placed = read.entities().stream()
                .collect(Collectors.toMap(EntityDefinition::name, it -> components(it.scene())));
        assertThat(placed).containsOnlyKeys("pit", "Trap", "Door");
        assertThat(placed.get("Trap").get("tiled.Trap")).hasToString("{\"damage\": 4}");
        assertThat(placed.get("pit").get("tiled.Trap")).hasToString("{\"damage\": 9}");
        assertThat(placed.get("pit")
                        .get("tiled.TiledObjectInfo")
                        .asStruct()
                        .get("template")
                        .asText())
                .isEqualTo("things/pit.tx");
        assertThat(placed.get("Door").get("tiled.Door")).hasToString("{\"to\": null}");
        assertThat(placed.get("Door").get("Shape").asStruct().get("height").asInt())
                .isEqualTo(20);
        assertThat(Schema.of(read.types()).find("Trap").field("damage").declaredDefault())
                .isEqualTo(Value.of(4));
        assertThat(read.entities()).map(EntityDefinition::layer).containsExactly("", "Doors", "");
        assertThat(read.warnings()).singleElement().asString().contains("torn is left out");
    }

    @Test
    @EnabledIfSystemProperty(named = "espalier.levels", matches = ".+")
    void everyPublishedMapOpensAsBeforeWithItsDefinitionsAsTheProjectsTypes() throws IOException {
        List<Path> maps;
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("espalier.levels")))) {
            maps = files.filter(file -> file.toString().matches(".*\\.(tmx|tmj|ldtk)"))
                    .toList();
        }
        assertThat(maps).isNotEmpty();
        for (Path map : maps) {
            MapDefinitions read = DefinitionFiles.read(map);
            LevelImporter.Read level = LevelImporter.read(map);
            assertThat(level.open("map", read.types()).problems())
                    .as(map.toString())
                    .isEqualTo(level.open("map", List.of()).problems());
            for (EntityDefinition entity : read.entities()) {
                assertThat(ArchiveFiles.validate(entity.scene().getBytes(StandardCharsets.UTF_8), entity.name(), null))
                        .as(map + " " + entity.name())
                        .isEmpty();
            }
        }
    }
}
