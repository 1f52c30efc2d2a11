package dev.espalier.editor.game.reload;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldScenes;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Maps between a scene's URI in the game and its local file. */
public final class GameScenes {
    /** Where Gradle, Maven and the IDEs copy resources to, up to the root of the class path. */
    private static final Pattern COPY = Pattern.compile(
            "^.*(?:!|/build/resources/\\w+|/target/(?:test-)?classes|/out/production/[^/]+|/bin/main)(/.+)$");

    private static final int SEARCH_DEPTH = 12;

    private GameScenes() {}

    public static RpcCall<List<URI>> list() {
        return new WorldScenes()
                .map(all ->
                        all.stream().map(scene -> URI.create(scene.source())).toList());
    }

    /** The file on this machine that holds a scene: itself, or its jar. */
    public static Optional<Path> placeOf(URI scene) {
        try {
            String text = scene.toString();
            URI file = text.startsWith("jar:") && text.contains("!/")
                    ? URI.create(text.substring("jar:".length(), text.indexOf("!/")))
                    : scene;
            // A host, or the two slashes of a Windows share, would reach over the network.
            return "file".equals(file.getScheme())
                            && file.getAuthority() == null
                            && !file.isOpaque()
                            && !file.getPath().startsWith("//")
                    ? Optional.of(Path.of(file))
                    : Optional.empty();
        } catch (IllegalArgumentException noPathHere) {
            return Optional.empty();
        }
    }

    /** Those of a game's scenes that are this file, or else a build's copy of it. Blocks on the disk. */
    public static List<URI> matching(List<URI> scenes, Path file) {
        List<URI> same = scenes.stream().filter(scene -> isFile(scene, file)).toList();
        return same.isEmpty()
                ? scenes.stream().filter(scene -> isCopyOf(scene, file)).toList()
                : same;
    }

    private static boolean isFile(URI scene, Path file) {
        try {
            Optional<Path> place = placeOf(scene);
            return place.isPresent() && Files.isSameFile(place.get(), file);
        } catch (IOException missing) {
            return false;
        }
    }

    private static boolean isCopyOf(URI scene, Path file) {
        return resourceName(scene)
                .filter(file.toAbsolutePath().normalize().toUri().getPath()::endsWith)
                .isPresent();
    }

    static boolean isBuildCopy(URI scene) {
        return resourceName(scene).isPresent();
    }

    private static Optional<String> resourceName(URI scene) {
        return Optional.of(COPY.matcher(scene.getSchemeSpecificPart()))
                .filter(Matcher::matches)
                .map(it -> it.group(1));
    }

    /** The file to edit for a game's scene: itself, or for a build's copy the one original in the project. Blocks. */
    public static Optional<Path> original(URI scene, Optional<Path> project) throws IOException {
        if (resourceName(scene).isEmpty()) {
            Optional<Path> file = placeOf(scene).filter(Files::isRegularFile);
            return file.isEmpty() ? file : Optional.of(file.get().toRealPath());
        }
        if (project.isEmpty()) {
            return Optional.empty();
        }
        try (Stream<Path> files = Files.find(
                project.get(),
                SEARCH_DEPTH,
                (file, about) ->
                        isCopyOf(scene, file) && resourceName(file.toUri()).isEmpty())) {
            List<Path> found = files.toList();
            return found.size() == 1 ? Optional.of(found.get(0).toRealPath()) : Optional.empty();
        }
    }
}
