package dev.espalier.inspector.internal.discovery;

import dev.espalier.ecs.internal.inspect.protocol.RecordCodec;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A tool's request to the agent that it loads. The JVM passes one short string and no answer, so both go through a
 * temporary file. An agent of an earlier release may be the one that reads it, so keys are only ever added.
 *
 * @param options as after {@code -javaagent:...=}
 */
public record AttachRequest(boolean detach, Path home, String options) {
    /** The prefix of an agent argument that names a request file. */
    public static final String PREFIX = "@";

    /** A system property of the game while the agent is in it. It holds the home that its worlds are listed in. */
    public static final String ATTACHED = "espalier.attached";

    /** A system property of the game while the agent is in it: the engines that it has found, with commas between. */
    public static final String ENGINES = "espalier.engines";

    /**
     * The agent's answer.
     *
     * @param engines those that the game has loaded so far, and that show their worlds
     */
    public record Outcome(List<String> engines, List<String> problems) {
        public void write(Path file) throws IOException {
            Files.writeString(file, RecordCodec.toValue(this).toString());
        }

        /** Fails if the file still holds the request. */
        public static Outcome read(Path file) throws IOException {
            Value.Struct it = JsonValueReader.parse(Files.readString(file)).asStruct();
            if (!it.has("engines")) {
                throw new IOException("the agent left no answer in " + file + "; the game's own output may say why");
            }
            return RecordCodec.fromValue(Outcome.class, it);
        }
    }

    /** Writes the request, and returns the agent's argument. */
    public String write(Path file) throws IOException {
        Files.writeString(
                file,
                Value.struct()
                        .put("detach", detach)
                        .put("home", home.toUri().toString())
                        .put("options", options)
                        .build()
                        .toString());
        return PREFIX + file.toUri().toASCIIString();
    }

    public static Path fileOf(String argument) {
        return Path.of(URI.create(argument.substring(PREFIX.length())));
    }

    public static AttachRequest read(Path file) throws IOException {
        Value.Struct it = JsonValueReader.parse(Files.readString(file)).asStruct();
        return new AttachRequest(
                it.get("detach").asBoolean(),
                Path.of(URI.create(it.get("home").asText())),
                it.get("options").asText());
    }
}
