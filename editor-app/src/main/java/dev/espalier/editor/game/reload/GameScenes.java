package dev.espalier.editor.game.reload;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Builds the requests about a game's scenes, and maps between a scene's URI in the game and its local file. */
public final class GameScenes {
    /** Where Gradle, Maven and the IDEs copy resources to, up to the root of the class path. */
    private static final Pattern COPY = Pattern.compile(
            "^.*(?:!|/build/resources/\\w+|/target/(?:test-)?classes|/out/production/[^/]+|/bin/main)(/.+)$");

    private static final int SEARCH_DEPTH = 12;

    /**
     * What a sync did.
     *
     * @param changes the first of the {@code total}, in words
     */
    public record Synced(int instances, int total, List<String> changes, List<Edit> undo, List<String> warnings) {}

    private GameScenes() {}

    public static RpcRequest<List<URI>> list() {
        return RpcRequest.of(
                "world.scenes",
                Value.struct().build(),
                all -> all.asList().stream()
                        .map(scene -> URI.create(scene.asStruct().get("source").asText()))
                        .toList());
    }

    public static RpcRequest<Synced> sync(URI source, byte[] scene) {
        return new RpcRequest<>(
                "world.sync", Value.struct().put("source", source.toString()).build(), scene, reply -> {
                    Value.Struct it = reply.result().asStruct();
                    return new Synced(
                            it.get("instances").asInt(),
                            it.get("total").asInt(),
                            it.get("changes").asList().stream()
                                    .map(Value::asText)
                                    .toList(),
                            it.get("undo").asList().stream()
                                    .map(Edit::fromValue)
                                    .toList(),
                            it.get("warnings").asList().stream()
                                    .map(Value::asText)
                                    .toList());
                });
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
