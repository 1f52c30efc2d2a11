package dev.espalier.editor.game.play;

import dev.espalier.inspector.internal.client.RpcRequest;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Maps a live world's entity handles to their scenes and ids, for each handle that has been requested. */
final class LiveEntityIds {
    record Entry(URI scene, String id) {}

    /**
     * One reply.
     *
     * @param rows by handle; those of new subtrees have parents before children
     * @param tokens by the token of an undo, the edits that left it, without their values
     */
    record Found(Map<String, Value.Struct> rows, Value.Struct tokens) {
        static final Found NOTHING = new Found(Map.of(), Value.struct().build());
    }

    private final Map<String, Entry> byHandle = new HashMap<>();
    private final Map<Entry, Set<String>> otherIds;

    /** {@code otherIds} gains the ids that an entity has had as a part of a prefab instance, or apart from one. */
    LiveEntityIds(Map<Entry, Set<String>> otherIds) {
        this.otherIds = otherIds;
    }

    static RpcRequest<Value.Struct> request(
            List<String> named, Map<String, Set<String>> read, List<String> made, List<String> tokens) {
        Value.Struct.Builder components = Value.struct();
        read.forEach((entity, keys) -> components.put(entity, list(keys)));
        Value.Struct params = Value.struct()
                .put("named", list(named))
                .put("read", components.build())
                .put("made", list(made))
                .put("tokens", list(tokens))
                .build();
        return RpcRequest.of("scene.entries", params, Value::asStruct);
    }

    private static Value list(Collection<String> texts) {
        return Value.items(texts.stream().map(Value::of).toList());
    }

    Found take(Value.Struct reply) {
        Map<String, Value.Struct> rows = new LinkedHashMap<>();
        for (Value each : reply.get("rows").asList()) {
            Value.Struct row = each.asStruct();
            String handle = row.get("entity").asText();
            String id = row.get("id").asText();
            rows.put(handle, row);
            // The first answer is kept, since a subtree that was grafted by hand later looks like a separate instance.
            Entry entry = byHandle.computeIfAbsent(
                    handle, absent -> new Entry(URI.create(row.get("scene").asText()), id));
            for (String other : List.of(id, row.get("ownId").asText())) {
                if (!other.equals(entry.id())
                        && row.get("scene").asText().equals(entry.scene().toString())) {
                    otherIds.computeIfAbsent(entry, absent -> new LinkedHashSet<>())
                            .add(other);
                }
            }
        }
        return new Found(rows, reply.get("tokens").asStruct());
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
        return ValueTrees.mapRefs(value, ref -> {
            String id = idIn(scene, Value.of(ref.target()));
            return id == null ? Value.ofNull() : new Value.Ref(id);
        });
    }
}
