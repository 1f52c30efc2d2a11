package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Typed requests for the protocol's prefab and link methods. */
final class PrefabRequests {
    private PrefabRequests() {}

    /** The URI of each prefab file that has instances. */
    static RpcRequest<List<URI>> sources(@Nullable URI scene) {
        return RpcRequest.of(
                "prefab.list",
                in(scene).build(),
                all -> all.asList().stream()
                        .map(row -> row.asStruct().get("source"))
                        .filter(source -> !source.isNull())
                        .map(source -> URI.create(source.asText()))
                        .toList());
    }

    static RpcRequest<List<Edit>> refresh(Value.Struct files, Value applied, @Nullable URI scene) {
        return RpcRequest.of(
                "prefab.refresh",
                in(scene).put("files", files).put("applied", applied).build(),
                PrefabRequests::undo);
    }

    static RpcRequest<Value.Struct> call(String method, Value.Struct params, @Nullable URI scene) {
        return RpcRequest.of(method, in(scene).putAll(params).build(), Value::asStruct);
    }

    static List<Edit> undo(Value result) {
        return result.asStruct().get("undo").asList().stream()
                .map(Edit::fromValue)
                .toList();
    }

    private static Value.Struct.Builder in(@Nullable URI scene) {
        return Value.struct().put("scene", Objects.toString(scene, null));
    }
}
