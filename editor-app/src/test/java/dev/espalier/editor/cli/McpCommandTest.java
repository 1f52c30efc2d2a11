package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.espalier.ecs.World;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.imageio.ImageIO;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The SDK's own client talks to {@code espalier mcp}, which attaches to the dungeon. Each has its own JVM. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class McpCommandTest {
    private static final String HERO = "/Level/Room 1/Hero";

    private Path home;
    private String formerHome;
    private SampleProcess dungeon;
    private long pid;
    private McpSyncClient client;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        home = folder;
        formerHome = System.setProperty("espalier.home", home.toString());
        dungeon = SampleProcess.start("dungeon", List.of("--headless", "--bug"));
        client = connect("mcp");
        pid = dungeon.ready().get();
        call(client, "attach", "{'pid': " + pid + "}");
    }

    @AfterAll
    void stop() {
        client.close();
        dungeon.close();
        if (formerHome == null) {
            System.clearProperty("espalier.home");
        } else {
            System.setProperty("espalier.home", formerHome);
        }
    }

    private McpSyncClient connect(String... arguments) {
        List<String> command = Run.jvm(home, List.of(), arguments).command();
        ServerParameters server = ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .addEnvVar("ESPALIER_HOME", home.toString())
                .build();
        McpSyncClient connected = McpClient.sync(new StdioClientTransport(server, McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(2))
                .requestTimeout(Duration.ofMinutes(2))
                .build();
        connected.initialize();
        return connected;
    }

    private static CallToolResult send(McpSyncClient to, String tool, String arguments) {
        return to.callTool(CallToolRequest.builder(tool)
                .arguments(McpJsonDefaults.getMapper(), arguments.replace('\'', '"'))
                .build());
    }

    private static String textOf(CallToolResult result) {
        return ((McpSchema.TextContent) result.content().get(0)).text();
    }

    private static Value.Struct call(McpSyncClient to, String tool, String arguments) {
        CallToolResult result = send(to, tool, arguments);
        assertThat(result.isError()).as(textOf(result)).isFalse();
        assertThat(textOf(result)).hasSizeLessThanOrEqualTo(McpResultText.MAX_CHARACTERS);
        return JsonValueReader.parse(textOf(result)).asStruct();
    }

    private static String refusal(McpSyncClient to, String tool, String arguments) {
        CallToolResult result = send(to, tool, arguments);
        assertThat(result.isError()).as(textOf(result)).isTrue();
        return textOf(result);
    }

    private Value.Struct call(String tool, String arguments) {
        return call(client, tool, arguments);
    }

    private long heroMax() {
        return call("read", "{'root': '" + HERO + "', 'path': 'Health.max'}")
                .get("value")
                .asLong();
    }

    @Test
    void gamesAreListedWithoutTheirSecretUrls() {
        assertThat(call("list_games", "{}").toString())
                .contains(Long.toString(pid), "dungeon")
                .doesNotContain("http:");
    }

    @Test
    void thePagesOfAQueryHoldEveryEntityOnce() {
        call("run", "{'action': 'pause'}");
        List<Value> entities = new ArrayList<>();
        Value.Struct page = Value.struct().put("next", 0).build();
        while (!page.get("next").isNull()) {
            page = call("query", "{'expr': '', 'offset': " + page.get("next") + "}");
            assertThat(page.get("rows").asList()).hasSizeBetween(1, 20);
            page.get("rows").asList().forEach(row -> entities.add(row.asStruct().get("entity")));
        }
        assertThat(entities)
                .hasSize(page.get("total").asInt())
                .hasSizeGreaterThan(20)
                .doesNotHaveDuplicates();
        call("run", "{'action': 'resume'}");
    }

    /** Throws while the number of its one entity is 0. */
    static final class DividingGame {
        static final class Share {
            int parts = 1;
        }

        private DividingGame() {}

        public static void main(String[] args) throws InterruptedException {
            World world = new World();
            world.create(new Share());
            world.systems()
                    .add(
                            "Divide",
                            String.class,
                            frame -> world.each(Share.class, share -> share.parts = 1 / share.parts));
            var unused = Inspector.attach(world, Inspector.Options.defaults().timeout(Duration.ofMinutes(1)));
            while (true) {
                world.dispatch("frame");
                world.tick();
                Thread.sleep(5);
            }
        }
    }

    @Test
    void aCrashIsSeenUndoneContinuedAndLetThrough() throws Exception {
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Despalier.home=" + home,
                        "-cp",
                        System.getProperty("java.class.path"),
                        DividingGame.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        String spoil = "{'edits': [{'op': 'set', 'entity': '0v1', 'component': 'Share', 'path': 'parts', 'value': 0}]}";
        try {
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> RunningWorlds.list().stream().anyMatch(world -> world.pid() == game.pid()));
            call("attach", "{'pid': " + game.pid() + "}");
            call("edit", spoil);

            assertThat(call("hits", "{'waitSeconds': 45}").get("crash").toString())
                    .contains("ArithmeticException", "Divide", "0v1", "McpCommandTest.java");
            call("undo", "{}");
            assertThat(call("run", "{'action': 'step', 'ticks': 3}").has("crash"))
                    .isFalse();

            call("edit", spoil);
            assertThat(call("run", "{'action': 'step'}").has("crash")).isTrue();
            send(client, "run", "{'action': 'rethrow'}");
            assertThat(game.waitFor()).isEqualTo(1);
        } finally {
            game.destroyForcibly();
            call("attach", "{'pid': " + pid + "}");
        }
    }

    @Test
    void editsAreUndoneNewestFirst() {
        long before = heroMax();
        call(
                "edit",
                "{'edits': [{'op': 'set', 'entity': '" + HERO
                        + "', 'component': 'Health', 'path': 'max', 'value': 777}]}");
        call("edit", "{'edits': [{'op': 'create', 'name': 'Imp'}]}");
        assertThat(call("read", "{'root': '" + HERO + "'}").toString()).contains("777");
        call("undo", "{}");
        assertThat(refusal(client, "read", "{'root': '/Imp'}")).contains("NO_SUCH_ENTITY");
        assertThat(heroMax()).isEqualTo(777);
        call("undo", "{}");
        assertThat(heroMax()).isEqualTo(before);
        assertThat(refusal(client, "undo", "{}")).isEqualTo("there is nothing to undo");
    }

    @Test
    void aBreakpointAndTheHistoryFindThePlantedBug() {
        call("run", "{'action': 'start_recording'}");

        Value id = call("breakpoint", "{'expr': 'Health.hp < 0'}").get("id");
        Value.Struct hit =
                call("hits", "{'waitSeconds': 45}").get("rows").asList().get(0).asStruct();
        assertThat(hit.get("system").asText()).isEqualTo("Poison");
        call("breakpoint", "{'clear': " + id + "}");
        call("run", "{'action': 'step'}");
        assertThat(call("history", "{'entity': " + hit.get("entity") + ", 'filter': 'hp'}")
                        .get("rows")
                        .asList())
                .anyMatch(row -> row.asStruct().get("after").equals(hit.get("new")));
        call("run", "{'action': 'stop_recording'}");
        call("run", "{'action': 'resume'}");
    }

    @Test
    void badArgumentsAreErrorsThatNameTheCause() {
        assertThat(refusal(client, "query", "{'expr': 'Helth'}")).contains("Helth", "Health");
        assertThat(refusal(client, "query", "{'expr': '', 'limit': 5000}")).contains("limit");
        assertThat(refusal(client, "query", "{'expr': '', 'page': 2}")).contains("page");
        assertThat(refusal(client, "breakpoint", "{}")).contains("either expr or clear");
        assertThat(refusal(client, "screenshot", "{}")).contains("UNSUPPORTED");
    }

    @Test
    void aFileIsValidatedAndItsNameIsNeverAnOption() throws IOException {
        Path good = Files.writeString(home.resolve("good.json"), FileCommandsTest.SCENE);
        Path broken = Files.writeString(home.resolve("broken.json"), FileCommandsTest.SCENE.substring(0, 80));
        assertThat(call("validate_level", "{'file': " + Value.of(good.toString()) + "}")
                        .get("valid")
                        .asBoolean())
                .isTrue();
        assertThat(call("validate_level", "{'file': " + Value.of(broken.toString()) + "}")
                        .get("rows")
                        .toString())
                .contains("broken.json:");
        assertThat(call("validate_level", "{'file': '--help'}").get("valid").asBoolean())
                .isFalse();
    }

    @Test
    void aLevelComesAsABoundedImageAndNoFileIsWritten(@TempDir Path folder) throws IOException {
        Path level = Files.writeString(folder.resolve("wide.scene.json"), """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "a", "components":
                  {"Shape": {"width": 400000, "height": 100000, "fill": "#ff0000", "strokeWidth": 0}}}]}""");
        String file = "{'file': " + Value.of(level.toString());

        CallToolResult result = send(client, "render_level", file + "}");

        byte[] png = Base64.getDecoder()
                .decode(((McpSchema.ImageContent) result.content().get(0)).data());
        BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
        assertThat(List.of(image.getWidth(), image.getHeight(), image.getRGB(9, 9)))
                .containsExactly(1024, 256, 0xffff0000);
        assertThat(send(client, "render_level", file + ", 'area': [0, 0, 10, 5], 'size': 100}")
                        .content()
                        .get(1)
                        .toString())
                .containsPattern("width.: ?100,.*height.: ?50,");
        assertThat(refusal(client, "render_level", file + ", 'area': [9, 0, 1, 5]}"))
                .contains("least x");
        assertThat(folder.toFile().list()).containsExactly("wide.scene.json");
    }

    @Test
    void callsNeedTheFlagAndAPauseEndsWithItsServer() {
        assertThat(client.listTools().tools()).extracting(McpSchema.Tool::name).doesNotContain("call_method");
        assertThatThrownBy(() -> send(client, "call_method", "{'root': 'game'}"))
                .hasMessageContaining("Unknown tool");
        try (McpSyncClient other = connect("mcp", "--allow-calls")) {
            assertThat(refusal(other, "query", "{'expr': ''}")).contains("no game is attached");
            call(other, "attach", "{'pid': " + pid + "}");
            assertThat(refusal(other, "call_method", "{'root': 'system:Absent', 'method': 'run'}"))
                    .contains("NO_SUCH_MEMBER", "Poison");
            assertThat(call(other, "call_method", "{'root': 'system:Poison'}"))
                    .isEqualTo(call(other, "call_method", "{'root': 'system:Poison', 'path': ''}"));
            call(other, "run", "{'action': 'pause'}");
            assertThat(call("hits", "{}").get("paused").asBoolean()).isTrue();
        }
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !call("hits", "{}").get("paused").asBoolean());
    }

    @Test
    void theServerExitsWhenItsInputEnds() throws Exception {
        Path empty = Files.createFile(home.resolve("empty"));
        assertThat(Run.of(Run.jvm(home, List.of(), "mcp").redirectInput(empty.toFile()), home)
                        .succeeds()
                        .out())
                .isEmpty();
    }
}
