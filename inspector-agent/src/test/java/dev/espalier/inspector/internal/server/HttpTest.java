package dev.espalier.inspector.internal.server;

import static dev.espalier.inspector.testing.Calls.at;
import static dev.espalier.inspector.testing.Calls.eventually;
import static dev.espalier.inspector.testing.Calls.hp;
import static dev.espalier.inspector.testing.Calls.setHp;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.inspector.testing.RawClient;
import dev.espalier.inspector.testing.RunningGame;
import dev.espalier.inspector.testing.TemporaryHome;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol as any HTTP client sees it. */
@Timeout(120)
class HttpTest extends TemporaryHome {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    private RunningGame game;

    @BeforeEach
    void start() {
        game = new RunningGame();
    }

    @AfterEach
    void stop() {
        game.close();
    }

    private HttpRequest.Builder to(String suffix) {
        return HttpRequest.newBuilder(URI.create(game.inspector.url() + suffix));
    }

    private HttpResponse<String> post(String body) throws Exception {
        return HTTP.send(to("").POST(BodyPublishers.ofString(body)).build(), BodyHandlers.ofString());
    }

    private Value rpc(String method, String params) throws Exception {
        return JsonValueReader.parse(post(request("1", method, params)).body());
    }

    private static String request(String id, String method, String params) {
        return "{\"jsonrpc\": \"2.0\", " + (id == null ? "" : "\"id\": " + id + ", ") + "\"method\": \"" + method
                + "\", \"params\": " + params + "}";
    }

