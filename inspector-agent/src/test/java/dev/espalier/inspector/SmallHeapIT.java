package dev.espalier.inspector;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.games.CrowdedGame;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.RpcException;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Asks a game with a 64 MB heap for more and more. It exits if any thread runs out of memory. */
@Timeout(600)
class SmallHeapIT extends TemporaryHome {

    private static final List<String> EDITS = List.of(
            "{'op': 'set', 'component': 'Position', 'path': 'label', 'value': 'new'}",
            "{'op': 'put', 'component': 'Buffer', 'value': {}}",
            "{'op': 'destroy'}");

    private WorldClient client;
    private int all;

    @ParameterizedTest
    @CsvSource({"espalier, G1, 50000", "ashley, Serial, 20000", "artemis, Parallel, 50000"})
    void eachRequestIsAnsweredOrRefusedAndTheGameNeverRunsOut(String engine, String collector, int entities)
            throws Exception {
        run(engine, collector, entities, (url, scene) -> {
            reads();
            hugeComponent();
            edits();
            debugger();
            recording();
            manyClients(url);
            archives(engine.equals("espalier") ? scene : null);
            assertThat(attempt(page(1000))).as("nothing stays set aside").isPresent();
        });
    }

    /** The largest edit that is accepted leaves the least room for its undo, and the most for undo to keep. */
    @ParameterizedTest
    @CsvSource({"espalier, G1, 50000", "ashley, Serial, 20000", "artemis, Parallel, 50000"})
    void theLargestEditsAreUndoneAndLeaveTheGameItsMemory(String engine, String collector, int entities)
            throws Exception {
        run(engine, collector, entities, (url, scene) -> {
            for (String edit : EDITS) {
                int accepted = 0;
                int refused = growUntilRefused(edit, count -> editAndUndo(edit, count), 10);
                while (refused - accepted > 1 + refused / 100) {
                    int count = (accepted + refused) / 2;
                    if (editAndUndo(edit, count)) {
                        accepted = count;
                    } else {
                        refused = count;
                    }
                }
            }
            for (int i = 0; i < 80; i++) {
                editAndUndo(EDITS.get(1), 10);
            }
            assertThat(editAndUndo(EDITS.get(1), 10)).isTrue();
            assertThat(attempt(new WorldGraft(scene(2000, "\"Buffer\": {}"), null, null, false, false)))
                    .isEmpty();
        });
    }

    private void run(String engine, String collector, int entities, BiConsumer<String, Path> requests)
            throws Exception {
        all = entities;
        Path scene = Files.write(home.resolve("a.scene.json"), scene(1));
        try (GameProcess game = new GameProcess(
                home,
                "-Xmx64m",
                "-XX:+Use" + collector + "GC",
                "-XX:+ExitOnOutOfMemoryError",
                "-Xlog:gc",
                "-javaagent:" + AgentJarIT.JAR + "=timeout=60s,budget=20ms",
                "-cp",
                System.getProperty("java.class.path"),
                CrowdedGame.class.getName(),
                engine,
                scene.toString(),
                Integer.toString(entities))) {
            String url = game.awaitWorlds(1).get(0).url();
            client = RemoteClient.connect(url);
            try {
                requests.accept(url, scene);
            } finally {
                client.close();
            }
            assertThat(game.finish()).doesNotContain("System.gc()", "OutOfMemoryError");
        }
    }

    private void reads() {
        growUntilRefused("query", count -> attempt(page(count)).isPresent());
        growUntilRefused(
                "children", count -> attempt(new WorldChildren(null, 0, count)).isPresent());
        List<String> handles = new ArrayList<>();
        for (int from = 0; from < all; from += 2000) {
            call(client, new WorldChildren(null, from, 2000)).rows().forEach(row -> handles.add(row.entity()));
        }
        growUntilRefused(
                "getAll",
                count -> attempt(new WorldGetAll(handles.subList(3, Math.min(all, count))))
                        .isPresent());
        assertThat(call(client, new WorldQuery("Position", 1, 2, "-Position.label"))
                        .rows())
                .extracting(row -> at(row.components(), "Position.label").asText())
                .containsExactly("p9998", "p9997");
        attempt(new WorldQuery("Position", all - 10, 5, "Position"));
        assertThat(attempt(raw(
                        "viewport.frame",
                        "{'position': {'type': '" + CrowdedGame.Position.class.getCanonicalName()
                                + "', 'x': 'x', 'y': 'y'}}")))
                .isPresent();
    }

    private void hugeComponent() {
        String terrain = first("Terrain.seed == 0");
        assertThat(attempt(new WorldGet(terrain))).isEmpty();
        attempt(new WorldGetAll(List.of(terrain)));
        attempt(new WorldQuery("Terrain.heights[*] == 1", 0, 0, null));
        assertThat(attempt(new WorldPack("pack", List.of(terrain), false, null)))
                .isEmpty();
        assertThat(attempt(new WorldPack("scene", List.of(terrain), false, null)))
                .isEmpty();
        assertThat(attempt(patch(
                        "{'op': 'set', 'entity': '%s', 'component': 'Terrain', 'path': 'seed', 'value': 1}", terrain)))
                .isPresent();
        attempt(patch("{'op': 'put', 'entity': '%s', 'component': 'Terrain', 'value': {'seed': 1}}", terrain))
                .ifPresent(this::undo);
        String copy = "{'op': 'duplicate', 'entities': ['" + terrain + "']},";
        assertThat(attempt(patch("%s", copy.repeat(20).replaceAll(",$", "")))).isEmpty();
        assertThat(count("Terrain.seed == 1")).isOne();
    }

