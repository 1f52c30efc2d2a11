package dev.espalier.editor.document.session;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** Loads and unloads clusters for the user. */
public final class ClusterActions {
    private ClusterActions() {}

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
