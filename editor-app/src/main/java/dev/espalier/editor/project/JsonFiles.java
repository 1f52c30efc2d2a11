package dev.espalier.editor.project;

import com.fasterxml.jackson.core.JsonParser;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.tree.Json;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;

/** Reads small JSON files as people save them, and writes them so that one changed setting changes one line. */
public final class JsonFiles {

    private JsonFiles() {}

    /** Takes a BOM, UTF-16, comments and trailing commas. Throws {@link ValueException} with the line of a fault. */
    public static Value read(Path file) throws IOException {
        return Json.parseFile(ArchiveFiles.read(file));
    }

    /** Whether a file that {@link #read} takes has comments, which {@link #write} would drop. */
    public static boolean hasComments(Path file) {
        try (JsonParser parser = Json.TOLERANT.createParser(ArchiveFiles.read(file))) {
            parser.disable(JsonParser.Feature.ALLOW_COMMENTS);
            parser.nextToken();
            parser.skipChildren();
            return parser.nextToken() != null;
        } catch (IOException comment) {
            return true;
        }
    }

    /** Replaces a file whole, making its folder if need be. */
    public static void write(Path file, Value value) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        ArchiveFiles.write(file, (laidOut(value, "") + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static String laidOut(Value value, String indent) {
        String inner = indent + "  ";
        String between = ",\n" + inner;
        if (value instanceof Value.Struct struct && !struct.fields().isEmpty()) {
            return struct.fields().entrySet().stream()
                    .map(entry -> Value.of(entry.getKey()) + ": " + laidOut(entry.getValue(), inner))
                    .collect(Collectors.joining(between, "{\n" + inner, "\n" + indent + "}"));
        }
        if (value instanceof Value.Items list && !list.items().isEmpty()) {
            return list.items().stream()
                    .map(Value::toString)
                    .collect(Collectors.joining(between, "[\n" + inner, "\n" + indent + "]"));
        }
        return value.toString();
    }
}
