package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveFormat;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.archive.SaveOptions;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.level.LevelBounds;
import java.io.ByteArrayOutputStream;

/** The content of a level that has nothing but its bounds. */
public final class NewLevelFile {
    private static final String BACKGROUND = "#2b3040";

    private NewLevelFile() {}

    /** A scene with one entity of this name. */
    public static byte[] blank(String name, double width, double height) {
        LevelBounds bounds = new LevelBounds((float) width, (float) height);
        bounds.background = BACKGROUND;
        try (World world = ArchiveFiles.newWorld()) {
            world.hierarchy().rename(world.create(bounds), name);
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            Archives.snapshot(world, SaveOptions.defaults()).writeTo(text, ArchiveFormat.SCENE);
            return text.toByteArray();
        }
    }
}
