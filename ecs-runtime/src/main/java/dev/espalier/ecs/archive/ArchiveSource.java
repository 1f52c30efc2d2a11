package dev.espalier.ecs.archive;

import dev.espalier.ecs.internal.archive.ArchiveFileIo;
import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.level.EntityLink;
import dev.espalier.reflect.internal.access.InternalMembers;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a load reads an archive, and the prefab files that it links to. Nothing is read until a load does. Immutable. */
public final class ArchiveSource {
    static {
        InternalMembers.registerGetter(ArchiveSource.class, LinkedArchiveSource.class, ArchiveSource::inside);
    }

    private final LinkedArchiveSource source;

    ArchiveSource(LinkedArchiveSource source) {
        this.source = source;
    }

    /** A file. Its prefabs are files too. */
    public static ArchiveSource of(Path file) {
        return new ArchiveSource(LinkedArchiveSource.of(file));
    }

    /**
     * A stream, which one load reads to its end and leaves open. Its prefabs need {@link #linkedBy}.
     *
     * @param name the name used for it in messages
     */
    public static ArchiveSource of(InputStream in, String name) {
        return new ArchiveSource(new LinkedArchiveSource(
                name, null, limits -> ArchiveFileIo.read(in, name, limits), PrefabFinder.Files.UNRESOLVED));
    }

    /**
     * A resource on the class path, named as for {@link Class#getResource}. Its prefabs are resources too.
     *
     * @throws java.io.UncheckedIOException if there is none
     */
    public static ArchiveSource resource(Class<?> owner, String name) {
        URL url = owner.getResource(name);
        if (url == null) {
            throw ArchiveFileIo.failure("read", name, new IOException("no such resource for " + owner.getName()));
        }
        LinkedArchiveSource source = new LinkedArchiveSource(
                name,
                uriOf(url),
                limits -> {
                    try (InputStream in = url.openStream()) {
                        return ArchiveFileIo.read(in, name, limits);
                    } catch (IOException e) {
                        throw ArchiveFileIo.failure("read", name, e);
                    }
                },
                PrefabFinder.Files.NONE);
        // A jar does not resolve "..", so a link is resolved from the root of the class path.
        String fromTop = name.startsWith("/") ? name : owner.getPackageName().replace('.', '/') + "/" + name;
        return new ArchiveSource(source)
                .linkedBy(path -> owner.getResourceAsStream("/" + FileLinks.join(fromTop, path)));
    }

    private static @Nullable URI uriOf(URL url) {
        try {
            // Some class loaders leave spaces in their URLs.
            return new URI(url.toString().replace(" ", "%20"));
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** The same archive, whose prefab files this resolver opens. */
    public ArchiveSource linkedBy(LinkResolver resolver) {
        return new ArchiveSource(source.withLinked((path, limits) -> {
            try (InputStream in = resolver.open(path)) {
                return in == null ? null : ArchiveFileIo.read(in, path, limits);
            } catch (IOException e) {
                throw ArchiveFileIo.failure("read", path, e);
            }
        }));
    }

    /**
     * The level that a link in this archive leads to, found as its prefabs are. After loading it, look the entity up by
     * {@link EntityLink#id}.
     *
     * @throws IllegalArgumentException for a local link
     */
    public ArchiveSource linked(EntityLink link) {
        if (link.isLocal()) {
            throw new IllegalArgumentException("this link stays within " + this);
        }
        return new ArchiveSource(source.follow(link.level()));
    }

    /** Takes this scene as a prefab: a load gives one instance of it, which a saved scene stores as a link. */
    public ArchiveSource asInstance() {
        return new ArchiveSource(source.asInstance());
    }

    LinkedArchiveSource inside() {
        return source;
    }

    /** The name used for this source in messages. */
    @Override
    public String toString() {
        return source.name();
    }
}
