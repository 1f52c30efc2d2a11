package dev.espalier.editor.document.levels;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.value.Value;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An entity of a level, by the level's absolute path and the entity's id there. */
public record EntityAddress(Path file, String id) {
    /** Where a link leads from the file that holds it; null if its text names no file on this machine. */
    public static @Nullable EntityAddress of(LinkTarget link, Path holder) {
        try {
            return FileLinks.isAbsolute(link.file())
                    ? null
                    : new EntityAddress(
                            holder.resolveSibling(link.file().replace('\\', '/'))
                                    .normalize(),
                            link.id());
        } catch (InvalidPathException noSuchName) {
            return null;
        }
    }

    /** The link that leads here from a file. */
    public Value linkFrom(Path holder) {
        return new LinkTarget(AssetFile.within(Objects.requireNonNull(holder.getParent()), file), id).toValue();
    }
}
