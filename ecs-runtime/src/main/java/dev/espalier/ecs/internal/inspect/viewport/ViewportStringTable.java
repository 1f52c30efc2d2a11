package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table of a frame's strings, each sent once. The binary data refers to them by number. */
final class ViewportStringTable {
    private static final int NONE = -1;

    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> texts = new ArrayList<>();

    static ViewportStringTable of(List<String> texts) {
        ViewportStringTable strings = new ViewportStringTable();
        strings.texts.addAll(texts);
        return strings;
    }

    List<String> texts() {
        return texts;
    }

    void write(ByteWriter out, @Nullable String text) {
        Integer number = text == null ? Integer.valueOf(NONE) : numbers.get(text);
        if (number == null) {
            number = texts.size();
            numbers.put(text, number);
            texts.add(text);
        }
        out.int32(number);
    }

    @Nullable
    String read(ByteReader in) {
        int number = in.int32();
        return number == NONE ? null : texts.get(in.within(number, texts.size() - 1, "a string's number"));
    }

    String read(ByteReader in, String otherwise) {
        String text = read(in);
        return text == null ? otherwise : text;
    }
}
