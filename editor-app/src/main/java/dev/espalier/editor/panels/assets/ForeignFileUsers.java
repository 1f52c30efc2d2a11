package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Finds the maps, tilesets, atlases and fonts of other tools that name a file. It blocks on the disk. */
public final class ForeignFileUsers {
    private ForeignFileUsers() {}

    /** Those in and below a folder, without its worlds. One that cannot be read is left out. */
    public static List<Path> of(Path file, Path folder) throws IOException {
        return AssetIndex.matching(folder, it -> ForeignLinkRewriter.mayHoldLinks(it) && !TiledWorldFile.matches(it))
                .files()
                .stream()
                .map(AssetFile::file)
                .filter(holder -> !holder.equals(file) && names(holder, file))
                .toList();
    }

    /** A file names another if it would have to be rewritten when that one is renamed. */
    private static boolean names(Path holder, Path file) {
        Path renamed = file.resolveSibling("renamed-" + file.getFileName());
        try {
            byte[] content = ArchiveFiles.read(holder);
            return !Arrays.equals(
                    content,
                    ForeignLinkRewriter.rewritten(holder, content, it -> it.equals(file) ? renamed : it, () -> {}));
        } catch (UncheckedIOException | EcsException unreadable) {
            return false;
        }
    }
}
