package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.save.SaveScope;
import dev.espalier.ecs.internal.archive.save.WorldCopy;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Implements {@code world.pack}. It copies the world in one step, and encodes the copy when it finishes. */
public final class PackJob implements InspectionJob<PackResult> {
    private static final int BYTES_PER_SLOT = 8;
    private static final int BYTES_PER_PACKED_ROW = 40;
    private static final int BYTES_PER_SCENE_ROW = 240;

    private final WorldPack call;
    private final String format;
    private final @Nullable URI target;
    private final PrefabForm form;
    private @Nullable WorldCopy copy;

    public PackJob(WorldPack call) {
        this.call = call;
        format = Objects.requireNonNullElse(call.format(), PackFormat.NAME);
        if (!List.of(PackFormat.NAME, SceneFormat.NAME).contains(format)) {
            throw ValueException.expected("pack or scene", Value.of(format)).under(FieldPath.parse("format"));
        }
        target = ArchiveParams.uri("target", call.target());
        // An archive with no folder of its own has to embed its prefabs.
        form = call.flatten() ? PrefabForm.FLATTENED : target == null ? PrefabForm.CARRIED : PrefabForm.LINKED;
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        List<Long> tops = call.entities() == null
                ? null
                : call.entities().stream()
                        .map(entity -> WorldLookup.entity(world, entity))
                        .toList();
        SaveScope scope =
                new SaveScope(tops, true, ArchiveParams.fullNames(world.schema(), call.types()), call.keepOutside());
        if (HeapBudget.isActive()) {
            charge(world, scope);
        }
        copy = new WorldCopy(world, scope);
        return true;
    }

    /** Charges the memory budget for rows and columns before copying any. Values and writers are charged separately. */
    private void charge(WorldAccess world, SaveScope scope) {
        HeapBudget.charge((long) BYTES_PER_SLOT * world.entities().count());
        long[] chosen = scope.entities() == null ? null : scope.handles(world);
        long rows = chosen == null ? world.entities().count() : chosen.length;
        long bytes = rows * (format.equals(PackFormat.NAME) ? BYTES_PER_PACKED_ROW : BYTES_PER_SCENE_ROW);
        for (PoolAccess pool : world.pools()) {
            if (scope.types() == null || scope.types().contains(pool.type().name())) {
                long size = chosen == null
                        ? pool.size()
                        : Arrays.stream(chosen).filter(pool::has).count();
                bytes += size * Long.BYTES * (1 + pool.type().fields().size());
            }
        }
        HeapBudget.charge(bytes);
    }

    @Override
    public PackResult finish() {
        WorldCopy.Saved saved = Objects.requireNonNull(copy).encode(format, target, form);
        List<String> outside = saved.outside().stream().map(HandleBits::text).toList();
        return new PackResult(saved.entities(), outside, saved.warnings(), saved.bytes());
    }
}
