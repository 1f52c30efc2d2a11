package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.get;
import static dev.espalier.inspector.testing.Calls.raw;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.CrashReport;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugUndo;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ThrownException;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.SystemRow;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.SystemFaults;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindRestore;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.rewind.PlaybackWorld;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingDiff;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.ecs.internal.inspect.rewind.RecordingPlayback;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds for every adapter. All tests of a subclass share one game, which reports what it sees itself. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
abstract class ForeignGameContract {
    GameProcess game;
    WorldClient client;
    String hero;
    String goblin;

    abstract GameProcess start(Path folder) throws Exception;

    abstract String engine();

    @BeforeAll
    void attach(@TempDir Path folder) throws Exception {
        game = start(folder);
        // Not the home that the game was started with.
        System.setProperty("espalier.home", folder.resolve("tool's hôme").toString());
        game.ask("menu");
        assertThat(AgentAttacher.attach(pid(), "timeout=60s").problems()).isEmpty();
        assertThat(AgentAttacher.awaitWorlds(pid(), Duration.ZERO))
                .as("no world ticks in a menu")
                .isEmpty();
        game.ask("play");
        connect();
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        if (game != null) {
            try (GameProcess ending = game) {
                assertThat(ending.finish()
                                .replaceAll(
                                        "Espalier: .* a client has gone, .*|Espalier: RenderSystem threw.*\\R.*no picture.*",
                                        ""))
                        .doesNotContain("Espalier:", "Exception");
            }
            client.close();
        }
    }

    @BeforeEach
    void populate() {
        game.ask("populate");
        hero = withHp(40);
        goblin = withHp(5);
        game.ask("heard");
    }

    long pid() {
        return game.process.pid();
    }

