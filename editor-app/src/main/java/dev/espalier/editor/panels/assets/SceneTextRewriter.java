package dev.espalier.editor.panels.assets;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.util.Map;

/** A scene's text and the position of each string in it, for replacing strings without changing other bytes. */
final class SceneTextRewriter {

    private final DecodedText source;
    private final String text;

    SceneTextRewriter(byte[] bytes) throws IOException {
        source = DecodedText.of(bytes);
        text = source.toString();
    }

    Value.Struct tree() throws IOException {
        try (JsonParser parser = parser()) {
            parser.nextToken();
            return JsonValueReader.read(parser).asStruct();
        } catch (JsonProcessingException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
            throw new IOException("it is not valid JSON at line " + line + ": " + JsonValueReader.reason(e), e);
        } catch (ValueException e) {
            throw new IOException("it is not a scene: " + e.getMessage(), e);
        }
    }

    /** Returns the file with the strings at these places replaced. */
    byte[] with(Map<FieldPath, String> strings) throws IOException {
        StringBuilder out = new StringBuilder();
        int copied = 0;
        try (JsonParser parser = parser()) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String next = token == JsonToken.VALUE_STRING ? strings.get(pathOf(parser.getParsingContext())) : null;
                if (next != null) {
                    int from = (int) parser.currentTokenLocation().getCharOffset();
                    out.append(text, copied, from).append(Value.of(next));
                    copied = endOfString(from);
                }
            }
        }
        return source.encode(out.append(text, copied, text.length()));
    }

    private int endOfString(int quote) {
        int at = quote + 1;
        while (text.charAt(at) != '"') {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at + 1;
    }

    private static FieldPath pathOf(JsonStreamContext at) {
        if (at.inRoot()) {
            return FieldPath.root();
        }
        FieldPath above = pathOf(at.getParent());
        return at.inArray() ? above.index(at.getCurrentIndex()) : above.key(at.getCurrentName());
    }

    private JsonParser parser() throws IOException {
        return JsonValueReader.TOLERANT.createParser(source.chars().array(), 0, text.length());
    }
}
