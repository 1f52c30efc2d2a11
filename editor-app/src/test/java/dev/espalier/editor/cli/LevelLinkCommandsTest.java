package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.scene.tiled.TiledWorldFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LevelLinkCommandsTest {
    @TempDir
    Path folder;

    private Path scene(String name, String entities) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(
                folder.resolve(name),
                "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [\n" + entities + "]}");
    }

    private Path door(String name, String link, int cost) throws IOException {
        return scene(
                name,
                "{\"id\": \"d\", \"name\": \"Door\", \"components\": {\"Exit\": {\"to\": {\"$link\": \"" + link
                        + "\"}, \"cost\": " + cost + "}}}");
    }

    @Test
    void validateFailsOnEachWayOfLeadingNowhere() throws IOException {
        scene("cave.scene.json", "{\"id\": \"in\"}, {\"id\": \"camp\", \"prefab\": \"prefabs/tent.scene.json\"}");
        scene("prefabs/tent.scene.json", "{\"id\": \"tent\"}, {\"id\": \"flap\", \"parent\": \"tent\"}");
        Files.writeString(folder.resolve("torn.scene.json"), "{\"format\": ");
        espalier(
                        "validate",
                        door("a.scene.json", "cave.scene.json#in", 1),
                        door("b/b.scene.json", "../cave.scene.json#camp/flap", 1))
                .succeeds();
        espalier("validate", door("a.scene.json", "cave.scene.json#out", 1))
                .fails(1, "a.scene.json:2:", "Door (d): Exit.to", "cave.scene.json has no entity with that id");
        espalier("validate", door("a.scene.json", "mine.scene.json#in", 1)).fails(1, "there is no such file");
        espalier("validate", door("a.scene.json", "torn.scene.json#in", 1))
                .fails(1, "leads nowhere: torn.scene.json:1:");
        espalier("validate", door("a.scene.json", "cave.scene.json", 1)).fails(1, "is not a relative path and an id");
        door("prefabs/door.scene.json", "../cave.scene.json#gone", 1);
        espalier("validate", scene("a.scene.json", "{\"id\": \"i\", \"prefab\": \"prefabs/door.scene.json\"}"))
                .fails(1, "\"cave.scene.json#gone\" leads nowhere");
    }

    @Test
    void aPackInAnotherFolderKeepsItsLinks() throws IOException {
        scene("cave.scene.json", "{\"id\": \"in\"}");
        Path hall = door("hall.scene.json", "cave.scene.json#in", 1);
        Path pack = Files.createDirectories(folder.resolve("out")).resolve("hall.pack");
        Path back = Files.createDirectories(folder.resolve("x/y")).resolve("hall.scene.json");
        espalier("convert", hall, pack).succeeds();
        espalier("convert", pack, back).succeeds();
        espalier("validate", pack, back).succeeds();
        espalier("diff", hall, pack).succeeds();
        assertThat(back).content().contains("{\"$link\": \"../../cave.scene.json#in\"}", "\"requires\": [\"objects\"]");
    }

    @Test
    void aLinkIsOneValueToDiffAndMerge() throws IOException {
        Path base = door("base.scene.json", "cave.scene.json#in", 1);
        Path ours = door("ours.scene.json", "mine.scene.json#in", 1);
        Path merged = folder.resolve("merged.scene.json");
        assertThat(espalier("diff", base, ours).out()).contains("Exit.to", "cave.scene.json#in -> mine.scene.json#in");
        espalier("merge", base, ours, door("theirs.scene.json", "cave.scene.json#in", 2), "-o", merged)
                .succeeds();
        assertThat(merged).content().contains("mine.scene.json#in", "\"cost\": 2", "\"requires\": [\"objects\"]");
        espalier("merge", base, ours, door("theirs.scene.json", "cave.scene.json#out", 1), "-o", merged);
        assertThat(merged).content().contains("\"path\": \"components.Exit.to\"", "cave.scene.json#out");
    }

    @Test
    void anLdtkProjectBecomesLevelsWhoseReferencesAreLinks() throws IOException {
        String level = """
        {"identifier": "%s", "iid": "%1$s", "worldX": %d, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": [
          {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "iid": "%1$s-things", "entityInstances": [
            {"__identifier": "Door", "iid": "%1$s-door", "px": [16, 16], "width": 16, "height": 16, "fieldInstances": [
              {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "%s-door"}}]}]}]}""";
        Path project = Files.writeString(
                folder.resolve("game.ldtk"),
                "{\"jsonVersion\": \"1.5.3\", \"worldLayout\": \"Free\", \"defs\": {}, \"levels\": ["
                        + level.formatted("Hall", 0, "Cave") + ", " + level.formatted("Cave", 64, "Cave") + "]}");
        Path hall = folder.resolve("levels/Hall.scene.json");
        Path cave = folder.resolve("levels/Cave.scene.json");
        espalier("convert", project, folder.resolve("levels") + "/").succeeds();
        espalier("validate", hall, cave).succeeds();
        assertThat(hall)
                .content()
                .contains(
                        "{\"$link\": \"Cave.scene.json#Cave-door\"}",
                        "\"LevelBounds\": {\"x\": 0.0, \"y\": 0.0, \"width\": 64.0");
        assertThat(cave).content().contains("{\"$entity\": \"Cave-door\"}");
        assertThat(TiledWorldFile.read(folder.resolve("levels/game.world"))
                        .entryOf(cave)
                        .orElseThrow()
                        .x())
                .isEqualTo(64);

        Files.writeString(cave, "edited");
        Files.delete(hall);
        espalier("convert", project, folder.resolve("levels")).fails(1, "Cave.scene.json is there already");
        assertThat(hall).doesNotExist();
    }
}
