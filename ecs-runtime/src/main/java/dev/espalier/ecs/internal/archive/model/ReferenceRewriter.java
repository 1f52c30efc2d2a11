package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a value by its declared kinds and replaces its references, asset paths and opaque parts. A value that does not
 * fit its kind is walked as a plain tree. A set item or a map key whose reference becomes null is dropped.
 */
@SuppressWarnings("ReferenceEquality") // An unchanged part needs no copy of its holder.
public abstract class ReferenceRewriter {

    private final Schema schema;
    // The steps of the path, each a key or else a position. Few walks ever ask for them.
    private @Nullable String[] keys = new String[8];
    private int[] positions = new int[8];
    private int depth;

    protected ReferenceRewriter(Schema schema) {
        this.schema = schema;
    }

    /** Returns the replacement for a reference. */
    protected Value reference(String target) {
        return new Value.Ref(target);
    }

    /** Returns the replacement for the reference to the holder of a shared object. */
    protected Value holder(String target) {
        return reference(target);
    }

    /**
     * Called for a value that names its class, a shared object, or an entity that is absent.
     *
     * @param declared the declared type at its position, if there is one
     */
    protected void onObject(@Nullable TypeDef declared, Value.Struct value) {}

    /** Whether an object is sure to stay as it is, so that its type need not be looked up. */
    protected boolean leavesAlone(Value.Struct object) {
        return false;
    }

    protected String assetPath(String written) {
        return written;
    }

    /** Returns the replacement for a reference to an entity of another level, whose file is a path like any other. */
    protected LinkTarget levelLink(LinkTarget written) {
        return written.withFile(assetPath(written.file()));
    }

    /** Returns the replacement for an opaque part, which may be a field's whole value; null leaves it out. */
    protected @Nullable Value opaque(@Nullable FieldDef field, Value value) {
        return value;
    }

    /** The current path of the walk, relative to the component. */
    protected final FieldPath path() {
        return new FieldPath(IntStream.range(0, depth)
                .<FieldPath.Step>mapToObj(i -> keys[i] != null
                        ? new FieldPath.Key(Objects.requireNonNull(keys[i]))
                        : new FieldPath.Index(positions[i]))
                .toList());
    }

    private void enter(@Nullable String key, int position) {
        if (depth == keys.length) {
            keys = Arrays.copyOf(keys, 2 * depth);
            positions = Arrays.copyOf(positions, 2 * depth);
        }
        keys[depth] = key;
        positions[depth++] = position;
    }

    /**
     * Whether a value is only a placeholder that a file need not keep: it is in an opaque field, and was not read from
     * a file.
     */
    protected final boolean isPlaceholder(@Nullable FieldDef field, Value value) {
        return field != null
                && KindQueries.isOpaque(field.kind())
                && ((ValueTrees.holdsOpaque(value) && !ValueTrees.holdsHole(value))
                        || value.equals(schema.defaultOf(field)));
    }

    public final Value component(TypeDef type, Value value) {
        return rewrite(new Kind.Named(type.name()), value);
    }

