package dev.espalier.inspector.internal.server;

import static dev.espalier.inspector.testing.Calls.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.service.RpcMethodTable;
import dev.espalier.inspector.testing.EveryMethodGame;
import dev.espalier.inspector.testing.Examples;
import dev.espalier.inspector.testing.Examples.Example;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.RawClient;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/**
 * Every method, well formed and damaged, against a game with a small heap that exits on any uncaught exception.
 * {@code -Despalier.fuzz=SECONDS} makes the run long, and {@code -Despalier.fuzz.seed=N} repeats one.
 */
class ProtocolFuzzTest extends TemporaryHome {
    private static final long SECONDS = Long.getLong("espalier.fuzz", 0);
    private static final long SEED = Long.getLong("espalier.fuzz.seed", SECONDS == 0 ? 1 : System.currentTimeMillis());
    private static final int QUICK_WORLDS = 2;
    private static final int MUTANTS_PER_EXAMPLE = 6;

    /** An internal error, or a Java exception that is passed off as a refusal. */
    private static final Pattern FAULT = Pattern.compile(
            "\\AHTTP/1\\.1 500|\"reason\": \"(INTERNAL|NOT_TICKING)\"|java\\.[a-z.]+\\w+(Exception|Error)|memory ran out"
                    + "|out of bounds for length|Cannot invoke|cannot be cast");

    /** These are right to take as long as their ticks do. */
    private static final Pattern MANY_STEPS = Pattern.compile("(?s)world\\.step.*ticks\\W*(3D)?(\\d{3}|\\d[eE])");

    private final Map<String, String> faults = new TreeMap<>();
    private final Map<String, Integer> outcomes = new TreeMap<>();

    @Test
    void eachMethodHasAnExampleThatWorksAndOnlyWritesAreRefusedWhenReadOnly() throws IOException {
        assertThat(Examples.all())
                .extracting(Example::method)
                .containsAll(RpcMethodTable.effects().keySet());
        try (GameProcess game = EveryMethodGame.start(home)) {
            RawClient client = new RawClient(game.ask("writable"));
            try (Examples examples = new Examples(client, home)) {
                for (Example example : Examples.all()) {
                    Value error = client.call(
                                    example.method(), examples.paramsOf(example).toString())
                            .get("error");
                    if (example.method().startsWith("game.")) {
                        assertThat(error.toString()).as("%s", example).contains("needs a libGDX game");
                    } else {
                        assertThat(error).as("%s", example).isEqualTo(Value.ofNull());
                    }
                }
            }

            RawClient reader = new RawClient(game.ask("read-only"));
            String before = stillParts(reader);
            try (Examples examples = new Examples(reader, home)) {
                for (Example example : Examples.all()) {
                    String call = RawClient.envelope(
                            example.method(), examples.paramsOf(example).toString());
                    for (String request : List.of(
                            reader.post("", call),
                            reader.post("", "[" + call + "]"),
                            reader.post("/" + example.method(), ""))) {
                        assertThat(reader.exchange(request).contains("\"reason\": \"READ_ONLY\""))
                                .as(request)
                                .isEqualTo(RpcMethodTable.effectOf(example.method())
                                        .writes());
                    }
                }
            }
            assertThat(stillParts(reader))
                    .as("what a method that claims to read may not change")
                    .isEqualTo(before);
        }
    }

    private static String stillParts(RawClient client) {
        String scene = at(client.call("world.pack", "{\"format\": \"scene\"}"), "result.data")
                .asText();
        return new String(Base64.getDecoder().decode(scene), StandardCharsets.UTF_8)
                        .replaceAll("\"Position\": \\{\"x\": .*", "")
                + at(client.call("world.info", "{}"), "result.paused")
                + at(client.call("debug.state", "{}"), "result.breakpoints")
                + at(client.call("rewind.state", "{}"), "result.recording")
                + client.call("world.systems", "{}")
                + client.call("world.features", "{}");
    }

