package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.comments.SceneComments;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Writes JSON with one member per line, two spaces of indent and LF. */
public final class JsonLineWriter {
    private static final int KEPT_KEYS = 1024;
    private static final int SHOWN = 40;

    private final StringBuilder text = new StringBuilder();
    private final Map<String, String> keys = new HashMap<>();
    private final SceneComments comments = new SceneComments();
    private int depth;
    private int charged;
    private boolean empty = true;

    /** The comments that {@link #toFile} inserts. */
    public SceneComments comments() {
        return comments;
    }

    /** Starts an object or a list, under a key unless it is an item. */
    public void open(@Nullable String key, char bracket) {
        start(key);
        text.append(bracket);
        depth++;
        empty = true;
    }

    public void line(@Nullable String key, Value value) {
        if (HeapBudget.isActive()) {
            HeapBudget.require(ValueSize.ofText(value));
        }
        start(key);
        text.append(value);
    }

    /** Writes a list with a line for each item. */
    public void list(String key, List<? extends Value> items) {
        open(key, '[');
        items.forEach(item -> line(null, item));
        close(']');
    }

    /** Writes an object's members in the map's order, or nothing if there are none. */
    public <V> void object(String key, Map<String, V> members, BiConsumer<String, V> member) {
        if (!members.isEmpty()) {
            open(key, '{');
            members.forEach(member);
            close('}');
        }
    }

    public void close(char bracket) {
        depth--;
        if (!empty) {
            newLine();
        }
        text.append(bracket);
        empty = false;
    }

    private void start(@Nullable String key) {
        HeapBudget.charge((long) ValueSize.TEXT_COPIES * (text.length() - charged));
        charged = text.length();
        if (depth > 0) {
            text.append(empty ? "" : ",");
            newLine();
        }
        empty = false;
        if (key != null) {
            text.append(quoted(key)).append(": ");
        }
    }

    private String quoted(String key) {
        String known = keys.get(key);
        if (known == null) {
            known = Value.of(key).toString();
            if (keys.size() < KEPT_KEYS) {
                keys.put(key, known);
            }
        }
        return known;
    }

    private void newLine() {
        text.append('\n');
        for (int i = 0; i < depth; i++) {
            text.append("  ");
        }
    }

    /** Ends the last line, and returns the text as UTF-8. Refuses text that could not be read again. */
    public byte[] toFile(Schema types) {
        String json = text.append('\n').toString();
        if (JsonValueReader.hasUnpairedSurrogateInKey(json)) {
            int at = json.indexOf("\\ud");
            String near = json.substring(
                    Math.max(json.lastIndexOf('\n', at), at - SHOWN), Math.min(json.indexOf('\n', at), at + SHOWN));
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE,
                    "a key holds half a character, which only a pack can store; the first half is in: " + near.strip());
        }
        return comments.insertInto(json, types).getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