    /** One field of an object; null if it is to be left out. */
    public final @Nullable Value field(FieldDef field, Value value) {
        if (value instanceof Num && field.kind() instanceof Kind.Scalar) {
            return value;
        }
        enter(field.name(), 0);
        try {
            if (KindQueries.isOpaque(field.kind()) || ValueTrees.isOpaque(value)) {
                Value kept = opaque(field, value);
                return kept != null && kept.equals(value) ? parts(Kind.Scalar.ANY, value) : kept;
            }
            return field.isAssetPath() ? assetPaths(rewrite(field.kind(), value)) : rewrite(field.kind(), value);
        } finally {
            depth--;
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
        if (ValueTrees.isOpaque(value)) {
            Value kept = opaque(null, value);
            return kept == null ? Value.ofNull() : kept.equals(value) ? parts(Kind.Scalar.ANY, value) : kept;
        }
        return parts(declared, value);
    }

    private Value parts(Kind declared, Value value) {
        if (value instanceof Value.Items list) {
            return items(schema.bare(declared), list);
        }
        if (value instanceof Value.Ref ref) {
            return reference(ref.target());
        }
        return value instanceof Value.Struct struct ? struct(declared, struct) : value;
    }

    private Value part(@Nullable String key, int position, Kind kind, Value value) {
        enter(key, position);
        try {
            return rewrite(kind, value);
        } finally {
            depth--;
        }
    }

    private Value items(Kind kind, Value.Items given) {
        List<Value> items = given.items();
        boolean same = !(kind instanceof Kind.MapOf);
        Kind inner = kind instanceof Kind.ListOf list
                ? list.item()
                : kind instanceof Kind.SetOf set ? set.item() : Kind.Scalar.ANY;
        List<Value> out = new ArrayList<>(items.size());
        for (int i = 0; i < items.size(); i++) {
            Value item = items.get(i);
            if (kind instanceof Kind.MapOf map
                    && item instanceof Value.Items pair
                    && pair.items().size() == 2) {
                enter(null, i);
                Value key = part(null, 0, map.key(), pair.items().get(0));
                Value entry = part(null, 1, map.value(), pair.items().get(1));
                depth--;
                if (!key.isNull() || pair.items().get(0).isNull()) {
                    out.add(Value.items(List.of(key, entry)));
                }
            } else {
                Value changed = part(null, i, inner, item);
                same &= changed == item;
                if (!(kind instanceof Kind.SetOf) || !changed.isNull() || item.isNull()) {
                    out.add(changed);
                }
            }
        }
        return same ? given : Value.items(out);
    }

    private Value struct(Kind declared, Value.Struct struct) {
        if (leavesAlone(struct)) {
            return struct;
        }
        LinkTarget link = LinkTarget.of(struct);
        if (link != null) {
            LinkTarget moved = levelLink(link);
            return moved.equals(link) ? struct : struct.with(ValueTrees.LINK, Value.of(moved.toString()));
        }
        Kind kind = schema.bare(declared);
        boolean tagged = struct.has(ValueTrees.TYPE);
        if (kind != Kind.Scalar.ANY && (tagged || struct.has(ValueTrees.SHARED) || struct.has(ValueTrees.ENTITY))) {
            // A class with a codec has subtypes too, but its unwrapped value has no class name.
            onObject(KindQueries.typeOf(schema, declared instanceof Kind.Named ? declared : kind), struct);
        }

        TypeDef type = schema.structOf(kind, struct);
        Kind other = kind instanceof Kind.MapOf map && !tagged ? map.value() : Kind.Scalar.ANY;
        @Nullable Value[] values = null;
        for (int i = 0; i < struct.size(); i++) {
            String key = struct.keyAt(i);
            Value value = struct.valueAt(i);
            FieldDef field = (type == null || key.equals(ValueTrees.TYPE)) ? null : type.fieldKnownAs(key);
            Value changed = (value instanceof Value.Ref ref && key.equals(ValueTrees.HOLDER))
                    ? holder(ref.target())
                    : field != null
                            ? field(field, value)
                            : (key.equals(ValueTrees.TYPE) && value instanceof Value.Text)
                                    ? value
                                    : part(key, 0, other, value);
            if (changed != value) {
                if (values == null) {
                    values = new Value[struct.size()];
                    Arrays.setAll(values, struct::valueAt);
                }
                values[i] = changed;
            }
        }
        return values == null ? struct : withValues(struct, values);
    }

    /** Leaves out the keys whose value is null. */
    @SuppressWarnings("NullAway") // The array is passed on only once it is known to be full.
    private static Value withValues(Value.Struct struct, @Nullable Value[] values) {
        if (!Arrays.asList(values).contains(null)) {
            return struct.withValues(values);
        }
        Value.Struct.Builder out = Value.struct();
        for (int i = 0; i < values.length; i++) {
            if (values[i] != null) {
                out.put(struct.keyAt(i), values[i]);
            }
        }
        return out.build();
    }
}
