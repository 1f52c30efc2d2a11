package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.get;
import static dev.espalier.inspector.testing.Calls.raw;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.SystemFaults;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.agent.attach.AgentAttacher;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What Fleks and Kotlin have beyond the {@link ForeignGameContract}. All tests share one game. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
class FleksFeaturesIT {
    private GameProcess game;
    private WorldClient client;
    private String knight;
    private String archer;
    private long ownGarbage;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        System.setProperty("espalier.home", folder.toString());
        game = FleksIT.start(folder, "FleksFeaturesGame");
        game.ask("fact garbage");
        ownGarbage = Long.parseLong(game.ask("fact garbage"));
        attach();
    }

    private void attach() throws Exception {
        assertThat(AgentAttacher.attach(game.process.pid(), "timeout=60s").problems())
                .isEmpty();
        client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());
    }

    @AfterAll
    void exit() throws Exception {
        System.clearProperty("espalier.home");
        try (GameProcess ending = game) {
            client.close();
            assertThat(ending.finish()).doesNotContain("cannot inspect");
        }
    }

    @BeforeEach
    void populate() {
        game.ask("populate");
        game.ask("heard");
        knight = named("knight");
        archer = named("archer");
    }

    private List<String> matching(String query) {
        return call(client, new WorldQuery(query, 0, 99, null)).rows().stream()
                .map(QueryRow::entity)
                .toList();
    }

    private String named(String name) {
        List<String> found = matching("Name.text == \"" + name + "\"");
        assertThat(found).hasSize(1);
        return found.get(0);
    }

    /** Takes edits as JSON with single quotes, in which KNIGHT and ARCHER stand for their handles. */
    private RpcCall<PatchResult> edits(String... json) {
        String text = String.join(", ", json)
                .replace('\'', '"')
                .replace("KNIGHT", knight)
                .replace("ARCHER", archer);
        return new WorldPatch(JsonValueReader.parse("[" + text + "]").asList().stream()
                .map(Edit::fromValue)
                .toList());
    }

    private PatchResult patch(String... json) {
        return call(client, edits(json));
    }

    private void undo(PatchResult done) {
        call(client, new WorldPatch(done.undo()));
    }

    private static String set(String entity, String component, String path, String value) {
        return ForeignGameContract.set(entity, component, path, value);
    }

    private static String put(String entity, String component, String value) {
        return "{'op': 'put', 'entity': '%s', 'component': '%s', 'value': %s}".formatted(entity, component, value);
    }

    private static String remove(String entity, String component) {
        return "{'op': 'remove', 'entity': '%s', 'component': '%s'}".formatted(entity, component);
    }

    private static String destroy(String entity) {
        return "{'op': 'destroy', 'entity': '" + entity + "'}";
    }

    private Value field(String entity, String path) {
        return at(call(client, new WorldGet(entity)).components(), path);
    }

    private void packAndGraft(String format) {
        byte[] pack = call(client, new WorldPack(format, null, false, null)).bytes();
        game.ask("fact reset");
        assertThat(call(client, new WorldGraft(pack, null, null, false, false)).warnings())
                .isEmpty();
    }

    @Test
    void tagsArePoolsThatTheGamesFamiliesFollow() {
        assertThat(matching("FRIEND, Visible, !FOE")).containsExactly(knight);
        PatchResult done = patch(put("ARCHER", "FOE", "{}"), remove("KNIGHT", "Visible"));

        assertThat(matching("FOE")).containsExactly(archer);
        assertThat(game.ask("fact foes")).isEqualTo("archer");
        assertThat(game.ask("fact visible")).isEmpty();
        assertThat(game.ask("fact tags")).isEqualTo("FOE, FRIEND");
        undo(done);
        assertThat(game.ask("fact tags")).isEqualTo("FRIEND+Visible");
    }

    @Test
    void aComponentOrATagCanBeAddedBeforeAnyEntityHasHadIt() {
        patch(put("ARCHER", "Wound", "{}"), put("ARCHER", "Dazed", "{}"));

        assertThat(game.ask("fact hurt")).isEqualTo("archer");
        assertThat(matching("Dazed, Wound.depth == 2")).containsExactly(archer);
    }

    @Test
    void eachTypeOfAClassIsAPoolOfItsOwn() {
        assertThat(matching("Background.value.path == \"hills\", Foreground.value.path == \"helmet\""))
                .containsExactly(knight);
        PatchResult done = patch(
                set("KNIGHT", "Background", "value.path", "'sea'"),
                remove("KNIGHT", "Foreground"),
                put("ARCHER", "Foreground", "{'value': {'path': 'hood'}}"));

        assertThat(game.ask("fact pictures")).isEqualTo("[null, hood], [sea, null]");
        undo(done);
        assertThat(game.ask("fact pictures")).isEqualTo("[hills, helmet]");
    }

    @Test
    void classesThatShareATypeDoNotDisplaceEachOtherUnseen() {
        assertThat(failure(client.call(edits(put("KNIGHT", "Bow", "{}")))))
                .hasMessageContainingAll("Sword", "remove it first");
        assertThat(game.ask("fact weapons")).isEqualTo("Bow, Sword");

        PatchResult done = patch(remove("KNIGHT", "Sword"), put("KNIGHT", "Bow", "{}"));
        assertThat(game.ask("fact weapons")).isEqualTo("Bow, Bow");
        undo(done);
        assertThat(game.ask("fact weapons")).isEqualTo("Bow, Sword");
    }

    @Test
    void aGraftBringsBackTagsTypesAndReferences() {
        for (String format : List.of("pack", "scene")) {
            packAndGraft(format);

            assertThat(game.ask("fact tags")).isEqualTo("FRIEND+Visible");
            assertThat(game.ask("fact friends")).isEqualTo("knight");
            assertThat(game.ask("fact pictures")).isEqualTo("[hills, helmet]");
            assertThat(game.ask("fact weapons")).isEqualTo("Bow, Sword");
            assertThat(game.ask("fact links")).isEqualTo("knight null [knight] [knight]");
        }
    }

    @Test
    void aTagWithNoClassGoesByItsConstantOrItsNumberAndIsPacked() {
        game.ask("fact stun");
        game.ask("fact mark");
        assertThat(matching("STUNNED")).containsExactlyInAnyOrder(knight, archer);
        assertThat(call(client, new WorldGet(archer)).components().toString())
                .containsPattern("Tag_\\d+_of_" + game.process.pid());

        packAndGraft("scene");

        assertThat(game.ask("fact flagged")).isEqualTo("archer knight");
    }

    @Test
    void aReferenceThatOutlivedItsEntityIsGraftedAsNone() {
        patch(set("KNIGHT", "Name", "title", "'doomed'"));
        eventually().until(() -> game.ask("census"), "archer"::equals);

        packAndGraft("pack");

        assertThat(game.ask("fact links")).isEqualTo("NONE null [NONE] [NONE]");
    }

    @Test
    void noEntityIsNoneOrNullAsTheFieldIsDeclared() {
        patch(set("ARCHER", "Links", "pet", "{'$entity': 'ARCHER'}"), set("ARCHER", "Links", "boss", "null"));
        assertThat(game.ask("fact links")).startsWith("NONE archer");
        assertThat(field(archer, "Links.boss")).isEqualTo(Value.ofNull());

        patch(set("ARCHER", "Links", "pet", "null"));
        assertThat(game.ask("fact links")).startsWith("NONE null");
    }

    @Test
    void aValCanBeSetAndOnlyANullableFieldTakesNull() {
        patch(set("KNIGHT", "Name", "text", "'sir'"), set("KNIGHT", "Name", "nickname", "'Al'"));
        patch(set("KNIGHT", "Name", "nickname", "null"));

        assertThat(game.ask("census")).isEqualTo("archer sir");
        assertThat(failure(client.call(edits(set("KNIGHT", "Name", "title", "null")))))
                .hasMessageContaining("not nullable");
    }

    @Test
    void defaultsComeFromTheConstructor() {
        assertThat(call(client, new RegistrySchema())
                        .candidates("Bow")
                        .get(0)
                        .field("range")
                        .declaredDefault())
                .isEqualTo(Value.of(9));
    }

    @Test
    void onAddSeesTheWholeEntityAndRunsOnlyForWhatChanges() {
        patch("{'op': 'create', 'components': {'Loot': {}, 'Name': {'text': 'chest'}}}");
        assertThat(game.ask("heard")).isEqualTo("loot of chest");
        assertThat(field(named("chest"), "Loot.owner")).isEqualTo(Value.of("chest"));

        patch(put("KNIGHT", "FOE", "{}"), set("KNIGHT", "Loot", "owner", "'nobody'"));
        assertThat(game.ask("heard")).isEmpty();
        undo(patch(remove("KNIGHT", "Loot")));
        assertThat(game.ask("heard")).isEqualTo("no loot, loot of knight");
    }

    @Test
    void aComponentWhoseOnAddThrowsIsTakenBack() {
        assertThat(failure(client.call(edits("{'op': 'create', 'components': {'Loot': {}, 'FOE': {}}}"))))
                .hasMessageContainingAll("taken back", "has no component");

        assertThat(game.ask("census")).isEqualTo("archer knight");
        patch(put("ARCHER", "FOE", "{}"));
        assertThat(game.ask("fact foes")).isEqualTo("archer");
    }

    @Test
    void anEntityThatAHookCreatesDoesNotTakeTheIdThatUndoNeeds() {
        patch(set("KNIGHT", "Loot", "drops", "true"));
        PatchResult done = patch(destroy("KNIGHT"));
        assertThat(game.ask("census")).isEqualTo("archer coin");
        assertThat(game.ask("fact links")).startsWith("gone");

        undo(done);
        patch(set("KNIGHT", "Loot", "drops", "false"));
        assertThat(game.ask("census")).isEqualTo("archer coin knight");
        assertThat(game.ask("fact links")).isEqualTo("knight null [knight] [knight]");
        assertThat(game.ask("fact tags")).isEqualTo("FRIEND+Visible");
    }

    @Test
    void undoIsRefusedOnceTheGameHasNumberedItsEntitiesAnew() {
        for (String renumbering : List.of("fact reset", "fact snapshot")) {
            game.ask("fact reset");
            populate();
            PatchResult done = patch(destroy("KNIGHT"));
            game.ask(renumbering);
            game.ask("spawn 3");
            String before = game.ask("census");

            assertThat(failure(client.call(new WorldPatch(done.undo()))).reason())
                    .isEqualTo("EXPIRED");
            assertThat(game.ask("census")).isEqualTo(before);
            assertThat(matching("Name")).hasSize(before.split(" ", -1).length).doesNotContain(knight);
        }
    }

    @Test
    void removalsAreNotDeferredForEverAfterASystemThrowsInAnIteration() {
        SystemFaults before = call(client, new WorldInfo()).faults();
        // The reply tells of the rollback only if the next frame comes soon enough.
        get(client.call(edits(set("KNIGHT", "Name", "title", "'invisible'"))).exceptionally(takenBack -> null));
        eventually().until(() -> call(client, new WorldInfo()).faults(), now -> now != null && !now.equals(before));

        patch(set("ARCHER", "Name", "title", "'doomed'"));
        eventually().until(() -> game.ask("census"), "knight"::equals);
        assertThat(matching("")).containsExactly(knight);
    }

    @Test
    void aTagIsNotRemovedIfAHookWouldThenFreeAnActor() {
        game.ask("fact actor");

        assertThat(failure(client.call(edits(remove(named("ghost"), "Visible")))))
                .hasMessageContaining("Shown.actor holds an Actor");
        patch(put(named("ghost"), "FOE", "{}"));
    }

    @Test
    void aPauseRunsNoCallbackAndSavesUpNoFixedSteps() {
        call(client, new WorldPause());
        int moves = Integer.parseInt(game.ask("moves"));
        for (int frame = 0; frame < 10; frame++) {
            assertThat(game.ask("heard")).isEmpty();
        }
        call(client, new WorldStep(4));
        assertThat(Integer.parseInt(game.ask("moves")))
                .as("one step in two frames")
                .isEqualTo(moves + 2);
        call(client, new WorldResume());

        call(client, new WorldSwitchSystem("FixedSystem", false, null));
        call(client, new WorldSwitchSystem("FixedSystem", true, null));
        assertThat(game.ask("heard")).isEqualTo("disabled, enabled");
    }

    @Test
    void aBreakpointSeesATagComeAndGo() {
        Value id = at(call(client, raw("debug.break", "{\"expr\": \"added(FOE)\", \"stop\": \"never\"}")), "id");
        patch(put("ARCHER", "FOE", "{}"));
        game.ask("census");

        assertThat(at(call(client, raw("debug.hits", "{\"id\": " + id + "}")), "[0].entity"))
                .isEqualTo(Value.of(archer));
        call(client, raw("debug.clear", "{}"));
    }

    @Test
    void withNobodyConnectedAFrameAllocatesNothingEvenWhileUndoHoldsAnEntity() throws Exception {
        patch(destroy("KNIGHT"));
        client.close();
        try {
            // One object in each of the thousand frames would take 16,000 bytes or more.
            eventually().until(() -> Long.parseLong(game.ask("fact garbage")), bytes -> bytes < ownGarbage + 4000);
        } finally {
            client = RemoteClient.connect(game.awaitWorlds(1).get(0).url());
        }
    }

    @Test
    void aDetachInAMenuGivesTheHeldIdsBack() throws Exception {
        game.ask("fact reset");
        populate();
        patch(destroy("KNIGHT"));
        game.ask("menu");
        AgentAttacher.detach(game.process.pid());
        client.close();
        game.ask("spawn 1");
        game.ask("play");
        attach();

        assertThat(game.ask("census")).isEqualTo("archer rat");
        assertThat(named("rat")).startsWith("0v");
    }
}
