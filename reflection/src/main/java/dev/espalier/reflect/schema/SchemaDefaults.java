package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.UUID;

/** Computes the default values of a schema's types and fields. */
record SchemaDefaults(Schema schema) {

    Value of(FieldDef field) {
        Value declared = field.declaredDefault();
        if (declared != null) {
            return declared;
        }
        // A type may hold itself, so nested objects start as null.
        if (field.kind() instanceof Kind.Named named) {
            TypeDef type = schema.find(named.type());
            return type != null && type.form() == TypeDef.Form.ENUM ? of(type) : Value.ofNull();
        }
        return of(field.kind());
    }

    Value of(Kind kind) {
        if (kind instanceof Kind.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN -> Value.of(false);
                case BYTE, SHORT, INT, LONG -> Value.of(0);
                case FLOAT, DOUBLE -> Value.of(0f);
                case CHAR -> Value.of("\0");
                case STRING -> Value.of("");
                case UUID, ENTITY, ANY -> Value.ofNull();
            };
        }
        if (kind instanceof Kind.Named named) {
            TypeDef type = schema.find(named.type());
            return type == null ? Value.struct().build() : of(type);
        }
        if (kind instanceof Kind.MapOf map && map.key() == Kind.Scalar.STRING) {
            return Value.struct().build();
        }
        boolean nothing = kind instanceof Kind.OptionalOf || kind instanceof Kind.Opaque;
        return nothing ? Value.ofNull() : Value.items(List.of());
    }

    private Value of(TypeDef type) {
        Value declared = type.toValue().fields().get("default");
        if (declared != null) {
            return declared;
        }
        return switch (type.form()) {
            case STRUCT, UNTYPED -> fields(type, Value.struct());
            case ENUM ->
                Value.of(type.constants().isEmpty() ? null : type.constants().get(0));
            case VALUE -> type.kind() instanceof Kind.Named ? Value.ofNull() : of(type.kind());
            case ASSET -> Value.ofNull();
            case SEALED -> {
                TypeDef first =
                        type.cases().isEmpty() ? null : schema.find(type.cases().get(0));
                yield first == null
                        ? Value.ofNull()
                        : fields(first, Value.struct().put(ValueTrees.TYPE, schema.caseName(type, first)));
            }
        };
    }

    private Value fields(TypeDef type, Value.Struct.Builder out) {
        if (!type.hasUnknownDefaults()) {
            type.fields().stream()
                    .filter(field -> !field.hasUnknownDefault())
                    .forEach(field -> out.put(field.name(), of(field)));
        }
        return out.build();
    }
}
