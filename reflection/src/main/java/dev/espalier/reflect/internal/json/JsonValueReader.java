package dev.espalier.reflect.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON into values. To write one, call its {@code toString()}. */
public final class JsonValueReader {
    /** The levels that a request, a template or an override may wrap around a component. */
    public static final int WRAPPING = 16;

    /** The maximum length of a number. Arithmetic on a longer one takes more than linear time. */
    public static final int MAX_NUMBER_LENGTH = 1000;

    /** Values are checked as they are built. This only bounds what is skipped unread. */
    private static final StreamReadConstraints LOOSE = StreamReadConstraints.builder()
            .maxStringLength(Integer.MAX_VALUE)
            .maxNameLength(Integer.MAX_VALUE)
            .maxNumberLength(Integer.MAX_VALUE)
            .maxNestingDepth(2 * ResourceLimit.NESTING.ceiling())
            .build();

    private static final JsonFactory PLAIN = JsonFactory.builder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(LOOSE)
            .build();

    /** For files that people edit: takes comments and trailing commas. */
    public static final JsonFactory TOLERANT = PLAIN.rebuild()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private static final JsonFactory BY_HAND = TOLERANT.rebuild()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final JsonFactory STRICT =
            PLAIN.rebuild().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();
    private static final int MAX_PLAIN_DIGITS = 15;

    /** JSON that is well formed, but over a limit. */
    private static final class OverLimit extends JsonParseException {
        private static final long serialVersionUID = 1L;

        private OverLimit(JsonParser parser, String message) {
            super(parser, message, parser.currentTokenLocation());
        }
    }

    private JsonValueReader() {}

    /** Reads one strict JSON document; throws {@link ValueException} with the line and column otherwise. */
    public static Value parse(String text) {
        return whole(() -> STRICT.createParser(text));
    }

    /** As {@link #parse(String)}, for {@link DecodedText}. */
    public static Value parse(byte[] bytes) {
        return whole(() -> parser(STRICT, bytes));
    }

    /** As {@link #parse(byte[])}, but takes comments and trailing commas. */
    public static Value parseFile(byte[] bytes) {
        return whole(() -> parser(BY_HAND, bytes));
    }

    private static JsonParser parser(JsonFactory factory, byte[] bytes) throws IOException {
        CharBuffer chars = DecodedText.of(bytes).chars();
        return factory.createParser(chars.array(), 0, chars.length());
    }

    /** Whether JSON that was written here has half a surrogate pair in a key, which the parser refuses. */
    public static boolean hasUnpairedSurrogateInKey(String json) {
        if (!json.contains("\\ud")) {
            return false;
        }
        try (JsonParser parser = PLAIN.createParser(json)) {
            parser.nextToken();
            parser.skipChildren();
            return false;
        } catch (IOException refused) {
            return true;
        }
    }

    private interface Source {
        JsonParser open() throws IOException;
    }

    private static Value whole(Source source) {
        try (JsonParser parser = source.open()) {
            parser.nextToken();
            Value value = read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "more text after the value");
            }
            return value;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new ValueException(
                    FieldPath.root(), (isOverLimit(e) ? "too much JSON" : "not valid JSON") + place + ": " + reason(e));
        } catch (DecodedText.NotTextException e) {
            throw new ValueException(
                    FieldPath.root(),
                    "not valid JSON at line " + e.line() + ", column " + e.column() + ": " + e.getMessage());
        } catch (IOException e) {
            throw new UncheckedIOException("text in memory could not be read", e);
        }
    }

    /** The parser's error message, without its advice to programmers. */
    public static String reason(JsonProcessingException e) {
        if (e instanceof StreamConstraintsException) {
            return ResourceLimit.NESTING.refusal("a value");
        }
        return String.valueOf(e.getOriginalMessage())
                .replaceAll(" \\((start marker at|for \\w+ starting at) \\[Source.*", "")
                .replaceAll("(: enable|, from) `.*?`( to allow)?", "");
    }

    /** The maximum depth of a document. It bounds every recursive walk of a parsed value. */
    public static int maxDepth() {
        return ResourceLimit.NESTING.value() + WRAPPING;
    }

    /** Whether a parser's error is about a limit, and not about the syntax. */
    public static boolean isOverLimit(JsonProcessingException e) {
        return e instanceof OverLimit || e instanceof StreamConstraintsException;
    }

    /** Reads the value that starts at the parser's current token, and stops on its last token. */
    public static Value read(JsonParser parser) throws IOException {
        return read(parser, maxDepth(), ResourceLimit.STRING_LENGTH.value());
    }

    /** As {@link #read(JsonParser)}, with this many levels left, and strings of at most this length. */
    public static Value read(JsonParser parser, int levels, int longest) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null) {
            throw new JsonParseException(parser, "expected a value, found the end of the text");
        }
        if (levels <= 0 && token.isStructStart()) {
            throw new OverLimit(parser, ResourceLimit.NESTING.refusal("a value"));
        }
        HeapBudget.charge(token.isStructStart() ? ValueSize.CONTAINER : ValueSize.SCALAR);
        return switch (token) {
            case START_OBJECT -> object(parser, levels - 1, longest);
            case START_ARRAY -> list(parser, levels - 1, longest);
            case VALUE_STRING -> Value.of(text(parser, longest));
            case VALUE_NUMBER_INT ->
                parser.getTextLength() <= MAX_PLAIN_DIGITS && parser.getLongValue() != 0
                        ? Value.of(parser.getLongValue())
                        : number(parser);
            case VALUE_NUMBER_FLOAT -> number(parser);
            case VALUE_TRUE, VALUE_FALSE -> Value.of(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> Value.ofNull();
            default -> throw new JsonParseException(parser, "expected a value, found " + parser.getText());
        };
    }

    /** The current string or key. */
    public static String text(JsonParser parser, int longest) throws IOException {
        if (parser.getTextLength() > longest) {
            throw new OverLimit(parser, ResourceLimit.STRING_LENGTH.refusal("a string"));
        }
        return parser.getText();
    }

    private static Value number(JsonParser parser) throws IOException {
        if (parser.getTextLength() > MAX_NUMBER_LENGTH) {
            throw new JsonParseException(parser, "a number has more than " + MAX_NUMBER_LENGTH + " characters");
        }
        return Num.parse(parser.getText());
    }

    private static Value object(JsonParser parser, int levels, int longest) throws IOException {
        Value.Struct.Builder fields = Value.struct();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = text(parser, longest);
            parser.nextToken();
            fields.put(key, read(parser, levels, longest));
        }
        Value.Struct struct = fields.build();
        return struct.fields().size() == 1 && struct.get(ValueTrees.ENTITY) instanceof Value.Text target
                ? new Value.Ref(target.value())
                : struct;
    }

    private static Value list(JsonParser parser, int levels, int longest) throws IOException {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser, levels, longest));
        }
        return Value.items(items);
    }
}
