package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a path leads: the kind at its end, and the declared fields on the way, outermost first. */
public record Place(Kind kind, List<FieldDef> fields) {

    public Place {
        fields = List.copyOf(fields);
    }

    static Place find(Schema schema, Kind root, Value whole, FieldPath path) {
        List<FieldDef> fields = new ArrayList<>();
        Kind kind = root;
        Kind.MapOf pairOf = null;
        for (int depth = 0; depth < path.steps().size(); depth++) {
            FieldPath.Step step = path.steps().get(depth);
            Value at = path.prefix(depth).get(whole);
            kind = schema.bare(kind);
            TypeDef struct = at instanceof Value.Struct ? schema.structOf(kind, at) : declaredStruct(schema, kind);
            if (ValueTrees.isShared(at)) {
                throw new ValueException(
                        path.prefix(depth), "this is a shared object; edit it in the SharedObjects that hold it");
            }
            if (pairOf != null) {
                kind = step.equals(new FieldPath.Index(0)) ? pairOf.key() : pairOf.value();
                pairOf = null;
            } else if (struct != null && step instanceof FieldPath.Key key) {
                FieldDef field = struct.field(key.name());
                boolean kept = at instanceof Value.Struct stored
                        && stored.has(key.name())
                        && !key.name().equals(ValueTrees.TYPE);
                if (field != null) {
                    fields.add(field);
                } else if (!kept) {
                    throw new ValueException(path.prefix(depth + 1), ValueConformer.noSuchField(struct));
                }
                kind = field == null ? Kind.Scalar.ANY : field.accepted();
            } else if (kind instanceof Kind.MapOf map) {
                pairOf = map.key() == Kind.Scalar.STRING ? null : map;
                kind = pairOf == null ? map.value() : Kind.Scalar.ANY;
            } else if (kind instanceof Kind.ListOf list) {
                kind = list.item();
            } else if (kind instanceof Kind.SetOf set) {
                kind = set.item();
            } else if (kind != Kind.Scalar.ANY) {
                throw new ValueException(path.prefix(depth + 1), "a value of kind " + kind + " has no such part");
            }
        }
        return new Place(kind, fields);
    }

    private static @Nullable TypeDef declaredStruct(Schema schema, Kind kind) {
        TypeDef type = kind instanceof Kind.Named named ? schema.find(named.type()) : null;
        return type != null && type.form() == TypeDef.Form.STRUCT ? type : null;
    }
}
