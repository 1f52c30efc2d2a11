package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.MapMessages;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.GameMapsCall;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import dev.espalier.inspector.games.MapGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.RandomTiledMap;
import dev.espalier.inspector.testing.TemporaryHome;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A libGDX game's own maps follow their files. {@code -Despalier.gdx=FOLDER} runs it on another release of libGDX. */
@Timeout(180)
class TiledMapSyncIT extends TemporaryHome {
    private GameProcess game;
    private WorldClient client;
    private Path source;

    private static Path write(Path file, Object text) throws IOException {
        Files.createDirectories(file.getParent());
        for (String image : List.of("a.png", "b.png", "c.png", "d.png")) {
            if (!Files.exists(file.resolveSibling(image))) {
                writeImage(file.resolveSibling(image), 64);
            }
        }
        // Older releases refuse references to objects, and do not load the image of a layer in a group.
        return Files.writeString(
                file,
                System.getProperty("espalier.gdx") == null
                        ? text.toString()
                        : text.toString()
                                .replace("\"object\"", "\"int\"")
                                .replace("d.png\"/></imagelayer", "a.png\"/></imagelayer"));
    }

    private static void writeImage(Path file, int width) throws IOException {
        ImageIO.write(new BufferedImage(width, 16, BufferedImage.TYPE_INT_ARGB), "png", file.toFile());
    }

    private LoadedMap loaded(String name) {
        return call(client, new GameMapsCall(true)).stream()
                .filter(map -> map.name().endsWith(name))
                .findFirst()
                .orElseThrow();
    }

    private MapSyncCall sync(String name, Object text) throws IOException {
        TiledFileSet files = TiledFileSet.collect(
                "level.tmx",
                Files.readAllBytes(write(source, text)),
                path -> Files.readAllBytes(source.resolveSibling(path)));
        return new MapSyncCall(loaded(name).source(), TiledFileSet.encode(List.of(files)));
    }

    private void assertFollows(String name, String options, RandomTiledMap map) throws IOException {
        for (int round = 0; round < 2; round++) {
            assertThat(call(client, sync(name, map.edit(15))).warnings()).isEmpty();
            assertThat(game.ask("compare " + name + " " + source + options))
                    .as(name)
                    .isEqualTo("same");
        }
    }

    @Test
    void mapsFollowWhoeverLoadedThemFromWhereverAndWhenever() throws Exception {
        source = home.resolve("source/level.tmx");
        Path copies = home.resolve("resources");
        List<RandomTiledMap> maps =
                IntStream.range(0, 6).mapToObj(RandomTiledMap::new).toList();
        List<String> names = List.of(
                "maps/direct.tmx",
                "maps/managed.tmx",
                home.resolve("folder/down.tmx").toString().replace('\\', '/'),
                "maps/later.tmx",
                "maps/later-managed.tmx",
                "maps/never.tmx");
        for (int i = 0; i < names.size(); i++) {
            write(copies.resolve(names.get(i)), maps.get(i));
        }
        String path = String.join(
                File.pathSeparator,
                copies.toString(),
                System.getProperty("espalier.gdx", copies.toString()) + File.separator + "*",
                AshleyIT.classPath());
        try (GameProcess started = new GameProcess(home, "-XX:+UseSerialGC", "-cp", path, MapGame.class.getName())) {
            game = started;
            game.ask("load " + names.get(0));
            game.ask("manage " + names.get(1));
            game.ask("load " + names.get(2) + " y-down");
            AgentAttacher.attach(game.process.pid(), "timeout=60s");
            try (WorldClient connected =
                    RemoteClient.connect(game.awaitWorlds(1).get(0).url())) {
                client = connected;
                eventually()
                        .until(() ->
                                call(client, new WorldInfo()).capabilities().contains(MapMessages.MAPS));
                game.ask("load " + names.get(3) + " y-down");
                game.ask("manage " + names.get(4));
                assertThat(call(client, new GameMapsCall(false)))
                        .extracting(LoadedMap::name)
                        .containsExactlyInAnyOrderElementsOf(names.subList(0, 5));
                assertThat(loaded(names.get(0)).onClassPath()).isTrue();

                for (int i = 0; i < 5; i++) {
                    assertFollows(names.get(i), i == 2 || i == 3 ? " y-down" : "", maps.get(i));
                }
                aChangedImageFollowsAndABrokenFileChangesNothing(names.get(0), maps.get(0));
                whatTheGameChangedIsKept(names.get(1));

                assertThat(game.ask("dispose"))
                        .as("whether the agent made textures, and how many are left")
                        .isEqualTo("true 0");
                assertThat(call(client, new GameMapsCall(true))).isEmpty();
                assertThat(game.output()).doesNotContain("Espalier:", "Exception");
            }
        }
    }

    private void aChangedImageFollowsAndABrokenFileChangesNothing(String name, RandomTiledMap map) throws IOException {
        writeImage(source.resolveSibling("a.png"), 66);
        assertThat(call(client, sync(name, map)).changes()).anyMatch(change -> change.startsWith("tileset \"a\""));

        String edited = map.toString().replace("name=\"ground\"", "name=\"floor\"");
        String badLayer = "<layer name=\"x\" width=\"%s\" height=\"%<s\"><data encoding=\"csv\">x</data></layer></map>";
        assertThat(failure(client.call(sync(name, edited.replace("</map>", badLayer.formatted(1))))))
                .hasMessageContaining("nothing was changed");
        assertThat(failure(client.call(sync(name, edited.replace("</map>", badLayer.formatted(900_000)))))
                        .reason())
                .isEqualTo("TOO_LARGE");

        assertThat(game.ask("compare " + name + " " + write(source, map))).isEqualTo("same");
    }

    private void whatTheGameChangedIsKept(String name) throws IOException {
        String row = """
                <map width="2" height="1" tilewidth="16" tileheight="16">
                <tileset firstgid="1" name="a" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>
                <layer name="ground" width="2" height="1"><data encoding="csv">1,%d</data></layer></map>""";
        call(client, sync(name, row.formatted(1)));
        assertThat(game.ask("erased " + name)).isEqualTo("false");
        game.ask("erase " + name);

        assertThat(call(client, sync(name, row.formatted(2))).changes()).containsExactly("layer \"ground\": 1 tile");

        assertThat(game.ask("erased " + name)).isEqualTo("true");
    }
}
