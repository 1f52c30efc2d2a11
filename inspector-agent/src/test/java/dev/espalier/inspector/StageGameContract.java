package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugUndo;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.HeldCrash;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RestoreResult;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindRestore;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.internal.inspect.rewind.Recording;
import dev.espalier.ecs.internal.inspect.rewind.RecordingDiff;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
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
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds for a libGDX game with no ECS on every back end. All tests of a subclass share one game. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
abstract class StageGameContract {
    static final String TREE =
            "Stage(menu(title Score (Label)) level(hero goblin) box(boxed) scroll(scrolled) split(left))";
    static final String HERO = "/Stage/level/hero";
    static final String BALL = "/Box2D/ball (dynamic body)";

    GameProcess game;
    WorldClient client;

    abstract GameProcess start(Path folder) throws Exception;

    @BeforeAll
    void attachToARunningGame(@TempDir Path folder) throws Exception {
        System.setProperty("espalier.home", folder.toString());
        game = start(folder);
        game.ask("tree");
        attach();
        assertThat(tree()).as("the stage that was there before").isEqualTo(TREE);
    }

    void attach() throws IOException {
        assertThat(AgentAttacher.attach(game.process.pid(), "timeout=60s,name=level")
                        .problems())
                .isEmpty();
        client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        try (GameProcess ending = game) {
            if (ending != null) {
                assertThat(ending.finish().replaceAll("Espalier: Stage.draw threw.*\\R.*no picture.*", ""))
                        .doesNotContain("Espalier:", "Exception");
                client.close();
            }
        }
    }

    @BeforeEach
    void populate() {
        game.ask("next disposing");
        eventually().until(() -> names(null).size() == 2);
    }

    @AfterEach
    void resume() {
        call(client, raw("debug.clear", "{}"));
        call(client, new WorldResume());
    }

    List<ChildRow> children(String parent) {
        return call(client, new WorldChildren(parent, 0, 99)).rows();
    }

    List<String> names(String parent) {
        return children(parent).stream().map(ChildRow::name).toList();
    }

    /** The stage as the world has it, in the form of the game's own answer. */
    String tree() {
        return outline(children(null).stream()
                .filter(row -> row.name().equals("Stage"))
                .findFirst()
                .orElseThrow());
    }

    private String outline(ChildRow row) {
        StringJoiner below = new StringJoiner(" ", "(", ")").setEmptyValue("");
        if (row.children() > 0) {
            children(row.entity()).forEach(child -> below.add(outline(child)));
        }
        return row.name() + below;
    }

    List<QueryRow> query(String expr) {
        return call(client, new WorldQuery(expr, 0, 99, null)).rows();
    }

    List<String> actorsByName() {
        return query("Actor").stream()
                .sorted(Comparator.comparing(QueryRow::name))
                .map(QueryRow::entity)
                .toList();
    }

    String handle(String path) {
        return call(client, new WorldGet(path)).entity();
    }

    Value read(String entity, String path) {
        return at(call(client, new WorldGet(entity)).components(), path);
    }

    /** Takes the value as JSON with single quotes. */
    static Edit set(String entity, String place, String value) {
        String[] parts = place.split("\\.", 2);
        return Edit.set(entity, parts[0], FieldPath.parse(parts[1]), JsonValueReader.parse(value.replace('\'', '"')));
    }

    PatchResult patch(Edit... edits) {
        return call(client, new WorldPatch(List.of(edits)));
    }

    PatchResult undo(PatchResult done) {
        return call(client, new WorldPatch(done.undo()));
    }

    RpcException refusal(Edit... edits) {
        return failure(client.call(new WorldPatch(List.of(edits))));
    }

    int number(String command) {
        return Integer.parseInt(game.ask(command));
    }

    /** Each call waits for a turn of the game's loop. */
    void passFrames(int count) {
        for (int i = 0; i < count; i++) {
            call(client, new WorldInfo());
        }
    }

    @Test
    void actorsAndBodiesCanBeBrowsed() {
        assertThat(RunningWorlds.list())
                .extracting(RunningWorld::world, RunningWorld::engine)
                .containsExactly(tuple("gdx", "gdx"));
        assertThat(names("/Box2D")).containsExactlyInAnyOrder("ball (dynamic body)", "static body");
        assertThat(query("Actor.x == 10, Actor.width > 7"))
                .extracting(QueryRow::name)
                .containsExactly("hero");
        assertThat(query("Label.text == \"Hi\"")).extracting(QueryRow::name).containsExactly("title");
        assertThat(query("Creature.hp > 0, !Goblin")).extracting(QueryRow::name).containsExactly("hero");
        assertThat(query("Body")).hasSize(2);
        assertThat(read("/Stage/level/goblin", "Creature.target")).isEqualTo(new Value.Ref(handle(HERO)));
        assertThat(call(client, new WorldPack("pack", null, false, null)).entities())
                .isEqualTo(16);
    }