    void connect() {
        if (client != null) {
            client.close();
        }
        client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());
    }

    String withHp(int hp) {
        List<QueryRow> rows =
                call(client, new WorldQuery("Health.hp == " + hp, 0, 9, null)).rows();
        assertThat(rows).hasSize(1);
        return rows.get(0).entity();
    }

    /** Takes edits as JSON with single quotes, in which HERO and GOBLIN stand for their handles. */
    RpcCall<PatchResult> edits(String json) {
        String text = json.replace('\'', '"').replace("HERO", hero).replace("GOBLIN", goblin);
        return new WorldPatch(JsonValueReader.parse("[" + text + "]").asList().stream()
                .map(Edit::fromValue)
                .toList());
    }

    PatchResult patch(String json) {
        return call(client, edits(json));
    }

    PatchResult undo(PatchResult done) {
        return call(client, new WorldPatch(done.undo()));
    }

    static String set(String entity, String component, String path, String value) {
        return "{'op': 'set', 'entity': '%s', 'component': '%s', 'path': '%s', 'value': %s}"
                .formatted(entity, component, path, value);
    }

    @Test
    void aBreakpointBlamesTheSystemAndHoldsTheGameWhereOnlyFieldsCanBeSet() {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"Health.hp < 0\", \"stop\": \"system\"}")), "id");
        game.ask("poison on");
        eventually()
                .until(() ->
                        !at(call(client, raw("debug.state", "{}")), "heldAfter").isNull());

        Value.Struct hit = at(call(client, raw("debug.hits", "{\"id\": " + id + "}")), "[0]")
                .asStruct();
        assertThat(Stream.of("system", "entity", "old", "new").map(hit::get))
                .containsExactly(Value.of("MoveSystem"), Value.of(goblin), Value.of(5), Value.of(-3));
        assertThat(failure(client.call(edits("{'op': 'destroy', 'entity': 'HERO'}"))))
                .hasMessageContaining("held between two systems");
        patch(set("GOBLIN", "Health", "hp", "6"));
        assertThat(at(call(client, raw("debug.step", "{}")), "heldAfter")).isEqualTo(Value.of("RenderSystem"));

        call(client, raw("debug.clear", "{}"));
        call(client, new WorldResume());
        game.ask("poison off");
        assertThat(game.ask("census")).isEqualTo("40 6>40");
    }

    @Test
    void aTweakReachesEachEntityThatTheGameMakesLater() {
        String tweak = "{\"query\": \"Health.hp == 5\", \"path\": \"Health.hp\", \"value\": 17}";
        call(client, raw("world.tweak", "{\"name\": \"a\", \"tweaks\": [" + tweak + "]}"));
        try {
            assertThat(game.ask("census")).isEqualTo("17>40 40");
            game.ask("populate");
            eventually().until(() -> game.ask("census").equals("17>40 40"));
        } finally {
            call(client, raw("world.tweak", "{\"name\": \"a\", \"tweaks\": []}"));
        }
    }

    @Test
    void whatComesAndGoesOutsideTheSystemsIsCaughtAndLogged() {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"destroyed()\", \"stop\": \"never\"}")), "id");
        long before = at(call(client, raw("debug.log", "{}")), "last").asLong();
        game.ask("replace 5");
        game.ask("census");

        Value.Struct hit = at(call(client, raw("debug.hits", "{\"id\": " + id + "}")), "[0]")
                .asStruct();
        assertThat(Stream.of("entity", "by").map(hit::get)).containsExactly(Value.of(goblin), Value.of("outside"));
        assertThat(at(call(client, raw("debug.log", "{\"after\": " + before + "}")), "rows")
                        .asList())
                .extracting(row -> at(row, "kind").asText() + " " + at(row, "type"))
                .contains("destroyed null", "removed \"Follow\"", "created null");
        call(client, raw("debug.clear", "{}"));
    }

    @Test
    void theWorldCanBeBrowsed() {
        WorldStatus info = call(client, new WorldInfo());

        assertThat(RunningWorlds.list()).extracting(RunningWorld::engine).containsExactly(engine());
        assertThat(info.entities()).isEqualTo(2);
        // The speed belongs to a libGDX application, and not to its engine.
        assertThat(info.capabilities())
                .filteredOn(capability -> !capability.equals("speed"))
                .containsExactly("items", "pause", "record", "restore", "systems");
        assertThat(call(client, new WorldPools()).stream().map(pool -> pool.name() + " " + pool.size()))
                .contains("Body 1", "Follow 1", "Health 2");
        assertThat(call(client, new WorldChildren(null, 0, 9)).rows())
                .hasSize(2)
                .contains(new ChildRow(goblin, "Follow, Health", 0, null, null));
        assertThat(call(client, new WorldQuery("Health, !Follow", 0, 9, "-Health.hp"))
                        .rows())
                .extracting(QueryRow::entity)
                .containsExactly(hero);
        EntityDetail detail = call(client, new WorldGet(goblin));
        assertThat(at(detail.components(), "Follow.target")).isEqualTo(new Value.Ref(hero));
        assertThat(detail.names()).containsKey(hero);
    }

    @Test
    void theGameSeesEditsAndTheirUndo() {
        PatchResult done = patch(set("HERO", "Health", "hp", "7")
                + ", {'op': 'remove', 'entity': 'GOBLIN', 'component': 'Follow'}"
                + ", {'op': 'put', 'entity': 'HERO', 'component': 'Follow', 'value': {'target': {'$entity': 'GOBLIN'}}}"
                + ", {'op': 'create', 'label': 'it', 'components': {'Health': {}}}");

        assertThat(game.ask("census")).isEqualTo("10 5 7>5");
        PatchResult undone = undo(done);
        assertThat(game.ask("census")).isEqualTo("40 5>40");
        undo(undone);
        assertThat(withHp(10)).isEqualTo(done.created().get("it"));
    }

    @Test
    void aDestroyedEntityComesBackAsItWasAndReferencesToItHoldAgain() {
        PatchResult done = patch("{'op': 'destroy', 'entity': 'HERO'}");
        // Whatever the engine pools, it now hands out.
        game.ask("spawn 3");

        assertThat(game.ask("census")).isEqualTo("1 1 1 5>nobody");
        assertThat(game.ask("fact entities")).isEqualTo("4");
        undo(done);
        assertThat(game.ask("census")).isEqualTo("1 1 1 40 5>40");
        assertThat(withHp(40)).isEqualTo(hero);
    }

    @Test
    void aRemovedComponentComesBackThoughItsObjectWasReused() {
        PatchResult done = patch("{'op': 'remove', 'entity': 'GOBLIN', 'component': 'Health'}");
        game.ask("spawn 3");
        undo(done);

        assertThat(game.ask("census")).isEqualTo("1 1 1 40 5>40");
    }

    @Test
    void listenersMeetEachEntityWholeAndHearNothingOfARefusedPatch() {
        String create = "{'op': 'create', 'components': {'Health': {'hp': 3}, 'Follow': {}}}";
        String destroy = "{'op': 'destroy', 'entity': 'GOBLIN'}";
        String refused = String.join(
                ", ", set("GOBLIN", "Health", "hp", "6"), create, destroy, set("HERO", "Health", "hp", "'many'"));

        assertThat(failure(client.call(edits(refused))).reason()).isEqualTo("BAD_VALUE");
        assertThat(game.ask("heard")).isEmpty();
        assertThat(game.ask("census")).isEqualTo("40 5>40");
        assertThat(game.ask("fact entities")).isEqualTo("2");
        patch(create + ", " + destroy);
        assertThat(game.ask("heard").split(", ")).containsExactlyInAnyOrder("came 3 following", "went 5 following");
    }

    @Test
    void aPatchThatMakesAListenerThrowIsTakenBack() {
        assertThat(failure(client.call(edits("{'op': 'create', 'components': {'Health': {'hp': 666}}}"))))
                .hasMessageContainingAll("cursed", "taken back");
        patch(set("GOBLIN", "Health", "hp", "666"));
        assertThat(failure(client.call(edits("{'op': 'destroy', 'entity': 'GOBLIN'}"))))
                .hasMessageContaining("cursed");

        patch(set("GOBLIN", "Health", "hp", "6"));
        assertThat(game.ask("census")).isEqualTo("40 6>40");
    }

    @Test
    void anEditThatMakesASystemThrowIsTakenBackAndTheGameGoesOn() {
        SystemFaults earlier = call(client, new WorldInfo()).faults();
        int before = earlier == null ? 0 : earlier.count();

        patch(set("GOBLIN", "Health", "hp", "6"));
        patch(set("HERO", "Health", "hp", "404"));

        SystemFaults back = eventually()
                .until(() -> call(client, new WorldInfo()).faults(), now -> now != null && now.count() > before);
        assertThat(back.last()).contains("RenderSystem threw", "no picture", "Console.java");
        assertThat(number("renders")).isLessThan(number("renders"));
        assertThat(game.ask("census")).as("the edit before it stays").isEqualTo("40 6>40");
    }

    @Test
    void theGamesOwnExceptionDoesNotRepeatAnUndoneDelete() {
        // A new world, in which no system has thrown yet.
        game.ask("drop");
        get(client.ended());
        connect();
        goblin = withHp(5);
        undo(patch("{'op': 'destroy', 'entity': 'GOBLIN'}"));
        assertThat(number("renders")).isLessThan(number("renders"));

        game.ask("stumble");

        SystemFaults told =
                eventually().until(() -> call(client, new WorldInfo()).faults(), now -> now != null);
        assertThat(game.ask("census")).isEqualTo("40 5>40");
        assertThat(told.last()).contains("Nothing was taken back", "RenderSystem threw");
    }

    private HeldCrash awaitCrash() {
        return Objects.requireNonNull(
                eventually().until(() -> call(client, new DebugState()).crash(), Objects::nonNull));
    }

    @Test
    void aCrashHoldsTheGameWhichCanBeEditedAndGoesOn() {
        int id = call(client, new DebugBreak("threw()", null, null)).id();
        try {
            patch(set("GOBLIN", "Health", "hp", "404"));

            CrashReport crash = awaitCrash().report();
            assertThat(crash.exception())
                    .isEqualTo(new ThrownException("java.lang.IllegalArgumentException", "no picture for that"));
            assertThat(crash.author().system()).isEqualTo("RenderSystem");
            assertThat(crash.change().entity()).isEqualTo(goblin);
            assertThat(crash.change().at().file()).isEqualTo("Console.java");
            assertThat(call(client, new DebugHits(id, 0)))
                    .extracting(hit -> hit.change().kind())
                    .containsExactly("threw");

            call(client, new DebugUndo());
            undo(patch("{'op': 'destroy', 'entity': 'HERO'}"));
            patch("{'op': 'create', 'components': {'Health': {'hp': 3}}}");
            call(client, new WorldResume());

            assertThat(number("renders")).isLessThan(number("renders"));
            assertThat(game.ask("census")).isEqualTo("3 40 5>40");
            assertThat(call(client, new DebugHits(id, 0))).hasSize(1);
        } finally {
            call(client, new DebugClear(id));
            call(client, new WorldResume());
        }
    }

    @Test
    void theEngineGoesOnAfterAListenerHasThrownAmongItsDeferredChanges() {
        int id = call(client, new DebugBreak("threw()", null, null)).id();
        try {
            assertThat(number("renders")).isLessThan(number("renders"));
            game.ask("shock");
            assertThat(awaitCrash().report().exception().message()).isEqualTo("shocking news");
            call(client, new WorldResume());

            game.ask("replace 5");
            assertThat(game.ask("census")).matches("1 1 (1 )?40 99");
            assertThat(number("renders")).isLessThan(number("renders"));
            assertThat(call(client, new DebugHits(id, 0))).hasSize(1);
        } finally {
            call(client, new DebugClear(id));
            call(client, new WorldResume());
        }
    }

    @Test
    void aSearchFindsAWordOfALabel() {
        assertThat(call(client, new WorldQuery("name ~ \"follow\"", 0, 9, null)).rows())
                .extracting(QueryRow::entity)
                .containsExactly(goblin);
    }

    @Test
    void aReusedIdNeverGetsTheEditOfItsEarlierEntity() {
        String stale = goblin;
        String index = stale.substring(0, stale.indexOf('v') + 1);
        game.ask("replace 5");
        // Artemis hands out the id that has been free the longest.
        for (int more = 1;
                call(client, new WorldQuery("", 0, 99_999, null)).rows().stream()
                        .noneMatch(row -> row.entity().startsWith(index));
                more *= 4) {
            game.ask("spawn " + more);
        }

        assertThat(failure(client.call(edits(set(stale, "Health", "hp", "0")))).reason())
                .isEqualTo("NO_SUCH_ENTITY");
        assertThat(game.ask("census")).matches("(1 )*40 99");
    }

    @Test
    void anyRunOfPatchesIsUndoneStepByStep() {
        Random random = new Random(4);
        Deque<PatchResult> done = new ArrayDeque<>();
        Deque<RowPage<QueryRow>> before = new ArrayDeque<>();
        RpcCall<RowPage<QueryRow>> all = new WorldQuery("?Health, ?Follow", 0, 99, null);
        for (int step = 0; step < 30; step++) {
            RowPage<QueryRow> now = call(client, all);
            List<String> alive = now.rows().stream()
                    .map(QueryRow::entity)
                    .filter(it -> !it.equals(hero))
                    .toList();
            String json = random.ints(1 + random.nextInt(3), 0, 6)
                    .mapToObj(kind -> alive.size() < 3
                            ? randomEdit(1, hero, random)
                            : randomEdit(kind, alive.get(random.nextInt(alive.size())), random))
                    .collect(Collectors.joining(", "));
            PatchResult result = get(client.call(edits(json)).exceptionally(refused -> null));
            if (result == null) {
                assertThat(call(client, all)).as(json).isEqualTo(now);
            } else {
                done.push(result);
                before.push(now);
            }
        }

        assertThat(done).hasSizeGreaterThan(10);
        while (!done.isEmpty()) {
            undo(done.pop());
            assertThat(call(client, all)).isEqualTo(before.pop());
        }
        assertThat(game.ask("census")).isEqualTo("40 5>40");
    }

    private static String randomEdit(int kind, String entity, Random random) {
        String reference = "{'target': {'$entity': '" + entity + "'}}";
        return switch (kind) {
            case 0 -> set(entity, "Health", "hp", Integer.toString(random.nextInt(99)));
            case 1 -> "{'op': 'create', 'components': {'Health': {}, 'Follow': " + reference + "}}";
            case 2 -> "{'op': 'destroy', 'entity': '" + entity + "'}";
            case 3 -> "{'op': 'remove', 'entity': '" + entity + "', 'component': 'Health'}";
            case 4 -> "{'op': 'duplicate', 'entities': ['" + entity + "']}";
            default -> "{'op': 'put', 'entity': '" + entity + "', 'component': 'Health', 'value': {'hp': 2}}";
        };
    }

    @Test
    void messyFieldsAreEditedInPlaceAndTheRestIsLeftAlone() {
        String original = game.ask("fact body");
        Value messy = at(call(client, new WorldGet(hero)).components(), "Body.messy");
        PatchResult done = patch(String.join(
                ", ",
                set("HERO", "Body", "messy.position", "{'x': 3, 'y': 4}"),
                set("HERO", "Body", "messy.tint.r", "0"),
                set("HERO", "Body", "messy.items", "['bow', 'rope']"),
                set("HERO", "Body", "messy.keys[0]", "9"),
                set("HERO", "Body", "messy.ammo", "{'arrows': 2}")));

        assertThat(at(messy, "onHit").asStruct().has("$opaque")).isTrue();
        assertThat(messy.toString()).as("a huge array is not sent").hasSizeLessThan(20_000);
        assertThat(game.ask("fact body")).isEqualTo("(3.0,4.0) 00ffffff [bow, rope] [9] {arrows=2} true 200000");
        undo(done);
        assertThat(game.ask("fact body")).isEqualTo(original);
        assertThat(game.ask("heard")).isEmpty();
    }

    @Test
    void aPauseKeepsTheWindowAliveAndTheGamesSwitchesAsTheyWere() {
        long tick = call(client, new WorldPause()).tick();
        int moves = number("moves");
        int renders = number("renders");

        assertThat(number("renders")).isGreaterThan(renders);
        assertThat(game.ask("fact switch")).isEqualTo("true");
        assertThat(call(client, new WorldStep(3)).tick()).isEqualTo(tick + 3);
        assertThat(number("moves")).isEqualTo(moves + 3);
        call(client, new WorldSwitchSystem("MoveSystem", null, true));
        call(client, new WorldSwitchSystem("RenderSystem", null, false));
        assertThat(number("renders")).isEqualTo(number("renders"));
        assertThat(number("moves")).isGreaterThan(moves + 3);
        call(client, new WorldSwitchSystem("MoveSystem", null, false));
        call(client, new WorldSwitchSystem("RenderSystem", null, true));
        connect();
        eventually().until(() -> !call(client, new WorldInfo()).paused());
    }

    private int number(String counter) {
        return Integer.parseInt(game.ask(counter));
    }

    @Test
    void aSystemCanBeSwitchedOff() {
        call(client, new WorldSwitchSystem("MoveSystem", false, null));

        assertThat(number("moves")).isEqualTo(number("moves"));
        assertThat(game.ask("fact switch")).isEqualTo("false");
        assertThat(call(client, new WorldSystems()))
                .containsSubsequence(
                        new SystemRow("MoveSystem", null, List.of(), false, false),
                        new SystemRow("RenderSystem", null, List.of(), true, true));
        call(client, new WorldSwitchSystem("MoveSystem", true, null));
        assertThat(number("moves")).isLessThan(number("moves"));
    }

    @Test
    void aPackOpensWithNoGameAndGraftsBackUnlessAComponentHasAHole() {
        byte[] pack = call(client, new WorldPack("pack", null, false, null)).bytes();
        World offline = new World();
        Archives.unpack(offline, ArchiveSource.of(new ByteArrayInputStream(pack), "game.pack"));
        assertThat(failure(client.call(new WorldGraft(pack, null, null, false, false))))
                .hasMessageContainingAll("onHit", "placeholder");
        assertThat(game.ask("fact entities")).isEqualTo("2");
        byte[] whole = call(client, new WorldPack(null, null, List.of("Health", "Follow"), false, null, false))
                .bytes();
        GraftResult grafted = call(client, new WorldGraft(whole, null, null, false, false));

        assertThat(offline.poolSizes()).containsEntry("Health", 2).containsEntry("Follow", 1);
        patch(set("HERO", "Health", "hp", "41"));
        assertThat(game.ask("census")).isEqualTo("40 41 5>40 5>41");
        call(client, new WorldPatch(grafted.undo()));
        assertThat(game.ask("census")).isEqualTo("41 5>41");
    }

    @Test
    void itIsRecordedAndRestoredAndOpensWithNoGame() {
        Value.Struct none = Value.struct().build();
        call(client, EncodedCall.raw("rewind.start", none));
        long before = call(client, new WorldStep(1)).tick();
        patch(set("HERO", "Health", "hp", "41"));
        long after = call(client, new WorldStep(1)).tick();
        Recording recording =
                call(client, new RewindSave(null, null, false).map(saved -> RecordingFile.read(saved.bytes(), "game")));
        game.ask("replace 5");
        call(client, new WorldStep(1));
        RestoreResult restored = call(client, new RewindRestore(before));
        call(client, new WorldResume());
        call(client, EncodedCall.raw("rewind.stop", none.with("discard", Value.of(true))));

        PlaybackWorld mirror = new PlaybackWorld();
        mirror.show(new RecordingPlayback(recording).at(before));
        assertThat(mirror.world().read(Entity.parse(goblin)).get("Follow").toString())
                .contains(hero);
        assertThat(new RecordingDiff(recording, "Health.hp", 9)
                        .between(before, after)
                        .rows()
                        .toString())
                .contains(hero, "Health.hp 40 -> 41");
        assertThat(game.ask("census")).isEqualTo("40 5>40");
        assertThat(restored.handles()).isEqualTo(Map.of(goblin, withHp(5)));
        assertThat(restored.missed()).allMatch(line -> line.startsWith("Tags and groups"));
    }

    @Test
    void aPackNamesItsSharedObjectsAsEveryOtherFileDoes() {
        byte[] scene = call(client, new WorldPack("scene", null, false, null)).bytes();

        assertThat(new String(scene, UTF_8))
                .contains("\"dev.espalier.ecs.SharedObjects\"")
                .doesNotContain("espalier.agent");
    }

    @Test
    void aGraftKnowsTheBuiltInComponentsThoughTheAgentsClassesAreRelocated() {
        String scene = """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "rat", "components": {"Health": {"hp": 2}, "dev.espalier.ecs.prefabs.PrefabPart": {"id": "a"}}}]}
                """;
        GraftResult grafted = call(client, new WorldGraft(scene.getBytes(UTF_8), null, null, false, false));
        call(client, new WorldPatch(grafted.undo()));

        assertThat(grafted.warnings()).isEmpty();
    }

    @Test
    void aGraftNamesWhatItCannotPlace() {
        String scene = """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "room", "components": {"Weather": {"rain": 1}}},
                  {"id": "rat", "name": "Rat", "parent": "room", "components": {"Health": {"hp": 2}, "Fleas": {}}}]}
                """;
        GraftResult grafted = call(client, new WorldGraft(scene.getBytes(UTF_8), null, null, false, false));

        assertThat(String.join("\n", grafted.warnings())).contains("Weather", "Fleas", "no hierarchy");
        assertThat(call(client, new WorldGet("/Rat")).entity()).isEqualTo(withHp(2));
        call(client, new WorldPatch(grafted.undo()));
        assertThat(game.ask("fact entities")).isEqualTo("2");
    }

    @Test
    void whatTheEngineLacksIsRefusedByName() {
        List<String> lacking = List.of(
                "{'op': 'reparent', 'entity': 'GOBLIN', 'parent': 'HERO'}",
                "{'op': 'put', 'entity': 'globals', 'component': 'Health', 'value': {}}",
                "{'op': 'put', 'entity': 'HERO', 'component': 'Messy', 'value': {}}",
                "{'op': 'put', 'entity': 'HERO', 'component': 'Novel', 'value': {}, 'untyped': true}");

        for (String edit : lacking) {
            RpcException refusal = failure(client.call(edits(edit)));
            assertThat(refusal).as(edit).hasMessageContaining(engine());
            assertThat(refusal.reason()).isEqualTo("UNSUPPORTED");
        }
    }

    @Test
    void theViewportReadsAVectorInAComponent() {
        String type =
                call(client, new RegistrySchema()).candidates("Body").get(0).name();
        String position = "{\"type\": \"" + type + "\", \"x\": \"messy.position.x\", \"y\": \"messy.position.y\"}";
        Value without = call(client, raw("viewport.frame", "{}"));
        Value with = call(client, raw("viewport.frame", "{\"position\": " + position + "}"));

        assertThat(at(with, "data").asText().length())
                .isGreaterThan(at(without, "data").asText().length());
    }

    @Test
    void aNewScreensWorldTakesTheOldOnesPlaceAndNoneIsKeptAlive() {
        game.ask("next");

        assertThat(get(client.ended())).contains("another world");
        connect();
        assertThat(call(client, new WorldInfo()).name()).isEqualTo("world");
        assertThat(call(client, new WorldInfo()).entities()).isEqualTo(1);
        assertThat(failure(client.call(new WorldGet(hero))).reason()).isEqualTo("NO_SUCH_ENTITY");
        game.ask("back");
        eventually().until(() -> game.ask("collected").equals("true"));
        get(client.ended());
        connect();
        assertThat(withHp(40)).isEqualTo(hero);
    }

    @Test
    void attachingTwiceIsHarmlessAndDetachingLeavesNoHookOrThread() throws IOException {
        List<RunningWorld> served = RunningWorlds.list();
        assertThat(AgentAttacher.attach(pid(), "").fresh()).isFalse();
        assertThat(RunningWorlds.list()).isEqualTo(served);
        assertThat(game.ask("fact hooked")).isEqualTo("true");
        call(client, raw("world.pause", "{}"));

        assertThat(AgentAttacher.detach(pid())).isTrue();

        assertThat(get(client.ended())).contains("detached");
        assertThat(RunningWorlds.list()).isEmpty();
        assertThat(number("moves")).isLessThan(number("moves"));
        assertThat(game.ask("fact hooked")).isEqualTo("false");
        eventually().until(() -> game.ask("threads"), "[]"::equals);
        assertThat(AgentAttacher.detach(pid())).isFalse();
        AgentAttacher.attach(pid(), "timeout=60s");
        connect();
        assertThat(withHp(40)).isNotEqualTo(hero);
    }
}
