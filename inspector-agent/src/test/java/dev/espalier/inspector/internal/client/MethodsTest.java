package dev.espalier.inspector.internal.client;

import static dev.espalier.inspector.testing.Calls.HERO;
import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.get;
import static dev.espalier.inspector.testing.Calls.heroField;
import static dev.espalier.inspector.testing.Calls.hp;
import static dev.espalier.inspector.testing.Calls.raw;
import static dev.espalier.inspector.testing.Calls.setHp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.InvokeResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.testing.Arena;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for a running game and for an open file alike. */
@ParameterizedClass(name = "live = {0}")
@ValueSource(booleans = {true, false})
class MethodsTest extends TemporaryHome {
    @Parameter
    boolean live;

    private RunningGame game;
    private World world;
    private WorldClient client;

    static final class Cursed {}

    @BeforeEach
    void connect() {
        game = live ? new RunningGame() : null;
        world = live ? game.world : Arena.create();
        client = live ? game.connect() : FileClient.of(world);
    }

    @AfterEach
    void disconnect() {
        client.close();
        if (live) {
            game.close();
        }
    }

    private void prepare(Consumer<World> change) {
        if (live) {
            game.whileStopped(() -> change.accept(world));
        } else {
            change.accept(world);
        }
    }

    @Test
    void onlyALiveWorldCanPauseAndListSystems() {
        WorldStatus info = call(client, new WorldInfo());

        assertThat(info.name()).isEqualTo("arena");
        assertThat(info.entities()).isEqualTo(3);
        assertThat(info.capabilities().contains("pause")).isEqualTo(live);
        assertThat(info.capabilities().contains("systems")).isEqualTo(live);
        if (!live) {
            assertThat(failure(client.call(new WorldPause())).reason()).isEqualTo("UNSUPPORTED");
        }
    }

    @Test
    void poolsAndSchemaNameTheGamesTypes() {
        assertThat(call(client, new WorldPools()))
                .extracting(pool -> pool.name() + " " + pool.size())
                .containsExactly("Follow 1", "Health 2", "Position 1");
        assertThat(call(client, new RegistrySchema()).find("Health").field("hp").kind())
                .isEqualTo(Kind.Scalar.INT);
    }

    @Test
    void childrenComeInPages() {
        RowPage<ChildRow> page = call(client, new WorldChildren("/Level", 1, Integer.MAX_VALUE));

        assertThat(page.total()).isEqualTo(2);
        assertThat(page.rows()).extracting(ChildRow::name).containsExactly("Goblin");
        assertThat(call(client, new WorldChildren(null, 0, 9)).rows().get(0).children())
                .isEqualTo(2);
        assertThat(call(client, new WorldChildren(null, 9, 9)).rows()).isEmpty();
    }

    @Test
    void anEntityComesWithItsPathAndTheNamesItRefersTo() {
        EntityDetail goblin = call(client, new WorldGet("/Level/Goblin"));

        assertThat(goblin.path()).extracting(step -> step.name() + step.index()).containsExactly("Level0", "Goblin1");
        assertThat(goblin.names()).containsValue("Hero");
        assertThat(at(call(client, new WorldGet(Edit.GLOBALS)).components(), "Score.points"))
                .isEqualTo(Value.of(7));
        assertThat(call(client, new WorldGetAll(List.of(HERO, "99v1", "/Level"))))
                .extracting(EntityDetail::name)
                .containsExactly("Hero", "Level");
    }

    @Test
    void oneUnreadableComponentHidesNoOther() {
        prepare(it -> {
            it.registry()
                    .configure(Cursed.class)
                    .textCodec(
                            cursed -> {
                                throw new IllegalStateException("cursed");
                            },
                            text -> new Cursed());
            it.add(it.hierarchy().find(HERO), new Cursed());
        });

        Value.Struct components = call(client, new WorldGet(HERO)).components();

        assertThat(components.fields()).containsOnlyKeys("Cursed", "Health", "Position");
        assertThat(components.get("Cursed").asStruct().fields()).containsOnlyKeys("$opaque");
    }

    @Test
    void aPatchReturnsItsUndoAndItsStall() {
        Value result =
                call(client, EncodedCall.raw("world.patch", setHp(5).encode().params()));
        assertThat(hp(client)).isEqualTo(5);
        assertThat(at(result, "stallMicros").asLong()).isNotNegative();

        call(client, raw("world.patch", "{\"edits\": " + at(result, "undo") + "}"));

        assertThat(hp(client)).isEqualTo(40);
    }