    @Test
    void editsGoThroughSettersAndAreUndone() {
        String before = game.ask("hero");
        int column = number("layout");

        PatchResult done = patch(
                set(HERO, "Actor.x", "33"),
                set(HERO, "Actor.color.g", "0"),
                set(HERO, "Actor.visible", "false"),
                set(HERO, "Creature.hp", "7"),
                set(HERO, "Creature.route[0].x", "9"),
                set("/Stage/menu/title", "Label.text", "'A longer title'"),
                Edit.rename("/Stage/menu/Score (Label)", "score"));

        assertThat(game.ask("hero")).isEqualTo("33.0 8.0 ff00ffff false 7 9.0");
        assertThat(number("layout")).as("the next cell has moved").isGreaterThan(column);
        assertThat(game.ask("cells")).contains("score@1");
        undo(done);
        assertThat(game.ask("hero")).isEqualTo(before);
        assertThat(number("layout")).isEqualTo(column);
        assertThat(game.ask("cells")).as("a label is no name").contains("?@1");
    }

    @Test
    void anObjectWriteReachesTheActorAndNotOnlyItsComponent() {
        String params = "{\"root\": \"" + handle(HERO) + "\", \"path\": \"Creature.%s\", \"value\": %s}";

        call(client, raw("object.set", params.formatted("hp", "3")));
        call(client, raw("object.set", params.formatted("font", "null")));

        assertThat(game.ask("hero")).endsWith(" 3 1.0");
        assertThat(game.ask("font")).isEqualTo("false");
    }

    @Test
    void aTweakReachesTheActorsOfTheNextScreen() {
        String tweak = "{\"query\": \"name == 'hero'\", \"path\": \"Creature.hp\", \"value\": 3}";
        call(client, raw("world.tweak", "{\"name\": \"a\", \"tweaks\": [" + tweak + "]}"));
        try {
            game.ask("next disposing");
            eventually().until(() -> game.ask("hero").endsWith(" 3 1.0"));
        } finally {
            call(client, raw("world.tweak", "{\"name\": \"a\", \"tweaks\": []}"));
        }
    }

    @Test
    void aSetterThatThrowsLeavesNothingOfThePatch() {
        String before = game.ask("hero");

        assertThat(refusal(set(HERO, "Actor.x", "33"), set(HERO, "Actor.width", "666")))
                .hasMessageContaining("too wide");

        assertThat(game.ask("hero")).isEqualTo(before);
    }

    @Test
    void whatIsUnsafeIsRefusedWithItsReason() {
        assertThat(refusal(Edit.destroy(BALL))).hasMessageContaining("freed memory");
        assertThat(refusal(Edit.destroySubtree("/Stage"))).hasMessageContaining("a stage cannot be deleted");
        assertThat(refusal(Edit.destroy("/Stage/level"))).hasMessageContaining("cannot be without a parent");
        assertThat(refusal(Edit.destroy("/Stage/split/left"))).hasMessageContaining("own record of its children");
        assertThat(refusal(Edit.duplicate(List.of(BALL)))).hasMessageContaining("only an actor");
        assertThat(refusal(Edit.duplicate(List.of("/Stage/box/boxed")))).hasMessageContaining("holds one actor");
        assertThat(refusal(Edit.remove(HERO, "Creature"))).hasMessageContaining("follow from its class");
        assertThat(refusal(Edit.reparent(HERO, "/Stage/box"))).hasMessageContaining("holds one actor");
        assertThat(refusal(Edit.reparent(HERO, BALL))).hasMessageContaining("only a Group");
        assertThat(refusal(Edit.reparent(BALL, "/Stage"))).hasMessageContaining("stays in its physics world");
        assertThat(refusal(Edit.reparent("/Stage/box", "/Stage/box/boxed")).reason())
                .isEqualTo("CYCLE");
        assertThat(game.ask("tree")).isEqualTo(TREE).isEqualTo(tree());
    }

