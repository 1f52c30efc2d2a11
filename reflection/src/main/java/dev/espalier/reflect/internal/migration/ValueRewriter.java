package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds a value along its declared kind, through every container. A part that does not have the shape of its kind
 * stays as it is, and one that becomes null, rather than the null value, is left out. Not thread-safe.
 */
abstract class ValueRewriter {
    /** The key of a sealed case that is not a struct. */
    static final String BARE = ValueTrees.BARE;

    /** Stands for the declared type of a subclass's value, where that is not an interface or an abstract class. */
    private static final TypeDef ANY_CLASS = TypeDef.of(
            Object.class.getName(),
            Value.struct().put("form", "sealed").put("open", true).build());

    final Schema schema;
    private final List<FieldPath.Step> path = new ArrayList<>();
    private int depth;

    ValueRewriter(Schema schema) {
        this.schema = schema;
    }

    abstract @Nullable Value named(TypeDef type, Value value);

    Value scalar(Kind.Scalar kind, Value value) {
        return value;
    }

    final FieldPath path() {
        return new FieldPath(path);
    }

    final @Nullable Value part(String key, Kind kind, Value value) {
        return part(new FieldPath.Key(key), kind, value);
    }

    private @Nullable Value part(FieldPath.Step step, Kind kind, Value value) {
        path.add(step);
        try {
            return walk(kind, value);
        } finally {
            path.remove(path.size() - 1);
        }
    }

    final @Nullable Value walk(Kind kind, Value value) {
        // A file may declare a type that is another name for itself.
        if (value.isNull()
                || ValueTrees.isOpaque(value)
                || (depth > JsonValueReader.WRAPPING && depth > 2 * JsonValueReader.maxDepth())) {
            return value;
        }
        depth++;
        try {
            return present(kind, value);
        } finally {
            depth--;
        }
    }

    private @Nullable Value present(Kind kind, Value value) {
        if (ValueTrees.isShared(value)) {
            return value;
        }
        if (value instanceof Value.Struct struct
                && struct.has(ValueTrees.TYPE)
                && schema.bare(kind) != Kind.Scalar.ANY) {
            TypeDef declared = KindQueries.typeOf(schema, schema.bare(kind));
            TypeDef holder = struct.has(ValueTrees.KIND) ? schema.structOf(kind, struct) : null;
            if (holder != null) {
                Value inner = part(BARE, holder.fields().get(0).kind(), struct.get(BARE));
                return inner == null ? null : struct.with(BARE, inner);
            }
            return named(declared != null && declared.form() == TypeDef.Form.SEALED ? declared : ANY_CLASS, value);
        }
        if (kind instanceof Kind.Scalar scalar) {
            return scalar(scalar, value);
        }
        if (kind instanceof Kind.OptionalOf optional) {
            return present(optional.inner(), value);
        }
        if (kind instanceof Kind.Named named) {
            TypeDef type = schema.find(named.type());
            return type == null ? value : named(type, value);
        }
        if (kind instanceof Kind.MapOf map && value instanceof Value.Struct entries) {
            Value.Struct.Builder out = Value.struct();
            entries.fields().forEach((key, entry) -> put(out, key, part(key, map.value(), entry)));
            return out.build();
        }
        if (!(value instanceof Value.Items list)) {
            return value;
        }
        List<Value> items = new ArrayList<>();
        for (int i = 0; i < list.items().size(); i++) {
            Value item = item(kind, new FieldPath.Index(i), list.items().get(i));
            if (item != null) {
                items.add(item);
            }
        }
        return Value.items(items);
    }

    private @Nullable Value item(Kind holder, FieldPath.Index at, Value item) {
        if (holder instanceof Kind.MapOf map
                && item instanceof Value.Items pair
                && pair.items().size() == 2) {
            path.add(at);
            try {
                Value key = part(new FieldPath.Index(0), map.key(), pair.items().get(0));
                Value entry =
                        part(new FieldPath.Index(1), map.value(), pair.items().get(1));
                return key == null || entry == null ? null : Value.items(List.of(key, entry));
            } finally {
                path.remove(path.size() - 1);
            }
        }
        return holder instanceof Kind.ListOf list
                ? part(at, list.item(), item)
                : holder instanceof Kind.SetOf set ? part(at, set.item(), item) : item;
    }

    static void put(Value.Struct.Builder out, String key, @Nullable Value value) {
        if (value != null) {
            out.put(key, value);
        }
    }
}
