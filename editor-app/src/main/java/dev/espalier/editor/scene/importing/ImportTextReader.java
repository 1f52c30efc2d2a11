package dev.espalier.editor.scene.importing;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decodes the bytes of an imported file as text, and parses JSON text into a tree. */
public final class ImportTextReader {
    private static final int HEAD = 4096;
    private static final Pattern XML = Pattern.compile("[\\s\\x00\\xef\\xbb\\xbf\\xfe\\xff]*+<\\x00?[?!a-z]");
    private static final Pattern DECLARED =
            Pattern.compile("\\s*+<\\?xml[^>]*encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]*)");

    private ImportTextReader() {}

    public static boolean isXml(byte[] bytes) {
        return XML.matcher(head(bytes)).lookingAt();
    }

    /** The first key of a JSON object that passes a test, or the empty string. It reads no further. */
    public static String firstKey(byte[] bytes, Predicate<String> wanted) {
        try (JsonParser parser = JsonValueReader.TOLERANT.createParser(bytes)) {
            boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
            while (isObject && parser.nextToken() == JsonToken.FIELD_NAME) {
                if (wanted.test(parser.currentName())) {
                    return parser.currentName();
                }
                parser.nextToken();
                parser.skipChildren();
            }
            return "";
        } catch (IOException notJson) {
            // The next reader of the file reports what is wrong with it.
            return "";
        }
    }

    public static ImportNode json(Path file, byte[] bytes) {
        return json(file, bytes, JsonToken.START_OBJECT, "object");
    }

    public static ImportNode jsonList(Path file, byte[] bytes) {
        return json(file, bytes, JsonToken.START_ARRAY, "list");
    }

    private static ImportNode json(Path file, byte[] bytes, JsonToken start, String what) {
        try (JsonParser parser = JsonValueReader.TOLERANT.createParser(text(file, bytes))) {
            if (parser.nextToken() != start) {
                throw refusal(file + ": expected a JSON " + what);
            }
            Value root = JsonValueReader.read(parser);
            if (parser.nextToken() != null) {
                throw refusal(file + at(parser.currentTokenLocation()) + ": there is more text after the JSON " + what);
            }
            return ImportNode.root(file, root);
        } catch (JsonProcessingException e) {
            throw new EcsException(
                    JsonValueReader.isOverLimit(e) ? EcsException.Reason.TOO_LARGE : EcsException.Reason.BAD_ARCHIVE,
                    file + at(e.getLocation()) + ": " + JsonValueReader.reason(e));
        } catch (IOException | ValueException e) {
            throw refusal(file + ": " + e.getMessage());
        }
    }

    /** Decodes in the encoding that XML declares, if it does. */
    public static String text(Path file, byte[] bytes) {
        return decoded(file, bytes).toString();
    }

    /** As {@link #text}, with what is needed to encode it again. */
    public static DecodedText decoded(Path file, byte[] bytes) {
        Matcher declared = DECLARED.matcher(head(bytes));
        // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
        boolean usable = declared.lookingAt()
                && Charset.isSupported(declared.group(1))
                && !declared.group(1).contains("16");
        try {
            return DecodedText.of(bytes, usable ? Charset.forName(declared.group(1)) : DecodedText.charsetOf(bytes));
        } catch (DecodedText.NotTextException e) {
            throw refusal(file + ":" + e.line() + ": " + e.getMessage());
        }
    }

    public static EcsException refusal(String message) {
        return new EcsException(EcsException.Reason.BAD_ARCHIVE, message);
    }

    private static String head(byte[] bytes) {
        return new String(bytes, 0, Math.min(HEAD, bytes.length), StandardCharsets.ISO_8859_1);
    }

    private static String at(@Nullable JsonLocation place) {
        return place == null ? "" : ":" + place.getLineNr() + ":" + place.getColumnNr();
    }
}
