package dev.espalier.editor.testing;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabFileRow;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabList;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRefresh;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.RefreshResult;
import dev.espalier.ecs.internal.inspect.service.PrefabCalls;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Does for a bare world what the editor does when prefab files change. */
public final class PrefabRefreshes {
    private PrefabRefreshes() {}

    /** Sends the world each of its prefabs as it is on disk. */
    public static RefreshResult refresh(World world, Value.@Nullable Struct applied) {
        Value.Struct.Builder files = Value.struct();
        for (PrefabFileRow row : PrefabCalls.list(WorldInternals.inside(world), new PrefabList(null))) {
            Path file = row.source() == null ? null : Path.of(URI.create(row.source()));
            if (file != null && Files.isRegularFile(file)) {
                files.put(row.source(), PrefabFiles.text(file, ArchiveFiles.read(file)));
            }
        }
        return PrefabCalls.refresh(WorldInternals.inside(world), new PrefabRefresh(files.build(), applied, null));
    }
}
