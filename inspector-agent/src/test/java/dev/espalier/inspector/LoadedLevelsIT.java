package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneRow;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SyncResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldScenes;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.inspector.games.LevelGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.testing.GameProcess;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A game loads a level with the library, and an agent, which has classes of its own, attaches afterwards. */
@Timeout(180)
class LoadedLevelsIT {
    @TempDir
    Path folder;

    @AfterEach
    void forgetHome() {
        System.clearProperty("espalier.home");
    }

    private String scene(int weight, int tile, String more) {
        return """
                {"format": "espalier.scene", "version": 1, "requires": ["objects"], "types": {
                  "dev.espalier.ecs.SharedObjects": {"form": "struct", "fields": [{"name": "objects", "kind": "map<string,java.lang.Object>"}]},
                  "java.lang.Object": {"form": "sealed", "cases": [], "open": true}},
                 "entities": [
                  {"id": "set", "components": {"Tileset": {"image": "sheet.png", "tileWidth": 8, "tileHeight": 8, "columns": 2}}},
                  {"id": "floor", "name": "Floor", "components": {"TileLayer": {"grid": {"cellWidth": 8, "cellHeight": 8},
                    "tilesets": [{"entity": {"$entity": "set"}}], "cells": {"0,0": "%d", "encoding": "runs"}}}},
                  {"id": "m", "name": "Marker"},%s
                  {"id": "a", "name": "Box", "parent": "floor", "components": {"Transform2D": {"x": %d},
                    "%s": {"weight": %d, "look": {"$asset": "%s#lid"}}}}]}
                """.formatted(
                        tile,
                        more,
                        weight,
                        LevelGame.Crate.class.getCanonicalName(),
                        weight,
                        folder.resolve("sheet.png").toString().replace('\\', '/'));
    }

    @Test
    void eachEngineKeepsTheNamesAndTakesSyncsAlsoFromALaterAgent() throws Exception {
        ImageIO.write(
                new BufferedImage(16, 8, BufferedImage.TYPE_INT_ARGB),
                "png",
                folder.resolve("sheet.png").toFile());
        Path file = Files.writeString(folder.resolve("cave.scene.json"), scene(1, 0, ""));
        String added = """
                {'id': 'b', 'name': 'Keg', 'parent': 'floor', 'components': {
                  '%s': {'weight': 7, 'label': {'$ref': 'tag', '$in': {'$entity': 'b'}}},
                  'SharedObjects': {'objects': {'tag': {'$type': '%s', 'text': 'ale'}}}}},""".formatted(LevelGame.Crate.class.getCanonicalName(), LevelGame.Label.class.getCanonicalName())
                .replace('\'', '"');
        System.setProperty("espalier.home", folder.toString());
        try (GameProcess game = new GameProcess(
                folder, "-cp", System.getProperty("java.class.path"), LevelGame.class.getName(), file.toString())) {
            assertThat(game.ask("census")).isEqualTo("[1lid]@0 [1lid]@0 [1lid]@0");

            syncAll(game, file, scene(2, 1, added), "Floor", "Box");
            assertThat(game.ask("census")).isEqualTo("[2lid, 7ale]@8 [2lid, 7ale]@8 [2lid, 7ale]@8");

            AgentAttacher.detach(game.process.pid());
            syncAll(game, file, scene(3, 0, added.replace("7", "9")), "Floor", "Box", "Keg");
            assertThat(game.ask("census")).isEqualTo("[3lid, 9ale]@0 [3lid, 9ale]@0 [3lid, 9ale]@0");
            assertThat(game.finish()).doesNotContain("Espalier:", "Exception");
        }
    }

    private static void syncAll(GameProcess game, Path file, String scene, String... names) throws IOException {
        AgentAttacher.attach(game.process.pid(), "timeout=60s");
        for (RunningWorld world : game.awaitWorlds(3)) {
            try (WorldClient client = RemoteClient.connect(world.url())) {
                String roots = call(client, raw("world.children", "{}")).toString();
                assertThat(roots).contains(names).doesNotContain("Marker");
                List<SceneRow> scenes = call(client, new WorldScenes());
                assertThat(scenes)
                        .singleElement()
                        .matches(it -> Path.of(URI.create(it.source())).equals(file));
                SyncResult synced =
                        call(client, new WorldSync(scenes.get(0).source(), scene.getBytes(StandardCharsets.UTF_8)));
                assertThat(synced.warnings()).isEmpty();
                assertThat(synced.changes()).contains("layer \"Floor\": 1 tile").hasSize(synced.total());
            }
        }
    }
}
