package dev.espalier.inspector.internal.server;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.call;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.failure;
import static dev.espalier.inspector.testing.Calls.setHp;
import static dev.espalier.inspector.testing.RawClient.envelope;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.testing.Calls;
import dev.espalier.inspector.testing.EveryMethodGame;
import dev.espalier.inspector.testing.GameProcess;
import dev.espalier.inspector.testing.RawClient;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What clients can take of a game, and what becomes of those that stall or die. */
@Timeout(120)
class ServerLimitsTest extends TemporaryHome {
    private static final String INFO = envelope("world.info", "{}");

    private final List<AutoCloseable> opened = new ArrayList<>();

    @AfterEach
    void closeAndReset() throws Exception {
        Arrays.stream(ResourceLimit.values()).map(ResourceLimit::property).forEach(System::clearProperty);
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    private <T extends AutoCloseable> T kept(T closeable) {
        opened.add(0, closeable);
        return closeable;
    }

    private static void set(ResourceLimit limit, String value) {
        System.setProperty(limit.property(), value);
    }

    private static void assertNames(ResourceLimit limit, String refusal) {
        assertThat(refusal).contains("over the " + limit.key() + " limit", "raise it with -D" + limit.property());
    }

    @Test
    void theGamesOwnSizeLimitsCountAndAClientThatIsStillSendingHearsOfThem() throws IOException {
        GameProcess game = kept(EveryMethodGame.start(
                home,
                "-D" + ResourceLimit.REQUEST_SIZE.property() + "=1K",
                "-D" + ResourceLimit.UPLOAD_SIZE.property() + "=2K"));
        String url = game.ask("writable");
        RawClient raw = new RawClient(url);
        WorldClient client = kept(RemoteClient.connect(url));
        String fits = INFO + " ".repeat(1024 - INFO.length());
        String chunked = "POST " + raw.path()
                + " HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n400\r\n" + fits + "\r\n";

        assertThat(raw.exchange(raw.post("", fits))).contains("\"result\"");
        assertThat(raw.exchange(chunked + "0\r\n\r\n")).contains("\"result\"");
        assertNames(ResourceLimit.REQUEST_SIZE, raw.exchange(raw.post("", fits + " ")));
        assertNames(ResourceLimit.REQUEST_SIZE, raw.exchange(chunked + "1\r\n \r\n0\r\n\r\n"));
        assertNames(
                ResourceLimit.UPLOAD_SIZE,
                failure(client.call(new WorldGraft(new byte[30 << 20], null, null, false, false)))
                        .getMessage());
    }

    @Test
    void aRequestThatCannotFitInTheGamesHeapIsRefusedAndACutOffOneIsLogged() throws Exception {
        GameProcess game = kept(EveryMethodGame.start(home));
        RawClient client = new RawClient(game.ask("writable"));

        for (String params : List.of(
                "[" + "{},".repeat(700_000) + "{}]",
                "[" + "1.5,".repeat(700_000) + "0]",
                "[\"" + "x".repeat(9 << 20) + "\"]",
                "[\"" + "x".repeat(50 << 20) + "\"]")) {
            assertThat(at(client.call("world.get", params), "error.message").asText())
                    .contains("does not fit in the game's free memory", "-Xmx");
        }
        assertThat(at(client.call("world.get", "[\"" + "x".repeat(1 << 19) + "\"]"), "error.data.reason"))
                .isEqualTo(Value.of("NO_SUCH_ENTITY"));

        String patch = client.post(
                "", envelope("world.patch", setHp(3).encode().params().toString()) + "  ");
        assertThat(client.exchange(patch.substring(0, patch.length() - 1))).startsWith("HTTP/1.1 400");
        assertThat(at(client.call("world.get", "[\"/Level/Hero\"]"), "result.components.Health.hp"))
                .isEqualTo(Value.of(40));
        assertThat(game.finish()).containsPattern("a request broke off after \\d+ bytes, and none of it was applied");
    }

    @Test
    void anEditWhoseClientHasGoneLandsWholeAndIsLogged() throws IOException {
        GameProcess game = kept(EveryMethodGame.start(home));
        RawClient client = new RawClient(game.ask("writable"));
        String edits = String.join(",", Collections.nCopies(3000, "{\"op\": \"create\", \"name\": \"Imp\"}"));

        client.open(envelope("world.patch", "[[" + edits + "]]")).close();

        game.awaitOutput("a client went away before it heard that its world.patch was applied in full");
        assertThat(at(client.call("world.query", "[\"name == 'Imp'\"]"), "result.total"))
                .isEqualTo(Value.of(3000));
    }

    @Test
    void aBatchMayHoldAsManyCallsAsItsLimit() {
        RawClient client = new RawClient(kept(new RunningGame()).inspector.url());
        String three = client.post("", "[" + String.join(",", INFO, INFO, INFO) + "]");

        set(ResourceLimit.BATCH, "2");
        assertNames(ResourceLimit.BATCH, client.exchange(three));
        set(ResourceLimit.BATCH, "3");
        assertThat(client.exchange(three)).doesNotContain("error");
    }

    @Test
    void subscriptionsHaveALimitOfTheirOwn() throws IOException {
        RawClient client = new RawClient(kept(new RunningGame()).inspector.url());
        set(ResourceLimit.CLIENTS, "3");
        set(ResourceLimit.SUBSCRIPTIONS, "4");
        for (int i = 0; i < 4; i++) {
            RawClient.subscriptionOf(kept(client.open(envelope("world.subscribe", "{}"))));
        }

        assertNames(
                ResourceLimit.SUBSCRIPTIONS,
                client.call("world.subscribe", "{}").toString());
        set(ResourceLimit.SUBSCRIPTIONS, "5");
        assertThat(client.call("world.subscribe", "{}").has("result")).isTrue();
    }

    @Test
    void stalledRequestsFillTheLimitOnClientsUntilTheyAreHungUpOn() throws IOException {
        RunningGame game = kept(new RunningGame());
        RawClient client = new RawClient(game.inspector.url());
        String whole = client.post("", INFO);
        set(ResourceLimit.CLIENTS, "2");
        for (int length : new int[] {10, whole.length() - 1}) {
            kept(client.send(whole.substring(0, length)));
        }

        eventually().untilAsserted(() -> assertNames(ResourceLimit.CLIENTS, client.exchange(whole)));
        assertThat(client.exchange(whole)).startsWith("HTTP/1.1 503").contains("BUSY");
        List<Socket> flood = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            flood.add(kept(client.send(whole.substring(0, 10))));
        }
        for (Socket surplus : flood) {
            assertThat(RawClient.reply(surplus)).isEmpty();
        }
        set(ResourceLimit.CLIENTS, "9");
        assertThat(client.exchange(whole)).contains("\"result\"");

        set(ResourceLimit.STALL, "1");
        game.whileStopped(() -> game.world.spawn().rename("x".repeat(1 << 20)));
        Socket inHead = kept(client.send(whole.substring(0, 10)));
        Socket inBody = kept(client.send(whole.substring(0, whole.length() - 1)));
        String query = envelope("world.query", "[\"\"]");
        kept(client.open("[" + String.join(",", Collections.nCopies(100, query)) + "]"));
        assertThat(RawClient.reply(inHead)).isEmpty();
        assertThat(RawClient.reply(inBody)).isEmpty();
        // There is room only once the client that reads nothing has gone too.
        set(ResourceLimit.CLIENTS, "3");
        eventually().until(() -> client.exchange(whole).contains("\"result\""));
    }

    @Test
    void aBurstOfCallsFromOneClientIsQueuedAndNotRefused() {
        RunningGame game = kept(new RunningGame());
        WorldClient client = game.connect();
        List<CompletableFuture<?>> reads = new ArrayList<>();

        game.whileStopped(() -> {
            for (int i = 0; i < 2 * ResourceLimit.CLIENTS.value(); i++) {
                reads.add(client.call(new WorldInfo()));
            }
            eventually()
                    .during(Duration.ofMillis(500))
                    .until(() -> reads.stream().noneMatch(Future::isDone));
        });

        reads.forEach(Calls::get);
    }

    @Test
    void aRecordingEndsWithTheClientThatStartedIt() {
        RunningGame game = kept(new RunningGame());
        WorldClient starter = game.connect();
        WorldClient other = game.connect();
        call(starter, Calls.raw("rewind.start", "{\"subscription\": \"own\"}"));

        starter.close();

        eventually()
                .until(() -> !at(call(other, Calls.raw("rewind.state", "{}")), "recording")
                        .asBoolean());
    }
}
