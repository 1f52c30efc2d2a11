package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.FileCopies;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.scene.tiled.TiledWorldFile;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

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

    /** Writes a copy of a level, with its unsaved edits. */
    static void copy(LevelFiles files, Path level, Path copy) throws IOException {
        if (WorldListing.isMap(level)) {
            files.write(copy, FileCopies.ofMap(level, files.contentAsEdited(level), copy));
            return;
        }
        try (OpenedLevel original = files.open(level)) {
            WorldPack pack = new WorldPack(
                    ArchiveFiles.formatFor(copy), null, false, copy.toUri().toString());
            files.write(copy, original.call(pack).bytes());
        }
    }

    /** Takes everything off a level's layers. One that has no bounds gets this rectangle, which is all that it drew. */
    static void empty(LevelFiles files, Path file, BoundingRect area, boolean yUp) throws IOException {
        try (OpenedLevel level = files.open(file)) {
            level.patch(level.onWorld(world -> LevelEmptier.edits(WorldInternals.inside(world), HandleBits.NONE)));
            SceneSurvey survey = level.onWorld(SceneSurvey::of);
            if (survey.outlines().isEmpty() && !WorldListing.isMap(file)) {
                level.patch(List.of(survey.boundsEdit(AssetFile.stem(file), area, file, yUp)));
            }
        }
    }

    /** Names a scene's level after its file, as a map's is anyway. */
    static void nameAfterFile(LevelFiles files, Path file) throws IOException {
        nameAfterFile(files, file, name -> true);
    }

    /** The same, if its present name passes a test. */
    static void nameAfterFile(LevelFiles files, Path file, Predicate<String> replaced) throws IOException {
        if (WorldListing.isMap(file)) {
            return;
        }
        try (OpenedLevel level = files.open(file)) {
            List<LevelOutline> outlines = level.onWorld(SceneSurvey::of).outlines();
            String root = outlines.size() == 1 ? HandleBits.text(outlines.get(0).entity()) : null;
            if (root != null && replaced.test(level.nameOf(root))) {
                level.patch(List.of(Edit.rename(root, AssetFile.stem(file))));
            }
        }
    }
}