    private void edits() {
        EDITS.forEach(edit -> growUntilRefused(edit, count -> editAndUndo(edit, count), 10));
    }

    private boolean editAndUndo(String edit, int count) {
        Optional<Value> done =
                attempt(raw("world.patchAll", "{'expr': 'Position.x < " + count + "', 'edit': " + edit + "}"));
        done.ifPresent(this::undo);
        assertThat(count("Position, Position.label != 'new', !Buffer")).isEqualTo(all);
        return done.isPresent();
    }

    private void debugger() {
        assertThat(attempt(raw("debug.break", "{'expr': 'changed(Position.y)', 'stop': 'never'}")))
                .isPresent();
        for (String expr : List.of("changed(Position)", "changed(Terrain)")) {
            assertThat(attempt(raw("debug.break", "{'expr': '" + expr + "'}"))).isEmpty();
        }
        int accepted = 0;
        while (attempt(raw("debug.break", "{'expr': 'Position.x < -1'}")).isPresent()) {
            accepted++;
        }
        assertThat(accepted).isLessThan(30);
        attempt(raw("debug.writers", "{'field': 'Position'}"));
        call(client, raw("debug.clear", "{}"));
        call(client, raw("debug.break", "{'expr': 'Position.x < -1'}"));
        call(client, raw("debug.clear", "{}"));
    }

    private void recording() {
        if (attempt(raw("rewind.start", "{}")).isPresent()) {
            eventually()
                    .until(() -> at(call(client, raw("rewind.state", "{}")), "problem")
                            .toString()
                            .contains("free memory"));
        }
        call(client, raw("rewind.stop", "{'discard': true}"));
    }

    private void manyClients(String url) {
        try (WorldClient other = RemoteClient.connect(url)) {
            List<CompletableFuture<?>> calls = new ArrayList<>();
            for (int i = 0; i < 12; i++) {
                CompletableFuture<Object> first = new CompletableFuture<>();
                other.subscribe(page(500), first::complete, first::completeExceptionally);
                calls.addAll(List.of(first, other.call(page(1000)), client.call(page(1000))));
            }
            assertThat(calls.stream().filter(call -> outcome(call).isPresent()).count())
                    .isGreaterThan(12);
        }
        eventually().until(() -> attempt(page(1000)).isPresent());
    }

    private void archives(Path scene) {
        assertThat(attempt(new WorldPack("scene", null, false, null))).isEmpty();
        attempt(raw("world.pack", "{'types': ['Position']}"));
        growUntilRefused("graft", count -> {
            int before = call(client, new WorldInfo()).entities();
            Optional<GraftResult> grafted = attempt(new WorldGraft(scene(count), null, null, false, false));
            assertThat(call(client, new WorldInfo()).entities()).isEqualTo(before + (grafted.isPresent() ? count : 0));
            return grafted.isPresent();
        });
        if (scene != null) {

            growUntilRefused(
                    "sync",
                    count -> attempt(new WorldSync(scene.toUri().toString(), scene(count)))
                            .isPresent());
        }
    }

    private void growUntilRefused(String what, IntPredicate works) {
        growUntilRefused(what, works, 50);
    }

    /** Something small works, and something large is refused. Returns the refused count. */
    private int growUntilRefused(String what, IntPredicate works, int small) {
        assertThat(works.test(small)).as(what).isTrue();
        int count = 400;
        while (works.test(count)) {
            assertThat(count).as(what + " is never refused").isLessThan(10 * all);
            count *= 8;
        }
        return count;
    }

    private <T> Optional<T> attempt(RpcCall<T> request) {
        return outcome(client.call(request));
    }

    /** Empty if it was refused for want of memory. */
    private static <T> Optional<T> outcome(CompletableFuture<T> call) {
        try {
            return Optional.of(Calls.get(call));
        } catch (CompletionException e) {
            if (e.getCause() instanceof RpcException refusal
                    && (refusal.is(RpcErrorCode.TOO_LARGE) || refusal.is(RpcErrorCode.BUSY))) {
                assertThat(refusal).hasMessageContaining("the game's free memory");
                return Optional.empty();
            }
            throw e;
        }
    }

    private void undo(Value result) {
        call(
                client,
                new WorldPatch(at(result, "undo").asList().stream()
                        .map(Edit::fromValue)
                        .toList()));
    }

    private int count(String expr) {
        return call(client, new WorldQuery(expr, 0, 0, null)).total();
    }

    private String first(String expr) {
        Value matches = call(client, raw("world.children", "{'limit': 3}"));
        return at(matches, "rows").asList().stream()
                .map(row -> at(row, "entity").asText())
                .filter(entity -> count(expr + ", entity == " + entity) == 1)
                .findFirst()
                .orElseThrow();
    }

    private static RpcCall<RowPage<QueryRow>> page(int rows) {
        return new WorldQuery("Position", 0, rows, null);
    }

    private static RpcCall<Value> patch(String edits, String entity) {
        return raw("world.patch", "{'edits': [" + edits.replace("%s", entity) + "]}");
    }

    private static RpcCall<Value> raw(String method, String params) {
        return Calls.raw(method, params.replace('\'', '"'));
    }

    private static byte[] scene(int entities) {
        return scene(entities, "\"Position\": {\"x\": 1}");
    }

    private static byte[] scene(int entities, String component) {
        return IntStream.range(0, entities)
                .mapToObj(id -> "{\"id\": \"e" + id + "\", \"components\": {" + (id == 0 ? "" : component) + "}}")
                .collect(Collectors.joining(
                        ",", "{\"format\": \"espalier.scene\", \"version\": 1, \"entities\": [", "]}"))
                .getBytes(StandardCharsets.UTF_8);
    }
}
