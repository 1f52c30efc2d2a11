package dev.espalier.editor.panels.assets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.project.ProjectSettings;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.editor.scene.merge.git.MergeSceneFiles;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileMoveTest {
    private static final String LEVEL = """
            // The first level, with art/rock.png in it
            {"version": 1, "format": "espalier.scene",
             "globals": {"Theme#day": {"songs": ["art/rock.png", "tune.ogg"]}},
             "types": {"Theme": {"form": "struct", "fields": [{"name": "songs", "kind": "list<string>", "assetPath": true}]}},
             "entities": [
              {"id": "a", "name": "art/rock.png", "components": {"Sprite": {"image": "./art/rock.png"}, "Note": {"text": "art/rock.png"}}},
              {"prefab": "prefabs/bät.scene.json", "id": "b", "overrides": {"bat": {"fields": {"Voice": {"cry.file": "art/rock.png"}}}},},
              {"id": "c", "components": {"TileLayer": {"tilesets": [{"file": "art/cave.tileset.json"}]}}},
            ]}
            """;
    private static final String BAT = """
            {"format": "espalier.scene", "version": 1, "types": {
              "Voice": {"form": "struct", "fields": [{"name": "cry", "kind": "Cry"}]},
              "Cry": {"form": "struct", "fields": [{"name": "file", "kind": "string", "assetPath": true}]}},
             "entities": [{"id": "bat", "components": {"Sprite": {"image": "../art/rock.png"}, "Voice": {"cry": {"file": "../tune.ogg"}}}}]}
            """;

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void writeProject() throws IOException {
        write("level.scene.json", LEVEL);
        write("prefabs/bät.scene.json", BAT);
        write("art/rock.png", "pixels");
        write("tune.ogg", "sound");
        write(
                "art/cave.tileset.json",
                "{\"entities\": [{\"id\": \"t\", \"components\": {\"Tileset\": {\"image\": \"rock.png\"}}}]}");
        project = ProjectFiles.read(write("espalier.json", "{}"));
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private void move(String from, String to) throws IOException {
        FileMove.plan(project, folder.resolve(from), folder.resolve(to).normalize())
                .apply();
    }

    private Map<String, String> everything() throws IOException {
        Map<String, String> all = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                all.put(AssetFile.within(folder, file), Files.isDirectory(file) ? "" : Files.readString(file));
            }
        }
        return all;
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void onlyTheLinksChangeWhateverTheEncoding(String charset) throws IOException {
        String text = "\uFEFF" + LEVEL.replace("\n", "\r\n");
        Files.write(folder.resolve("level.scene.json"), text.getBytes(charset));

        move("art/rock.png", "stones/big one.png");

        assertThat(new String(Files.readAllBytes(folder.resolve("level.scene.json")), charset))
                .isEqualTo(text.replace("[\"art/rock.png", "[\"stones/big one.png")
                        .replace("./art/rock.png", "stones/big one.png")
                        .replace("file\": \"art/rock.png", "file\": \"stones/big one.png"));
        assertThat(folder.resolve("prefabs/bät.scene.json"))
                .content(StandardCharsets.UTF_8)
                .contains("../stones/big one.png");
        assertThat(folder.resolve("art/cave.tileset.json")).content().contains("../stones/big one.png");
    }

    @Test
    void aNameMayChangeOnlyItsCase() throws IOException {
        move("art/rock.png", "art/Rock.png");

        assertThat(everything()).containsKey("art/Rock.png").doesNotContainKey("art/rock.png");
        assertThat(everything().get("art/cave.tileset.json")).contains("\"Rock.png\"");
    }

    @Test
    void everyLinkStillLeadsToItsFileAfterAnyMoves() throws IOException {
        Random random = new Random(5);
        for (int round = 0; round < 30; round++) {
            List<AssetFile> files = AssetIndex.of(project).files();
            Path from = files.get(random.nextInt(files.size())).file();
            from = random.nextInt(3) == 0 && !from.getParent().equals(folder) ? from.getParent() : from;
            Path to =
                    folder.resolve("d" + round + "/e".repeat(random.nextInt(3))).resolve(from.getFileName());
            List<AssetUsage> before =
                    new ProjectLinkIndex(AssetIndex.of(project), Optional.of(project), Map.of()).all();

            FileMove move = FileMove.plan(project, from, to);
            move.apply();

            assertThat(new ProjectLinkIndex(AssetIndex.of(project), Optional.of(project), Map.of()).all())
                    .hasSize(9)
                    .extracting(it -> it.field() + it.holder() + it.target().orElseThrow())
                    .containsExactlyInAnyOrderElementsOf(before.stream()
                            .map(it -> it.field()
                                    + move.after(it.holder())
                                    + move.after(it.target().orElseThrow()))
                            .toList());
        }
    }

    @Test
    void aMoveThatIsRefusedOrFailsHalfWayChangesNothing() throws IOException {
        write("broken.scene.json", "{\"entities\": [\n\"tune.ogg\" oops");
        Map<String, String> before = everything();

        Map.of(
                        "tune.ogg>song.ogg", "broken.scene.json may need updating, but it is not valid JSON at line 2",
                        "art/rock.png>../rock.png", "outside the project",
                        "art/rock.png>tune.ogg", "is there already",
                        "art/rock.png>rock.txt", "extension like .png",
                        "art>art/inner", "into itself",
                        "art/rock.png>tune.ogg/deep/rock.png", "is a file, not a folder")
                .forEach((paths, why) -> assertThatThrownBy(
                                () -> move(paths.split(">", -1)[0], paths.split(">", -1)[1]))
                        .hasMessageContaining(why));

        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void aBuildsCopiesAreNoPartOfTheProject() throws IOException {
        write("build.gradle", "");
        write("build/resources/main/level.scene.json", LEVEL);

        assertThat(AssetIndex.of(project).files())
                .extracting(AssetFile::title)
                .containsExactlyInAnyOrder("level", "bät", "rock.png", "tune.ogg", "cave.tileset.json");
    }

    @Test
    void packsAtlasesAndMapsFollowAFileAndTheirOwnMoves() throws IOException {
        write(
                "art/all.atlas",
                "\r\nrock.png\r\nsize: 8, 8\r\nrock.png\r\n  xy: 0, 0\r\n\r\nrock.png\r\nsize: 8, 8\r\n");
        write("art/cave.tsx", "<tileset name=\"rock.png\"><image source=\"rock.png\"/></tileset>");
        write("maps/cave.ldtk", "{\"relPath\": \"..\\/art\\/rock.png\", \"identifier\": \"../art/rock.png\"}");
        write("maps/cave/One.ldtkl", "{\"bgRelPath\": \"../art/rock.png\"}");
        Path level = folder.resolve("level.scene.json");
        Path pack = folder.resolve("maps/level.pack");
        ArchiveFiles.write(
                pack,
                SceneTreeWriter.encode(
                        ArchiveFiles.open(ArchiveFiles.read(level), level.toUri(), "level")
                                .world(),
                        "pack",
                        pack.toUri(),
                        PrefabForm.LINKED));

        move("art/rock.png", "stone & sand/rock.png");
        move("prefabs/bät.scene.json", "bat.scene.json");
        move("maps/level.pack", "saves/one/level.pack");
        move("art/cave.tsx", "cave.tsx");

        assertThat(Files.readString(folder.resolve("art/all.atlas")))
                .isEqualTo(
                        "\r\n../stone & sand/rock.png\r\nsize: 8, 8\r\nrock.png\r\n  xy: 0, 0\r\n\r\n../stone & sand/rock.png\r\nsize: 8, 8\r\n");
        assertThat(folder.resolve("cave.tsx"))
                .hasContent("<tileset name=\"rock.png\"><image source=\"stone &amp; sand/rock.png\"/></tileset>");
        assertThat(folder.resolve("maps/cave.ldtk"))
                .hasContent("{\"relPath\": \"../stone & sand/rock.png\", \"identifier\": \"../art/rock.png\"}");
        assertThat(folder.resolve("maps/cave/One.ldtkl")).hasContent("{\"bgRelPath\": \"../stone & sand/rock.png\"}");
        assertThat(MergeSceneFiles.compare(level, folder.resolve("saves/one/level.pack")))
                .isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void nothingIsWrittenThroughALinkThatLeadsOutOfTheProject(@TempDir Path outside) throws IOException {
        Path scene = Files.writeString(outside.resolve("other.scene.json"), LEVEL);
        Files.createSymbolicLink(folder.resolve("other.scene.json"), scene);
        Files.createSymbolicLink(folder.resolve("types"), outside);
        Files.delete(project.file());
        Files.createSymbolicLink(project.file(), Files.writeString(outside.resolve("settings.json"), "{}"));
        TypeDef trap = TypeDef.of("Trap", Value.struct().put("form", "struct").build());

        assertThat(List.<ThrowingCallable>of(
                        () -> move("art/rock.png", "rock.png"),
                        () -> move("art/cave.tileset.json", "types/cave.tileset.json"),
                        () -> ProjectFiles.writeType(project, trap),
                        () -> ProjectFiles.update(project.file(), it -> it.withRun(ProjectSettings.Os.DEFAULT, "x"))))
                .allSatisfy(write -> assertThatThrownBy(write).hasMessageContaining("leads out of the project"));
        assertThat(outside.toFile().list()).hasSize(2);
        assertThat(scene).hasContent(LEVEL);
        assertThat(folder.resolve("level.scene.json")).hasContent(LEVEL);
    }

    @Test
    void linksBetweenLevelsFollowBothEnds() throws IOException {
        String door =
                "{\"entities\": [{\"id\": \"d\", \"components\": {\"Exit\": {\"to\": [{\"$link\": \"%s#d\"}]}}}]}";
        write("hall.scene.json", door.formatted("cave.scene.json"));
        write("cave.scene.json", door.formatted("hall.scene.json"));
        move("cave.scene.json", "deep/mine.scene.json");
        assertThat(everything())
                .containsEntry("hall.scene.json", door.formatted("deep/mine.scene.json"))
                .containsEntry("deep/mine.scene.json", door.formatted("../hall.scene.json"));
    }
}
