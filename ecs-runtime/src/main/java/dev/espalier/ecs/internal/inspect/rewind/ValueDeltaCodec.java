package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the values of a column that have changed, and of a list or an object only the parts that have. */
final class ValueDeltaCodec {
    private static final int JSON = 0;
    private static final int REPEAT = 1;
    private static final int PARTS = 2;

    private ValueDeltaCodec() {}

    /** {@code before} has nulls where a cell is new. Returns whether it wrote a value that {@link #namesObjects}. */
    static boolean write(ByteWriter out, @Nullable Value[] before, Value[] now, int depth) {
        boolean hasObjects = false;
        int written = -1;
        for (int i = 0; i < now.length; i++) {
            Value old = before[i];
            if (now[i].equals(old)) {
                continue;
            }
            out.varint(i - written);
            if (written >= 0 && now[i].equals(now[written])) {
                out.u8(REPEAT);
            } else if (old != null && haveOneShape(old, now[i])) {
                out.u8(PARTS);
                hasObjects |= write(out, partsOf(old), partsOf(now[i]), depth + 1);
            } else {
                out.u8(JSON);
                String json = readable(now[i], depth);
                hasObjects = hasObjects || (json.indexOf('{') >= 0 && namesObjects(now[i]));
                out.utf8(json);
            }
            written = i;
        }
        out.u8(0);
        return hasObjects;
    }

    /** Whether a reader of version 1 would take some part of this value, or of these types, for something else. */
    private static boolean namesObjects(Value value) {
        if (value instanceof Value.Struct struct
                && (struct.has(ValueTrees.SHARED)
                        || struct.has(ValueTrees.KIND)
                        || struct.has(ValueTrees.ENTITY)
                        || (struct.has("form") && (struct.has("subtypes") || struct.has("open"))))) {
            return true;
        }
        for (Value part : ValueTrees.partsOf(value)) {
            if (namesObjects(part)) {
                return true;
            }
        }
        return false;
    }

    /** The value's JSON, unless a reader would refuse it. */
    private static String readable(Value value, int depth) {
        String json = value.toString();
        if (depth + json.length() / 2 > ResourceLimit.NESTING.value()
                && depth + ValueTrees.depth(value) > ResourceLimit.NESTING.value()) {
            throw RecordingFrameCodec.tooLarge(ResourceLimit.NESTING);
        }
        if (json.length() > ResourceLimit.STRING_LENGTH.value()
                && longestIn(value) > ResourceLimit.STRING_LENGTH.value()) {
            throw RecordingFrameCodec.tooLarge(ResourceLimit.STRING_LENGTH);
        }
        if (JsonValueReader.hasUnpairedSurrogateInKey(json)) {
            throw new EcsException(
                    EcsException.Reason.BAD_VALUE, "a map's key holds half a character, which cannot be recorded");
        }
        return json;
    }

    private static int longestIn(Value value) {
        return value instanceof Value.Text text
                ? text.value().length()
                : ValueTrees.partsOf(value).stream()
                        .mapToInt(ValueDeltaCodec::longestIn)
                        .max()
                        .orElse(0);
    }

    private static boolean haveOneShape(Value old, Value now) {
        if (old instanceof Value.Struct was && now instanceof Value.Struct is) {
            return List.copyOf(was.fields().keySet())
                    .equals(List.copyOf(is.fields().keySet()));
        }
        return old instanceof Value.Items was
                && now instanceof Value.Items is
                && was.items().size() == is.items().size();
    }

    private static Value[] partsOf(Value whole) {
        return ValueTrees.partsOf(whole).toArray(Value[]::new);
    }

    /** Gives {@code before} itself if nothing has changed. */
    @SuppressWarnings("NullAway") // The last loop refuses a null.
    static Value[] read(ByteReader in, @Nullable Value[] before, int depth) {
        @Nullable Value[] now = before;
        int at = -1;
        for (int gap = in.upTo(before.length, "a cell"); gap > 0; gap = in.upTo(before.length - 1 - at, "a cell")) {
            now = at < 0 ? before.clone() : now;
            now[at + gap] = one(in, before[at + gap], at < 0 ? null : now[at], depth);
            at += gap;
        }
        for (Value cell : now) {
            in.require(cell != null, "a cell has no value");
        }
        return now;
    }

    private static Value one(ByteReader in, @Nullable Value old, @Nullable Value neighbour, int depth) {
        int tag = in.u8();
        if (tag == REPEAT && neighbour != null) {
            return neighbour;
        }
        if (tag == PARTS && old instanceof Value.Items) {
            return Value.items(Arrays.asList(read(in, partsOf(old), depth + 1)));
        }
        if (tag == PARTS && old instanceof Value.Struct struct) {
            Value[] parts = read(in, partsOf(old), depth + 1);
            Value.Struct.Builder fields = Value.struct();
            int at = 0;
            for (String key : struct.fields().keySet()) {
                fields.put(key, parts[at++]);
            }
            return fields.build();
        }
        in.require(tag == JSON, "a change does not fit its value");
        try {
            Value value = JsonValueReader.parse(in.utf8());
            if (depth + ValueTrees.depth(value) > ResourceLimit.NESTING.value()) {
                throw in.tooLarge(ResourceLimit.NESTING.refusal("a value"));
            }
            return value;
        } catch (ValueException e) {
            throw in.broken(String.valueOf(e.getMessage()));
        }
    }
}
