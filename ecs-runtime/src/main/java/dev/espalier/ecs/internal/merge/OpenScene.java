package dev.espalier.ecs.internal.merge;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.access.Origin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.model.Retyped;
import dev.espalier.ecs.internal.archive.scene.PrefabForm;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import dev.espalier.ecs.internal.diff.Change;
import dev.espalier.ecs.internal.diff.Contents;
import dev.espalier.ecs.internal.diff.Diff;
import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.internal.local.LocalWorld;
import dev.espalier.ecs.internal.patch.FileNotes;
import dev.espalier.ecs.internal.patch.Patcher;
import dev.espalier.ecs.internal.sync.Replay;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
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
public final class OpenScene {
    /** A conflict in words. {@code entity} is the handle to jump to, if there is one. */
    public record Row(
            Conflict conflict,
            String subject,
            String ours,
            String theirs,
            @Nullable String entity) {}

    private OpenScene() {}

    public static List<Row> conflicts(World open) {
        WorldAccess world = LocalWorld.of(open);
        List<Conflict> conflicts = Conflict.in(world.fileExtras());
        Map<String, Long> handles = conflicts.isEmpty() ? Map.of() : Contents.handlesOf(world);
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
                            conflict.shown(Side.OURS, name),
                            conflict.shown(Side.THEIRS, name),
                            handle == null ? null : Handles.text(handle));
                })
                .toList();
    }

    /** As {@link Resolution#pick}, applied atomically. Returns the edits that undo it. */
    public static List<Edit> pick(World open, @Nullable URI source, List<Conflict> chosen, @Nullable Side side) {
        WorldAccess world = LocalWorld.of(open);
        String name = "the scene";
        SceneTree now = TreeReader.read(TreeWriter.encode(open, SceneFormat.NAME, source, PrefabForm.CARRIED), name);
        SceneTree picked = Resolution.pick(now, chosen, side);
        Schema declared = Dictionary.declaredBy(now.head());
        Value.Struct retyped = SceneTree.part(world.fileExtras(), Retyped.KEY);
        for (TypeDef type : Dictionary.declaredBy(picked.head()).types()) {
            TypeDef was = declared.find(type.name());
            retyped = was == null || was.equals(type) ? retyped : retyped.with(type.name(), type.toValue());
        }
        WorldAccess next = LocalWorld.of(
                ArchiveFiles.open(TreeWriter.scene(picked), source, name).world());
        Contents after = Contents.of(next);

        Map<Long, Origin> origins = new HashMap<>();
        Contents.handlesOf(world).forEach((id, handle) -> {
            Origin was = world.entities().origin(handle);
            Item item = after.item(id);
            Origin is = item == null ? null : item.origin();
            if (was != null && is != null && !was.extras().equals(is.extras())) {
                origins.put(handle, new Origin(was.load(), was.id(), is.extras()));
            }
        });
        List<Edit> notes =
                new FileNotes(SceneTree.withFilled(next.fileExtras(), Retyped.KEY, retyped), origins).apply(world);
        try {
            Contents wanted = after.readBy(world.schema());
            List<Change> changes = Diff.between(Contents.of(world).readBy(world.schema()), wanted);
            return Stream.concat(Replay.inFile(world, source, wanted, changes).undo().stream(), notes.stream())
                    .toList();
        } catch (RuntimeException e) {
            Patcher.apply(world, notes);
            throw e;
        }
    }
}
