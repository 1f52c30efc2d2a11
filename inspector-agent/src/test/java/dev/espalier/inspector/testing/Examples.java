package dev.espalier.inspector.testing;

import static dev.espalier.inspector.testing.Calls.at;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The calls of {@code calls.json}, made ready for one {@link EveryMethodGame}. */
public final class Examples implements AutoCloseable {
    private static final Pattern BLANK = Pattern.compile("\"@(\\w+)\"");

    /** One call, with its blanks. */
    public record Example(String method, Value params) {}

    private final RawClient client;
    private final String folder;
    private final List<Socket> streams = new ArrayList<>();
    private final Value streamId;

    public Examples(RawClient client, Path home) {
        this.client = client;
        folder = home.toUri().toString();
        streamId = newStream();
    }

    public static List<Example> all() throws IOException {
        try (InputStream in = Examples.class.getResourceAsStream("calls.json")) {
            return JsonValueReader.parseFile(in.readAllBytes()).asList().stream()
                    .map(pair -> new Example(at(pair, "[0]").asText(), at(pair, "[1]")))
                    .toList();
        }
    }

    /** A blank that the world's present state cannot fill becomes null. */
    public Value paramsOf(Example example) {
        String text = example.params().toString().replace("@/", folder);
        return JsonValueReader.parse(BLANK.matcher(text)
                .replaceAll(blank ->
                        Matcher.quoteReplacement(fill(blank.group(1), example).toString())));
    }

    private Value fill(String blank, Example example) {
        return switch (blank) {
            case "stream" -> example.method().equals("world.unsubscribe") ? newStream() : streamId;
            case "crate" -> Value.of(EveryMethodGame.CRATE);
            case "room" ->
                Value.of(Base64.getEncoder()
                        .encodeToString(ArchiveFiles.readWithPrefabs(Path.of(URI.create(folder + "room.scene.json")))));
            case "copy" ->
                result("world.pack", "{\"format\": \"scene\", \"entities\": [\"/Crate\"]}", "data")
                                instanceof Value.Text data
                        ? Value.of(new String(Base64.getDecoder().decode(data.value()), StandardCharsets.UTF_8))
                        : Value.ofNull();
            case "kept" ->
                result(
                        "world.copy",
                        "{\"entities\": ["
                                + result(
                                        "world.patch",
                                        "{\"edits\": [{\"op\": \"create\", \"label\": \"it\"}]}",
                                        "created.it")
                                + "]}",
                        "");
            case "tick" -> result("rewind.state", "{}", "last");
            case "extract" -> result("prefab.extract", "{\"entity\": \"/Crate\", \"kind\": \"name\"}", "");
            case "token" ->
                result("world.patch", "{\"edits\": [{\"op\": \"destroy\", \"entity\": \"/Floor\"}]}", "undo[0].token");
            default -> throw new IllegalArgumentException(blank);
        };
    }

    private Value newStream() {
        try {
            Socket stream = client.open(RawClient.envelope("world.subscribe", "{}"));
            streams.add(stream);
            return RawClient.subscriptionOf(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Value result(String method, String params, String path) {
        Value result = client.call(method, params).get("result");
        return result.isNull() ? result : at(result, path);
    }

    @Override
    public void close() throws IOException {
        for (Socket stream : streams) {
            stream.close();
        }
    }
}
