package dev.espalier.editor.document.session;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.inspector.internal.client.RpcRequests;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** A cluster's status: how many of its entities are unloaded, and how many of those are only in a file. */
public record ClusterStatus(String name, int entities, int unloaded, int evicted) {
    public static RpcRequest<List<ClusterStatus>> all() {
        RpcRequest<Value> raw = RpcRequests.raw("world.clusters", Value.struct().build());
        return new RpcRequest<>(raw.method(), raw.params(), null, raw.reader().andThen(ClusterStatus::read));
    }

    private static List<ClusterStatus> read(Value rows) {
        return rows.asList().stream()
                .map(Value::asStruct)
                .map(row -> new ClusterStatus(
                        row.get("name").asText(),
                        row.get("entities").asInt(),
                        row.get("unloaded").asInt(),
                        row.get("evicted").asInt()))
                .toList();
    }

    /** Loads or unloads a cluster as one step of the history, and reports a refusal. */
    public static void setLoaded(WorldSession session, String name, boolean loaded) {
        String label = (loaded ? "Load " : "Unload ") + name;
        Edit edit = Edit.fromValue(Value.struct()
                .put("op", loaded ? "load" : "unload")
                .put("cluster", name)
                .build());
        session.reportFailure(label, session.edit(label, List.of(edit)));
    }
}
