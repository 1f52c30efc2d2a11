package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.SNAPSHOT;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.BAD_ARCHIVE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.ILLEGAL_STATE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.NO_SUCH_TYPE;
import static dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode.TOO_NEW;

import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The methods of prefab instances, and their results. A {@code source} is the URI of a prefab's file. */
public interface PrefabMessages {
    String IN_INSTANCE = "An instance, or any entity in one.";
    String SCENE = "The URI that paths are relative to, for entities that came from no file.";

    @Rpc(name = "prefab.list", effect = READ)
    @Summary("The prefab files that have instances.")
    record PrefabList(@Option(SCENE) @Nullable String scene) implements RpcCall<List<PrefabFileRow>> {}

    record PrefabFileRow(@OrNull @Nullable String source, String path, boolean missing, List<String> instances) {}

    @Rpc(name = "prefab.overrides", effect = READ)
    @Summary("How an instance differs from its prefab.")
    record PrefabOverrides(
            @Param(IN_INSTANCE) String entity,
            @Option(SCENE) @Nullable String scene) implements RpcCall<Optional<InstanceOverrides>> {}

    /** An instance of a prefab in the world has no source and path, and {@code prefab} refers to that. */
    record InstanceOverrides(
            @OrNull @Nullable String source,
            @OrNull @Nullable String path,
            String instance,
            Value prefab,
            boolean missing,
            List<OverrideRow> overrides) {}

    /** One override. It is {@code unused} if the prefab has no place for it. */
    record OverrideRow(
            String entity,
            String part,
            String kind,
            @OrNull @Nullable String component,
            @OrNull @Nullable String path,
            Value value,
            @OrNull @Nullable String name,
            Value inherited,
            boolean unused) {
        public OverrideChoice choice() {
            return new OverrideChoice(entity, part, kind, component, path);
        }
    }

    /** Selects some of an instance's overrides. */
    record OverrideChoice(
            @Param(IN_INSTANCE) String entity,

            @Option("Only the entity with this inner id.") @Nullable
            String part,

            @Option("Only overrides of this kind, as they are listed.") @Nullable
            String kind,

            @Option("Only this component.") @Nullable String component,

            @Option("Only this field of the component.") @Nullable
            String path) {
        public static OverrideChoice all(String entity) {
            return new OverrideChoice(entity, null, null, null, null);
        }
    }

    @Rpc(name = "prefab.revert", effect = WRITE)
    @Summary("Takes overrides back, and returns the edits that undo that.")
    record PrefabRevert(@Inline OverrideChoice choice) implements RpcCall<UndoResult> {}

    @Rpc(name = "prefab.detach", effect = WRITE)
    @Summary("Turns an instance into plain entities.")
    record PrefabDetach(@Param(IN_INSTANCE) String entity) implements RpcCall<UndoResult> {}

    /** The result is in the prefab's stored notation, and a client passes it on whole. */
    @Rpc(
            name = "prefab.extract",
            effect = SNAPSHOT,
            errors = {NO_SUCH_TYPE, ILLEGAL_STATE})
    @Summary("Gives overrides in the form in which a client writes them into the prefab.")
    record PrefabExtract(
            @Inline OverrideChoice choice,
            @Option(SCENE) @Nullable String scene) implements RpcCall<Value.Struct> {}

    @Rpc(
            name = "prefab.refresh",
            effect = WRITE,
            errors = {BAD_ARCHIVE, TOO_NEW})
    @Summary("Makes instances follow their changed prefab files.")
    record PrefabRefresh(
            @Param("Each prefab's text, by its URI, which is never opened.")
            Value.Struct files,

            @Option("The result of prefab.extract that the files now hold.")
            Value.@Nullable Struct applied,

            @Option(SCENE) @Nullable String scene)
            implements RpcCall<RefreshResult> {}

    /** How many instances changed, and the unloaded ones, which did not. */
    record RefreshResult(List<Edit> undo, long instances, List<String> skipped) {}

    @Rpc(
            name = "prefab.link",
            effect = WRITE,
            errors = {BAD_ARCHIVE, TOO_NEW})
    @Summary("Turns the entities that a prefab was saved from into an instance of it.")
    record PrefabLinkCall(
            @Param("The subtrees that were saved.") List<String> entities,

            @Param("The prefab's URI, which is never opened.")
            String source,

            @Param("The prefab's text.") String text,
            @Option(SCENE) @Nullable String scene)
            implements RpcCall<LinkResult> {}

    record LinkResult(List<Edit> undo, String instance) {}
}