    @Test
    void aDuplicateHasItsOwnCellsFieldsAndLinksAndIsUndoneAndRedone() {
        String cells = game.ask("cells");
        String goblin = handle("/Stage/level/goblin");
        List<String> tops = List.of(handle("/Stage/menu"), handle("/Stage/level"), handle("/Stage/split"));
        assertThat(refusal(Edit.duplicate(tops), Edit.destroy(BALL))).hasMessageContaining("freed memory");
        assertThat(game.ask("cells")).isEqualTo(cells);

        PatchResult done = patch(Edit.duplicate(tops));

        String doubled = game.ask("cells");
        assertThat(doubled).contains("menu(title@0 ?@1) menu(title@0 ?@1) level(hero goblin) level(hero goblin)");
        assertThat(tree()).isEqualTo(game.ask("tree"));
        List<ChildRow> copies = children(children("/Stage").get(3).entity());
        assertThat(read(copies.get(1).entity(), "Creature.target"))
                .isEqualTo(new Value.Ref(copies.get(0).entity()))
                .isNotEqualTo(read(goblin, "Creature.target"));
        patch(set(copies.get(0).entity(), "Creature.route[0].x", "9"));
        assertThat(game.ask("hero")).endsWith(" 40 1.0");
        PatchResult undone = undo(done);
        assertThat(game.ask("cells")).isEqualTo(cells);
        undo(undone);
        assertThat(game.ask("cells")).isEqualTo(doubled);
    }

    @Test
    void anyMovesAndDeletesAgreeWithTheGameAndAreUndoneExactly() {
        String cells = game.ask("cells");
        List<String> all = actorsByName();
        Random random = new Random(13);
        Deque<PatchResult> done = new ArrayDeque<>();
        List<String> living = all;
        int refused = 0;
        while (done.size() < 12) {
            List<Edit> edits = new ArrayList<>();
            for (int left = 1 + random.nextInt(2); left > 0; left--) {
                String entity = living.get(random.nextInt(living.size()));
                edits.add(
                        random.nextInt(6) == 0 && living.size() > 8
                                ? Edit.destroySubtree(entity)
                                : Edit.reparent(entity, living.get(random.nextInt(living.size())), random.nextInt(3)));
            }
            try {
                done.push(call(client, new WorldPatch(edits)));
                living = actorsByName();
            } catch (CompletionException e) {
                assertThat(((RpcException) e.getCause()).reason()).isIn("UNSUPPORTED", "CYCLE", "NO_SUCH_ENTITY");
                refused++;
            }
        }
        assertThat(tree()).isEqualTo(game.ask("tree")).isNotEqualTo(TREE);

        done.forEach(this::undo);

        assertThat(refused).isPositive();
        assertThat(game.ask("cells")).isEqualTo(cells);
        assertThat(tree()).isEqualTo(TREE);
        assertThat(actorsByName()).isEqualTo(all);
    }

    @Test
    void aDeletedActorComesBackInItsCellUnlessTheGameHasTakenItBack() {
        String cells = game.ask("cells");
        PatchResult done = patch(Edit.destroy("/Stage/menu/title"), Edit.destroySubtree("/Stage/split"));
        String without = game.ask("cells");
        List<Edit> failing = Stream.concat(done.undo().stream(), Stream.of(Edit.destroy(BALL)))
                .toList();

        assertThat(without).doesNotContain("title", "split");
        assertThat(refusal(failing.toArray(Edit[]::new))).hasMessageContaining("freed memory");
        assertThat(game.ask("cells")).isEqualTo(without);
        undo(done);
        assertThat(game.ask("cells")).isEqualTo(cells);

        PatchResult second = patch(Edit.destroy(HERO));
        game.ask("reclaim");
        assertThat(tree()).isEqualTo(game.ask("tree")).endsWith(" hero)");
        assertThat(refusal(second.undo().toArray(Edit[]::new)).reason()).isEqualTo("EXPIRED");
    }

    @Test
    void anActorsBodyLeavesTheSimulationWithItAndReturnsWithUndo() {
        game.ask("embody");
        String ball = handle(BALL);
        PatchResult done = patch(Edit.destroy(HERO));
        assertThat(game.ask("tree")).doesNotContain("hero");
        assertThat(read(ball, "Body.active")).isEqualTo(Value.of(false));
        undo(done);
        assertThat(read(ball, "Body.active")).isEqualTo(Value.of(true));
        assertThat(names("/Box2D")).hasSize(2);
    }

