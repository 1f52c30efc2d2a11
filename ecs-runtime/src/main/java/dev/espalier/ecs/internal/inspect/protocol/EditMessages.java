package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.SNAPSHOT;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_MEMBER;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.ecs.patch.PatchResult;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that edit a world, and their results. */
public interface EditMessages {
    String CONFIRM = "Goes ahead with what cannot be undone.";

    /** The patch that takes a change back. */
    record UndoResult(List<Edit> undo) {}

    @Rpc(name = "world.patch", effect = WRITE, errors = NO_SUCH_MEMBER)
    @Summary("Applies edits, all or none, and returns the edits that undo them.")
    record WorldPatch(
            @Param("Objects with an op, such as set, put, create or destroy.")
            List<Edit> edits,

            @Option(CONFIRM) boolean confirm)
            implements RpcCall<PatchResult> {
        public WorldPatch(List<Edit> edits) {
            this(edits, false);
        }
    }

    @Rpc(name = "world.patchAll", effect = WRITE, errors = NO_SUCH_MEMBER)
    @Summary("Applies one edit to every match of a query, as one patch.")
    record WorldPatchAll(
            @Param("The query.") String expr,
            @Param("An edit without its entity.") Value.Struct edit,
            @Option(CONFIRM) boolean confirm)
            implements RpcCall<PatchAllResult> {}

    record PatchAllResult(int matches, List<Edit> undo) {}

    /** Has a game on another engine keep copies of entities, and gives the token for {@link WorldPaste}. */
    @Rpc(name = "world.copy", effect = SNAPSHOT, traits = INTERNAL)
    record WorldCopyCall(List<String> entities) implements RpcCall<String> {}

    @Rpc(name = "world.paste", effect = WRITE, traits = INTERNAL)
    record WorldPaste(String token) implements RpcCall<UndoResult> {}

    @Rpc(name = "world.invoke", effect = WRITE, errors = NO_SUCH_MEMBER)
    @Summary("Runs one of a component's editor actions.")
    record WorldInvoke(
            @Param(ReadMessages.ENTITY) String entity,
            @Param("The component's type.") String component,
            @Param("The action's name.") String action,

            @Option("A value for each of its parameters.") @Nullable
            List<Value> arguments)
            implements RpcCall<InvokeResult> {}

    /** What an action returned, and the patch that puts its component back. */
    record InvokeResult(Value result, List<Edit> undo) {}

    /** Makes paths follow a file or a folder that has moved. The params are those of {@code PathRelinker}. */
    @Rpc(name = "world.relink", effect = WRITE, traits = INTERNAL)
    record WorldRelink(
            String from,
            String to,
            @Option @Nullable String scene,
            @Option @Nullable Map<String, String> images,
            @Option @Nullable String assets)
            implements RpcCall<RelinkResult> {}

    /** {@code skipped} counts the unloaded entities. */
    record RelinkResult(List<Edit> undo, long skipped) {}
}
