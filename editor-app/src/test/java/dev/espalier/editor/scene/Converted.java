package dev.espalier.editor.scene;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A foreign file, imported and saved as a scene. */
record Converted(World world, String text, Map<String, Value.Struct> entities, List<String> warnings) {
    static Converted of(Path file, Path folder) throws IOException {
        ArchiveFiles.Opened opened = LevelImporter.read(file).open("map", List.of());
        Path scene = folder.resolve("out.scene.json");
        Archives.pack(opened.world(), scene);
        String text = Files.readString(scene);
        Map<String, Value.Struct> entities = new LinkedHashMap<>();
        JsonValueReader.parse(text)
                .asStruct()
                .get("entities")
                .asList()
                .forEach(it -> entities.put(it.asStruct().get("id").asText(), it.asStruct()));
        return new Converted(
                opened.world(),
                text,
                entities,
                opened.problems().stream().map(Object::toString).toList());
    }

    /** A path below an entity's components, as JSON. */
    String at(String id, String path) {
        Value value = entities.get(id).get("components");
        for (FieldPath.Step step : FieldPath.parse(path).steps()) {
            value = step instanceof FieldPath.Key key
                    ? value.asStruct().get(key.name())
                    : value.asList().get(((FieldPath.Index) step).position());
        }
        return value.toString();
    }

    long tiles() {
        return ArchiveFiles.info(text.getBytes(UTF_8), "scene").tiles();
    }

    List<String> problems() {
        return ArchiveFiles.validate(text.getBytes(UTF_8), "scene", null).stream()
                .map(Object::toString)
                .toList();
    }
}
