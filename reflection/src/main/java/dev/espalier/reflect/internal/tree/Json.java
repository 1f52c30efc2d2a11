package dev.espalier.reflect.internal.tree;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON into values. To write one, call its {@code toString()}. */
public final class Json {
    /** The deepest nesting of a document; it bounds every recursive walk of a parsed value. */
    public static final int MAX_DEPTH = 256;

    /** For files that people edit: takes comments and trailing commas. The size of the file bounds its strings. */
    public static final JsonFactory TOLERANT = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final JsonFactory BY_HAND = TOLERANT.rebuild()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(TOLERANT.streamReadConstraints()
                    .rebuild()
                    .maxNestingDepth(MAX_DEPTH)
                    .build())
            .build();
    private static final int MAX_PLAIN_DIGITS = 15;
    private static final JsonFactory STRICT = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .build();

    private Json() {}

    /** Reads one strict JSON document; throws {@link ValueException} with the line and column otherwise. */
    public static Value parse(String text) {
        return whole(() -> STRICT.createParser(text));
    }

    /** As {@link #parse}, but takes a BOM, UTF-16, comments and trailing commas. */
    public static Value parseFile(byte[] bytes) {
        return whole(() -> BY_HAND.createParser(bytes));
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
            throw new ValueException(FieldPath.root(), "not valid JSON" + place + ": " + reason(e));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The parser's complaint without its advice to programmers. */
    public static String reason(JsonProcessingException e) {
        return String.valueOf(e.getOriginalMessage())
                .replaceAll(" \\((start marker at|for \\w+ starting at) \\[Source.*", "")
                .replaceAll("(: enable|, from) `.*?`( to allow)?", "");
    }

    /** Reads the value that starts at the parser's current token, and stops on its last token. */
    public static Value read(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == null) {
            throw new JsonParseException(parser, "expected a value, found the end of the text");
        }
        return switch (token) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> list(parser);
            case VALUE_STRING -> Value.of(parser.getText());
            case VALUE_NUMBER_INT ->
                parser.getTextLength() <= MAX_PLAIN_DIGITS && parser.getLongValue() != 0
                        ? Value.of(parser.getLongValue())
                        : Num.parse(parser.getText());
            case VALUE_NUMBER_FLOAT -> Num.parse(parser.getText());
            case VALUE_TRUE, VALUE_FALSE -> Value.of(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> Value.ofNull();
            default -> throw new JsonParseException(parser, "expected a value, found " + parser.getText());
        };
    }

    private static Value object(JsonParser parser) throws IOException {
        Value.Struct.Builder fields = Value.struct();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            parser.nextToken();
            fields.put(key, read(parser));
        }
        Value.Struct struct = fields.build();
        return struct.fields().size() == 1 && struct.get(Trees.ENTITY) instanceof Value.Text target
                ? new Value.Ref(target.value())
                : struct;
    }

    private static Value list(JsonParser parser) throws IOException {
        List<Value> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(read(parser));
        }
        return Value.items(items);
    }
}
