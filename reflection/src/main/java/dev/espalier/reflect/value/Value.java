package dev.espalier.reflect.value;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree that is the same in memory, in a scene file and on the wire: JSON, plus entity references.
 * {@code toString()} gives the canonical JSON on one line. Values may be shared between threads.
 *
 * <p>The {@code as} methods throw {@link ValueException} when the value is of another kind.
 */
public sealed interface Value permits Value.Null, Value.Bool, Num, Value.Text, Value.Ref, Value.Items, Value.Struct {

    static Value ofNull() {
        return Null.INSTANCE;
    }

    static Value of(boolean value) {
        return new Bool(value);
    }

    /** A number, or beyond 2<sup>53</sup> a decimal string, which every JSON reader keeps exact. */
    static Value of(long value) {
        boolean exactAsDouble = value >= -(1L << 53) && value <= 1L << 53;
        return exactAsDouble ? Num.whole(value) : new Text(Long.toString(value));
    }

    /** A number, or one of the strings {@code NaN}, {@code Infinity} and {@code -Infinity}. */
    static Value of(float value) {
        return Float.isFinite(value) ? Num.single(value) : new Text(Float.toString(value));
    }

    /** A number, or one of the strings {@code NaN}, {@code Infinity} and {@code -Infinity}. */
    static Value of(double value) {
        return Double.isFinite(value) ? Num.wide(value) : new Text(Double.toString(value));
    }

    static Value of(@Nullable String value) {
        return value == null ? Null.INSTANCE : new Text(value);
    }

    static Items items(List<? extends Value> items) {
        return new Items(List.copyOf(items));
    }

    static Struct.Builder struct() {
        return new Struct.Builder();
    }

    default boolean isNull() {
        return this instanceof Null;
    }

    default boolean asBoolean() {
        if (this instanceof Bool bool) {
            return bool.value();
        }
        throw ValueException.expected("true or false", this);
    }

    /** Reads a whole number exactly, from a number or a decimal string. */
    default long asLong() {
        return Num.exactLong(this);
    }

    default int asInt() {
        long value = asLong();
        if (value != (int) value) {
            throw ValueException.expected("a whole number from -2147483648 to 2147483647", this);
        }
        return (int) value;
    }

    /** Reads a number or the name of a non-finite one. A number too large for a float is an error. */
    default float asFloat() {
        return this instanceof Num number ? number.toFloat() : (float) Num.nonFinite(this);
    }

    /** Reads a number or the name of a non-finite one. */
    default double asDouble() {
        return this instanceof Num number ? number.toDouble() : Num.nonFinite(this);
    }

    default String asText() {
        if (this instanceof Text text) {
            return text.value();
        }
        throw ValueException.expected("text", this);
    }

    default List<Value> asList() {
        if (this instanceof Items list) {
            return list.items();
        }
        throw ValueException.expected("a list", this);
    }

    default Struct asStruct() {
        if (this instanceof Struct struct) {
            return struct;
        }
        throw ValueException.expected("an object", this);
    }

    /** JSON's {@code null}. */
    enum Null implements Value {
        INSTANCE;

        @Override
        public String toString() {
            return "null";
        }
    }

    /** True or false. */
    record Bool(boolean value) implements Value {
        @Override
        public String toString() {
            return Boolean.toString(value);
        }
    }

    /** A string. Also holds enum constants, characters, UUIDs, non-finite numbers and very large longs. */
    record Text(String value) implements Value {
        public Text {
            Objects.requireNonNull(value);
        }

        @Override
        public String toString() {
            return CanonicalJsonWriter.of(this);
        }
    }

    /**
     * A reference to an entity, written {@code {"$entity": target}}. The target is a handle ({@code 12v3}) in a world
     * and an id in a scene; in an edit it may also be a name path or a {@code $label}.
     */
    record Ref(String target) implements Value {
        public Ref {
            Objects.requireNonNull(target);
        }

        @Override
        public String toString() {
            return CanonicalJsonWriter.of(this);
        }
    }

    /** A list. Also holds arrays, sets, and maps whose keys are not strings, as {@code [key, value]} pairs. */
    record Items(List<Value> items) implements Value {
        public Items {
            items = List.copyOf(items);
        }

