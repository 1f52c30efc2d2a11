package dev.espalier.ecs.internal.archive.scene;

import dev.espalier.reflect.value.Value;
import org.jspecify.annotations.Nullable;

/** Lays JSON out with one member on a line, two spaces of indent and LF. */
final class Layout {
    private final StringBuilder text = new StringBuilder();
    private int depth;
    private boolean empty = true;

    /** Starts an object or a list, under a key unless it is an item. */
    void open(@Nullable String key, char bracket) {
        start(key);
        text.append(bracket);
        depth++;
        empty = true;
    }

    void line(@Nullable String key, Value value) {
        start(key);
        text.append(value);
    }

    void close(char bracket) {
        depth--;
        if (!empty) {
            newLine();
        }
        text.append(bracket);
        empty = false;
    }

    private void start(@Nullable String key) {
        if (depth > 0) {
            text.append(empty ? "" : ",");
            newLine();
        }
        empty = false;
        if (key != null) {
            text.append(Value.of(key)).append(": ");
        }
    }

    private void newLine() {
        text.append('\n');
        for (int i = 0; i < depth; i++) {
            text.append("  ");
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
