package dev.espalier.editor.fields;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import org.jspecify.annotations.Nullable;

/** Questions about kinds that every editor asks. */
public final class Kinds {
    private static final int MAX_ALIASES = 64;

    private Kinds() {}

    /** Looks through optionals and bare-value types. A type that nobody declares is {@code ANY}. */
    public static Kind bare(Schema schema, Kind wrapped) {
        Kind kind = wrapped;
        for (int i = 0; i < MAX_ALIASES; i++) {
            if (kind instanceof Kind.OptionalOf optional) {
                kind = optional.inner();
                continue;
            }
            TypeDef type = typeOf(schema, kind);
            if (type == null) {
                return kind instanceof Kind.Named ? Kind.Scalar.ANY : kind;
            }
            if (type.form() != TypeDef.Form.VALUE) {
                return type.form() == TypeDef.Form.UNTYPED ? Kind.Scalar.ANY : kind;
            }
            kind = type.kind();
        }
        return Kind.Scalar.ANY;
    }

    /** The type that a kind names, if it names one. */
    public static @Nullable TypeDef typeOf(Schema schema, Kind kind) {
        return kind instanceof Kind.Named named ? schema.find(named.type()) : null;
    }

    public static boolean isWhole(Kind kind) {
        return kind == Kind.Scalar.BYTE
                || kind == Kind.Scalar.SHORT
                || kind == Kind.Scalar.INT
                || kind == Kind.Scalar.LONG;
    }

    public static boolean isNumber(Kind kind) {
        return isWhole(kind) || kind == Kind.Scalar.FLOAT || kind == Kind.Scalar.DOUBLE;
    }

    public static boolean isPrimitive(Kind kind) {
        return isNumber(kind) || kind == Kind.Scalar.BOOLEAN || kind == Kind.Scalar.CHAR;
    }
}
