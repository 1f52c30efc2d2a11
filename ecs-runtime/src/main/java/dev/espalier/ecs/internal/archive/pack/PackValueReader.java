package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.model.LoadLimits;
import dev.espalier.ecs.internal.archive.model.ReferenceLinks;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the values of one section. */
final class PackValueReader {
    /** Passed in place of the highest link, for a section whose references are just text. */
    static final int UNLINKED = -1;

    private final ByteReader in;
    private final LoadLimits limits;
    private final int highestLink;
    private final List<Value.Text> words = new ArrayList<>();
    private final List<Value.Struct> objects = new ArrayList<>();

    PackValueReader(ByteReader in, LoadLimits limits, int highestLink) {
        this.in = in;
        this.limits = limits;
        this.highestLink = highestLink;
    }

    Value read() {
        return present(0);
    }

    /** A value that lies this many levels inside its component, or null if it is absent. */
    @Nullable
    Value optional(int depth) {
        int tag = in.u8();
        HeapBudget.charge(
                (tag == PackFormat.OBJECT || tag == PackFormat.LIKE_OBJECT) ? ValueSize.CONTAINER : ValueSize.SCALAR);
        return switch (tag) {
            case PackFormat.ABSENT -> null;
            case PackFormat.NULL -> Value.ofNull();
            case PackFormat.FALSE, PackFormat.TRUE -> Value.of(tag == PackFormat.TRUE);
            case PackFormat.WHOLE -> Value.of(in.signed());
            case PackFormat.NUMBER -> Num.parse(in.string());
            case PackFormat.TEXT -> word();
            case PackFormat.REFERENCE ->
                highestLink == UNLINKED
                        ? new Value.Ref(word().value())
                        : ReferenceLinks.ref(in.upTo(highestLink, "a reference"));
            case PackFormat.LIST -> list(depth + 1);
            case PackFormat.OBJECT -> object(depth + 1);
            case PackFormat.FLOAT -> Value.of(in.float32());
            case PackFormat.LIKE_OBJECT -> likeObject(depth + 1);
            default -> throw in.broken("no value has the tag " + tag);
        };
    }

    private Value present(int depth) {
        Value value = optional(depth);
        if (value == null) {
            throw in.broken("a value is missing");
        }
        return value;
    }

    private Value list(int depth) {
        List<Value> items = new ArrayList<>();
        for (int left = size(depth); left > 0; left--) {
            items.add(present(depth));
        }
        return Value.items(items);
    }

    private Value object(int depth) {
        Value.Struct.Builder fields = Value.struct();
        for (int left = size(depth); left > 0; left--) {
            fields.put(word().value(), present(depth));
        }
        objects.add(fields.build());
        return objects.get(objects.size() - 1);
    }

    private Value likeObject(int depth) {
        if (depth > limits.nesting()) {
            throw in.tooLarge(limits.tooDeep());
        }
        Value.Struct like = objects.get(in.upTo(objects.size() - 1, "an earlier object"));
        in.requireBytes(like.size());
        Value[] values = new Value[like.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = present(depth);
        }
        return like.withValues(values);
    }

    private int size(int depth) {
        if (depth > limits.nesting()) {
            throw in.tooLarge(limits.tooDeep());
        }
        return in.count();
    }

    private Value.Text word() {
        int known = in.upTo(words.size(), "a repeated word");
        if (known == 0) {
            words.add(new Value.Text(in.string()));
        }
        return words.get((known == 0 ? words.size() : known) - 1);
    }
}
