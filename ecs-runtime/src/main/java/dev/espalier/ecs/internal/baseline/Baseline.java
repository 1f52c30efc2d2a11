package dev.espalier.ecs.internal.baseline;

import java.net.URI;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a scene, as its file was when the world last loaded or synced it.
 *
 * @param instance that of its entities' origins; empty for an unpack
 * @param parent where a graft's roots went; 0 for among the world's roots
 * @param types the only component types that were loaded; null for all
 */
public record Baseline(
        String instance,
        URI source,
        Text text,
        long parent,
        @Nullable Set<String> types,
        boolean wasEmpty) {
    /** A scene with its prefabs inside it. Texts are equal only to themselves. */
    public static final class Text {
        private final byte[] bytes;

        public Text(byte[] bytes) {
            this.bytes = bytes;
        }

        public byte[] bytes() {
            return bytes;
        }

        boolean isSameAs(Text other) {
            return Arrays.equals(bytes, other.bytes);
        }
    }

    /** Whether the scene's globals were loaded too. */
    public boolean isUnpacked() {
        return instance.isEmpty();
    }

    public Baseline with(Text newer, boolean empty) {
        return new Baseline(instance, source, newer, parent, types, empty);
    }
}
