package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.ArchiveProblem;
import dev.espalier.ecs.internal.archive.pack.PackFormat;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.core.world.LocalWorld;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.feature.prefabs.instance.PathRelinker;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.editor.scene.merge.SceneTreeWriter;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/** Rewrites the prefab paths and asset paths in a pack, by opening it as a tab would. */
final class PackLinkRewriter {

    private PackLinkRewriter() {}

    /**
     * The pack as it must be after a move; the same array if the move does not concern it.
     *
     * @param after where the pack itself will be
     * @param counter receives the number of paths that change
     */
    static byte[] rewritten(
            Project project, Path pack, byte[] content, Path after, Path from, Path to, IntConsumer counter)
            throws IOException {
        ArchiveFiles.Opened opened = ArchiveFiles.open(content, pack.toUri(), pack.toString());
        try (World world = opened.world()) {
            LocalWorld access = WorldInternals.inside(world);
            // The globals' paths are relative to the file that was loaded first.
            URI home = access.entities().loads().stream()
                    .map(EntityOrigin.Load::source)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(pack.toUri());
            int changed = new PathRelinker(
                            access,
                            from.toUri().toString(),
                            to.toUri().toString(),
                            home.toString(),
                            mappedImages(project, access.schema()),
                            project.assets().toUri().toString())
                    .apply()
                    .size();
            if (changed == 0 && Objects.equals(pack.getParent(), after.getParent())) {
                return content;
            }
            for (ArchiveProblem problem : opened.problems()) {
                if (problem.isLoss()) {
                    throw new IOException("it would lose something: " + problem.message());
                }
            }
            counter.accept(changed);
            return SceneTreeWriter.encode(world, PackFormat.NAME, after.toUri(), PrefabForm.LINKED);
        }
    }

    /** By type, the field that the project maps as an image among its assets, unless that is an asset path anyway. */
    private static Map<String, String> mappedImages(Project project, Schema schema) {
        Map<String, String> images = new HashMap<>();
        for (TypeMapping mapping : project.settings().mappings()) {
            TypeDef type = schema.find(mapping.type());
            FieldPath image = mapping.path(MappedAspect.IMAGE);
            FieldDef field = type == null || image == null ? null : type.field(image.toString());
            if (type != null && image != null && (field == null || !field.isAssetPath())) {
                images.put(type.name(), image.toString());
            }
        }
        return images;
    }
}
