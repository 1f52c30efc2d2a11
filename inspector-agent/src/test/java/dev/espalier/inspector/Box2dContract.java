package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldCopyCall;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPaste;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.NumericComponentType;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.physics.PhysicsGame;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for Box2D bodies on every engine. All tests of a subclass share one game, whose asserts would end it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
abstract class Box2dContract {
    static final String START = "1@10,1 2@20,2 3@30,3";

    GameProcess game;
    WorldClient client;

    abstract String engine();

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        System.setProperty("espalier.home", folder.toString());
        String agent = "-javaagent:" + AgentAttacher.agentJar().orElseThrow() + "=timeout=60s";
        String ownEngine = switch (engine()) {
            case "espalier" -> GameProcess.pathOf(World.class, Registry.class, JsonFactory.class);
            case "fleks" -> GameProcess.pathOf(com.github.quillraven.fleks.World.class, kotlin.Unit.class);
            default -> GameProcess.pathOf(com.artemis.World.class);
        };
        game = new GameProcess(
                folder,
                agent,
                "-XX:ErrorFile=" + folder.resolve("crash.log"),
                "-cp",
                AshleyIT.classPath() + File.pathSeparator + ownEngine,
                PhysicsGame.class.getName(),
                engine());
        client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        client.close();
        try (GameProcess ending = game) {
            assertThat(ending.finish()).doesNotContain("Espalier:", "Exception");
        }
    }

    @BeforeEach
    void reset() {
        game.ask("reset destroy");
    }

    List<String> query(String expr) {
        return call(client, new WorldQuery(expr, 0, 999, null)).rows().stream()
                .map(QueryRow::entity)
                .toList();
    }

    String entity(int number) {
        return query("Place.number == " + number).get(0);
    }

    Value body(String entity, String path) {
        return at(call(client, new WorldGet(entity)).components(), "Physics.body" + path);
    }

    static List<Edit> edits(String json) {
        return JsonValueReader.parse("[" + json.replace('\'', '"') + "]").asList().stream()
                .map(Edit::fromValue)
                .toList();
    }

    static String set(String entity, String path, String value) {
        return "{'op': 'set', 'entity': '%s', 'component': 'Physics', 'path': 'body%s', 'value': %s}"
                .formatted(entity, path, value);
    }

    static String destroy(String entity) {
        return "{'op': 'destroy', 'entity': '" + entity + "'}";
    }

    static String duplicate(String entity) {
        return "{'op': 'duplicate', 'entities': ['" + entity + "']}";
    }

    List<Edit> patch(String json) {
        return undo(edits(json));
    }

    List<Edit> undo(List<Edit> edits) {
        return call(client, new WorldPatch(edits)).undo();
    }

    RpcException refusal(List<Edit> edits) {
        return failure(client.call(new WorldPatch(edits)));
    }

    /** Long enough for the game's queue of bodies to destroy, and for undo to trust a body that is still there. */
    void letTicksPass() {
        long start = at(call(client, raw("world.info", "{}")), "tick").asLong();
        eventually()
                .pollInterval(Duration.ofMillis(5))
                .until(() -> at(call(client, raw("world.info", "{}")), "tick").asLong() > start + 35);
    }

    String census() {
        return game.ask("census");
    }

    @Test
    void aBodyIsAValueThatQueriesRead() {
        String third = entity(3);
        assertThat(body(third, ".type")).isEqualTo(Value.of("DynamicBody"));
        assertThat(body(third, ".position").toString()).isEqualToIgnoringWhitespace("{\"x\": 30.0, \"y\": 3.0}");
        assertThat(body(third, ".fixtures").asList().stream()
                        .map(fixture ->
                                at(fixture, "shape").asStruct().get("$type").asText()))
                .containsExactly("Circle", "Polygon", "Polygon", "Edge", "Chain");
        assertThat(body(third, ".fixtures[4].shape.loop").asBoolean()).isTrue();
        assertThat(body(third, ".massOverride.mass").asFloat()).isEqualTo(40);
        assertThat(body(entity(1), ".massOverride").isNull()).isTrue();
        assertThat(body(third, ".userData").toString()).contains(third);
        assertThat(query("Physics.body.position.x > 25")).containsExactly(third);
    }

    @Test
    void aNewMassAndANewCircleAreOnesThatBox2dTakes() {
        String third = entity(3);
        Schema schema = call(client, new RegistrySchema());
        Value mass = schema.defaultOf(schema.find("box2d.BodyMass").field("mass"));
        Value radius = schema.defaultOf(schema.find("box2d.Circle").field("radius"));

        patch(set(third, ".fixtures[0].shape.radius", radius.toString()));
        patch(set(third, ".massOverride.mass", mass.toString()));

        assertThat(body(third, ".mass").asFloat()).isEqualTo(1);
        assertThat(body(third, ".fixtures[0].shape.radius").asFloat()).isEqualTo(0.5f);
    }

    @Test
    void readingLeavesTheVectorThatTheGameGotFromAGetter() {
        game.ask("scratch 1");
        assertThat(body(entity(1), ".position.x").asFloat()).isEqualTo(10);
        assertThat(game.ask("scratched")).isEqualTo("(77.0,88.0)");
    }

    @Test
    void anEditWakesTheBodyAndUndoPutsBackAllThatItChanged() {
        String third = entity(3);
        game.ask("sleep 3");
        patch(set(third, ".linearVelocity", "{'x': 2, 'y': 0}"));
        assertThat(game.ask("awake 3")).isEqualTo("true");
        Value before = body(third, "");
        for (String[] edit : new String[][] {
            {".position.x", "-5.0"},
            {".type", "'StaticBody'"},
            {".massOverride", "null"},
            {".fixtures[0].shape.radius", "3.0"},
            {".fixtures[0].filter.maskBits", "4"},
            {".fixtures[1].shape", "{'$type': 'Circle', 'radius': 2.0, 'center': {'x': 0.0, 'y': 0.0}}"},
            {".fixtures[4].shape.vertices[0].x", "-1.0"},
            {".fixtures", "[]"}
        }) {
            List<Edit> back = patch(set(third, edit[0], edit[1]));
            assertThat(body(third, edit[0]).toString()).isEqualToIgnoringWhitespace(edit[1].replace('\'', '"'));
            undo(undo(undo(back)));
            assertThat(body(third, "")).as(edit[0]).isEqualTo(before);
        }
        // Box2D starts this triangle at another vertex afterwards.
        undo(patch(set(third, ".fixtures[2].shape.vertices[2].x", "5")));
        undo(patch("{'op': 'item', 'entity': '" + third
                + "', 'component': 'Physics', 'path': 'body.fixtures', 'action': 'remove', 'at': 0}"));
        assertThat(body(third, "")).isEqualTo(before);
        assertThat(census()).isEqualTo(START);
    }

    @Test
    void valuesThatBox2dCannotTakeAreRefusedAndThePatchLeavesNothing() {
        String third = entity(3);
        Value before = body(third, "");
        for (String[] edit : new String[][] {
            {".position.x", "'NaN'", "needs a number"},
            {".angle", "'Infinity'", "needs a number"},
            {".linearDamping", "-1", "from 0"},
            {".fixtures[0].density", "-1", "from 0"},
            {".fixtures[0].shape.radius", "0", "from 0.001"},
            {".fixtures[0].shape", "null", "null"},
            {".fixtures[2].shape.vertices", "[{'x': 0, 'y': 0}, {'x': 1, 'y': 1}, {'x': 2, 'y': 2}]", "convex"},
            {".fixtures[2].shape.vertices", "[{'x': 0, 'y': 0}, {'x': 0.03, 'y': 0}, {'x': 0, 'y': 1}]", "apart"},
            {".fixtures[4].shape.vertices[0]", "{'x': 1, 'y': 3}", "neighbour"},
            {".massOverride.mass", "0", "from 0.0001"},
            {".mass", "3", "read-only"},
            {"", "null", "body"}
        }) {
            assertThat(refusal(edits(set(third, ".position.y", "9") + "," + duplicate(third) + ","
                            + set(third, edit[0], edit[1]))))
                    .hasMessageContaining(edit[2]);
            assertThat(body(third, "")).as(edit[0]).isEqualTo(before);
        }
        assertThat(game.ask("bodies")).isEqualTo("4");
    }

    @Test
    void duplicatePasteAndGraftBuildRealBodiesThatNameTheirOwnEntities() {
        String third = entity(3);
        Value.Struct original = body(third, "").asStruct();
        byte[] pack =
                call(client, new WorldPack("pack", List.of(third), false, null)).bytes();
        byte[] scene = call(client, new WorldPack("scene", List.of(third), false, null))
                .bytes();
        String token = call(client, new WorldCopyCall(List.of(third)));
        assertThat(game.ask("bodies")).isEqualTo("4");
        List<Edit> back = new ArrayList<>(patch(duplicate(third)));
        patch(destroy(third));
        back.addAll(call(client, new WorldPaste(token)).undo());
        back.addAll(call(client, new WorldGraft(pack, null, null, false, false)).undo());
        back.addAll(
                call(client, new WorldGraft(scene, null, null, false, false)).undo());
        assertThat(census()).isEqualTo(START + " 3@30,3".repeat(3));
        for (String copy : query("Place.number == 3")) {
            assertThat(body(copy, "").toString())
                    .isEqualTo(original.toString().replace('"' + third + '"', '"' + copy + '"'));
        }
        game.ask("run");
        eventually().until(() -> !game.ask("touching").equals("0"));
        undo(back);
        assertThat(census()).isEqualTo("1@10,1 2@20,2");
    }

    @Test
    void aGraftIntoAnEmptiedWorldFindsThePhysicsWorld() {
        byte[] pack = call(client, new WorldPack("pack", null, false, null)).bytes();
        List.of(1, 2, 3).forEach(number -> game.ask("kill " + number));
        call(client, new WorldGraft(pack, null, null, false, false));
        assertThat(census()).isEqualTo(START);
    }

    @Test
    void aPackOpensWithNoGameAndDrawsItsBodies() {
        byte[] pack = call(client, new WorldPack("pack", null, false, null)).bytes();
        try (FileClient file =
                FileClient.of(ArchiveFiles.open(pack, null, "game").world())) {
            assertThat(call(file, new WorldQuery("Physics.body.fixtures[0].density == 2", 0, 9, null))
                            .rows())
                    .hasSize(3);
            ViewportFrame frame = call(file, ViewportRequest.dots(null).call());
            assertThat(frame.bodies().all().stream().map(body -> body.parts().size()))
                    .containsExactlyInAnyOrder(2, 2, 5);
            assertThat(frame.nodes().stream().map(node -> node.world().tx()))
                    .containsExactlyInAnyOrder(10.0, 20.0, 30.0);
        }
    }

    @Test
    void theViewportGetsEveryBodyAndJointAtTheScaleOfTheGamesOwnPositions() {
        game.ask("join Distance 1 2");
        String place = call(client, ViewportRequest.dots(null).call()).types().stream()
                .map(NumericComponentType::name)
                .filter(name -> name.endsWith(".Place"))
                .findAny()
                .orElseThrow();
        ViewportFrame frame = call(
                client,
                ViewportRequest.dots(new PositionFields(place, FieldPath.parse("x"), FieldPath.parse("y")))
                        .call());
        assertThat(frame.bodies().unitsPerMetre()).isEqualTo(32);
        assertThat(frame.bodies().of(HandleBits.parse(entity(3))))
                .singleElement()
                .satisfies(body -> assertThat(body.parts()).hasSize(5));
        assertThat(frame.bodies().all())
                .filteredOn(body -> body.entity() == HandleBits.NONE)
                .as("the wall")
                .hasSize(1);
        assertThat(frame.bodies().all().stream().flatMap(body -> body.joints().stream()))
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "queue", "leave"})
    void deletingLeavesNoGhostAndUndoBringsBackTheBodyWithItsJoints(String listener) {
        game.ask("reset " + listener);
        for (String kind : "Distance Friction Motor Prismatic Pulley Revolute Rope Weld Wheel".split(" ", -1)) {
            game.ask("join " + kind + " 2 3");
        }
        game.ask("join Revolute 1 2");
        String joints = game.ask("joints");
        String second = entity(2);
        String third = entity(3);
        Value before = body(third, "");
        for (boolean late : List.of(true, false)) {
            for (List<String> patches : List.of(
                    List.of(destroy(third)),
                    List.of(destroy(second), destroy(third)),
                    List.of(destroy(third) + "," + destroy(second)))) {
                Deque<List<Edit>> undos = new ArrayDeque<>();
                patches.forEach(edit -> undos.push(patch(edit)));
                if (late) {
                    assertThat(census()).doesNotContain("ghost", "3@");
                    letTicksPass();
                    // This reuses the object of a destroyed body.
                    game.ask("spawn 4");
                }
                undos.forEach(this::undo);
                game.ask("kill 4");
                letTicksPass();
                assertThat(census()).isEqualTo(START);
                assertThat(body(third, "")).isEqualTo(before);
                assertThat(game.ask("joints")).isEqualTo(joints);
            }
        }
    }

    @Test
    void aBodyThatTheGameLeavesComesBackAsTheSameObject() {
        game.ask("reset leave");
        String identity = game.ask("identity 1");
        List<Edit> back = patch("{'op': 'remove', 'entity': '" + entity(1) + "', 'component': 'Physics'}");
        assertThat(census()).isEqualTo("2@20,2 3@30,3");
        letTicksPass();
        undo(back);
        assertThat(census()).isEqualTo(START);
        assertThat(game.ask("identity 1")).isEqualTo(identity);
    }

    @Test
    void aJointThatCannotBeMadeAgainIsAskedAbout() {
        game.ask("join Mouse 1 2");
        assertThat(refusal(edits(set(entity(2), ".type", "'KinematicBody'")))).hasMessageContaining("mouse joint");
        RpcException question = refusal(edits(destroy(entity(2))));
        assertThat(question.reason()).isEqualTo("IRREVERSIBLE");
        assertThat(question).hasMessageContaining("MouseJoint");
        call(client, new WorldPatch(edits(destroy(entity(2))), true));
        assertThat(census()).isEqualTo("1@10,1 3@30,3");
    }

    @Test
    void anEntityThatOnlyRefersToABodyNeitherCopiesNorRemovesIt() {
        game.ask("follow 1");
        String follower = query("Follow.target.position.x == 10").get(0);
        patch(duplicate(follower));
        undo(patch(destroy(follower)));
        patch(destroy(follower));
        assertThat(census()).isEqualTo(START);
        assertThat(game.ask("bodies")).isEqualTo("4");
    }

    @Test
    void aFreedBodyReadsAsGoneAndIsNeverWritten() {
        String first = entity(1);
        List<Edit> back = patch(set(first, ".type", "'KinematicBody'"));
        game.ask("free 1");
        assertThat(body(first, "").toString()).contains("cannot be used", "destroyed");
        assertThat(query("Physics.body.position.x < 15")).isEmpty();
        assertThat(refusal(edits(set(first, ".position.x", "0")))).hasMessageContaining("destroyed");
        assertThat(refusal(edits(duplicate(first)))).hasMessageContaining("destroyed");
        assertThat(refusal(back)).hasMessageContaining("destroyed");
        assertThat(refusal(edits(destroy(first))).reason()).isEqualTo("IRREVERSIBLE");

        // The first entity's component now has the object of the fourth's body.
        game.ask("spawn 4");
        assertThat(game.ask("identity 4")).isEqualTo(game.ask("identity 1"));
        assertThat(refusal(edits(set(first, ".position.x", "0")))).hasMessageContaining("another entity's");
        assertThat(refusal(back)).hasMessageContaining("another entity's");
        assertThat(refusal(edits(destroy(first))).reason()).isEqualTo("IRREVERSIBLE");
        assertThat(body(entity(4), ".type")).isEqualTo(Value.of("DynamicBody"));
        assertThat(body(entity(4), ".position.x").asFloat()).isEqualTo(40);
    }

    @Test
    void aDisposedWorldIsNeverTouched() {
        String first = entity(1);
        String token = call(client, new WorldCopyCall(List.of(first)));
        List<Edit> back = patch(destroy(entity(2)));
        game.ask("dispose");
        assertThat(body(first, "").toString()).contains("cannot be used", "disposed");
        assertThat(refusal(edits(set(first, ".angle", "1")))).hasMessageContaining("disposed");
        assertThat(refusal(back)).hasMessageContaining("disposed");
        assertThat(failure(client.call(new WorldPaste(token)))).hasMessageContaining("disposed");
        assertThat(call(client, ViewportRequest.dots(null).call()).bodies().all())
                .isEmpty();
    }

    @Test
    void aLockedWorldIsNeverTouched() {
        String first = entity(1);
        game.ask("lock");
        game.awaitOutput("locked");
        try {
            assertThat(body(first, "").toString()).contains("middle of a step");
            for (String edit : List.of(set(first, ".angle", "1"), duplicate(first), destroy(first))) {
                assertThat(refusal(edits(edit))).hasMessageContaining("middle of a step");
            }
        } finally {
            game.ask("unlock");
        }
    }

    @Test
    void theSystemThatOverwritesAnEditIsNamedButMotionIsNoOverwrite() {
        String first = entity(1);
        Supplier<String> notices = () ->
                call(client, raw("world.info", "{}")).asStruct().get("faults").toString();
        letTicksPass();
        String before = notices.get();
        game.ask("run");
        patch(set(first, ".linearVelocity.x", "-1"));
        patch(set(first, ".position.x", "5"));
        letTicksPass();
        assertThat(notices.get()).isEqualTo(before);
        patch("{'op': 'set', 'entity': '" + entity(2) + "', 'component': 'Place', 'path': 'x', 'value': 1}");
        eventually().untilAsserted(() -> assertThat(notices.get()).contains("SyncSystem overwrote Place.x"));
    }

    @Test
    void breakpointsAndRecordingsFollowABody() {
        String first = entity(1);
        call(client, raw("rewind.start", "{}"));
        Value id = at(
                call(client, raw("debug.break", "{\"expr\": \"Physics.body.position.y < -1\", \"stop\": \"never\"}")),
                "id");
        patch(set(first, ".linearVelocity.y", "-30"));
        game.ask("run");
        eventually()
                .until(() -> !call(client, raw("debug.hits", "{\"id\": " + id + "}"))
                        .asList()
                        .isEmpty());
        call(client, raw("debug.clear", "{}"));
        eventually()
                .untilAsserted(() -> assertThat(call(client, raw("rewind.history", "{\"entity\": \"" + first + "\"}"))
                                .toString())
                        .contains("body.position.y"));
        call(client, raw("rewind.stop", "{\"discard\": true}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"destroy", "queue", "leave"})
    void randomEditsDeletesUndosAndDestroysKeepEveryEntityWithABodyOfItsOwn(String listener) {
        long seed = Long.getLong("seed", 13) + listener.length();
        Random random = new Random(seed);
        game.ask("reset " + listener);
        game.ask("join Revolute 1 2");
        game.ask("run");
        List<List<Edit>> undos = new ArrayList<>();
        int applied = 0;
        for (int turn = 0; turn < Integer.getInteger("turns", 40); turn++) {
            List<String> entities = query("Physics");
            int choice = entities.size() < 2 ? 0 : random.nextInt(entities.size() > 8 ? 1 : 0, 12);
            String entity = choice == 0 ? "" : entities.get(random.nextInt(entities.size()));
            if (choice <= 1) {
                game.ask(choice == 0 ? "spawn " + (3 + random.nextInt(4)) : "kill " + (1 + random.nextInt(6)));
                continue;
            }
            List<Edit> edits = choice <= 4 && !undos.isEmpty()
                    ? undos.remove(random.nextBoolean() ? undos.size() - 1 : random.nextInt(undos.size()))
                    : edits(
                            choice == 5
                                    ? destroy(entity)
                                    : choice == 6 ? duplicate(entity) : RandomBodyEdits.next(random, entity));
            try {
                undos.add(undo(edits));
                applied++;
            } catch (CompletionException e) {
                assertThat(((RpcException) e.getCause()).reason())
                        .as("seed %d: %s: %s", seed, edits, e)
                        .isIn("BAD_VALUE", "NO_SUCH_FIELD", "NO_SUCH_ENTITY", "NO_SUCH_COMPONENT");
            }
            assertThat(census())
                    .as("seed %d, after %s", seed, edits)
                    .doesNotContain("ghost", "freed", "unlinked", "NaN");
        }
        assertThat(applied).isGreaterThan(10);
    }
}
