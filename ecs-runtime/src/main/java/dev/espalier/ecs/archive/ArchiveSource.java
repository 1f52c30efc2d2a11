package dev.espalier.ecs.archive;

import dev.espalier.ecs.internal.archive.Disk;
import dev.espalier.ecs.internal.archive.Sources;
import dev.espalier.ecs.internal.archive.model.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where a load reads from. Nothing is read until a load does. Immutable. */
public final class ArchiveSource {
    static {
        Sources.open((source, problems) -> Archives.parse((ArchiveSource) source, LoadOptions.defaults(), problems));
    }

    private final String name;
    private final @Nullable URI uri;
    private final Function<Limits, byte[]> reader;

    private ArchiveSource(String name, @Nullable URI uri, Function<Limits, byte[]> reader) {
        this.name = name;
        this.uri = uri;
        this.reader = reader;
    }

    /** A file. */
    public static ArchiveSource of(Path file) {
        return new ArchiveSource(file.toString(), Disk.uri(file), limits -> Disk.read(file, limits));
    }

    /**
     * A stream, which one load reads to its end and leaves open.
     *
     * @param name what messages call it
     */
    public static ArchiveSource of(InputStream in, String name) {
        return new ArchiveSource(name, null, limits -> Disk.read(in, name, limits));
    }

    /**
     * A resource on the class path, named as for {@link Class#getResource}.
     *
     * @throws java.io.UncheckedIOException if there is none
     */
    public static ArchiveSource resource(Class<?> owner, String name) {
        URL url = owner.getResource(name);
        if (url == null) {
            throw Disk.failure("read", name, new IOException("no such resource for " + owner.getName()));
        }
        return new ArchiveSource(name, uriOf(url), limits -> {
            try (InputStream in = url.openStream()) {
                return Disk.read(in, name, limits);
            } catch (IOException e) {
                throw Disk.failure("read", name, e);
            }
        });
    }

    private static @Nullable URI uriOf(URL url) {
        try {
            // Some class loaders leave spaces in their URLs.
            return new URI(url.toString().replace(" ", "%20"));
        } catch (URISyntaxException e) {
            return null;
        }
    }

    byte[] read(Limits limits) {
        return reader.apply(limits);
    }

    @Nullable
    URI uri() {
        return uri;
    }

    /** What messages call this source. */
    @Override
    public String toString() {
        return name;
    }
}
