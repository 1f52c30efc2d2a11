package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.FileCopies;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The parts of a {@link ProjectEdit} that make level files and place them in a world. They block. */
final class LevelFileEdits {
    private LevelFileEdits() {}

    interface WorldChange {
        TiledWorldFile apply(TiledWorldFile world) throws IOException;
    }

    /** Changes a world as it is on disk now. A broken file is refused, not replaced. */
    static boolean changeWorld(LevelFiles files, Path file, WorldChange change) throws IOException {
        TiledWorldFile before = Files.exists(file) ? TiledWorldFile.read(file) : TiledWorldFile.empty(file);
        TiledWorldFile after = change.apply(before);
        if (!after.stored().equals(before.stored())) {
            files.write(file, after.bytes());
        }
        return true;
    }

    /** Writes a copy of a level, with its unsaved edits if it is a scene. */
    static void copy(LevelFiles files, Path level, Path copy) throws IOException {
        if (WorldListing.isMap(level)) {
            files.write(copy, FileCopies.ofMap(level, copy));
            return;
        }
        try (OpenedLevel original = files.open(level)) {
            WorldPack pack = new WorldPack(
                    ArchiveFiles.formatFor(copy), null, false, copy.toUri().toString());
            files.write(copy, original.call(pack).bytes());
        }
    }

    /** Names a copy's level after its file, and takes everything off its layers if asked to. */
    static void makeOwn(LevelFiles files, Path copy, boolean emptied) throws IOException {
        if (WorldListing.isMap(copy) && !emptied) {
            return;
        }
        try (OpenedLevel level = files.open(copy)) {
            level.patch(level.onWorld(scene -> {
                WorldAccess world = WorldInternals.inside(scene);
                List<Edit> edits = new ArrayList<>(emptied ? LevelEmptier.edits(world, HandleBits.NONE) : List.of());
                List<LevelOutline> outlines = LevelOutline.in(world);
                if (outlines.size() == 1 && !WorldListing.isMap(copy)) {
                    edits.add(Edit.rename(HandleBits.text(outlines.get(0).entity()), AssetFile.stem(copy)));
                }
                return edits;
            }));
        }
    }
}
