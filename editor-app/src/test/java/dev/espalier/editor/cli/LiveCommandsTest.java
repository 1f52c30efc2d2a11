package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.espalier.ecs.World;
import dev.espalier.editor.game.launch.SampleProcess;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveCommandsTest {
    @TempDir
    static Path folder;

    private static String formerHome;
    private static SampleProcess swarm;
    private static long pid;

    @BeforeAll
    static void startSwarm() throws Exception {
        formerHome = System.setProperty("espalier.home", folder.toString());
        swarm = SampleProcess.start("swarm", List.of("--entities", "250"));
        pid = swarm.ready().get(2, TimeUnit.MINUTES);
    }

    @AfterAll
    static void stopSwarm() {
        swarm.close();
        if (formerHome == null) {
            System.clearProperty("espalier.home");
        } else {
            System.setProperty("espalier.home", formerHome);
        }
    }

    private static Value.Struct listed(long wanted, Object... args) {
        return espalier(args).json().asList().stream()
                .map(Value::asStruct)
                .filter(row -> row.get("pid").asLong() == wanted)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void psListsTheWorldAndItsUrlStandsInForThePid() {
        Value.Struct row = listed(pid, "ps", "--json");
        assertThat(row.fields()).containsOnlyKeys("pid", "world", "engine", "url");
        assertThat(espalier("ps").out()).contains("PID", pid + "  swarm  espalier");
        Value info =
                espalier("call", "--url", row.get("url").asText(), "world.info").json();
        assertThat(info.asStruct().get("name").asText()).isEqualTo("swarm");
    }

    @Test
    void aScreenshotNeedsAWindowAndReplacesNoFileOfAnotherKind() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.png"), "text");

        assertThat(espalier("screenshot", pid, folder.resolve("a.png")).err()).contains("needs a libGDX game");
        assertThat(espalier("screenshot", pid, folder.resolve("a.jpg")).err()).contains("must end in .png");
        assertThat(espalier("screenshot", pid, notes).err()).contains("is not a PNG image");
        assertThat(folder.resolve("a.png")).doesNotExist();
        assertThat(notes).hasContent("text");
    }

    @Test
    void aPidMeansTheEcsWorldOfALibGdxGameIfItHasOne() throws IOException {
        long own = ProcessHandle.current().pid();
        Path stages = RunningWorlds.publish("gdx", "gdx", "the stages", true);
        String inTheMenu = TargetCommand.urlOf(own, null);
        Path ecs = RunningWorlds.publish("world", "ashley", "the ECS", true);
        try {
            assertThat(inTheMenu).isEqualTo("the stages");
            assertThat(TargetCommand.urlOf(own, null)).isEqualTo("the ECS");
            assertThat(TargetCommand.urlOf(own, "gdx")).isEqualTo("the stages");
        } finally {
            RunningWorlds.withdraw(stages);
            RunningWorlds.withdraw(ecs);
        }
    }

    @Test
    void aJvmWithNoAgentIsListedOnlyByAllUntilItIsAttached() throws Exception {
        try (SampleProcess bare = SampleProcess.start("swarm", List.of("--entities", "0", "--no-agent"))) {
            long other = bare.ready().get(2, TimeUnit.MINUTES);
            assertThat(espalier("ps", "--json").json().asList()).hasSize(1);
            assertThat(listed(other, "ps", "--all", "--json").get("main").asText())
                    .endsWith(".Samples");
            espalier("call", other, "world.info").fails(1, "has no inspectable world", "espalier attach");
            assumeTrue(AgentAttacher.agentJar().isPresent(), "the agent jar is built by the package phase");
            assertThat(espalier("attach", other, "--read-only", "--wait", 60).out())
                    .contains("swarm (espalier)");
            espalier("call", other, "world.pause").fails(1, "READ_ONLY");
            assertThat(espalier("attach", other).out()).contains("already attached");
            assertThat(espalier("detach", other).out()).contains("detached from " + other);
            assertThat(espalier("ps", "--json").json().asList()).hasSize(1);
        }
    }

    @Test
    void severalWorldsNeedAName() {
        try (World menu = World.builder().name("menu").build();
                World level = World.builder().name("level").build();
                Inspector first = Inspector.attach(menu);
                Inspector second = Inspector.attach(level)) {
            long self = ProcessHandle.current().pid();
            espalier("call", self, "registry.schema").fails(1, "level, menu", "--world");
            espalier("call", self, "registry.schema", "--world", "boss").fails(1, "no world named \"boss\"");
            assertThat(TargetCommand.urlOf(self, "menu")).isEqualTo(first.url());
            assertThat(TargetCommand.urlOf(self, "level")).isEqualTo(second.url());
        }
    }

    @Test
    void callEditsTheGameAndQueryGivesEveryRow() {
        List<Value> rows =
                espalier("query", pid, "Position, Health", "--json").json().asList();
        assertThat(rows).hasSize(250);
        String entity = rows.get(200).asStruct().get("entity").asText();
        espalier("call", pid, "world.patch", """
            {"edits": [{"op": "set", "entity": "%s", "component": "Health", "path": "hp", "value": 7}]}\
            """.formatted(entity)).succeeds();
        assertThat(espalier("query", pid, "Health.hp == 7", "--csv").out().lines())
                .containsExactly("entity,name,Health.hp,Health.max", entity + ",,7,100");
    }

    @Test
    void callRefusesWhatIsMalformedOrUnknown() {
        espalier("call", pid, "world.get", "{entity: 1}").fails(2, "PARAMS_JSON", "column");
        espalier("call", pid, "world.get", "[1]").fails(2, "expected an object");
        espalier("call", pid, "world.nothing").fails(1, "world.nothing");
        espalier("call", pid, "world.get", "{\"entity\": \"/Nobody\"}").fails(1, "/Nobody", "NO_SUCH_ENTITY");
        espalier("call", 999_999_999, "world.info").fails(1, "no process has the id");
    }

    @Test
    void aGraftShowsInThePackThatFollows() throws IOException {
        Path scene = Files.writeString(folder.resolve("room.scene.json"), FileCommandsTest.SCENE);
        Path pack = folder.resolve("swarm.pack");
        espalier("graft", pid, scene, "--parent", "/Nobody").fails(1, "/Nobody");
        espalier("graft", pid, scene).succeeds();
        espalier("graft", pid, scene, "--parent", "/Room 1/Héro").succeeds();
        espalier("pack", pid, pack).succeeds();
        assertThat(espalier("info", pack, "--json").json().asStruct().get("entities"))
                .isEqualTo(Value.of(256));
        assertThat(espalier("query", pack, "ChildOf(\"/Room 1/Héro\")", "--json")
                        .json()
                        .asList())
                .hasSize(2);
        Path schema = Files.writeString(
                folder.resolve("types.json"),
                espalier("call", pid, "registry.schema").out());
        espalier("validate", pack, "--schema", schema).succeeds();
    }
}
