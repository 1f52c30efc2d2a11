package dev.espalier.reflect.schema;

import java.util.Locale;

/**
 * What a field holds. {@code toString()} gives the form that schemas are stored in: {@code float}, {@code int?},
 * {@code list<game.Item>}, {@code map<string,entity>}. Every kind but the primitives also takes null.
 */
public sealed interface Kind {

    /** Reads the stored form; throws {@link dev.espalier.reflect.value.ValueException} if it is malformed. */
    static Kind parse(String text) {
        return new KindParser(text).whole();
    }

    /** Kinds with no parts. {@code ANY} is an untyped tree. */
    enum Scalar implements Kind {
        BOOLEAN,
        BYTE,
        SHORT,
        CHAR,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        STRING,
        UUID,
        ENTITY,
        ANY;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A type of the schema, by its full name. */
    record Named(String type) implements Kind {
        @Override
        public String toString() {
            return type;
        }
    }

    /** A box or an {@code Optional}: the inner value, or null. */
    record OptionalOf(Kind inner) implements Kind {
        @Override
        public String toString() {
            return inner + "?";
        }
    }

    /** An array, or a collection that keeps its order. */
    record ListOf(Kind item) implements Kind {
        @Override
        public String toString() {
            return "list<" + item + ">";
        }
    }

    /** A set, written sorted. */
    record SetOf(Kind item) implements Kind {
        @Override
        public String toString() {
            return "set<" + item + ">";
        }
    }

    /** A map: an object if its keys are strings, a list of pairs otherwise. Written sorted unless it is ordered. */
    record MapOf(Kind key, Kind value, boolean ordered) implements Kind {
        @Override
        public String toString() {
            return (ordered ? "orderedmap<" : "map<") + key + "," + value + ">";
        }
    }

    /** An object that is shown as {@code {"$opaque": text}} and neither walked nor saved. */
    record Opaque(String javaType) implements Kind {
        @Override
        public String toString() {
            return "opaque<" + javaType + ">";
        }
    }
}
