package dev.espalier.reflect.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * The characters of a file or a request, and the encoding that they came in. Windows tools write a byte order mark and
 * PowerShell writes UTF-16, so every reader of text that a person may have saved goes through this class.
 *
 * @param chars without the byte order mark, from index 0 of its array
 */
public record DecodedText(CharBuffer chars, Charset charset, boolean hasByteOrderMark) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** Bytes that are not text in their encoding. The line and the column count from 1. */
    public static final class NotTextException extends IOException {
        private static final long serialVersionUID = 1L;

        private final String before;

        private NotTextException(Charset charset, String before) {
            super("this is not " + charset + " text; save the file as UTF-8");
            this.before = before;
        }

        /** The text up to the first bad byte. */
        public String before() {
            return before;
        }

        public int line() {
            return (int) (before + " ").lines().count();
        }

        public int column() {
            return before.length() - Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r'));
        }
    }

    /** Decodes strictly, in the encoding that {@link #charsetOf} finds. */
    public static DecodedText of(byte[] bytes) throws NotTextException {
        return of(bytes, charsetOf(bytes));
    }

    public static DecodedText of(byte[] bytes, Charset charset) throws NotTextException {
        byte[] mark = charset.name().startsWith("UTF-") ? BYTE_ORDER_MARK.getBytes(charset) : new byte[0];
        int start =
                Arrays.equals(bytes, 0, Math.min(bytes.length, mark.length), mark, 0, mark.length) ? mark.length : 0;
        CharBuffer chars = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder()
                .decode(ByteBuffer.wrap(bytes, start, bytes.length - start), chars, true)
                .isError()) {
            throw new NotTextException(charset, chars.flip().toString());
        }
        return new DecodedText(chars.flip(), charset, start > 0);
    }

    /** For a format that names no encoding, and that other tools write in a single-byte one. */
    public static DecodedText orLegacy(byte[] bytes, Charset legacy) {
        try {
            return of(bytes);
        } catch (NotTextException notUnicode) {
            return new DecodedText(legacy.decode(ByteBuffer.wrap(bytes)), legacy, false);
        }
    }

    /** UTF-16 or UTF-32 where the first bytes are a byte order mark or an ASCII character of one, and else UTF-8. */
    public static Charset charsetOf(byte[] head) {
        String start = new String(head, 0, Math.min(head.length, 4), StandardCharsets.ISO_8859_1);
        if (start.startsWith("\0\0") || start.startsWith("\0\0", 2)) {
            return Charset.forName(start.startsWith("\0\0") ? "UTF-32BE" : "UTF-32LE");
        }
        if (start.startsWith("\0") || start.startsWith("\u00fe\u00ff")) {
            return StandardCharsets.UTF_16BE;
        }
        return start.startsWith("\0", 1) || start.startsWith("\u00ff\u00fe")
                ? StandardCharsets.UTF_16LE
                : StandardCharsets.UTF_8;
    }

    /** Encodes an edited text as this one was encoded. */
    public byte[] encode(CharSequence edited) {
        return ((hasByteOrderMark ? BYTE_ORDER_MARK : "") + edited).getBytes(charset);
    }

    @Override
    public String toString() {
        return chars.toString();
    }
}
