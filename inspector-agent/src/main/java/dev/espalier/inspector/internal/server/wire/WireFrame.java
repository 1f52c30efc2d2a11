package dev.espalier.inspector.internal.server.wire;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.LongConsumer;

/**
 * A JSON-RPC message with its binary data, for clients that accept {@link #MEDIA_TYPE} in place of JSON or server-sent
 * events, which would need base64. It is two big-endian lengths, then the two parts. Not part of the contract.
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record WireFrame(String json, byte[] data) {
    public static final String MEDIA_TYPE = "application/vnd.espalier.frames";
    public static final WireFrame HEARTBEAT = new WireFrame("", new byte[0]);

    /** The most bytes that are read or written at once. */
    public static final int CHUNK = 1 << 16;

    private static final int HEAD_BYTES = 2 * Integer.BYTES;

    public boolean isHeartbeat() {
        return json.isEmpty();
    }

    /** The bytes that come before the data. */
    public byte[] head() {
        byte[] text = json.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(HEAD_BYTES + text.length)
                .putInt(text.length)
                .putInt(data.length)
                .put(text)
                .array();
    }

    /** Writes in small pieces, since the JDK's streams copy whatever they are given at once. */
    public static void write(byte[] bytes, OutputStream out, LongConsumer written) throws IOException {
        for (int at = 0; at < bytes.length; ) {
            int length = Math.min(CHUNK, bytes.length - at);
            out.write(bytes, at, length);
            at += length;
            written.accept(at);
        }
    }

    /** Reads one frame, and tells how much of its data has come. */
    public static WireFrame read(InputStream source, Meter meter) throws IOException {
        DataInputStream in = new DataInputStream(source);
        int textLength = in.readInt();
        int dataLength = in.readInt();
        if (textLength < 0 || dataLength < 0) {
            throw new IOException("the reply is damaged");
        }
        byte[] text = in.readNBytes(textLength);
        if (text.length < textLength) {
            throw new EOFException();
        }
        byte[] data = new byte[dataLength];
        for (int at = 0; at < dataLength; ) {
            int length = Math.min(CHUNK, dataLength - at);
            in.readFully(data, at, length);
            at += length;
            meter.moved(at, dataLength);
        }
        return new WireFrame(new String(text, StandardCharsets.UTF_8), data);
    }

    /** Is told how many bytes have been read. */
    @FunctionalInterface
    public interface Meter {
        void moved(long done, long total);
    }
}
