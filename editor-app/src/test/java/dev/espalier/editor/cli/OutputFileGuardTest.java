package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class OutputFileGuardTest {
    private static final String MAP = "{\"type\": \"map\", \"tilewidth\": 8, \"tileheight\": 8, \"layers\": []}";

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private Path scene(String name, String entity) throws IOException {
        return write(name, "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [" + entity + "]}");
    }

    private static void refused(Path target, String reason, Object... command) throws IOException {
        byte[] before = Files.readAllBytes(target);
        espalier(command).fails(1, reason);
        assertThat(target).hasBinaryContent(before);
    }

    @Test
    void anInputIsKeptUnderAnyOfItsNames() throws IOException {
        Path map = write("map.json", MAP);
        Path level = scene("level.scene.json", "{\"id\": \"a\"}");
        Path other = scene("other.scene.json", "{\"id\": \"b\"}");
        refused(map, "is an input", "convert", map, map);
        refused(level, "is an input", "convert", level, folder.resolve("./level.scene.json"));
        refused(other, "is an input", "merge", level, level, other, "-o", other);

        espalier("convert", map, map, "--force").succeeds();
        assertThat(map).content().contains("espalier.scene");
    }

    @Test
    void noCommandReplacesAFileOfAnotherKind() throws IOException {
        Path level = scene("level.scene.json", "{\"id\": \"a\"}");
        for (Path file : List.of(
                write("espalier.json", "{\"format\": \"espalier.project\", \"version\": 1}"),
                write("map.json", MAP),
                write("sprites.pack", "page.png\nsize: 8, 8\n"))) {
            refused(file, "is not a scene or a pack", "convert", level, file);
            refused(file, "is not a scene or a pack", "pack", "1", file);
            refused(file, "is not a scene or a pack", "merge", level, level, level, "-o", file);
            refused(file, "is not a game's schema", "schema", "--classpath", folder, "-o", file);
        }
        Path types = write("types.json", "{\"format\": \"espalier.schema\", \"version\": 1, \"types\": {}}");
        refused(types, "is not a JSON Schema", "schema", "--classpath", folder, "--json-schema", "-o", types);
        refused(level, "is not a game's schema", "schema", "--classpath", folder, "-o", level);
    }

    @Test
    void aPrefabOrATilesetThatTheInputUsesIsKept() throws IOException {
        Path art = scene("art.tileset.json", "{\"id\": \"t\", \"components\": {\"Tileset\": {}}}");
        Path floor = scene(
                "floor.scene.json",
                "{\"id\": \"f\", \"components\": {\"TileLayer\": {\"tilesets\": [{\"file\": \"art.tileset.json\"}]}}}");
        Path room = scene("room.scene.json", "{\"id\": \"r\", \"prefab\": \"floor.scene.json\"}");
        Path level = scene("level.scene.json", "{\"id\": \"l\", \"prefab\": \"room.scene.json\"}");
        for (Path used : List.of(art, floor, room)) {
            refused(used, "that the scene uses", "convert", level, used, "--flatten");
        }
        refused(art, "that the scene uses", "convert", level, art);
    }

    @Test
    void anEarlierOutputIsReplacedEvenIfItIsEmptyOrConflicted() throws IOException {
        Path map = write("map.json", MAP);
        String old = "{\n<<<<<<< ours\n\"format\": \"espalier.scene\"";
        for (Path file : List.of(
                write("empty.scene.json", ""),
                write("conflicted.scene.json", old),
                Files.writeString(folder.resolve("wide.scene.json"), old, StandardCharsets.UTF_16),
                folder.resolve("new.pack"))) {
            espalier("convert", map, file).succeeds();
            espalier("convert", map, file).succeeds();
            espalier("validate", file).succeeds();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anOutputInAProjectIsNotWrittenThroughALinkThatLeadsOut(@TempDir Path project, @TempDir Path outside)
            throws IOException {
        Files.writeString(project.resolve("espalier.json"), "{}");
        String scene = "{\"format\": \"espalier.scene\", \"version\": 1}";
        Path other = Files.writeString(outside.resolve("other.scene.json"), scene);
        Path link = Files.createSymbolicLink(project.resolve("out.scene.json"), other);
        espalier("convert", Files.writeString(project.resolve("in.scene.json"), scene), link)
                .fails(1, "leads out of the project");
        assertThat(other).hasContent(scene);
    }
}
