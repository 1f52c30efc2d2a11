package dev.espalier.editor.panels.tables.console;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The user's saved and recent queries, newest first. Every tab and every editor shares one file. */
record SavedQueries(List<String> saved, List<String> recent) {
    static final SavedQueries EMPTY = new SavedQueries(List.of(), List.of());
    private static final int MAX_RECENT = 20;

    SavedQueries used(String expr) {
        return new SavedQueries(saved, first(expr, recent).limit(MAX_RECENT).toList());
    }

    SavedQueries keeping(String expr, boolean keep) {
        return new SavedQueries(first(expr, saved).skip(keep ? 0 : 1).toList(), recent);
    }

    private static Stream<String> first(String expr, List<String> others) {
        return Stream.concat(Stream.of(expr), others.stream()).distinct();
    }

    /** Changes the file's present contents and returns the result. It blocks, and never changes an unreadable file. */
    static synchronized SavedQueries update(Path file, UnaryOperator<SavedQueries> change) {
        try {
            Value.Struct stored = (Files.exists(file)
                            ? JsonValueReader.parseFile(Files.readAllBytes(file))
                            : Value.struct().build())
                    .asStruct();
            SavedQueries before = new SavedQueries(texts(stored.get("saved")), texts(stored.get("recent")));
            SavedQueries after = change.apply(before);
            if (!after.equals(before)) {
                Files.createDirectories(file.toAbsolutePath().getParent());
                Value written = stored.with("saved", list(after.saved)).with("recent", list(after.recent));
                ArchiveFiles.write(file, (written + "\n").getBytes(StandardCharsets.UTF_8));
            }
            return after;
        } catch (IOException e) {
            throw new UncheckedIOException(file + ": " + e.getMessage(), e);
        } catch (ValueException e) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, file + ": " + e.getMessage(), e);
        }
    }

    private static List<String> texts(Value list) {
        return list.isNull()
                ? List.of()
                : list.asList().stream().map(Value::asText).toList();
    }

    private static Value list(List<String> texts) {
        return Value.items(texts.stream().map(Value::of).toList());
    }
}
