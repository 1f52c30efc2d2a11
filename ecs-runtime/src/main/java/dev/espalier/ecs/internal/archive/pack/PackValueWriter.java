package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the values of one section, storing each distinct string only once. */
final class PackValueWriter {
    private static final int MAX_PLAIN_DIGITS = 15;

    private final ByteWriter out;
    private final boolean linked;
    private final boolean compact;

    /** By a hash of its keys, the last object that was written with them, and its number. */
    private final Map<Integer, Written> written = new HashMap<>();

    private int objects;

    private record Written(Value.Struct object, int number) {}

    private final LoadLimits limits = LoadLimits.current();
    private final Map<String, Integer> words = new HashMap<>();

    /** @param linked whether references are links, as in components, or just text that is kept */
    PackValueWriter(ByteWriter out, boolean linked) {
        this(out, linked, false);
    }

    /** @param compact whether to use the tags that only a pack with objects may have */
    PackValueWriter(ByteWriter out, boolean linked, boolean compact) {
        this.compact = compact;
        this.out = out;
        this.linked = linked;
    }

    void write(@Nullable Value value) {
        write(value, 0);
    }

    /** A value that lies this many levels inside its component. */
    void write(@Nullable Value value, int depth) {
        if (value instanceof Num number) {
            number(number);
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
            for (int i = 0; i < list.items().size(); i++) {
                write(list.items().get(i), depth + 1);
            }
        } else if (value instanceof Value.Struct struct) {
            object(struct, depth);
        } else if (value instanceof Value.Bool bool) {
            out.u8(bool.value() ? PackFormat.TRUE : PackFormat.FALSE);
        } else {
            out.u8(value == null ? PackFormat.ABSENT : PackFormat.NULL);
        }
    }

    private void object(Value.Struct struct, int depth) {
        int hash = 0;
        for (int i = 0; compact && i < struct.size(); i++) {
            hash = 31 * hash + struct.keyAt(i).hashCode();
        }
        Written like = compact ? written.get(hash) : null;
        boolean alike = like != null && like.object.size() == struct.size();
        for (int i = 0; like != null && alike && i < struct.size(); i++) {
            alike = struct.keyAt(i).equals(like.object.keyAt(i));
        }
        open(
                alike ? PackFormat.LIKE_OBJECT : PackFormat.OBJECT,
                like != null && alike ? like.number : struct.size(),
                depth);
        for (int i = 0; i < struct.size(); i++) {
            if (!alike) {
                word(struct.keyAt(i));
            }
            write(struct.valueAt(i), depth + 1);
        }
        if (compact && !alike) {
            written.put(hash, new Written(struct, objects++));
        }
    }

    private void number(Num number) {
        if (compact && number.isFloat()) {
            out.u8(PackFormat.FLOAT);
            out.float32(number.asFloat());
        } else if (number.isLong() && Math.abs(number.asLong()) <= Integer.MAX_VALUE) {
            out.u8(PackFormat.WHOLE);
            out.signed(number.asLong());
        } else {
            number(number.toString());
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
        Integer known = words.get(word);
        out.varint(known == null ? 0 : known);
        if (known == null) {
            words.put(word, words.size() + 1);
            out.string(word);
        }
    }
}
