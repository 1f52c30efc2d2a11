package dev.espalier.ecs.internal.level.assets;

import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the paths in a level into absolute URIs. It opens nothing, and any thread may use it. */
public final class AssetUriResolver {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:(/|file:).*");
    private static final Pattern DRIVE = Pattern.compile("[a-zA-Z]:/.*");
    private static final String INSIDE_JAR = "!/";

    private record Link(@Nullable String source, String path) {}

    private final Map<Link, String> resolved = new ConcurrentHashMap<>();
    private final @Nullable String fallback;

    /** Takes the file to use for entities that were not loaded from one. */
    public AssetUriResolver(@Nullable String fallback) {
        this.fallback = fallback;
    }

    /** The file that an entity made by code, or in the editor, is taken to belong to. */
    public static @Nullable String firstFile(WorldAccess world) {
        return Objects.toString(EntityOrigin.firstSource(world.entities().loads()), null);
    }

    /** The file that an entity's paths are relative to. */
    public static @Nullable String sourceOf(WorldAccess world, long entity) {
        EntityOrigin origin = world.entities().origin(entity);
        URI source = origin == null ? null : origin.load().source();
        return source == null ? firstFile(world) : source.toString();
    }

    /** The URI of a path in a file; the path itself where that cannot be determined. */
    public String resolve(@Nullable String source, String path) {
        return resolved.computeIfAbsent(new Link(source == null ? fallback : source, path), AssetUriResolver::absolute);
    }

    private static String absolute(Link link) {
        String path = link.path().replace('\\', '/');
        String source = link.source();
        if (path.isEmpty()
                || LocalFileReader.isEmbedded(path)
                || SCHEME.matcher(path).matches()) {
            return path;
        }
        try {
            if (path.startsWith("/") || DRIVE.matcher(path).matches()) {
                return new URI("file", null, path.startsWith("/") ? path : "/" + path, null).toString();
            }
            if (source == null) {
                return path;
            }
            // A jar's URI is opaque, so only the part inside the jar can be resolved against.
            int inside = source.startsWith("jar:") ? source.lastIndexOf(INSIDE_JAR) + 1 : 0;
            URI relative = new URI(null, null, "./" + path, null);
            URI base = new URI(source.substring(inside));
            return base.isOpaque() ? path : source.substring(0, inside) + base.resolve(relative);
        } catch (URISyntaxException e) {
            return path;
        }
    }
}
