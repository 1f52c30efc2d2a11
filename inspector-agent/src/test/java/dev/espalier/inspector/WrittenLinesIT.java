package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ObservedChange;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.inspector.games.WritesGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.reflect.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The debugger names the line that wrote a field, on each engine. Each test has entities of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class WrittenLinesIT {
    static final List<String> ENGINES = List.of("espalier", "ashley", "artemis", "fleks");

    private final Map<String, WorldClient> clients = new HashMap<>();
    private List<String> source;
    private GameProcess game;
    private String engine;
    private long seen;

    @BeforeAll
    void start(@TempDir Path home) throws Exception {
        System.setProperty("espalier.home", home.toString());
        source = Files.readAllLines(
                Path.of("src/test/java", WritesGame.class.getName().replace('.', '/') + ".java"));
        String agent = "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s";
        game = new GameProcess(home, agent, "-cp", System.getProperty("java.class.path"), WritesGame.class.getName());
        game.awaitWorlds(ENGINES.size())
                .forEach(world -> clients.put(world.engine(), RemoteClient.connect(world.url())));
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        clients.values().forEach(WorldClient::close);
        try (GameProcess ending = game) {
            assertThat(ending.finish()).doesNotContain("Espalier:", "Exception");
        }
    }

    @AfterEach
    void clear() {
        call(client(), new DebugClear(null));
    }

    private WorldClient client() {
        return clients.get(engine);
    }

    private String entity(int number) {
        return call(client(), new WorldQuery("Vitals.number == " + number, 0, 1, null))
                .rows()
                .get(0)
                .entity();
    }

    private void breakOn(String expr) {
        call(client(), new DebugClear(null));
        call(client(), new DebugBreak(expr, "never", null));
        var unused = newHits();
    }

    private List<BreakpointHit> newHits() {
        List<BreakpointHit> hits = call(client(), new DebugHits(null, 0));
        List<BreakpointHit> fresh =
                hits.stream().filter(hit -> hit.number() > seen).toList();
        seen = hits.isEmpty() ? 0 : hits.get(hits.size() - 1).number();
        return fresh;
    }

    /** The hits are read at the end of the frame that made the write, or later. */
    private List<BreakpointHit> hitsOf(String write) {
        game.ask(engine + " " + write);
        return newHits();
    }

    /** The comment on the line that a change names. */
    private String markOf(ObservedChange change) {
        return change.at() == null
                ? "no line"
                : source.get(change.at().line() - 1).replaceFirst(".*// ", "");
    }

    private List<String> marksOf(String write) {
        List<BreakpointHit> hits = hitsOf(write);
        assertThat(hits).allMatch(hit -> "Tamper".equals(hit.author().system()), "by Tamper");
        return hits.stream().map(hit -> markOf(hit.change())).toList();
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void aWatchedEntityNamesEachLineAndIgnoresOtherEntities(String on) {
        engine = on;
        breakOn("changed(Vitals), entity == " + entity(1));
        assertThat(marksOf("charge 2")).isEmpty();
        assertThat(marksOf("charge 1")).containsExactly("charge");
        assertThat(marksOf("blip 1"))
                .as("a write that is taken back")
                .hasSize(2)
                .startsWith("blip");
        assertThat(marksOf("rune 1")).as("a write to an array").containsExactly("no line");
        assertThat(marksOf("replace 1")).containsExactly("replace");
        assertThat(marksOf("hurt 1")).as("a write to the new component").containsExactly("hurt");
        assertThat(marksOf("reflect 1")).containsExactly("no line");
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void aWriteThroughASharedVectorNamesItsCallerForEachEntity(String on) {
        engine = on;
        breakOn("changed(Vitals.place.x)");
        var unused = List.of(hitsOf("share 3"), hitsOf("share 4"));
        List<BreakpointHit> hits = hitsOf("nudge 0");
        assertThat(hits).extracting(hit -> hit.change().entity()).containsExactlyInAnyOrder(entity(3), entity(4));
        assertThat(hits).allSatisfy(hit -> {
            assertThat(markOf(hit.change())).isEqualTo("nudge");
            assertThat(hit.change().stack().get(0).type()).endsWith(".Vector2");
            assertThat(hit.change().stack().get(1)).isEqualTo(hit.change().at());
        });
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void aBreakpointOverALargePoolFollowsWritesAndStillFindsOneThatItCannotSee(String on) {
        engine = on;
        breakOn("Vitals.hp < 0");
        assertThat(marksOf("hurt 1400")).containsExactly("hurt");
        assertThat(marksOf("blip 1401")).containsExactly("blip");
        assertThat(marksOf("late 1402")).containsExactly("late");
        assertThat(marksOf("replace 1403")).containsExactly("replace");
        assertThat(marksOf("refill 1404"))
                .as("a new component that is filled in at once")
                .isEmpty();
        assertThat(marksOf("hurt 1404")).containsExactly("hurt");
        assertThat(marksOf("spawn " + WritesGame.ENTITIES)).isEmpty();
        assertThat(marksOf("hurt " + WritesGame.ENTITIES)).containsExactly("hurt");

        game.ask(engine + " reflect 1405");
        assertThat(eventually().until(this::newHits, hits -> !hits.isEmpty()))
                .singleElement()
                .satisfies(hit -> assertThat(hit.change().entity()).isEqualTo(entity(1405)))
                .satisfies(hit -> assertThat(hit.author().by()).isEqualTo("unknown"));
        assertThat(marksOf("reflect 1406")).as("from then on it has its system").containsExactly("no line");
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void aRemovalNamesItsLine(String on) {
        engine = on;
        breakOn("removed(Vitals)");
        assertThat(marksOf("remove 1499")).containsExactly("remove");
    }

    @ParameterizedTest
    @FieldSource("ENGINES")
    void whoWritesThisHasARowForEachLine(String on) {
        engine = on;
        DebugWriters writers = new DebugWriters("Vitals.hp", entity(6));
        call(client(), writers);
        List.of("hurt 6", "heal 6", "hurt 6", "late 6", "hurt 7").forEach(write -> game.ask(engine + " " + write));
        assertThat(call(client(), writers).writers())
                .extracting(row -> markOf(row.change()) + " " + row.count())
                .hasSize(3)
                .contains("hurt 2", "late 1");
    }

    @Test
    void withNothingWatchedTheGameRunsItsOwnCode() {
        engine = "artemis";
        breakOn("changed(Vitals.armour)");
        assertThat(game.ask("artemis probe 0")).isEqualTo("1");
        call(client(), new DebugClear(null));
        eventually().until(() -> game.ask("artemis probe 0").equals("0"));
    }

    @Test
    void aFieldOfAnyObjectIsWatchedToo() {
        engine = "ashley";
        breakOn("changed(system:Tamper/level.speed)");
        assertThat(marksOf("speed 0")).containsExactly("speed");
        breakOn("changed(static:" + WritesGame.class.getName() + "/score)");
        assertThat(hitsOf("score 0")).singleElement().satisfies(hit -> {
            assertThat(markOf(hit.change())).isEqualTo("score");
            assertThat(hit.change().entity()).isNull();
            assertThat(hit.change().now()).isEqualTo(Value.of(1));
        });
        assertThat(failure(client().call(new DebugBreak("changed(system:Tamper/level.sped)", null, null))))
                .hasMessageContaining("has no sped");
    }
}
