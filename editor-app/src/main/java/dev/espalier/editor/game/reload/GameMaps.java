package dev.espalier.editor.game.reload;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.LoadedMap;
import dev.espalier.ecs.internal.inspect.protocol.MapMessages.MapSyncCall;
import dev.espalier.ecs.internal.inspect.reload.TiledFileSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Maps between the Tiled maps that a libGDX game has loaded and their files on this machine. Everything here blocks. */
public final class GameMaps {
    private static final List<String> BUILD_FILES = List.of(
            "settings.gradle",
            "settings.gradle.kts",
            "build.gradle",
            "build.gradle.kts",
            "pom.xml",
            ".idea",
            ".project");

    /** Where builds keep what they copy to the class path, from the folder of the build or of one of its modules. */
    private static final List<String> ASSET_FOLDERS = List.of("assets", "src/main/resources", "resources", "res");

    /** From a jar in {@code lwjgl3/build/install/game/lib} to the root of its build. */
    private static final int MAX_LEVELS_TO_BUILD = 6;

    private GameMaps() {}

    /** Those of a game's maps that are this file, or else a build's copy of it. */
    public static List<LoadedMap> matching(List<LoadedMap> maps, Path file) {
        List<URI> meant = GameScenes.matching(
                maps.stream().map(map -> URI.create(map.source())).toList(), file);
        return maps.stream()
                .filter(map -> meant.isEmpty()
                        ? map.onClassPath() && file.toAbsolutePath().normalize().endsWith(resourceName(map))
                        : meant.contains(URI.create(map.source())))
                .toList();
    }

    private static String resourceName(LoadedMap map) {
        return TiledFileSet.resolve("", map.name());
    }

    /** The file to edit for a game's map: itself, or the source of a build's copy. Nothing if that is not found. */
    public static Optional<Path> original(LoadedMap map, Optional<Path> project) throws IOException {
        URI source = URI.create(map.source());
        Optional<Path> place = GameScenes.placeOf(source);
        if (place.isPresent() && (map.onClassPath() || GameScenes.isBuildCopy(source))) {
            Optional<Path> found = sourceInBuild(place.get(), resourceName(map));
            if (found.isPresent()) {
                return Optional.of(found.get().toRealPath());
            }
        }
        return GameScenes.original(source, project);
    }

    private static Optional<Path> sourceInBuild(Path copy, String name) throws IOException {
        Path folder = copy.getParent();
        for (int up = -name.split("/", -1).length; folder != null && up < MAX_LEVELS_TO_BUILD; up++) {
            Path build = folder;
            if (BUILD_FILES.stream().anyMatch(file -> Files.exists(build.resolve(file)))) {
                List<Path> modules = new ArrayList<>(List.of(build));
                try (Stream<Path> children = Files.list(build)) {
                    children.sorted().forEach(modules::add);
                }
                Optional<Path> found = modules.stream()
                        .flatMap(module -> ASSET_FOLDERS.stream().map(module::resolve))
                        .map(assets -> assets.resolve(name))
                        .filter(Files::isRegularFile)
                        .findFirst();
                if (found.isPresent()) {
                    return found;
                }
            }
            folder = folder.getParent();
        }
        return Optional.empty();
    }

    /**
     * A map with the files that it names.
     *
     * @param unsaved content that counts in place of what is on the disk, by absolute and normalised path
     * @param reading is told of each file before it is read
     */
    public static TiledFileSet files(Path map, Map<Path, byte[]> unsaved, Consumer<Path> reading) {
        Path own = map.toAbsolutePath().normalize();
        try {
            reading.accept(own);
            byte[] bytes = unsaved.containsKey(own) ? unsaved.get(own) : ArchiveFiles.read(map);
            return TiledFileSet.collect(String.valueOf(own.getFileName()), bytes, path -> {
                try {
                    Path file = own.resolveSibling(path).normalize();
                    reading.accept(file);
                    return unsaved.containsKey(file)
                            ? unsaved.get(file)
                            : Files.isRegularFile(file) ? ArchiveFiles.read(file) : null;
                } catch (InvalidPathException noSuchName) {
                    return null;
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Brings the game's copies of a map up to a version of its file. */
    public static MapSyncCall sync(LoadedMap map, TiledFileSet files) {
        return new MapSyncCall(map.source(), TiledFileSet.encode(List.of(files)));
    }

    /** Applies a change that is in no file to the game's copies of a map. */
    public static MapSyncCall change(LoadedMap map, TiledFileSet before, TiledFileSet after) {
        return new MapSyncCall(map.source(), TiledFileSet.encode(List.of(after, before.withoutImages())));
    }

    /** A sentence on what a sync leaves as it was in the game; empty if nothing has changed. */
    public static String notRebuilt(Collection<String> parts) {
        return parts.isEmpty()
                ? ""
                : "What the game built when it loaded the map stays as it was until it loads it again: "
                        + String.join("; ", parts) + ".";
    }
}
