package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.SNAPSHOT;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_VALUE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.GAME_FAILED;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_MEMBER;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that save and load archives, and their results. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public interface ArchiveMessages {
    String TYPES = "Only these component types; all by default.";

    @Rpc(
            name = "world.pack",
            effect = SNAPSHOT,
            errors = {BAD_VALUE, ILLEGAL_STATE, GAME_FAILED})
    @Summary("Saves the world, or some of it, as an archive.")
    record WorldPack(
            @Option("pack, the default, or scene.") @Nullable
            String format,

            @Option("The subtrees to save; the whole world by default.") @Nullable
            List<String> entities,

            @Option(TYPES) @Nullable List<String> types,

            @Option("Keeps references to entities that are left out.")
            boolean keepOutside,

            @Option("The URI that the archive will have, to keep its links right.") @Nullable
            String target,

            @Option("Saves prefab instances as plain entities.")
            boolean flatten)
            implements RpcCall<PackResult> {
        public WorldPack(String format, @Nullable List<String> entities, boolean keepOutside, @Nullable String target) {
            this(format, entities, null, keepOutside, target, false);
        }
    }

    /**
     * A saved archive.
     *
     * @param outside entities that the saved ones refer to and that were left out
     * @param warnings messages about what was not saved
     */
    record PackResult(int entities, List<String> outside, List<String> warnings, byte[] bytes) {}

    @Rpc(name = "world.graft", effect = WRITE)
    @Summary("Adds an archive, in either encoding, under fresh handles.")
    record WorldGraft(
            @Option("Where its roots go; among the world's roots by default.") @Nullable
            String parent,

            @Option(TYPES) @Nullable List<String> types,

            @Option("The URI that it came from, which is remembered and never opened.") @Nullable
            String source,

            @Option("Gives the entities new ids, as copies.")
            boolean paste,

            @Option("Keeps the references that a pack of this world kept.")
            boolean keepOutside,

            @Option("Warns of values that do not fit, instead of refusing.")
            boolean lenient,

            byte[] archive)
            implements RpcCall<GraftResult> {
        public WorldGraft(
                byte[] archive, @Nullable String parent, @Nullable String source, boolean paste, boolean keepOutside) {
            this(parent, null, source, paste, keepOutside, false, archive);
        }
    }

    /** What a graft added. {@code created} maps ids to handles, and is empty for a large graft. */
    record GraftResult(
            int entities, List<String> roots, Map<String, String> created, List<Edit> undo, List<String> warnings) {}

    @Rpc(name = "world.scenes", effect = READ)
    @Summary("The scenes that the world has loaded.")
    record WorldScenes() implements RpcCall<List<SceneRow>> {}

    record SceneRow(String source, int instances) {}

    @Rpc(name = "world.sync", effect = WRITE, errors = NO_SUCH_MEMBER)
    @Summary("Applies what changed in a scene since it was loaded, to every instance, as one patch.")
    record WorldSync(
            @Param("The scene's URI in world.scenes, which is never opened.")
            String source,

            byte[] archive) implements RpcCall<SyncResult> {}

    /** What a sync did. {@code changes} are the first of the {@code total}, in words. */
    record SyncResult(int instances, int total, List<String> changes, List<Edit> undo, List<String> warnings) {}

    /**
     * Asks where in the loaded scenes some entities are written.
     *
     * @param read by handle, the components to give
     * @param made new subtrees, which are given with all their components
     * @param tokens those of an undo
     */
    @Rpc(name = "scene.entries", effect = READ, traits = INTERNAL)
    record SceneEntries(List<String> named, Map<String, List<String>> read, List<String> made, List<String> tokens)
            implements RpcCall<SceneEntryList> {}

    /**
     * A row for each entity that was asked for, and for what the rows mention. Parents come before their new children.
     *
     * @param tokens by token, the edits that left it, without their values
     */
    record SceneEntryList(List<SceneEntry> rows, Map<String, List<Value.Struct>> tokens) {}

    /**
     * Where an entity is written. A destroyed one has neither a place nor components, and the globals have no place.
     *
     * @param id for a part of a prefab instance, the one that follows from its root's
     * @param ownId the one that it has as a plain entity
     */
    record SceneEntry(
            String entity,
            String scene,
            String id,
            String ownId,
            @Inline @OrAbsent @Nullable EntryPlace place,
            @OrAbsent Value.@Nullable Struct components) {}

    /** {@code follows} is the sibling before it. */
    record EntryPlace(
            @OrNull @Nullable String source,
            @OrNull @Nullable String name,
            @OrNull @Nullable String parent,
            int index,
            @OrNull @Nullable String follows) {}
}
