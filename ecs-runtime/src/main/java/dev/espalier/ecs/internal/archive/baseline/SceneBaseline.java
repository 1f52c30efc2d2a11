package dev.espalier.ecs.internal.archive.baseline;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a scene, as its file was when the world last loaded or synced it.
 *
 * @param instance that of its entities' origins; empty for an unpack
 * @param parent where a graft's roots went; 0 for among the world's roots
 * @param types the only component types that were loaded; null for all
 */
public record SceneBaseline(
        String instance,
        URI source,
        Text text,
        long parent,
        @Nullable Set<String> types,
        boolean wasEmpty) {
    /** A scene's text with its prefabs embedded. Compared by identity. Thread-safe. */
    public static final class Text {
        /** Smaller texts are not worth compressing on another thread. */
        private static final int LARGE = 1 << 18;

        private volatile Stored stored;
        private final int length;

        /** @param checksum null while the bytes are the text itself; that of the text once they are deflated */
        @SuppressWarnings("ArrayRecordComponent") // Never compared.
        private record Stored(byte[] bytes, @Nullable Long checksum) {
            long sum() {
                return checksum != null ? checksum : checksumOf(bytes);
            }
        }

        public Text(byte[] bytes) {
            this.stored = new Stored(bytes, null);
            this.length = bytes.length;
        }

        /** Slow for a large text, so not for the game's thread. */
        public byte[] bytes() {
            Stored now = stored;
            if (now.checksum() == null) {
                return now.bytes();
            }
            try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(now.bytes()))) {
                return in.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        int bytesHeld() {
            return stored.bytes().length;
        }

        /** A large scene's text takes more memory than its entities, and is seldom read again. */
        void shrinkLater() {
            if (length >= LARGE && stored.checksum() == null) {
                Thread thread = new Thread(this::shrink, "espalier-baseline");
                thread.setDaemon(true);

                thread.start();
            }
        }

        private void shrink() {
            byte[] text = bytes();
            ByteArrayOutputStream small = new ByteArrayOutputStream();
            Deflater deflater = new Deflater(Deflater.BEST_SPEED);
            try (OutputStream out = new DeflaterOutputStream(small, deflater)) {
                out.write(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                deflater.end();
            }
            stored = new Stored(small.toByteArray(), checksumOf(text));
        }

        private static long checksumOf(byte[] text) {
            Checksum high = new CRC32C();
            Checksum low = new CRC32();
            high.update(text);
            low.update(text);
            return high.getValue() << Integer.SIZE | low.getValue();
        }

        boolean isSameAs(Text other) {
            Stored mine = stored;
            Stored theirs = other.stored;
            return length == other.length
                    && ((mine.checksum() == null && theirs.checksum() == null)
                            ? Arrays.equals(mine.bytes(), theirs.bytes())
                            : mine.sum() == theirs.sum());
        }
    }

    /** Whether the scene's globals were loaded too. */
    public boolean isUnpacked() {
        return instance.isEmpty();
    }

    public SceneBaseline with(Text newer, boolean empty) {
        return new SceneBaseline(instance, source, newer, parent, types, empty);
    }
}
