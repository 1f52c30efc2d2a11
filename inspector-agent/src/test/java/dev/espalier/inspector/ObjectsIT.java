package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.failure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.MethodRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectChild;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectGet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectMethods;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPage;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPlot;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectRootsCall;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSearch;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectSet;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ParameterRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.RootRow;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.SystemQueries;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.Tweak;
import dev.espalier.ecs.internal.inspect.protocol.TweakMessages.WorldTweak;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.AshleyGame;
import dev.espalier.inspector.games.ObjectsGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code object} methods, on a game in a second JVM that has a world of each engine. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class ObjectsIT {
    private static final String STATICS = "static:" + ObjectsGame.class.getName();
    private static final String FACTS = "1.5 1.5 (1.0,2.0) [a, b] 2 9 2 -10.0 0.0 0 3";
    private static final List<String> ENGINES = List.of("ashley", "artemis", "espalier", "fleks");

    private final Map<String, WorldClient> clients = new HashMap<>();
    private GameProcess game;
    private WorldClient client;

    @BeforeAll
    void start(@TempDir Path home) throws Exception {
        System.setProperty("espalier.home", home.toString());
        game = new GameProcess(
                home, "-Xmx400m", "-cp", System.getProperty("java.class.path"), ObjectsGame.class.getName());
        game.awaitOutput("ready");
        attach("timeout=60s");
    }

    private void attach(String options) throws Exception {
        assertThat(AgentAttacher.attach(game.process.pid(), options).problems()).isEmpty();
        Calls.eventually()
                .until(
                        RunningWorlds::list,
                        worlds -> worlds.stream()
                                .map(RunningWorld::engine)
                                .toList()
                                .containsAll(ENGINES))
                .forEach(world -> clients.put(world.engine(), RemoteClient.connect(world.url())));
        client = clients.get("ashley");
    }

    private void reattach(String options) throws Exception {
        clients.values().forEach(WorldClient::close);
        AgentAttacher.detach(game.process.pid());
        attach(options);
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        clients.values().forEach(WorldClient::close);
        try (GameProcess ending = game) {
            ending.finish();
        }
    }

    private ObjectPage get(String root, String path) {
        return call(client, new ObjectGet(root, FieldPath.parse(path), null, null));
    }

    private static Value json(String text) {
        return JsonValueReader.parse(text.replace('\'', '"'));
    }

    private static ObjectSet setting(String root, String path, String value) {
        return new ObjectSet(root, FieldPath.parse(path), json(value));
    }

    private static ObjectCall calling(String root, String path, String method, String arguments) {
        return new ObjectCall(
                root, FieldPath.parse(path), method, json("[" + arguments + "]").asList());
    }

    private Value callLevel(String method, String arguments) {
        return call(client, calling("game", "screen", method, arguments)).result();
    }

    private String facts() {
        return callLevel("facts", "").asText();
    }

    private String refusal(RpcCall<?> request) {
        return failure(client.call(request)).reason();
    }

    private String hero() {
        return ((Value.Ref) get("game", "screen.hero").summary().value()).target();
    }

    @ParameterizedTest
    @CsvSource({
        "ashley,AshleyRules,'Unit, !Frozen'",
        "artemis,ArtemisRules,Spark",
        "fleks,FleksRules,Ember",
        "espalier,EspalierRules,'Limits, !Frozen'"
    })
    void eachEngineHasTheApplicationItsSystemsAndTheStatics(String engine, String system, String query) {
        WorldClient world = clients.get(engine);
        assertThat(call(world, new ObjectRootsCall()))
                .extracting(RootRow::root)
                .contains("game", "system:" + system, STATICS);
        assertThat(call(world, new SystemQueries(system))).containsExactly(query);

        ObjectGet speed = new ObjectGet("system:" + system, FieldPath.parse("speed"), null, null);
        List<Edit> undo = call(world, setting("system:" + system, "speed", "4")).undo();
        assertThat(call(world, speed).summary().value().asFloat()).isEqualTo(4);
        call(world, new WorldPatch(undo));
        assertThat(call(world, speed).summary().value().asFloat()).isEqualTo(1.5f);
        assertThat(call(world, calling(STATICS, "", "twice", "21")).result()).isEqualTo(Value.of(42));
    }

    @Test
    void editsReachTheGameAndAreUndoneAndRedone() {
        List<Edit> undo = new ArrayList<>();
        for (ObjectSet edit : List.of(
                setting("system:AshleyRules", "speed", "3"),
                setting("game", "screen.wind", "{'x': 5, 'y': 6}"),
                setting("game", "screen.names[1]", "'c'"),
                setting("game", "screen.scores.ANGRY", "7"),
                setting("game", "screen.limits.high", "8"),
                setting(STATICS, "difficulty", "5"),
                setting("game", "screen.physics.gravity.y", "-2"),
                setting("game", "screen.crate.position.x", "4"),
                setting("game", "screen.camera.position.x", "6"),
                setting(hero(), "Unit.countdown.left", "1"))) {
            undo.addAll(0, call(client, edit).undo());
        }
        String edited = "3.0 1.5 (5.0,6.0) [a, c] 7 8 5 -2.0 4.0 -6 1";
        assertThat(facts()).isEqualTo(edited);
        List<Edit> redo = call(client, new WorldPatch(undo)).undo();
        assertThat(facts()).isEqualTo(FACTS);
        List<Edit> again = call(client, new WorldPatch(redo)).undo();
        assertThat(facts()).isEqualTo(edited);
        call(client, new WorldPatch(again));
    }

    @Test
    void aTweakOfAStaticOrOfACopiedValueIsAppliedOnce() {
        List<Tweak> tweaks = List.of(
                new Tweak(null, STATICS, FieldPath.parse("difficulty"), json("5")),
                new Tweak(null, "game", FieldPath.parse("screen.physics.gravity.y"), json("-2")));
        call(client, new WorldTweak("a", tweaks));
        assertThat(facts()).contains(" 5 -2.0 ");

        call(client, setting(STATICS, "difficulty", "2"));
        call(client, setting("game", "screen.physics.gravity.y", "-10"));
        assertThat(facts()).isEqualTo(FACTS);
        call(client, new WorldTweak("a", List.of()));
    }

    @Test
    void aComponentsOwnFieldIsSetByAnOrdinaryEdit() {
        List<Edit> undo = call(client, setting(hero(), "Unit.hp", "41")).undo();
        assertThat(undo).containsExactly(Edit.set(hero(), "Unit", FieldPath.parse("hp"), Value.of(40)));
        call(client, new WorldPatch(undo));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "screen.wind | {'x': 5, 'y': 'far'} | BAD_VALUE",
                "screen.wind | {'x': 5, 'z': 1} | NO_SUCH_FIELD",
                "screen.wind | null | READ_ONLY",
                "screen.names[0] | 5 | BAD_VALUE",
                "screen.tint.r | 0 | BAD_VALUE",
                "screen.physics.addr | 0 | READ_ONLY",
                "screen.freed.position.x | 1 | NO_SUCH_FIELD",
                "screen.artemis.delta | 1 | READ_ONLY",
                "screen.espalier.local | null | NO_SUCH_FIELD"
            })
    void aRefusedSetChangesNothing(String path, String value, String reason) {
        assertThat(refusal(setting("game", path, value))).isEqualTo(reason);
        assertThat(facts()).isEqualTo(FACTS);
    }

    @Test
    void aSetThatMakesASystemThrowIsTakenBack() {
        // The answer waits only briefly for the next frame, so on a slow machine it may precede the rollback.
        Calls.get(client.call(setting("system:AshleyRules", "state", "null")).handle((result, failure) -> true));
        game.awaitOutput("AshleyRules threw, so the latest edit is being taken back");
        Calls.eventually()
                .until(() ->
                        get("system:AshleyRules", "state").summary().value().equals(Value.of("CALM")));

        List<Edit> undo =
                call(client, setting("system:AshleyRules", "state", "'ANGRY'")).undo();
        assertThat(get("system:AshleyRules", "state").summary().form().constants())
                .containsExactly("CALM", "ANGRY");
        call(client, new WorldPatch(undo));
    }

    @ParameterizedTest
    @ValueSource(strings = {"array", "list", "gdxArray", "map", "gdxMap"})
    void aMillionItemsComeInPages(String field) {
        FieldPath path = FieldPath.parse("screen.crowd." + field);
        ObjectPage first = call(client, new ObjectGet("game", path, 0, 3));
        assertThat(first.summary().total()).isEqualTo(ObjectsGame.MANY);
        assertThat(first.children()).hasSize(3);
        assertThat(call(client, new ObjectGet("game", path, 0, Integer.MAX_VALUE))
                        .children())
                .hasSize(1000);

        List<ObjectChild> last = call(client, new ObjectGet("game", path, ObjectsGame.MANY - 2, 5))
                .children();
        assertThat(last).hasSize(2).doesNotContainAnyElementsOf(first.children());
        assertThat(get("game", last.get(1).path().toString()).summary())
                .isEqualTo(last.get(1).summary());
    }

    /** What the game's thread allocates stands for its work, and unlike time does not depend on the machine's load. */
    @Test
    void openingAMillionItemsAllocatesNoMoreThanOpeningAFew() {
        List<String> paths = Stream.of("", ".array", ".list", ".gdxArray", ".map", ".gdxMap")
                .map(field -> "screen.crowd" + field)
                .toList();
        paths.forEach(path -> get("game", path));
        for (String path : paths) {
            long before = callLevel("allocated", "").asLong();
            get("game", path);
            assertThat(callLevel("allocated", "").asLong() - before).as(path).isLessThan(ObjectsGame.MANY);
        }
    }

    @Test
    void showingAndSearchingRunNoneOfTheGamesCode() {
        Deque<String> waiting = new ArrayDeque<>(List.of("screen.traps"));
        List<String> shown = new ArrayList<>();
        while (!waiting.isEmpty()) {
            get("game", waiting.remove()).children().stream()
                    .filter(child -> !child.name().startsWith("this$"))
                    .forEach(child -> {
                        shown.add(child.path().toString());
                        waiting.add(child.path().toString());
                    });
        }
        assertThat(shown)
                .contains(
                        "screen.traps.wrappedPlain[0].count",
                        "screen.traps.hashed[0][1].count",
                        "screen.traps.sorted[0].count",
                        "screen.traps.gdxSet[0].count",
                        "screen.traps.optional.value.count");
        assertThat(call(client, new ObjectSearch("WIND", null)).found())
                .extracting(found -> found.root() + " " + found.path())
                .contains("game screen.wind");
        assertThat(get(STATICS, "unaskedCalls").summary().value()).isEqualTo(Value.of(0));
    }

    @Test
    void staticsAndCallsReachNeitherTheJdkNorAClassThatIsNotInitialised() {
        for (String type : List.of(
                "java.lang.System",
                "com.artemis.World",
                "dev.espalier.ecs.World",
                ObjectsGame.class.getName() + ".Dormant",
                AshleyGame.class.getName())) {
            assertThat(refusal(new ObjectGet("static:" + type, null, null, null)))
                    .isEqualTo("NO_SUCH_TYPE");
            assertThat(refusal(calling("static:" + type, "", "wake", ""))).isEqualTo("NO_SUCH_TYPE");
        }
        assertThat(call(client, new ObjectRootsCall()))
                .extracting(RootRow::root)
                .noneMatch(root -> root.contains("Dormant") || root.contains("java."));
        assertThat(refusal(calling("game", "", "getClass", ""))).isEqualTo("NO_SUCH_MEMBER");
        assertThat(refusal(calling("game", "screen.scores", "clear", ""))).isEqualTo("NO_SUCH_MEMBER");
        assertThat(refusal(calling("game", "screen", "use", "'ONLY'"))).isEqualTo("BAD_VALUE");
        assertThat(refusal(setting(STATICS, "TITLE", "'other'"))).isEqualTo("READ_ONLY");
        call(client, new ObjectMethods("game", FieldPath.parse("screen")));
        assertThat(get(STATICS, "initialised").summary().value()).isEqualTo(Value.of(""));
    }

    @Test
    void aCallTakesValuesEntitiesAndTheGamesObjects() {
        Value spawned = callLevel("spawn", "77");
        assertThat(call(client, new WorldQuery("Unit.hp == 77", 0, 9, null)).rows())
                .extracting(row -> (Value) new Value.Ref(row.entity()))
                .containsExactly(spawned);
        assertThat(callLevel(
                        "describe",
                        "'ANGRY', {'x': 3}, " + spawned + ", {'$root': 'game', 'path': 'screen.traps.plain'}"))
                .isEqualTo(Value.of("ANGRY 3.0 77 true"));
        assertThat(call(client, new ObjectMethods("game", FieldPath.parse("screen"))))
                .filteredOn(method -> method.name().equals("describe"))
                .flatExtracting(MethodRow::parameters)
                .extracting(ParameterRow::name)
                .containsExactly("mood", "at", "entity", "touchy");

        assertThat(callLevel("scale", "1.5")).isEqualTo(Value.of("float"));
        assertThat(refusal(calling("game", "screen", "scale", "1"))).isEqualTo("AMBIGUOUS");
        assertThat(callLevel("scale(int)", "1")).isEqualTo(Value.of("int"));
        assertThat(refusal(calling("game", "screen.freed", "getAngle", ""))).isEqualTo("BAD_VALUE");
        assertThat(failure(client.call(setting("game", "screen.freed.angle", "1"))))
                .hasMessage("screen.freed cannot be used: the game has destroyed it");
    }

    @Test
    void anExceptionFromACallIsReturnedAndTheGameGoesOn() {
        RpcException failure = failure(client.call(calling("game", "screen", "explode", "")));
        assertThat(failure.reason()).isEqualTo("GAME_FAILED");
        assertThat(failure)
                .hasMessageContaining("explode threw AssertionError at ObjectsGame.java")
                .hasMessageContaining("boom");
        assertThat(facts()).isEqualTo(FACTS);
    }

    @Test
    void aNumberIsPlottedAtEachTick() {
        ObjectPlot plot = new ObjectPlot("game", FieldPath.parse("screen.wind.y"));
        assertThat(Calls.eventually().until(() -> call(client, plot).values(), values -> values.size() > 3))
                .containsOnly(json("2.0"));
    }

    @Test
    void readOnlyModeRefusesSetsAndCalls() throws Exception {
        reattach("timeout=60s,readOnly");
        try {
            assertThat(refusal(setting(STATICS, "difficulty", "5"))).isEqualTo("READ_ONLY");
            assertThat(refusal(calling(STATICS, "", "twice", "1"))).isEqualTo("READ_ONLY");
            assertThat(get(STATICS, "difficulty").summary().value()).isEqualTo(Value.of(2));
        } finally {
            reattach("timeout=60s");
        }
    }
}
