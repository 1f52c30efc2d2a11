package dev.espalier.editor.game.play;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntry;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntryList;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.net.URI;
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
    record Found(Map<String, SceneEntry> rows, Map<String, List<Value.Struct>> tokens) {
        static final Found NOTHING = new Found(Map.of(), Map.of());
    }

    private final Map<String, Entry> byHandle = new HashMap<>();
    private final Map<Entry, Set<String>> otherIds;

    /** {@code otherIds} gains the ids that an entity has had as a part of a prefab instance, or apart from one. */
    LiveEntityIds(Map<Entry, Set<String>> otherIds) {
        this.otherIds = otherIds;
    }

    Found take(SceneEntryList reply) {
        Map<String, SceneEntry> rows = new LinkedHashMap<>();
        for (SceneEntry row : reply.rows()) {
            rows.put(row.entity(), row);
            // The first answer is kept, since a subtree that was grafted by hand later looks like a separate instance.
            Entry entry =
                    byHandle.computeIfAbsent(row.entity(), absent -> new Entry(URI.create(row.scene()), row.id()));
            for (String other : List.of(row.id(), row.ownId())) {
                if (!other.equals(entry.id())
                        && row.scene().equals(entry.scene().toString())) {
                    otherIds.computeIfAbsent(entry, absent -> new LinkedHashSet<>())
                            .add(other);
                }
            }
        }
        return new Found(rows, reply.tokens());
    }

    boolean has(String handle) {
        return byHandle.containsKey(handle);
    }

    @Nullable
    Entry of(String handle) {
        return byHandle.get(handle);
    }

    /** The id in a scene of the entity with a handle; null for none, and for one that is not in that scene. */
    @Nullable
    String idIn(URI scene, @Nullable String handle) {
        Entry entry = handle == null ? null : byHandle.get(handle);
        return entry != null && entry.scene().equals(scene) ? entry.id() : null;
    }

    /** A value whose references are ids in a scene. */
    Value writtenIn(URI scene, Value value) {
        return ValueTrees.mapRefs(value, ref -> {
            String id = idIn(scene, ref.target());
            return id == null ? Value.ofNull() : new Value.Ref(id);
        });
    }
}
