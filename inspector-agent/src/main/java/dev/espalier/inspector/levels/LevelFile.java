package dev.espalier.inspector.levels;

import dev.espalier.ecs.internal.archive.LinkedArchiveSource;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A loaded level's file as it was last synced, and the tile maps that follow it. It holds nothing of the world. */
final class LevelFile {
    private final List<LevelTileMap> maps = new ArrayList<>();
    private LinkedArchiveSource source;

    /** Reads the source once, since it may be a stream. */
    LevelFile(LinkedArchiveSource unread) {
        source = holding(unread, unread.reader().apply(LoadLimits.current()));
    }

    private static LinkedArchiveSource holding(LinkedArchiveSource named, byte[] bytes) {
        return new LinkedArchiveSource(named.name(), named.uri(), limits -> bytes, named.linked());
    }

    LinkedArchiveSource source() {
        return source;
    }

    void follow(LevelTileMap map) {
        maps.removeIf(LevelTileMap::isGone);
        maps.add(map);
    }

    /** Takes the scene that a sync has applied. */
    void synced(byte[] scene, Consumer<String> changes, Consumer<String> warnings) {
        source = holding(source, scene);
        for (LevelTileMap map : maps) {
            map.update(source, changes, warnings);
        }
    }
}