    @Test
    void aLenientPutTakesAPathAsAnyOtherDoes() {
        call(client, raw("world.patch", """
            {"edits": [{"op": "put", "entity": "/Level/Hero", "component": "Follow", "lenient": true,
                        "value": {"target": {"$entity": "/Level/Goblin"}}}]}\
            """));

        assertThat(heroField(client, "Follow.target"))
                .isEqualTo(new Value.Ref(
                        call(client, new WorldGet("/Level/Goblin")).entity()));
    }

    @Test
    void aLongBeyondTheDoublesStaysExact() {
        call(client, raw("world.patch", """
            {"edits": [{"op": "set", "entity": "/Level/Hero", "component": "Health",
                        "path": "experience", "value": 9007199254740993}]}\
            """));

        assertThat(heroField(client, "Health.experience").asLong()).isEqualTo(9007199254740993L);
    }

    @Test
    void aBadValueOrACycleChangesNothing() {
        Edit good = Edit.set(HERO, "Health", FieldPath.parse("hp"), Value.of(1));
        Edit bad =
                Edit.set(HERO, "Position", FieldPath.parse("y"), Value.struct().build());

        RpcException refusal = failure(client.call(new WorldPatch(List.of(good, bad))));
        RpcException cycle = failure(client.call(new WorldPatch(List.of(good, Edit.reparent("/Level", HERO)))));

        assertThat(refusal.reason()).isEqualTo("BAD_VALUE");
        assertThat(refusal.data().get("problem").asText()).startsWith("expected");
        assertThat(cycle.reason()).isEqualTo("CYCLE");
        assertThat(hp(client)).isEqualTo(40);
    }

    @Test
    void aBadQueryPointsAtItsColumn() {
        RpcException refusal = failure(client.call(new WorldQuery("Health, )", 0, 10, null)));

        assertThat(refusal.reason()).isEqualTo("BAD_QUERY");
        assertThat(refusal.data().get("column").asInt()).isEqualTo(9);
    }

    @Test
    void aSortedQueryCrossesThreadsAndFrames() {
        prepare(it -> IntStream.range(0, 20_000).forEach(n -> it.create(new Arena.Score(n))));

        RowPage<QueryRow> page = call(client, new WorldQuery("Score", 0, 2, "-Score.points"));

        assertThat(page.total()).isEqualTo(20_000);
        assertThat(page.rows())
                .extracting(row -> at(row.components(), "Score.points").asInt())
                .containsExactly(19_999, 19_998);
    }

    @Test
    void wrongParamsAreRefusedByName() {
        assertThat(failure(client.call(raw("world.children", "{\"limt\": 1}"))))
                .hasMessageContaining("\"limt\"")
                .extracting(RpcException::code)
                .isEqualTo(-32602);
        assertThat(failure(client.call(raw("world.children", "{\"limit\": -1}"))))
                .hasMessageContaining("\"limit\"");
        assertThat(failure(client.call(raw("world.get", "{}")))).hasMessageContaining("needs the parameter \"entity\"");
        assertThat(failure(client.call(raw("world.nope", "{}"))).code()).isEqualTo(-32601);
    }

    @Test
    void undoingAnActionTouchesOnlyWhatItChanged() {
        InvokeResult healed = call(client, new WorldInvoke(HERO, "Health", "heal", List.of(Value.of(2))));
        assertThat(healed.result()).isEqualTo(Value.of(42));
        call(client, new WorldPatch(List.of(Edit.set(HERO, "Health", FieldPath.parse("max"), Value.of(50)))));

        call(client, new WorldPatch(healed.undo()));

        assertThat(hp(client)).isEqualTo(40);
        assertThat(heroField(client, "Health.max")).isEqualTo(Value.of(50));
    }

    @Test
    void anActionThatChangedAReadOnlyFieldCanBeUndone() {
        Value before = heroField(client, "Health");
        InvokeResult revived = call(client, new WorldInvoke(HERO, "Health", "revive", List.of()));

        call(client, new WorldPatch(revived.undo()));

        assertThat(heroField(client, "Health")).isEqualTo(before);
    }

