package dev.espalier.editor.play;

import dev.espalier.ecs.internal.diff.Item;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a live world's entities are written: the scene and the id of each handle that has been asked about. */
final class Entries {
    record Entry(URI scene, String id) {}

    /** One reply's rows, by handle. Those of new subtrees come first, parents before children. */
    record Found(Map<String, Value.Struct> rows) {
        static final Found NOTHING = new Found(Map.of());
    }

    private final Map<String, Entry> byHandle = new HashMap<>();

    static Request<Value.Struct> request(List<String> named, List<String> read, List<String> made) {
        Value.Struct params = Value.struct()
                .put("named", list(named))
                .put("read", list(read))
                .put("made", list(made))
                .build();
        return Request.of("scene.entries", params, Value::asStruct);
    }

    private static Value list(List<String> handles) {
        return Value.items(handles.stream().map(Value::of).toList());
    }

    Found take(Value.Struct reply) {
        if (reply.get("globals") instanceof Value.Text scene) {
            byHandle.put(Edit.GLOBALS, new Entry(URI.create(scene.value()), Item.GLOBALS));
        }
        Map<String, Value.Struct> rows = new LinkedHashMap<>();
        for (Value each : reply.get("rows").asList()) {
            Value.Struct row = each.asStruct();
            String handle = row.get("entity").asText();
            rows.put(handle, row);
            // The first word counts: a subtree that was grafted by hand later looks like an instance of its own.
            byHandle.putIfAbsent(
                    handle,
                    new Entry(
                            URI.create(row.get("scene").asText()), row.get("id").asText()));
        }
        return new Found(rows);
    }

    boolean has(String handle) {
        return byHandle.containsKey(handle);
    }

    @Nullable
    Entry of(String handle) {
        return byHandle.get(handle);
    }

    /** The id in a scene of the entity that a value names; null for none, and for one that is not in that scene. */
    @Nullable
    String idIn(URI scene, Value handle) {
        Entry entry = handle instanceof Value.Text text ? byHandle.get(text.value()) : null;
        return entry != null && entry.scene().equals(scene) ? entry.id() : null;
    }

    /** A value whose references are ids in a scene. */
    Value writtenIn(URI scene, Value value) {
        return Trees.mapRefs(value, ref -> {
            String id = idIn(scene, Value.of(ref.target()));
            return id == null ? Value.ofNull() : new Value.Ref(id);
        });
    }
}
