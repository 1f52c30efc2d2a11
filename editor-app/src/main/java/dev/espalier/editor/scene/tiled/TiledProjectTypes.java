package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.editor.scene.importing.SceneDraft;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The classes and enums that apply to a map: those of its Tiled project, and of a file of exported types. */
final class TiledProjectTypes {
    private static final int NEAR_FOLDERS = 4;
    private static final List<String> TYPE_FILES = List.of("propertytypes.json", "objecttypes.xml", "objecttypes.json");

    private final Map<String, ImportNode> types = new HashMap<>();
    private final ImportNode absent;
    private ImportNode project;

    TiledProjectTypes(ImportNode map, SceneDraft draft) {
        absent = ImportNode.root(map.file(), Value.ofNull());
        project = absent;
        Path file = map.file().toAbsolutePath().normalize();
        List<Path> folders = new ArrayList<>();
        for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
            folders.add(folder);
        }
        try {
            project = projectOf(file, folders);
            project.list("propertyTypes").forEach(this::declare);
            ImportNode named = project.get("objectTypesFile");
            if (!named.text().isEmpty()) {
                declareAll(named.link(), named.readLink());
            } else if (types.isEmpty()) {
                // Before Tiled 1.9, the types were a file that only the user's preferences named.
                folders.stream()
                        .limit(NEAR_FOLDERS)
                        .flatMap(folder -> TYPE_FILES.stream().map(folder::resolve))
                        .filter(Files::isRegularFile)
                        .findFirst()
                        .ifPresent(found -> declareAll(found, ArchiveFiles.read(found)));
            }
        } catch (EcsException | UncheckedIOException e) {
            draft.warn(map, "the project's classes and enums were not read: " + e.getMessage());
        }
    }

    /** Those that apply to a map in this place, which need not exist. An unreadable project declares none. */
    static TiledProjectTypes around(Path map) {
        return new TiledProjectTypes(ImportNode.root(map, Value.ofNull()), new SceneDraft(map, () -> false));
    }

    /** Absent if there is no such class or enum. */
    ImportNode named(String name) {
        return types.getOrDefault(name, absent);
    }

    /** The names of the classes and enums. */
    Set<String> names() {
        return types.keySet();
    }

    /** Absent if there is none. */
    ImportNode project() {
        return project;
    }

    /** The nearest project that lists a folder of the map, or else the nearest one within a few folders. */
    private ImportNode projectOf(Path map, List<Path> folders) {
        ImportNode nearest = absent;
        for (int up = 0; up < folders.size(); up++) {
            for (Path file : projectsIn(folders.get(up))) {
                try {
                    ImportNode candidate = ImportTextReader.json(file, ArchiveFiles.read(file));
                    if (candidate.list("folders").stream().anyMatch(folder -> map.startsWith(folder.link()))) {
                        return candidate;
                    }
                    nearest = up < NEAR_FOLDERS ? nearest.or(candidate) : nearest;
                } catch (EcsException | UncheckedIOException unreadable) {
                    if (up < NEAR_FOLDERS && nearest.isAbsent()) {
                        throw unreadable;
                    }
                }
            }
        }
        return nearest;
    }

    private static List<Path> projectsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".tiled-project"))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException unlistable) {
            return List.of();
        }
    }

    private void declareAll(Path file, byte[] bytes) {
        (ImportTextReader.isXml(bytes)
                        ? TmxReader.read(file, bytes).get("objecttypes")
                        : ImportTextReader.jsonList(file, bytes))
                .items()
                .forEach(this::declare);
    }

    private void declare(ImportNode type) {
        types.putIfAbsent(type.text("name"), type);
    }
}
