package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks a value by its declared kinds and replaces its references, asset paths and opaque parts. A value that does not
 * fit its kind is walked as a plain tree. A set item or a map key whose reference becomes null is dropped.
 */
public abstract class Rewriter {

    private final Schema schema;
    private final List<FieldPath.Step> path = new ArrayList<>();

    protected Rewriter(Schema schema) {
        this.schema = schema;
    }

    /** What stands in place of a reference. */
    protected abstract Value reference(String target);

    /** What stands in place of the reference to the holder of a shared object. */
    protected Value holder(String target) {
        return reference(target);
    }

    /**
     * Hears of a value that names its class, a shared object, or an entity that is absent.
     *
     * @param declared the type of its place, if that has one
     */
    protected void metObject(@Nullable TypeDef declared, Value.Struct value) {}

    protected String assetPath(String written) {
        return written;
    }

    /** What stands in place of an opaque part, which may be a field's whole value; null leaves it out. */
    protected @Nullable Value opaque(@Nullable FieldDef field, Value value) {
        return value;
    }

    /** Where the walk is, from the component. */
    protected final FieldPath path() {
        return new FieldPath(path);
    }

    /** Whether a value says nothing that a file should keep: it stands in an opaque field, and was not read from one. */
    protected final boolean isPlaceholder(@Nullable FieldDef field, Value value) {
        return field != null
                && Kinds.isOpaque(field.kind())
                && ((Trees.holdsOpaque(value) && !Trees.holdsHole(value)) || value.equals(schema.defaultOf(field)));
    }

    public final Value component(TypeDef type, Value value) {
        return rewrite(new Kind.Named(type.name()), value);
    }

    /** One field of an object; null if it is to be left out. */
    public final @Nullable Value field(FieldDef field, Value value) {
        if (value instanceof Num && field.kind() instanceof Kind.Scalar) {
            return value;
        }
        path.add(new FieldPath.Key(field.name()));
        try {
            if (Kinds.isOpaque(field.kind()) || Trees.isOpaque(value)) {
                Value kept = opaque(field, value);
                return kept != null && kept.equals(value) ? parts(Kind.Scalar.ANY, value) : kept;
            }
            return field.isAssetPath() ? assetPaths(rewrite(field.kind(), value)) : rewrite(field.kind(), value);
        } finally {
            path.remove(path.size() - 1);
        }
    }

    private Value assetPaths(Value value) {
        if (value instanceof Value.Items list) {
            return Value.items(list.items().stream().map(this::assetPaths).toList());
        }
        return value instanceof Value.Text text ? Value.of(assetPath(text.value())) : value;
    }

    private Value rewrite(Kind declared, Value value) {
        if (value instanceof Value.Ref ref) {
            return reference(ref.target());
        }
        if (value instanceof Value.Text text) {
            return schema.bare(declared) == Kind.Scalar.ENTITY ? reference(text.value()) : value;
        }
        if (Trees.isOpaque(value)) {
            Value kept = opaque(null, value);
            return kept == null ? Value.ofNull() : kept.equals(value) ? parts(Kind.Scalar.ANY, value) : kept;
        }
        return parts(declared, value);
    }

    private Value parts(Kind declared, Value value) {
        if (value instanceof Value.Items list) {
            return items(schema.bare(declared), list.items());
        }
        if (value instanceof Value.Ref ref) {
            return reference(ref.target());
        }
        return value instanceof Value.Struct struct ? struct(declared, struct) : value;
    }

    private Value part(FieldPath.Step step, Kind kind, Value value) {
        path.add(step);
        try {
            return rewrite(kind, value);
        } finally {
            path.remove(path.size() - 1);
        }
    }

    private Value items(Kind kind, List<Value> items) {
        Kind inner = kind instanceof Kind.ListOf list
                ? list.item()
                : kind instanceof Kind.SetOf set ? set.item() : Kind.Scalar.ANY;
        List<Value> out = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            Value item = items.get(i);
            if (kind instanceof Kind.MapOf map
                    && item instanceof Value.Items pair
                    && pair.items().size() == 2) {
                path.add(new FieldPath.Index(i));
                Value key = part(new FieldPath.Index(0), map.key(), pair.items().get(0));
                Value entry =
                        part(new FieldPath.Index(1), map.value(), pair.items().get(1));
                path.remove(path.size() - 1);
                if (!key.isNull() || pair.items().get(0).isNull()) {
                    out.add(Value.items(List.of(key, entry)));
                }
            } else {
                Value changed = part(new FieldPath.Index(i), inner, item);
                if (!(kind instanceof Kind.SetOf) || !changed.isNull() || item.isNull()) {
                    out.add(changed);
                }
            }
        }
        return Value.items(out);
    }

    private Value struct(Kind declared, Value.Struct struct) {
        Kind kind = schema.bare(declared);
        boolean tagged = struct.has(Trees.TYPE);
        if (kind != Kind.Scalar.ANY && (tagged || struct.has(Trees.SHARED) || struct.has(Trees.ENTITY))) {
            // A class with a codec has subtypes too, and no name once it is bare.
            metObject(Kinds.typeOf(schema, declared instanceof Kind.Named ? declared : kind), struct);
        }
        if (struct.has(Trees.SHARED) && struct.get(Trees.HOLDER) instanceof Value.Ref ref) {
            return struct.with(Trees.HOLDER, holder(ref.target()));
        }
        TypeDef type = schema.structOf(kind, struct);
        Kind other = kind instanceof Kind.MapOf map && !tagged ? map.value() : Kind.Scalar.ANY;
        Value.Struct.Builder out = Value.struct();
        for (Map.Entry<String, Value> entry : struct.fields().entrySet()) {
            String key = entry.getKey();
            FieldDef field = type == null ? null : type.fieldKnownAs(key);
            Value changed = field != null
                    ? field(field, entry.getValue())
                    : part(new FieldPath.Key(key), other, entry.getValue());
            if (changed != null) {
                out.put(key, changed);
            }
        }
        return out.build();
    }
}
