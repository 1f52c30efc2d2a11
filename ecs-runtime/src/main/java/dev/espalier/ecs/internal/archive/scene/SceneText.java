package dev.espalier.ecs.internal.archive.scene;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import dev.espalier.ecs.internal.archive.model.ProblemCollector.Position;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import java.io.CharArrayReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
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

    static SceneText decode(byte[] bytes, ProblemCollector problems) {
        try {
            CharBuffer chars = DecodedText.of(bytes).chars();
            return new SceneText(chars.array(), chars.length());
        } catch (DecodedText.NotTextException e) {
            boolean json = new SceneText(e.before().toCharArray(), e.before().length()).looksLikeJson();
            throw problems.fatal(
                    EcsException.Reason.BAD_ARCHIVE,
                    new Position(e.line(), e.column()),
                    json ? String.valueOf(e.getMessage()) : "this is neither a scene nor a pack");
        }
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