    @Test
    void aDuplicateGetsABodyOfItsOwnAndSharesOneThatIsAnothers() {
        game.ask("arm");
        String hero = handle(HERO);
        String goblin = handle("/Stage/level/goblin");
        assertThat(refusal(Edit.duplicate(List.of(hero)), Edit.destroy(BALL))).hasMessageContaining("freed memory");
        assertThat(names("/Box2D")).hasSize(3);
        PatchResult done = patch(Edit.duplicate(List.of(hero, goblin)));
        patch(set(hero, "Creature.body.position.x", "7"));
        assertThat(game.ask("bodies")).isEqualTo("4: (7.0,4.0)own (3.0,4.0)own (7.0,4.0) (7.0,4.0)");
        assertThat(names("/Box2D")).hasSize(4);
        undo(done);
        assertThat(game.ask("bodies")).isEqualTo("4: (7.0,4.0)own (7.0,4.0)");
        assertThat(query("Body.active == false")).hasSize(1);
        patch(Edit.destroy(goblin));
        assertThat(game.ask("bodies")).isEqualTo("4: (7.0,4.0)own");
    }

    @Test
    void undoBuildsAnActorsBodyAgainIfTheGameHasDestroyedIt() {
        game.ask("arm");
        PatchResult done = patch(Edit.destroy(HERO));
        game.ask("disarm");
        undo(done);
        patch(Edit.destroy("/Stage/level/goblin"));
        assertThat(game.ask("bodies")).isEqualTo("3: (3.0,4.0)own");
    }

    @Test
    void aCallOnAComponentReachesTheActor() {
        String hero = "{\"root\": \"" + handle(HERO) + "\", ";
        call(client, raw("object.call", hero + "\"path\": \"Creature\", \"method\": \"heal\", \"arguments\": [2]}"));
        call(
                client,
                raw("object.call", hero + "\"path\": \"Actor\", \"method\": \"setX(float)\", \"arguments\": [5]}"));
        assertThat(game.ask("hero")).startsWith("5.0 ").contains(" 42 ");
    }

    @Test
    void aLabelGoesByItsTextWithoutColourMarkup() {
        String label = children("/Stage/menu").get(1).entity();
        patch(set(label, "Label.text", "'[#ff341c] [RED]Game[] over[] [OK]'"));
        assertThat(names("/Stage/menu")).contains("Game over [OK] (Label)");
    }

    @Test
    void theGamesOwnChangesAreFollowed() {
        String hero = handle(HERO);
        String ball = handle(BALL);

        Stream.of("add extra", "remove menu", "raise hero", "rebirth").forEach(game::ask);

        assertThat(tree()).isEqualTo(game.ask("tree")).contains("extra").doesNotContain("title");
        assertThat(handle("/Stage/hero")).isEqualTo(hero);
        assertThat(names("/Box2D")).containsExactlyInAnyOrder("second (dynamic body)", "static body");
        assertThat(failure(client.call(new WorldGet(ball))).reason())
                .as("Box2D has reused the object")
                .isEqualTo("NO_SUCH_ENTITY");
    }

    @Test
    void whatTheGameNoLongerUsesGoesAndCanBeCollected() {
        String hero = handle(HERO);
        String ball = handle(BALL);
        patch(set(hero, "Creature.route[0]", "{'x': 3, 'y': 4}"), Edit.destroySubtree("/Stage/menu"));
        patch(Edit.destroy("/Stage/level/goblin"));

        game.ask("next keeping");

        eventually().until(() -> game.ask("collected"), "true"::equals);
        assertThat(names(null)).containsExactlyInAnyOrder("Stage", "Box2D");
        assertThat(List.of(handle(HERO), handle(BALL))).doesNotContain(hero, ball);
    }

    @Test
    void aBodyIsEditedAsAValue() {
        PatchResult done = patch(set(BALL, "Body.position.x", "3"));
        patch(set("/Box2D", "PhysicsWorld.gravity.y", "-2"));

        assertThat(game.ask("ball")).isEqualTo("3.0 -2.0");
        assertThat(query("Body.position.x > 2")).hasSize(1);
        undo(done);
        assertThat(game.ask("ball")).isEqualTo("0.0 -2.0");
    }

