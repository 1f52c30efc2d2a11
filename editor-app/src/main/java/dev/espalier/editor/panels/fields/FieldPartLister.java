package dev.espalier.editor.panels.fields;

import dev.espalier.editor.panels.fields.FieldModel.Role;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Lists the parts that all of a field's values have. Those of a collection are made only when they are asked for. */
final class FieldPartLister {
    private static final FieldPath ROOT = FieldPath.root();

    private FieldPartLister() {}

    static List<FieldPart> of(FieldModel field) {
        FieldShape shape = field.shape();
        List<Value> values = field.values();
        return switch (shape.editor()) {
            case OBJECT, STRIP, COLOR -> shape.type() == null ? List.of() : fields(shape.type(), values);
            case SEALED -> ofCase(field);
            case LIST -> items(Role.ITEM, ((Kind.ListOf) shape.kind()).item(), field);
            // A position means the same member of each set only when the sets are equal.
            case SET -> field.isMixed() ? List.of() : items(Role.MEMBER, ((Kind.SetOf) shape.kind()).item(), field);
            case MAP -> map((Kind.MapOf) shape.kind(), field);
            case TREE -> entries(Role.UNTYPED, Kind.Scalar.ANY, field);
            case PAIR -> {
                Kind.MapOf map = (Kind.MapOf) shape.kind();
                yield List.of(
                        FieldPart.of(Role.KEY, "key", ROOT.index(0), map.key(), FieldHints.NONE),
                        FieldPart.of(Role.FIELD, "value", ROOT.index(1), map.value(), field.hints()));
            }
            default -> List.of();
        };
    }

    /** The class that all of a field's values are of, if there is one and the schema has it. */
    static @Nullable TypeDef caseOf(FieldModel field) {
        TypeDef declared = field.shape().type();
        Value tag = tag(field.value());
        if (declared == null
                || field.values().stream()
                        .anyMatch(value -> value.isNull() || !tag(value).equals(tag))) {
            return null;
        }
        return tag instanceof Value.Text name
                ? field.host().schema().caseOf(declared, name.value())
                : declared.form() == TypeDef.Form.STRUCT ? declared : null;
    }

    /** Unwraps a part whose values all wrap one kind of collection or plain value. A sealed case keeps its row. */
    static FieldPart unboxed(FieldModel holder, FieldPart part) {
        Schema schema = holder.host().schema();
        Value first = part.in(holder.value());
        if (!(first instanceof Value.Struct box
                        && box.has(ValueTrees.BARE)
                        && box.get(ValueTrees.TYPE) instanceof Value.Text name)
                || part.role() == Role.PAIR) {
            return part;
        }
        TypeDef declared = KindQueries.typeOf(schema, schema.bare(part.kind()));
        TypeDef actual = declared == null ? schema.find(name.value()) : schema.caseOf(declared, name.value());
        boolean hasRow = actual != null
                && (actual.form() == TypeDef.Form.STRUCT
                        || (declared != null && declared.cases().contains(actual.name())));
        TypeDef wrapper = hasRow ? null : schema.structOf(part.kind(), box);
        FieldDef inner = wrapper == null ? null : wrapper.field(ValueTrees.BARE);
        boolean alike = holder.values().stream()
                .map(part::in)
                .allMatch(value -> value instanceof Value.Struct other
                        && other.get(ValueTrees.TYPE).equals(name)
                        && other.get(ValueTrees.KIND).equals(box.get(ValueTrees.KIND)));
        return inner != null && alike ? part.boxing(inner.kind()) : part;
    }

    static Value tag(Value value) {
        return value instanceof Value.Struct struct ? struct.get(ValueTrees.TYPE) : value;
    }

    private static List<FieldPart> ofCase(FieldModel field) {
        TypeDef option = caseOf(field);
        if (option == null) {
            return List.of();
        }
        return option.form() == TypeDef.Form.STRUCT
                ? fields(option, field.values())
                : List.of(FieldPart.of(
                        Role.PAYLOAD, "value", ROOT.key("value"), new Kind.Named(option.name()), FieldHints.NONE));
    }

    private static List<FieldPart> fields(TypeDef type, List<Value> values) {
        List<FieldPart> parts = new ArrayList<>();
        for (FieldDef field : type.fields()) {
            if (!field.isHidden() && values.stream().anyMatch(value -> FieldConditions.applies(type, field, value))) {
                parts.add(FieldPart.declared(Role.FIELD, ROOT.key(field.name()), field));
            }
        }
        for (String key : sharedKeys(values)) {
            if (type.field(key) == null && !key.equals(ValueTrees.TYPE)) {
                parts.add(FieldPart.of(
                        Role.EXTRA, ValueTrees.unescapeKey(key), ROOT.key(key), Kind.Scalar.ANY, FieldHints.NONE));
            }
        }
        return parts;
    }

    private static List<FieldPart> items(Role role, Kind item, FieldModel field) {
        int shared = field.values().stream()
                .mapToInt(value -> value.asList().size())
                .min()
                .orElse(0);
        return lazy(shared, i -> FieldPart.of(role, Integer.toString(i), ROOT.index(i), item, field.hints()));
    }

    private static List<FieldPart> entries(Role role, Kind kind, FieldModel field) {
        List<String> keys = sharedKeys(field.values());
        return lazy(
                keys.size(),
                i -> FieldPart.of(role, ValueTrees.unescapeKey(keys.get(i)), ROOT.key(keys.get(i)), kind, field.hints())
                        .keyed(Kind.Scalar.STRING));
    }

    private static List<FieldPart> map(Kind.MapOf map, FieldModel field) {
        if (map.key() == Kind.Scalar.STRING) {
            return entries(Role.ENTRY, map.value(), field);
        }
        if (field.isMixed()
                && field.values().stream().map(FieldPartLister::keys).distinct().count() > 1) {
            return List.of();
        }
        boolean narrow = isNarrow(field.host().schema(), map.key());
        return lazy(
                field.value().asList().size(),
                i -> narrow
                        ? FieldPart.of(
                                        Role.ENTRY,
                                        Integer.toString(i),
                                        ROOT.index(i).index(1),
                                        map.value(),
                                        field.hints())
                                .keyed(map.key())
                        : FieldPart.of(Role.PAIR, Integer.toString(i), ROOT.index(i), map, field.hints()));
    }

    static List<Value> keys(Value pairs) {
        return pairs.asList().stream().map(pair -> pair.asList().get(0)).toList();
    }

    /** Whether a key's editor fits where a label would be. */
    private static boolean isNarrow(Schema schema, Kind key) {
        Kind bare = schema.bare(key);
        TypeDef type = KindQueries.typeOf(schema, bare);
        return KindQueries.isPrimitive(bare)
                || bare == Kind.Scalar.STRING
                || (type != null && type.form() == TypeDef.Form.ENUM);
    }

    private static List<String> sharedKeys(List<Value> structs) {
        List<String> keys = new ArrayList<>(structs.get(0).asStruct().fields().keySet());
        for (Value other : structs.subList(1, structs.size())) {
            keys.removeIf(key -> !other.asStruct().has(key));
        }
        return keys;
    }

    private static List<FieldPart> lazy(int size, IntFunction<FieldPart> part) {
        return new AbstractList<>() {
            @Override
            public FieldPart get(int index) {
                return part.apply(index);
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
