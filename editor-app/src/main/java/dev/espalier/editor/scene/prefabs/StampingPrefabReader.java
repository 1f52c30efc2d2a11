package dev.espalier.editor.scene.prefabs;

import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.scene.PrefabFinder;
import dev.espalier.editor.document.project.FileStamp;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the prefabs that a scene links to, and first gives each one's stamp to a sink, even if it is missing. */
public record StampingPrefabReader(Path scene, Consumer<FileStamp> stamps) implements PrefabFinder.Files {
    @Override
    public byte @Nullable [] read(String path, LoadLimits limits) {
        try {
            stamps.accept(FileStamp.of(scene.resolveSibling(path).normalize()));
        } catch (InvalidPathException noSuchName) {
            return null;
        }
        return LinkedArchiveSource.of(scene).linked().read(path, limits);
    }
}