    @Test
    void aBreakpointBlamesThePartOfTheFrame() {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"Body.position.x > 1\"}")), "id");
        game.ask("roll");

        eventually().until(() -> call(client, new WorldInfo()).paused());

        assertThat(at(call(client, raw("debug.hits", "{\"id\": " + id + "}")), "[0].system"))
                .isEqualTo(Value.of("World.step"));
        assertThat(read(BALL, "Body.position.x").asDouble()).isBetween(1.0, 1.15);
    }

    @Test
    void aWriteToAnActorHasItsLine() {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"changed(Actor.x)\", \"stop\": \"never\"}")), "id");
        game.ask("nudge");

        Value hit = eventually()
                .until(
                        () -> call(client, raw("debug.hits", "{\"id\": " + id + "}"))
                                .asList(),
                        hits -> !hits.isEmpty())
                .get(0);
        assertThat(List.of(at(hit, "stack[0].method"), at(hit, "at.file")))
                .containsExactly(Value.of("moveBy"), Value.of("StageGame.java"));
    }

    @Test
    void aPauseStopsTheGameAndItsTimersAndAStepIsOneShortFrame() {
        game.ask("timer");
        eventually().until(() -> number("timers") > 0);
        long tick = call(client, new WorldPause()).tick();
        // A task that was due may have been posted already.
        passFrames(3);
        int renders = number("renders");
        int timers = number("timers");

        passFrames(10);
        assertThat(List.of(number("renders"), number("timers"))).containsExactly(renders, timers);
        assertThat(call(client, new WorldStep(3)).tick()).isEqualTo(tick + 3);
        assertThat(number("renders")).isEqualTo(renders + 3);
        assertThat(Float.parseFloat(game.ask("delta"))).isEqualTo(1 / 60f);

        int stepped = number("timers");
        call(client, new WorldResume());
        eventually().until(() -> number("timers") > stepped + 2);
    }

    @Test
    void itIsRecorded() {
        call(client, raw("rewind.start", "{}"));
        long before = call(client, new WorldStep(1)).tick();
        patch(set(HERO, "Actor.x", "11"), set(HERO, "Creature.hp", "41"), set(BALL, "Body.position.x", "2"));
        long after = call(client, new WorldStep(1)).tick();
        Recording recording =
                call(client, new RewindSave(null, null, false).map(saved -> RecordingFile.read(saved.bytes(), "game")));
        Value omitted = at(call(client, raw("rewind.state", "{}")), "omitted");
        call(client, raw("rewind.stop", "{\"discard\": true}"));

        assertThat(omitted.toString()).doesNotContain("FixtureState");
        assertThat(new RecordingDiff(recording, "", 99)
                        .between(before, after)
                        .rows()
                        .toString())
                .contains("Actor.x 10.0 -> 11.0", "Creature.hp 40 -> 41", "Body.position.x 0.0 -> 2.0");
    }

    @Test
    void aDetachEndsAPauseAndASecondAttachFindsEverything() throws IOException {
        call(client, new WorldPause());

        AgentAttacher.detach(game.process.pid());

        int renders = number("renders");
        eventually().until(() -> number("renders") > renders + 1);
        game.ask("next disposing");
        eventually().until(() -> game.ask("collected"), "true"::equals);
        client.close();
        attach();
        assertThat(tree()).isEqualTo(TREE);
    }

    @Test
    void anEditOfABodyIsUndoneAtTheCrashThoughTheGameHasRemovedItsActor() {
        game.ask("ghost");
        call(client, new DebugBreak("threw()", null, null));
        patch(Edit.set(HERO, "Creature", FieldPath.parse("body.userData"), Value.ofNull()));

        HeldCrash crash =
                eventually().until(() -> call(client, new DebugState()).crash(), Objects::nonNull);
        assertThat(crash.report().author().system()).isEqualTo("Stage.act");
        assertThat(query("Body.userData == null")).hasSize(2);
        call(client, new DebugUndo());
        call(client, new WorldStep(2));

        assertThat(query("Body.userData == null")).hasSize(1);
        assertThat(tree()).isEqualTo(TREE);
    }

    @Test
    void aRestorePutsActorsAndBodiesBackAndSaysWhatItCannot() {
        String hero = game.ask("hero");
        String ball = game.ask("ball");
        call(client, new RewindStart(null, null));
        long tick = call(client, new WorldStep(1)).tick();
        patch(
                set(HERO, "Actor.x", "77"),
                set(HERO, "Creature.route[0].x", "9"),
                set(BALL, "Body.position.x", "3"),
                Edit.duplicate(List.of("/Stage/level/goblin")),
                Edit.reparent(HERO, "/Stage"),
                Edit.destroy("/Stage/menu/title"));

        RestoreResult result = call(client, new RewindRestore(tick));
        call(client, new RewindStop(true));
        call(client, new WorldResume());

        assertThat(List.of(game.ask("hero"), game.ask("ball"), game.ask("tree")))
                .containsExactly(hero, ball, TREE.replace("title ", ""));
        assertThat(result.missed())
                .anyMatch(line -> line.matches("title .* did not come back: only the game can make .*"));
    }
}