    @Test
    void aDamagedRequestIsRefusedOrAnswered() throws IOException, InterruptedException {
        List<Example> all = Examples.all();
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
        try (GameProcess game = EveryMethodGame.start(home)) {
            for (int world = 0; world < QUICK_WORLDS || System.nanoTime() - end < 0; world++) {
                fuzz(new RawClient(game.ask("writable")), all, SEED + world);
            }
            assertThat(game.finish().lines()).allMatch(line -> line.matches("(answer \\d+|Espalier): .*"));
        }
        System.out.println("Protocol fuzzing from seed " + SEED + ": " + outcomes);
        assertThat(faults.values()).isEmpty();
        assertThat(outcomes).containsKeys("answered", "PARSE_ERROR", "INVALID_REQUEST", "INVALID_PARAMS", "BAD_EDIT");
    }

    private void fuzz(RawClient client, List<Example> all, long seed) throws IOException {
        Random random = new Random(seed);
        Mutator mutator = new Mutator(random, all.stream().map(Example::params).toList());
        try (Examples examples = new Examples(client, home)) {
            for (Example example : all) {
                Value params = examples.paramsOf(example);
                String whole = RawClient.envelope(example.method(), params.toString());
                for (int i = 0; i < MUTANTS_PER_EXAMPLE; i++) {
                    int damage = random.nextInt(10);
                    String request = switch (damage) {
                        case 0, 1 -> mutator.http(client.path(), example.method(), params);
                        case 2 -> client.post("", mutator.bytes(whole));
                        case 3 ->
                            client.post(
                                    "",
                                    mutator.json(
                                            JsonValueReader.parse(random.nextBoolean() ? whole : "[" + whole + "]")));
                        default -> client.post("", RawClient.envelope(example.method(), mutator.json(params)));
                    };
                    send(client, damage > 3 ? example.method() : null, request, seed);
                }
                send(client, example.method(), client.post("", whole), seed);
            }
            // What the mutants left behind must be readable too.
            for (String read :
                    List.of("world.pack", "world.pack?format=scene", "viewport.frame", "world.check", "prefab.list")) {
                send(client, null, client.post("/" + read, ""), seed);
            }
            client.call("debug.clear", "{}");
            client.call("world.resume", "{}");
        }
    }

    /** {@code method} is null if the damage may have changed it. */
    private void send(RawClient client, @Nullable String method, String request, long seed) {
        if (MANY_STEPS.matcher(request).find()) {
            return;
        }
        String story = "with seed " + seed + ", " + shortened(request);
        String reply;
        try {
            reply = client.exchange(request);
        } catch (UncheckedIOException e) {
            throw new AssertionError("no answer " + story, e);
        }
        Matcher reason = Pattern.compile("\"reason\": \"([A-Z_]+)\"").matcher(reply);
        String outcome = reason.find() ? reason.group(1) : reply.startsWith("HTTP/1.1 20") ? "answered" : "bad HTTP";
        outcomes.merge(outcome, 1, Integer::sum);
        // The JDK's server names an exception in its own refusals, which come as HTML.
        if (!reply.contains("text/html") && FAULT.matcher(reply).find()) {
            String said = reply.substring(Math.max(0, reply.indexOf("\"message\"")));
            faults.putIfAbsent(
                    said.substring(0, Math.min(90, said.length())), story + "\ngave " + shortened(said) + "\n");
        }
        if (method != null && reason.find(0) && isUnlisted(method, RpcErrorCode.valueOf(outcome))) {
            faults.putIfAbsent(method + outcome, story + "\ngave an error that is not listed: " + shortened(reply));
        }
    }

    private static boolean isUnlisted(String name, RpcErrorCode error) {
        return error != RpcErrorCode.PARSE_ERROR
                && error != RpcErrorCode.INVALID_REQUEST
                && RpcMethodTable.methods().stream()
                        .anyMatch(method -> method.name().equals(name)
                                && !method.is(Trait.INTERNAL)
                                && !method.errors().contains(error));
    }

    private static String shortened(String text) {
        String brief = text.replace("\r\n", " ");
        return brief.length() > 1500 ? brief.substring(0, 1500) + "…" : brief;
    }
}
