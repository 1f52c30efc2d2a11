package dev.espalier.editor.document.project;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.comments.CommentReader;
import dev.espalier.ecs.internal.archive.comments.CommentWriter;
import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Reads small hand-edited JSON files, and writes them so that one changed setting changes one line. */
public final class JsonFiles {

    private JsonFiles() {}

    /** Accepts a BOM, UTF-16, comments and trailing commas. Throws {@link ValueException} with the line of an error. */
    public static Value read(Path file) throws IOException {
        return JsonValueReader.parseFile(ArchiveFiles.read(file));
    }

    /** Replaces a file whole, making its folder if need be. The comments of the old file are kept. */
    public static void write(Path file, Value value) throws IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        String text = CommentWriter.insert(laidOut(value, "") + "\n", comments(file), name -> name);
        ArchiveFiles.write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    private static List<JsonComment> comments(Path file) {
        try {
            byte[] old = ArchiveFiles.read(file);
            JsonValueReader.parseFile(old);
            return CommentReader.read(DecodedText.of(old).toString());
        } catch (IOException | UncheckedIOException | EcsException | ValueException missingOrBroken) {
            return List.of();
        }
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
