package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.io.AtomicFile;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonPrettyPrinter;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * A schema as a file, which tells tools about a game's types without its classes. The same schema gives the same bytes.
 * A fault of the disk is an {@link UncheckedIOException} that names the file.
 */
public final class SchemaFiles {
    private static final String FORMAT = "espalier.schema";
    private static final int VERSION = 1;

    private SchemaFiles() {}

    /** What {@link #write} writes. */
    public static String text(Schema schema) {
        return JsonPrettyPrinter.of(Value.struct()
                .put("format", FORMAT)
                .put("version", VERSION)
                .put("types", schema.toValue())
                .build());
    }

    /** Replaces the file whole, so that a tool which watches it never reads half. Missing folders are made. */
    public static void write(Schema schema, Path file) {
        try {
            Path folder = file.toAbsolutePath().resolveSibling(".");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder.normalize());
            }
            AtomicFile.write(file, text(schema).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    /**
     * Reads what {@link #write} wrote, or the bare types that the protocol's {@code registry.schema} gives, in UTF-8 or
     * UTF-16. Comments and trailing commas are skipped.
     *
     * @throws ValueException if the file is no schema, or a newer one, with its name and the place of the fault
     */
    public static Schema read(Path file) {
        try {
            if (Files.isDirectory(file) || Files.size(file) > ResourceLimit.FILE_SIZE.value()) {
                throw new IOException(
                        Files.isDirectory(file) ? "it is a folder" : ResourceLimit.FILE_SIZE.refusal("it"));
            }
            return Schema.fromValue(
                    types(JsonValueReader.parseFile(Files.readAllBytes(file)).asStruct()));
        } catch (ValueException e) {
            throw problem(file + " is not a schema: " + e.getMessage());
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    private static Value types(Value.Struct file) {
        if (!(file.get("format") instanceof Value.Text format)) {
            return file;
        }
        if (!format.value().equals(FORMAT)) {
            throw problem("its format is " + format + ", not \"" + FORMAT + "\"");
        }
        int version = DescriptionKeys.required(file, "version", Value::asInt);
        if (version > VERSION) {
            throw problem("its format version " + version + " is newer than this release reads (" + VERSION
                    + "); update Espalier");
        }
        return DescriptionKeys.required(file, "types", Value::asStruct);
    }

    private static ValueException problem(String text) {
        return new ValueException(FieldPath.root(), text);
    }

    private static UncheckedIOException failure(String verb, Path file, IOException cause) {
        String reason = cause instanceof NoSuchFileException
                ? "no such file"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new UncheckedIOException("cannot " + verb + " " + file + ": " + reason, cause);
    }
}
