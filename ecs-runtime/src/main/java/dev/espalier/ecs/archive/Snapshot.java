package dev.espalier.ecs.archive;

import dev.espalier.ecs.internal.archive.ArchiveFileIo;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** A world as it was at one moment. It is immutable, and can be written on any thread, any number of times. */
public final class Snapshot {
    private final WorldCopy copy;
    private final PrefabForm prefabs;

    Snapshot(WorldCopy copy, PrefabForm prefabs) {
        this.prefabs = prefabs;
        this.copy = copy;
    }

    /**
     * Writes a pack if the name ends in {@code .pack}, and a scene if it ends in {@code .json}; any other name is refused.
     * Asset paths stay right from the file's folder. If this fails, an older file stays whole.
     */
    public SaveReport writeTo(Path file) {
        WorldCopy.Saved saved = copy.encode(ArchiveFiles.formatFor(file), ArchiveFileIo.uri(file), prefabs);
        ArchiveFiles.write(file, saved.bytes());
        return new SaveReport(saved);
    }

    /** Writes to a stream, and leaves it open. */
    public SaveReport writeTo(OutputStream out, ArchiveFormat format) {
        WorldCopy.Saved saved =
                copy.encode(format == ArchiveFormat.PACK ? PackFormat.NAME : SceneFormat.NAME, null, prefabs);
        try {
            out.write(saved.bytes());
        } catch (IOException e) {
            throw ArchiveFileIo.failure("write", "the archive", e);
        }
        return new SaveReport(saved);
    }
}
