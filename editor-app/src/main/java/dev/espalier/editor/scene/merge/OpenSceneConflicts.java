package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.TypeReplacements;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.ContentsDiffer;
import dev.espalier.ecs.internal.inspect.diff.EntityChange;
import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.reload.SceneChangeReplay;
import dev.espalier.ecs.internal.patch.FileExtrasChange;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists and resolves the conflicts of a file that is open as a world. On the world's thread. */
public final class OpenSceneConflicts {
    /** A conflict in words. {@code entity} is the handle to jump to, if there is one. */
    public record Row(
            MergeConflict conflict,
            String subject,
            String ours,
            String theirs,
            @Nullable String entity) {}

    private OpenSceneConflicts() {}

    public static List<Row> conflicts(World open) {
        WorldAccess world = WorldInternals.inside(open);
        List<MergeConflict> conflicts = MergeConflict.in(world.fileExtras());
        Map<String, Long> handles = conflicts.isEmpty() ? Map.of() : SceneContents.handlesOf(world);
        UnaryOperator<String> name = id -> {
            Long handle = handles.get(id);
            return Objects.requireNonNullElse(
                    handle == null ? null : world.tree().name(handle), id);
        };
        return conflicts.stream()
                .map(conflict -> {
                    String id = conflict.entity();
                    Long handle = id == null ? null : handles.get(id);
                    return new Row(
                            conflict,
                            id == null ? "(file)" : name.apply(id),
                            conflict.shown(MergeSide.OURS, name),
                            conflict.shown(MergeSide.THEIRS, name),
                            handle == null ? null : HandleBits.text(handle));
                })
                .toList();
    }

    /** As {@link ConflictResolver#pick}, applied atomically. Returns the edits that undo it. */
    public static List<Edit> pick(
            World open, @Nullable URI source, List<MergeConflict> chosen, @Nullable MergeSide side) {
        WorldAccess world = WorldInternals.inside(open);
        String name = "the scene";
        SceneTree now =
                SceneTreeReader.read(SceneTreeWriter.encode(open, SceneFormat.NAME, source, PrefabForm.CARRIED), name);
        SceneTree picked = MergedTiles.afterPicking(ConflictResolver.pick(now, chosen, side), now, source);
        Schema declared = MergeSchema.declaredBy(now.head());
        Value.Struct retyped = SceneTree.part(world.fileExtras(), TypeReplacements.KEY);
        for (TypeDef type : MergeSchema.declaredBy(picked.head()).types()) {
            TypeDef was = declared.find(type.name());
            retyped = was == null || was.equals(type) ? retyped : retyped.with(type.name(), type.toValue());
        }
        WorldAccess next = WorldInternals.inside(
                ArchiveFiles.open(SceneTreeWriter.scene(picked), source, name).world());
        SceneContents after = SceneContents.of(next);

        Map<Long, EntityOrigin> origins = new HashMap<>();
        SceneContents.handlesOf(world).forEach((id, handle) -> {
            EntityOrigin was = world.entities().origin(handle);
            EntityContents item = after.item(id);
            EntityOrigin is = item == null ? null : item.origin();
            if (was != null && is != null && !was.extras().equals(is.extras())) {
                origins.put(handle, new EntityOrigin(was.load(), was.id(), is.extras()));
            }
        });
        List<Edit> notes = new FileExtrasChange(
                        SceneTree.withFilled(next.fileExtras(), TypeReplacements.KEY, retyped), origins)
                .apply(world);
        try {
            SceneContents wanted = after.readBy(world.schema());
            List<EntityChange> changes =
                    ContentsDiffer.between(SceneContents.of(world).readBy(world.schema()), wanted);
            return Stream.concat(
                            SceneChangeReplay.inFile(world, source, wanted, changes).undo().stream(), notes.stream())
                    .toList();
        } catch (RuntimeException e) {
            PatchApplier.apply(world, notes);
            throw e;
        }
    }
}
