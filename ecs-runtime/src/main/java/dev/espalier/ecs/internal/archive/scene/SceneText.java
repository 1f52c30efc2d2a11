package dev.espalier.ecs.internal.archive.scene;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.ProblemCollector.Position;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A scene's text, with the conversion from an offset to a line and column. */
final class SceneText {
    private static final Pattern MERGE_MARKER = Pattern.compile("^(<{7}|={7}|>{7}|\\|{7})", Pattern.MULTILINE);

    /** After this many rereads to locate errors, further errors are located at the start of their component. */
    private static final int MAX_REREADS = 4;

    private final char[] chars;
    private final int length;
    private int[] lineStarts = {};
    private long reread;

    private SceneText(char[] chars, int length) {
        this.chars = chars;
        this.length = length;
    }

    /** Decodes UTF-8, or UTF-16 of either byte order, with or without a BOM. */
    static SceneText decode(byte[] bytes, ProblemCollector problems) {
        int first = bytes.length > 1 ? bytes[0] & 0xff : -1;
        int second = bytes.length > 1 ? bytes[1] & 0xff : -1;
        Charset charset = StandardCharsets.UTF_8;
        int bom = bytes.length > 2 && first == 0xef && second == 0xbb && (bytes[2] & 0xff) == 0xbf ? 3 : 0;
        if (first == 0 || (first == 0xfe && second == 0xff)) {
            charset = StandardCharsets.UTF_16BE;
            bom = first == 0 ? 0 : 2;
        } else if (second == 0 || (first == 0xff && second == 0xfe)) {
            charset = StandardCharsets.UTF_16LE;
            bom = second == 0 ? 0 : 2;
        }
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer out = CharBuffer.allocate(bytes.length);
        boolean failed = decoder.decode(ByteBuffer.wrap(bytes, bom, bytes.length - bom), out, true)
                .isError();
        SceneText text = new SceneText(out.array(), out.position());
        if (failed) {
            throw problems.fatal(
                    EcsException.Reason.BAD_ARCHIVE,
                    text.position(text.length),
                    text.looksLikeJson()
                            ? "this is not " + charset + " text; save the file as UTF-8"
                            : "this is neither a scene nor a pack");
        }
        return text;
    }

    /** Whether the text starts with an object or a comment. */
    boolean looksLikeJson() {
        int at = 0;
        while (at < length && Character.isWhitespace(chars[at])) {
            at++;
        }
        return at < length && (chars[at] == '{' || chars[at] == '/');
    }

    @Override
    public String toString() {
        return new String(chars, 0, length);
    }

    JsonParser parser(int from) throws IOException {
        return JsonValueReader.TOLERANT.createParser(new CharArrayReader(chars, from, length - from));
    }

    /** Whether well-formed text has comments: outside strings, only they have a slash. */
    boolean hasComments() {
        boolean quoted = false;
        int at = 0;
        while (at < length && (quoted || chars[at] != '/')) {
            quoted ^= chars[at] == '"';
            at += chars[at] == '\\' ? 2 : 1;
        }
        return at < length;
    }

    /** The offset of the first line that git left in a conflict, or -1. */
    int mergeMarker() {
        Matcher marker = MERGE_MARKER.matcher(CharBuffer.wrap(chars, 0, length));
        return marker.find() ? marker.start() : -1;
    }

    Position position(int offset) {
        if (lineStarts.length == 0) {
            lineStarts =
                    IntStream.rangeClosed(0, length).filter(this::startsLine).toArray();
        }
        int found = Arrays.binarySearch(lineStarts, Math.max(offset, 0));
        int line = found >= 0 ? found : -found - 2;
        return new Position(line + 1, Math.max(offset, 0) - lineStarts[line] + 1);
    }

    private boolean startsLine(int at) {
        return at == 0 || chars[at - 1] == '\n' || (chars[at - 1] == '\r' && (at == length || chars[at] != '\n'));
    }

    /** The position of a part of the value that starts at this offset, or else of the nearest enclosing value. */
    Position position(int offset, FieldPath path) {
        if (path.isRoot()
                || reread > MAX_REREADS * Math.max(length, 1L << 20)
                || (chars[offset] != '{' && chars[offset] != '[')) {
            return position(offset);
        }
        try (JsonParser parser = parser(offset)) {
            parser.nextToken();
            int found = 0;
            for (FieldPath.Step step : path.steps()) {
                if (!enter(parser, step)) {
                    break;
                }
                found = (int) parser.currentTokenLocation().getCharOffset();
            }
            reread += parser.currentLocation().getCharOffset();
            return position(offset + found);
        } catch (IOException e) {
            throw new UncheckedIOException("text that parsed once did not parse again", e);
        }
    }

    private static boolean enter(JsonParser parser, FieldPath.Step step) throws IOException {
        if (step instanceof FieldPath.Key key && parser.currentToken() == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                boolean wanted = key.name().equals(parser.currentName());
                parser.nextToken();
                if (wanted) {
                    return true;
                }
                parser.skipChildren();
            }
        } else if (step instanceof FieldPath.Index index && parser.currentToken() == JsonToken.START_ARRAY) {
            for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
                if (i == index.position()) {
                    return true;
                }
                parser.skipChildren();
            }
        }
        return false;
    }
}