        @Override
        public String toString() {
            return CanonicalJsonWriter.of(this);
        }
    }

    /**
     * An object, whose keys keep their order; equality ignores that order. Keys that start with {@code $} are
     * reserved, and a user's own has its first {@code $} doubled.
     */
    final class Struct implements Value {
        private final StructKeys keys;
        private final Value[] values;

        private Struct(StructKeys keys, Value[] values) {
            this.keys = keys;
            this.values = values;
        }

        public Map<String, Value> fields() {
            return new StructFields(keys, values);
        }

        /** How many keys there are. */
        public int size() {
            return values.length;
        }

        public String keyAt(int position) {
            return keys.names[position];
        }

        public Value valueAt(int position) {
            return values[position];
        }

        /** The value under a key, or the null value if the key is absent. */
        public Value get(String key) {
            int position = keys.indexOf(key);
            return position < 0 ? Null.INSTANCE : values[position];
        }

        public boolean has(String key) {
            return keys.indexOf(key) >= 0;
        }

        /** A copy in which the key has this value; a key that was there keeps its place. */
        public Struct with(String key, Value value) {
            int position = keys.indexOf(key);
            if (position < 0) {
                return new Builder().putAll(this).put(key, value).build();
            }
            Value[] changed = values.clone();
            changed[position] = Objects.requireNonNull(value);
            return new Struct(keys, changed);
        }

        /** An object with the same keys and these values, in order. The two share the memory of their keys. */
        public Struct withValues(Value... others) {
            Value[] copy = others.clone();
            if (copy.length != values.length) {
                throw new IllegalArgumentException(copy.length + " values for " + values.length + " keys");
            }
            for (Value value : copy) {
                Objects.requireNonNull(value);
            }
            return new Struct(keys, copy);
        }

        public Struct without(String key) {
            int position = keys.indexOf(key);
            if (position < 0) {
                return this;
            }
            Builder rest = new Builder();
            for (int i = 0; i < values.length; i++) {
                if (i != position) {
                    rest.put(keys.names[i], values[i]);
                }
            }
            return rest.build();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof Struct struct) || values.length != struct.values.length) {
                return false;
            }
            for (int i = 0; i < values.length; i++) {
                int position = keys.names[i].equals(struct.keys.names[i]) ? i : struct.keys.indexOf(keys.names[i]);
                if (position < 0 || !values[i].equals(struct.values[position])) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int i = 0; i < values.length; i++) {
                hash += keys.names[i].hashCode() ^ values[i].hashCode();
            }
            return hash;
        }

        @Override
        public String toString() {
            return CanonicalJsonWriter.of(this);
        }

        /** Collects keys in order. */
        public static final class Builder {
            private String[] names = new String[4];
            private Value[] values = new Value[4];
            private @Nullable Map<String, Integer> positions;
            private int size;
            private boolean shared;

            private Builder() {}

            public Builder put(String key, Value value) {
                Objects.requireNonNull(value);
                int position = StructKeys.indexOf(names, size, positions, key);
                if (position < 0) {
                    position = add(key);
                }
                values[position] = value;
                return this;
            }

            private int add(String key) {
                if (size == names.length) {
                    names = Arrays.copyOf(names, 2 * size);
                    values = Arrays.copyOf(values, 2 * size);
                }
                names[size] = key;
                if (size >= StructKeys.MAX_LINEAR_SEARCH && (positions == null || shared)) {
                    positions = new HashMap<>();
                    shared = false;
                    for (int i = 0; i < size; i++) {
                        positions.put(names[i], i);
                    }
                }
                if (positions != null) {
                    positions.put(key, size);
                }
                return size++;
            }

            public Builder put(String key, @Nullable String value) {
                return put(key, Value.of(value));
            }

            public Builder put(String key, long value) {
                return put(key, Value.of(value));
            }

            public Builder put(String key, boolean value) {
                return put(key, Value.of(value));
            }

            public Builder putAll(Struct other) {
                for (int i = 0; i < other.values.length; i++) {
                    put(other.keys.names[i], other.values[i]);
                }
                return this;
            }

            public Struct build() {
                shared = true;
                return new Struct(new StructKeys(Arrays.copyOf(names, size), positions), Arrays.copyOf(values, size));
            }
        }
    }
}
