package dev.espalier.editor.document.levels;

import dev.espalier.ecs.World;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.EntityAccess;
import dev.espalier.ecs.internal.access.EntityOrigin;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.diff.SceneContents;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A level's world, which is a tab's or was loaded for this use. Its methods block, so it is not for the UI thread. */
public final class OpenedLevel implements AutoCloseable {
    private final Path file;
    private final FileClient client;
    private final Runnable beforeChange;
    private final Consumer<List<Edit>> afterChange;
    private final Runnable closer;
    private @Nullable Map<String, String> idByHandle;
    private @Nullable Map<String, String> handleById;

    /** @param afterChange receives the inverse of each change */
    OpenedLevel(
            Path file, FileClient client, Runnable beforeChange, Consumer<List<Edit>> afterChange, Runnable closer) {
        this.file = file;
        this.client = client;
        this.beforeChange = beforeChange;
        this.afterChange = afterChange;
        this.closer = closer;
    }

    public Path file() {
        return file;
    }

    /** A request that changes nothing. */
    public <T> T call(RpcCall<T> request) {
        return client.call(request).join();
    }

    /** Reads the world on its own thread. */
    public <T> T onWorld(Function<World, T> reader) {
        return client.onWorld(reader).join();
    }

    /** Applies a patch, as part of a {@link ProjectEdit}. */
    public PatchResult patch(List<Edit> edits) {
        return edits.isEmpty()
                ? new PatchResult(Map.of(), List.of())
                : perform(new WorldPatch(edits), PatchResult::undo);
    }

    /** Makes any other changing request part of a {@link ProjectEdit}. */
    public <T> T perform(RpcCall<T> request, Function<T, List<Edit>> undo) {
        beforeChange.run();
        T result = call(request);
        afterChange.accept(undo.apply(result));
        forgetIds();
        return result;
    }

    /** Makes the world know those of these types that it lacks, so that a query can name them. Its file does not change. */
    public void declare(Schema types) {
        var unused = onWorld(world -> {
            WorldAccess access = WorldInternals.inside(world);
            access.declare(types.types().stream()
                    .filter(type -> access.schema().candidates(type.shortName()).isEmpty())
                    .toList());
            return true;
        });
    }

    /** Every place that refers to an entity. */
    public List<EntityReference> references() {
        return onWorld(world -> EntityReference.allIn(world, file));
    }

    /** Gives some of those places other values, as part of a {@link ProjectEdit}. */
    void replace(Map<EntityReference, Value> values) {
        patch(onWorld(world -> EntityReference.replacing(world, values)));
    }

    /** An entity's name, or else its id. */
    public String nameOf(String handle) {
        if (handle.equals(Edit.GLOBALS)) {
            return handle;
        }
        Optional<String> name = onWorld(
                world -> Optional.ofNullable(WorldInternals.inside(world).tree().name(HandleBits.parse(handle))));
        return name.orElseGet(() -> idOf(handle));
    }

    /** Gives entities that this edit has added other ids, by handle. */
    void assignIds(Map<String, String> ids) {
        var unused = onWorld(world -> {
            EntityAccess entities = WorldInternals.inside(world).entities();
            ids.forEach((handle, id) -> {
                EntityOrigin old = Objects.requireNonNull(entities.origin(HandleBits.parse(handle)));
                entities.setOrigin(HandleBits.parse(handle), new EntityOrigin(old.load(), id, old.extras()));
            });
            return true;
        });
        forgetIds();
    }

    private void forgetIds() {
        idByHandle = null;
        handleById = null;
    }

    /** The id that each entity has in the file, or will have once it is saved, by handle and in the file's order. */
    public Map<String, String> ids() {
        if (idByHandle == null) {
            idByHandle = onWorld(world -> SceneContents.idsOf(WorldInternals.inside(world)));
        }
        return idByHandle;
    }

    public String idOf(String handle) {
        String id = ids().get(handle);
        if (id == null) {
            throw new EcsException(EcsException.Reason.NO_SUCH_ENTITY, file.getFileName() + " has no entity " + handle);
        }
        return id;
    }

    /** Null if no entity has this id. */
    public @Nullable String handleOf(String id) {
        if (handleById == null) {
            Map<String, String> reversed = new HashMap<>();
            ids().forEach((handle, each) -> reversed.put(each, handle));
            handleById = reversed;
        }
        return handleById.get(id);
    }

    @Override
    public void close() {
        closer.run();
    }
}