    @Test
    void anActionThatThrowsOrIsNotMarkedLeavesItsComponentAlone() {
        RpcException thrown = failure(client.call(new WorldInvoke(HERO, "Health", "explode", List.of())));
        RpcException unmarked = failure(client.call(new WorldInvoke(HERO, "Health", "kill", List.of())));

        assertThat(thrown).hasMessageContaining("boom");
        assertThat(thrown.reason()).isEqualTo("GAME_FAILED");
        assertThat(unmarked.reason()).isEqualTo("NO_SUCH_MEMBER");
        assertThat(hp(client)).isEqualTo(40);
    }

    @Test
    void writesLandAndAnswerInTheOrderTheyWereMadeAndLaterReadsSeeThem() {
        List<CompletableFuture<PatchResult>> writes = new ArrayList<>();
        IntStream.range(0, 30).forEach(n -> writes.add(client.call(setHp(n))));

        assertThat(hp(client)).isEqualTo(29);
        for (int n = 1; n < writes.size(); n++) {
            assertThat(get(writes.get(n)).undo().get(0).toValue().get("value")).isEqualTo(Value.of(n - 1));
        }
    }

    @Test
    void aSubscriptionDeliversOnlyChangesAndOutlivesErrors() {
        List<String> seen = new CopyOnWriteArrayList<>();
        client.subscribe(new WorldGet("/Level/Goblin"), it -> seen.add(it.name()), error -> seen.add(error.reason()));
        eventually().until(() -> seen.size() == 1);
        call(client, setHp(1));

        PatchResult destroyed = call(client, new WorldPatch(List.of(Edit.destroy("/Level/Goblin"))));
        eventually().until(() -> seen.size() == 2);
        call(client, new WorldPatch(destroyed.undo()));

        eventually().untilAsserted(() -> assertThat(seen).containsExactly("Goblin", "NO_SUCH_ENTITY", "Goblin"));
    }

    @Test
    void aSlowListenerGetsTheNewestStateAndNoQueue() {
        CompletableFuture<Void> slow = new CompletableFuture<>();
        List<Integer> seen = new CopyOnWriteArrayList<>();
        Consumer<EntityDetail> listener = hero -> {
            seen.add(at(hero.components(), "Health.hp").asInt());
            slow.join();
        };
        client.subscribe(new WorldGet(HERO), listener, error -> {});
        eventually().until(() -> !seen.isEmpty());

        IntStream.rangeClosed(1, 30).forEach(n -> call(client, setHp(n)));
        slow.complete(null);

        eventually().until(() -> seen.contains(30));
        assertThat(seen).doesNotContain(1, 2, 3);
    }

    @Test
    void aWriteCannotBeSubscribedTo() {
        CompletableFuture<RpcException> refusal = new CompletableFuture<>();

        client.subscribe(setHp(1), result -> {}, refusal::complete);

        assertThat(get(refusal).reason()).isEqualTo("INVALID_PARAMS");
        assertThat(hp(client)).isEqualTo(40);
    }

    @Test
    void aClosedClientHasEndedAndFailsItsCalls() {
        client.close();

        assertThat(get(client.ended())).contains("closed");
        assertThat(failure(client.call(new WorldInfo())).reason()).isEqualTo("DISCONNECTED");
    }

    @Test
    void anArchiveCanBeGraftedBackAndACutOffOneIsRefused() {
        byte[] pack = call(client, new WorldPack("scene", List.of("/Level"), false, null))
                .bytes();
        byte[] cutOff = Arrays.copyOf(pack, pack.length / 2);

        RpcException refusal = failure(client.call(new WorldGraft(cutOff, null, null, false, false)));
        GraftResult grafted = call(client, new WorldGraft(pack, HERO, "file:/a%20b.scene.json", false, false));

        assertThat(refusal.reason()).isEqualTo("BAD_ARCHIVE");
        assertThat(grafted.entities()).isEqualTo(3);
        assertThat(call(client, new WorldGet(HERO + "/Level/Goblin")).source()).isEqualTo("file:/a%20b.scene.json");
    }

    @Test
    void aBinaryMethodCanBeSubscribedTo() {
        List<String> scenes = new CopyOnWriteArrayList<>();
        client.subscribe(
                new WorldPack("scene", null, false, null),
                packed -> scenes.add(new String(packed.bytes(), StandardCharsets.UTF_8)),
                error -> {});
        eventually().until(() -> !scenes.isEmpty());

        call(client, setHp(4321));

        eventually().untilAsserted(() -> assertThat(scenes).anyMatch(scene -> scene.contains("\"hp\": 4321")));
    }
}
