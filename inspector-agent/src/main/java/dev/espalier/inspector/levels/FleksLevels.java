package dev.espalier.inspector.levels;

import com.github.quillraven.fleks.Entity;
import com.github.quillraven.fleks.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.inspector.internal.engines.common.ForeignWorld;
import dev.espalier.inspector.internal.engines.fleks.FleksAdapter;
import dev.espalier.inspector.internal.engines.fleks.FleksLoadedEntities;
import dev.espalier.reflect.Registry;
import java.util.function.Consumer;

/**
 * Loads a scene or a pack into a Fleks world. Call it on the world's thread. Each entity has all its components and
 * tags before its first hook runs. An archive that is broken, or that holds a component with no class, is refused with
 * an {@link dev.espalier.ecs.error.EcsException}, and leaves no entity behind.
 */
public final class FleksLevels {
    private FleksLevels() {}

    /** Finds components and tags in these packages. */
    public static LoadedLevel<Entity> load(World world, ArchiveSource source, String... packages) {
        return load(world, source, LoadedLevel.allowing(packages));
    }

    /** Lets {@code setup} configure this load's registry first: packages, assets, codecs and former names. */
    public static LoadedLevel<Entity> load(World world, ArchiveSource source, Consumer<Registry> setup) {
        ForeignWorld view = ForeignWorld.forLoading(entityTable -> new FleksAdapter(world, entityTable, null));
        return LoadedLevel.load(world, view, () -> new FleksLoadedEntities(world), source, setup, slot ->
                (Entity) view.adapter().entityAt(slot));
    }
}