    /** For headers that the JDK's client will not send. */
    private String statusOf(String path, String headers) throws IOException {
        URI url = URI.create(game.inspector.url());
        try (Socket socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream().write(("POST " + path + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
            return new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)).readLine();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "1.5", "\"sève\"", "null", "9007199254740993"})
    void anIdComesBackAsItWasSent(String id) throws Exception {
        assertThat(post("\uFEFF" + request(id, "world.info", "{}")).body())
                .startsWith("{\"jsonrpc\": \"2.0\", \"id\": " + id + ", \"result\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        {"jsonrpc": "2.0", "method"                                  | -32700
        ''                                                           | -32700
        []                                                           | -32600
        7                                                            | -32600
        {"id": 1, "method": "world.info"}                            | -32600
        {"jsonrpc": "2.0", "id": {}, "method": "world.info"}         | -32600
        {"jsonrpc": "2.0", "method": "world.info", "params": 3}      | -32600
        {"jsonrpc": "2.0", "id": 1, "method": "nope"}                | -32601
        {"jsonrpc": "2.0", "id": 1, "method": "world.info", "params": [1]} | -32602
        """)
    void aMalformedRequestGetsTheStandardCode(String body, int code) throws Exception {
        assertThat(at(JsonValueReader.parse(post(body).body()), "error.code").asInt())
                .isEqualTo(code);
    }

    @Test
    void aBatchRunsInOrderAndAnswersAllButNotifications() throws Exception {
        String patch = request(null, "world.patch", setHp(3).encode().params().toString());

        Value replies = JsonValueReader.parse(
                post("[" + patch + ", " + request("\"a\"", "world.get", "[\"/Level/Hero\"]") + ", 5]")
                        .body());

        assertThat(replies.asList()).hasSize(2);
        assertThat(at(replies, "[0].result.components.Health.hp").asInt()).isEqualTo(3);
        assertThat(at(replies, "[1].error.code").asInt()).isEqualTo(-32600);
        assertThat(post(patch).statusCode()).isEqualTo(204);
        assertThat(post("[" + patch + "]").statusCode()).isEqualTo(204);
    }

    @Test
    void aRequestNeedsTheTokenALoopbackHostAndNoOrigin() {
        RawClient client = new RawClient(game.inspector.url());
        String write = client.post(
                "", request("1", "world.patch", setHp(3).encode().params().toString()));
        String token = client.path().split("/", -1)[1];
        List<String> refused = new ArrayList<>();
        for (String wrong : List.of("", "/", "/" + token.substring(1), "/" + token + "0", "/x/../" + token)) {
            refused.add(write.replace("/" + token, wrong));
        }
        for (String host :
                List.of("game.example", "localhost.example", "127.0.0.1.example", "localhost@a.example", "")) {
            refused.add(write.replace("Host: localhost", "Host: " + host));
        }
        for (String header : List.of("Origin: null", "origin: http://localhost", "Origin:", "Host: game.example")) {
            refused.add(write.replace("Host: localhost", "Host: localhost\r\n" + header));
        }
        refused.add(write.replace("Host: localhost\r\n", ""));
        refused.add(write.replace("POST", "OPTIONS").replace("Host: localhost", "Host: localhost\r\nOrigin: null"));

        assertThat(refused)
                .allSatisfy(request -> assertThat(client.exchange(request))
                        .containsPattern("^HTTP/1.1 40[34]")
                        .doesNotContainIgnoringCase("Access-Control")
                        .doesNotContain(token, "result"));
        assertThat(hp(game.connect())).isEqualTo(40);
        assertThat(client.exchange(write.replace("/arena", "/other"))).startsWith("HTTP/1.1 404");
        assertThat(client.exchange(write.replace("localhost", "localhost:7000")))
                .startsWith("HTTP/1.1 200");
        assertThat(hp(game.connect())).isEqualTo(3);
    }

    @Test
    void aRequestOverTheLimitIsRefusedBeforeItIsRead() throws IOException {
        String path = URI.create(game.inspector.url()).getRawPath();

        assertThat(statusOf(path, "Host: localhost\r\nContent-Length: 999999999"))
                .contains("413");
    }

    @Test
    void aReadCanBeFetchedByPathAndAWriteCannot() throws Exception {
        HttpResponse<String> read =
                HTTP.send(to("/world.children?entity=/Level&limit=1").build(), BodyHandlers.ofString());
        HttpResponse<String> write = HTTP.send(to("/world.pause").build(), BodyHandlers.ofString());

        assertThat(at(JsonValueReader.parse(read.body()), "rows[0].name").asText())
                .isEqualTo("Hero");
        assertThat(write.statusCode()).isEqualTo(405);
    }

    @Test
    void discoverDescribesThePublicMethodsOnly() throws Exception {
        assertThat(at(rpc("rpc.discover", "{}"), "result.methods").asList())
                .extracting(method -> at(method, "name").asText())
                .contains("world.info", "world.query", "world.patch", "world.subscribe", "registry.schema")
                .doesNotContain("viewport.frame", "world.matches");
    }

    @Test
    void aSubscriptionIsAStreamOfEventsThatCanHoldAPause() throws Exception {
        String subscribe = request("1", "world.subscribe", "{\"method\": \"world.pools\"}");
        var response = HTTP.send(to("").POST(BodyPublishers.ofString(subscribe)).build(), BodyHandlers.ofInputStream());
        assertThat(response.headers().firstValue("Content-Type")).contains("text/event-stream");
        try (BufferedReader events = new BufferedReader(new InputStreamReader(response.body(), UTF_8))) {
            String named = at(nextEvent(events), "result").toString();
            assertThat(at(nextEvent(events), "params.result[0].name").asText()).isEqualTo("Follow");
            assertThat(events.readLine() + events.readLine()).as("a heartbeat").isEqualTo(":");
            long tick = at(rpc("world.pause", named), "result.tick").asLong();

            rpc("world.unsubscribe", named);

            assertThat(at(nextEvent(events), "method").asText()).isEqualTo("world.ended");
            eventually().until(() -> game.world.tickCount() > tick);
            assertThat(at(rpc("world.pause", named), "error.data.reason").asText())
                    .isEqualTo("NO_SUCH_SUBSCRIPTION");
            assertThat(hp(game.connect())).isEqualTo(40);
        }
    }

    @Test
    void anEventSourceIsToldToStopAfterAnUnsubscribe() throws Exception {
        var response = HTTP.send(to("/world.subscribe").build(), BodyHandlers.ofInputStream());
        try (BufferedReader events = new BufferedReader(new InputStreamReader(response.body(), UTF_8))) {
            rpc("world.unsubscribe", at(nextEvent(events), "result").toString());
            String id = events.lines()
                    .filter(line -> line.startsWith("id: "))
                    .findFirst()
                    .orElseThrow()
                    .substring(4);

            var again =
                    HTTP.send(to("/world.subscribe").header("Last-Event-ID", id).build(), BodyHandlers.ofInputStream());

            again.body().close();
            assertThat(again.statusCode()).isEqualTo(204);
        }
    }

    private static Value nextEvent(BufferedReader events) throws IOException {
        String line = events.readLine();
        while (!line.startsWith("data: ")) {
            line = events.readLine();
        }
        return JsonValueReader.parse(line.substring("data: ".length()));
    }

    @Test
    void archivesTravelAsBytesByPathAndAsBase64InJson() throws Exception {
        byte[] pack =
                HTTP.send(to("/world.pack").build(), BodyHandlers.ofByteArray()).body();
        Value embedded = at(rpc("world.pack", "{}"), "result.data");

        HttpRequest graft = to("/world.graft?parent=/Level")
                .POST(BodyPublishers.ofByteArray(pack))
                .build();

        assertThat(at(
                        JsonValueReader.parse(
                                HTTP.send(graft, BodyHandlers.ofString()).body()),
                        "entities"))
                .isEqualTo(Value.of(3));
        assertThat(at(rpc("world.graft", "{\"data\": " + embedded + "}"), "result.entities"))
                .isEqualTo(Value.of(3));
        assertThat(at(rpc("world.graft", "{}"), "error.message").asText()).contains("needs an archive");
    }
}
