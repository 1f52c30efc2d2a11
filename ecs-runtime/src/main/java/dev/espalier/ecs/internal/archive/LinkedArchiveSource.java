package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ParsedArchive;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.feature.prefabs.PrefabTemplate;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An archive and the files that it links to; the implementation of {@code ArchiveSource}. It reads lazily.
 *
 * @param name the name to use in messages
 */
public record LinkedArchiveSource(
        String name, @Nullable URI uri, Function<LoadLimits, byte[]> reader, PrefabFinder.Files linked) {
    public static LinkedArchiveSource of(Path file) {
        return new LinkedArchiveSource(
                file.toString(),
                ArchiveFileIo.uri(file),
                limits -> ArchiveFileIo.read(file, limits),
                beside(ArchiveFileIo.uri(file)));
    }

    /** Wraps bytes that were read already. Links are followed if they came from a file on this machine. */
    public static LinkedArchiveSource of(byte[] bytes, @Nullable URI uri, String name) {
        return new LinkedArchiveSource(name, uri, limits -> bytes, beside(uri));
    }

    private static PrefabFinder.Files beside(@Nullable URI uri) {
        if (uri == null || !"file".equalsIgnoreCase(uri.getScheme())) {
            return PrefabFinder.Files.NONE;
        }
        return (path, limits) -> {
            try {
                Path file = Path.of(uri).resolveSibling(path).normalize();
                return Files.isRegularFile(file) ? ArchiveFileIo.read(file, limits) : null;
            } catch (InvalidPathException noSuchName) {
                return null;
            }
        };
    }

    public LinkedArchiveSource withLinked(PrefabFinder.Files files) {
        return new LinkedArchiveSource(name, uri, reader, files);
    }

    /** Another archive that this one names by a relative path. */
    public LinkedArchiveSource follow(String path) {
        String other = name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1) + path;
        return new LinkedArchiveSource(
                other,
                FileLinks.restore("./" + path, uri),
                limits -> {
                    byte[] bytes = FileLinks.isAbsolute(path) ? null : linked.read(path, limits);
                    if (bytes == null) {
                        throw ArchiveFileIo.failure(
                                "read", other, new IOException("no such file, though " + name + " links to it"));
                    }
                    return bytes;
                },
                (inner, limits) -> linked.read(FileLinks.join(path, inner), limits));
    }

    /** Returns a scene that holds one prefab instance of this archive. */
    public LinkedArchiveSource asInstance() {
        String file = uri == null ? name.substring(name.lastIndexOf('/') + 1) : FileLinks.name(uri);
        byte[] scene = SceneFormat.instanceOf(file);
        return new LinkedArchiveSource(
                name,
                uri,
                limits -> scene,
                (path, limits) -> path.equals(file) ? reader.apply(limits) : linked.read(path, limits));
    }

    /** Parses the archive with its prefabs, on the world's thread. A broken prefab is an error. */
    public ParsedArchive parse(LoadLimits limits, WorldAccess world, ProblemCollector problems) {
        return parse(limits, new PrefabFinder(linked, world.schema(), false).migratingBy(world.registry()), problems);
    }

    public ParsedArchive parse(LoadLimits limits, PrefabFinder finder, ProblemCollector problems) {
        return ArchiveParser.parse(reader.apply(limits), uri, limits, problems, finder);
    }

    /** Returns the bytes with the prefab files embedded. Refuses a cycle or an exceeded limit, but no other error. */
    public byte[] bundle() {
        byte[] bytes = reader.apply(LoadLimits.current());
        if (PackFormat.matches(bytes) || !SceneFormat.mayLink(bytes)) {
            return bytes;
        }
        try {
            PrefabFinder finder = new PrefabFinder(linked, PrefabTemplate.NO_TYPES, true);
            ParsedArchive parsed =
                    ArchiveParser.parse(bytes, uri, LoadLimits.current(), new ProblemCollector(name), finder);
            return parsed.scene() == null ? bytes : parsed.scene().get();
        } catch (EcsException e) {
            if (e.reason() == EcsException.Reason.CYCLE || e.reason() == EcsException.Reason.TOO_LARGE) {
                throw e;
            }
            return bytes;
        }
    }
}
