package dev.espalier.ecs.internal.archive;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.ecs.internal.archive.model.Parsed;
import dev.espalier.ecs.internal.archive.model.Problems;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.prefab.Template;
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
public record Source(String name, @Nullable URI uri, Function<Limits, byte[]> reader, PrefabFinder.Files linked) {
    public static Source of(Path file) {
        return new Source(file.toString(), Disk.uri(file), limits -> Disk.read(file, limits), beside(Disk.uri(file)));
    }

    /** Wraps bytes that were read already. Links are followed if they came from a file on this machine. */
    public static Source of(byte[] bytes, @Nullable URI uri, String name) {
        return new Source(name, uri, limits -> bytes, beside(uri));
    }

    private static PrefabFinder.Files beside(@Nullable URI uri) {
        if (uri == null || !"file".equalsIgnoreCase(uri.getScheme())) {
            return PrefabFinder.Files.NONE;
        }
        return (path, limits) -> {
            try {
                Path file = Path.of(uri).resolveSibling(path).normalize();
                return Files.isRegularFile(file) ? Disk.read(file, limits) : null;
            } catch (InvalidPathException noSuchName) {
                return null;
            }
        };
    }

    public Source withLinked(PrefabFinder.Files files) {
        return new Source(name, uri, reader, files);
    }

    /** Returns a scene that holds one prefab instance of this archive. */
    public Source asInstance() {
        String file = uri == null ? name.substring(name.lastIndexOf('/') + 1) : FileLinks.name(uri);
        byte[] scene = SceneFormat.instanceOf(file);
        return new Source(
                name,
                uri,
                limits -> scene,
                (path, limits) -> path.equals(file) ? reader.apply(limits) : linked.read(path, limits));
    }

    /** Parses the archive with its prefabs, on the world's thread. A broken prefab is an error. */
    public Parsed parse(Limits limits, WorldAccess world, Problems problems) {
        return parse(limits, new PrefabFinder(linked, world.schema(), false).migratingBy(world.registry()), problems);
    }

    public Parsed parse(Limits limits, PrefabFinder finder, Problems problems) {
        return Encodings.parse(reader.apply(limits), uri, limits, problems, finder);
    }

    /** Returns the bytes with the prefab files embedded. Refuses a cycle or an exceeded limit, but no other error. */
    public byte[] bundle() {
        byte[] bytes = reader.apply(Limits.current());
        if (PackFormat.matches(bytes) || !SceneFormat.mayLink(bytes)) {
            return bytes;
        }
        try {
            PrefabFinder finder = new PrefabFinder(linked, Template.NO_TYPES, true);
            Parsed parsed = Encodings.parse(bytes, uri, Limits.current(), new Problems(name), finder);
            return parsed.scene() == null ? bytes : parsed.scene().get();
        } catch (EcsException e) {
            if (e.reason() == EcsException.Reason.CYCLE || e.reason() == EcsException.Reason.TOO_LARGE) {
                throw e;
            }
            return bytes;
        }
    }
}
