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
 * An archive and the files that it links to, which is what an {@code ArchiveSource} stands for. Reads nothing until asked.
 *
 * @param name what messages call it
 */
public record Source(String name, @Nullable URI uri, Function<Limits, byte[]> reader, PrefabFinder.Files linked) {
    public static Source of(Path file) {
        return new Source(file.toString(), Disk.uri(file), limits -> Disk.read(file, limits), beside(Disk.uri(file)));
    }

    /** Bytes that were read already. Links are followed if they came from a file on this machine. */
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

    /** A scene that holds one instance of this one. */
    public Source asInstance() {
        String file = uri == null ? name.substring(name.lastIndexOf('/') + 1) : FileLinks.name(uri);
        byte[] scene = SceneFormat.instanceOf(file);
        return new Source(
                name,
                uri,
                limits -> scene,
                (path, limits) -> path.equals(file) ? reader.apply(limits) : linked.read(path, limits));
    }

    /** Reads it with its prefabs, for a world and on its thread. A broken prefab is an error. */
    public Parsed parse(Limits limits, WorldAccess world, Problems problems) {
        return parse(limits, new PrefabFinder(linked, world.schema(), false).migratingBy(world.registry()), problems);
    }

    public Parsed parse(Limits limits, PrefabFinder finder, Problems problems) {
        return Encodings.parse(reader.apply(limits), uri, limits, problems, finder);
    }

    /** Its bytes with its prefab files inside them. Refuses a cycle or too much, and leaves other faults in. */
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
