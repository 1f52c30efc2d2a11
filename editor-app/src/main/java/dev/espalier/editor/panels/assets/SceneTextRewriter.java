package dev.espalier.editor.panels.assets;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** A scene's text and the position of each string in it, for replacing strings without changing other bytes. */
final class SceneTextRewriter {

    private final Charset charset;
    private final String text;
    private final int start;

    /** Accepts UTF-8, or UTF-16 of either byte order. */
    SceneTextRewriter(byte[] bytes) throws IOException {
        int first = bytes.length > 1 ? bytes[0] & 0xff : -1;
        int second = bytes.length > 1 ? bytes[1] & 0xff : -1;
        charset = first == 0 || first == 0xfe
                ? StandardCharsets.UTF_16BE
                : second == 0 || first == 0xff ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8;
        try {
            text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new IOException("it is not " + charset + " text", e);
        }
        start = text.startsWith("\uFEFF") ? 1 : 0;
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
                    int from = start + (int) parser.currentTokenLocation().getCharOffset();
                    out.append(text, copied, from).append(Value.of(next));
                    copied = endOfString(from);
                }
            }
        }
        return out.append(text, copied, text.length()).toString().getBytes(charset);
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
        char[] chars = text.substring(start).toCharArray();
        return JsonValueReader.TOLERANT.createParser(chars, 0, chars.length);
    }
}
