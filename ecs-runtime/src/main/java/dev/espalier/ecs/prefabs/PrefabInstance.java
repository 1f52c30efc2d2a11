package dev.espalier.ecs.prefabs;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.core.world.PoolSetup;
import dev.espalier.reflect.annotation.AssetPath;
import dev.espalier.reflect.annotation.Hidden;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.Tooltip;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marks an instance's root. {@link dev.espalier.ecs.internal.feature.prefabs.PrefabLink} reads and explains it. */
@Tooltip("This entity follows a prefab, except where it overrides it")
@PoolSetup(TemplateMigrator.Attach.class)
record PrefabInstance(
        @AssetPath @ReadOnly String path,
        @ReadOnly @Nullable Entity prefab,
        @Hidden String base,
        @Hidden String held,
        @Hidden List<@Nullable Entity> links) {}
