package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.model.Limits;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values of one section, each of their words only once. */
final class ValueWriter {
    private static final int MAX_PLAIN_DIGITS = 15;

    private final ByteSink out;
    private final boolean linked;
    private final Limits limits = Limits.current();
    private final Map<String, Integer> words = new HashMap<>();

    /** @param linked whether references are links, as in components, or just text that is kept */
    ValueWriter(ByteSink out, boolean linked) {
        this.out = out;
        this.linked = linked;
    }

    void write(@Nullable Value value) {
        write(value, 0);
    }

    /** A value that lies this many levels inside its component. */
    void write(@Nullable Value value, int depth) {
        if (value instanceof Num) {
            number(value.toString());
        } else if (value instanceof Value.Text text) {
            out.u8(PackFormat.TEXT);
            word(text.value());
        } else if (value instanceof Value.Ref ref) {
            out.u8(PackFormat.REFERENCE);
            if (linked) {
                out.varint(Integer.parseInt(ref.target()));
            } else {
                word(ref.target());
            }
        } else if (value instanceof Value.Items list) {
            open(PackFormat.LIST, list.items().size(), depth);
            list.items().forEach(item -> write(item, depth + 1));
        } else if (value instanceof Value.Struct struct) {
            open(PackFormat.OBJECT, struct.fields().size(), depth);
            struct.fields().forEach((key, field) -> {
                word(key);
                write(field, depth + 1);
            });
        } else if (value instanceof Value.Bool bool) {
            out.u8(bool.value() ? PackFormat.TRUE : PackFormat.FALSE);
        } else {
            out.u8(value == null ? PackFormat.ABSENT : PackFormat.NULL);
        }
    }

    private void open(int tag, int size, int depth) {
        if (depth >= limits.nesting()) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, limits.tooDeep());
        }
        out.u8(tag);
        out.varint(size);
    }

    private void number(String spelling) {
        boolean whole = spelling.length() <= MAX_PLAIN_DIGITS && !spelling.equals("-0");
        for (int i = 1; whole && i < spelling.length(); i++) {
            whole = Character.isDigit(spelling.charAt(i));
        }
        if (whole) {
            out.u8(PackFormat.WHOLE);
            out.signed(Long.parseLong(spelling));
        } else {
            out.u8(PackFormat.NUMBER);
            out.string(spelling);
        }
    }

    private void word(String word) {
        Integer known = words.putIfAbsent(word, words.size() + 1);
        out.varint(known == null ? 0 : known);
        if (known == null) {
            out.string(word);
        }
    }
}
