package dev.espalier.editor.document.project;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.SurrogatePairs;
import dev.espalier.editor.document.project.Project.Fault;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, reads and writes the files of projects. Every method blocks on the disk. */
public final class ProjectFiles {
    private static final String TYPE_ENDING = ".type.json";
    private static final String TYPE_FORMAT = "espalier.type";
    private static final int TYPE_VERSION = 1;

    private ProjectFiles() {}

    /** The {@code espalier.json} in this folder, or else the nearest above it. */
    public static Optional<Path> locate(Path folder) {
        return locate(folder, stamp -> {});
    }

    private static Optional<Path> locate(Path folder, Consumer<FileStamp> stamps) {
        for (Path at = folder.toAbsolutePath().normalize(); at != null; at = at.getParent()) {
            Path file = at.resolve(Project.FILE_NAME);
            stamps.accept(FileStamp.of(file));
            if (Files.isRegularFile(file)) {
                return Optional.of(file);
            }
        }
        return Optional.empty();
    }

    /** The project that a folder lies in. */
    public static Optional<Project> around(@Nullable Path folder) {
        return around(folder, stamp -> {});
    }

    /** Also gives the stamp of each file and folder that the result depends on, taken before it is read. */
    public static Optional<Project> around(@Nullable Path folder, Consumer<FileStamp> stamps) {
        return Optional.ofNullable(folder).flatMap(it -> locate(it, stamps)).map(file -> read(file, stamps));
    }

    /** Reads what it can, and lists the rest as faults. It runs nothing. */
    public static Project read(Path file) {
        return read(file, stamp -> {});
    }

    private static Project read(Path file, Consumer<FileStamp> stamps) {
        List<Fault> faults = new ArrayList<>();
        ProjectSettings settings = attempt(file, faults, () -> ProjectSettings.of(JsonFiles.read(file)))
                .orElse(ProjectSettings.DEFAULTS);
        Project bare = new Project(file, settings, Schema.of(List.of()), Map.of(), List.of());
        stamps.accept(FileStamp.of(bare.schemaFile()));
        stamps.accept(FileStamp.of(bare.typesFolder()));
        Schema game = bare.gameTypes();
        if (settings.toValue().has("schema") || Files.exists(bare.schemaFile())) {
            game = attempt(bare.schemaFile(), faults, () -> SchemaFiles.read(bare.schemaFile()))
                    .orElse(game);
        }
        Map<Path, TypeDef> own = new TreeMap<>();
        for (Path each : typeFiles(bare)) {
            stamps.accept(FileStamp.of(each));
            attempt(each, faults, () -> readType(each, own)).ifPresent(type -> own.put(each, type));
        }
        return new Project(file, settings, game, Collections.unmodifiableMap(own), List.copyOf(faults));
    }

    /** Changes the settings as they are on disk now, or makes the file. A broken file is refused, not replaced. */
    public static void update(Path file, UnaryOperator<ProjectSettings> change) throws IOException {
        ProjectSettings before =
                Files.exists(file) ? ProjectSettings.of(JsonFiles.read(file)) : ProjectSettings.DEFAULTS;
        ProjectSettings after = change.apply(before);
        if (!after.equals(before) || !Files.exists(file)) {
            JsonFiles.write(ProjectWriteGuard.inside(file.resolveSibling("."), file), after.toValue());
        }
    }

    /** The file that holds a designer's type of this name, or would. */
    public static Path typeFile(Project project, String name) {
        return project.ownTypes().entrySet().stream()
                .filter(entry -> entry.getValue().name().equals(name))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElseGet(() -> project.typesFolder().resolve(name + TYPE_ENDING));
    }

    /** Writes a designer's type to a file of its own. */
    public static void writeType(Project project, TypeDef type) throws IOException {
        Path file = ProjectWriteGuard.inside(project.folder(), typeFile(project, type.name()));
        if (!project.ownTypes().containsKey(file) && Files.exists(file)) {
            throw new IOException(file + " is there already, and holds something else");
        }
        JsonFiles.write(
                file,
                Value.struct()
                        .put("format", TYPE_FORMAT)
                        .put("version", TYPE_VERSION)
                        .putAll(
                                Files.exists(file)
                                        ? JsonFiles.read(file).asStruct()
                                        : Value.struct().build())
                        .put("name", type.name())
                        .put("type", type.toValue())
                        .build());
    }

    private static TypeDef readType(Path file, Map<Path, TypeDef> others) throws IOException {
        Value.Struct stored = JsonFiles.read(file).asStruct();
        if (!stored.get("format").equals(Value.of(TYPE_FORMAT)) || !(stored.get("name") instanceof Value.Text name)) {
            throw new ValueException(
                    FieldPath.root(), "a type's file has \"format\": \"" + TYPE_FORMAT + "\" and a name");
        }
        if (SurrogatePairs.hasLone(name.value())) {
            throw new ValueException(FieldPath.root().key("name"), name + " holds half a character");
        }
        if (!stored.get("version").isNull() && stored.get("version").asInt() > TYPE_VERSION) {
            throw new ValueException(FieldPath.root(), "version " + stored.get("version") + " needs a later Espalier");
        }
        others.forEach((other, type) -> {
            if (type.name().equals(name.value())) {
                throw new ValueException(FieldPath.root(), other.getFileName() + " defines " + name.value() + " too");
            }
        });
        return TypeDef.of(name.value(), stored.get("type"));
    }

    private static List<Path> typeFiles(Project project) {
        try (Stream<Path> files = Files.list(project.typesFolder())) {
            return files.filter(file -> file.toString().endsWith(TYPE_ENDING))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException noFolder) {
            return List.of();
        }
    }

    private interface Reading<T> {
        T get() throws IOException;
    }

    private static <T> Optional<T> attempt(Path file, List<Fault> faults, Reading<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (IOException | UncheckedIOException | EcsException | ValueException e) {
            faults.add(new Fault(file, String.valueOf(e.getMessage())));
            return Optional.empty();
        }
    }
}
