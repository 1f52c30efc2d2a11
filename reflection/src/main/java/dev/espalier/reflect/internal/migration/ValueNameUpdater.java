package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates the names in a value to their current ones, and reports everything outdated to a listener. The listener
 * decides what happens to a name that the schema lacks. Values are not converted here; conforming does that.
 */
public final class ValueNameUpdater extends ValueRewriter {
    /** Is notified of each outdated part, with its path in the original value. */
    public interface Listener {
        /** A name that the schema lacks, and those that it could be mapped to. */
        default UnknownNameChoice unknown(FieldPath path, UnknownName unknown, List<String> options) {
            return UnknownNameChoice.KEEP;
        }

        /** A former name was replaced by the current one. {@code member} is such as {@code Health.life}. */
        default void renamed(FieldPath path, String member, String name) {}

        /** The value lacks a field, which will take its default. */
        default void absent(String member) {}

        /** Some data will be lost. The text is the same for every affected component. */
        default void loses(FieldPath path, String what) {}
    }

    private final Listener listener;

    public ValueNameUpdater(Schema schema, Listener listener) {
        super(schema);
        this.listener = listener;
    }

    /** A copy for the same schema with another listener. */
    public ValueNameUpdater with(Listener other) {
        return new ValueNameUpdater(schema, other);
    }

    /** Null if the whole component is a constant or case that was dropped. */
    public @Nullable Value fit(TypeDef type, Value component) {
        return walk(new Kind.Named(type.name()), component);
    }

    @Override
    Value scalar(Kind.Scalar kind, Value value) {
        if (value instanceof Num
                && (kind == Kind.Scalar.FLOAT || kind == Kind.Scalar.DOUBLE)
                && isRounded(kind, value)) {
            listener.loses(path(), "digits that a " + kind + " cannot hold");
        }
        return value;
    }

    private boolean isRounded(Kind.Scalar kind, Value number) {
        try {
            Value held = schema.conform(kind, number);
            BigDecimal written = new BigDecimal(number.toString());
            // A float that was once widened is written with all its digits, and narrows again without loss.
            return written.compareTo(new BigDecimal(held.toString())) != 0
                    && (kind == Kind.Scalar.DOUBLE || (double) held.asFloat() != number.asDouble());
        } catch (ValueException | NumberFormatException outOfRange) {
            return false;
        }
    }

    @Override
    @Nullable
    Value named(TypeDef type, Value value) {
        return switch (type.form()) {
            case VALUE -> walk(type.kind(), value);
            case ENUM -> value instanceof Value.Text name ? constant(type, name.value()) : value;
            case STRUCT -> value instanceof Value.Struct struct ? fields(type, struct) : value;
            case SEALED -> value instanceof Value.Struct struct ? sealed(type, struct) : value;
            case ASSET, UNTYPED -> value;
        };
    }

    /** The name to use, or null to drop it. */
    private @Nullable String resolve(
            FieldPath at,
            UnknownName.Sort sort,
            TypeDef owner,
            String name,
            @Nullable String known,
            List<String> options) {
        if (known != null) {
            if (!known.equals(name)) {
                listener.renamed(at, schema.nameOf(owner) + "." + name, known);
            }
            return known;
        }
        UnknownNameChoice choice = listener.unknown(at, new UnknownName(sort, schema.nameOf(owner), name), options);
        return choice instanceof UnknownNameChoice.MapTo to
                ? to.name()
                : choice instanceof UnknownNameChoice.Keep ? name : null;
    }

    private @Nullable Value constant(TypeDef type, String name) {
        String now =
                resolve(path(), UnknownName.Sort.CONSTANT, type, name, type.constantKnownAs(name), type.constants());
        return now == null ? null : Value.of(now);
    }

    private @Nullable Value sealed(TypeDef type, Value.Struct value) {
        if (!(value.get(ValueTrees.TYPE) instanceof Value.Text tag)) {
            return value;
        }
        TypeDef option = schema.caseOf(type, tag.value());
        if (type.isOpen()
                && (option == null
                        ? NameSuggestions.isOfPlatform(tag.value())
                        : option.form() == TypeDef.Form.SEALED)) {
            return value;
        }
        String known =
                option == null ? null : option.name().equals(tag.value()) ? tag.value() : schema.caseName(type, option);
        List<String> options = known != null
                ? List.of()
                : Stream.concat(type.cases().stream(), type.subtypes().stream())
                        .map(schema::find)
                        .filter(Objects::nonNull)
                        .map(each -> schema.caseName(type, each))
                        .toList();
        String now = resolve(path().key(ValueTrees.TYPE), UnknownName.Sort.CASE, type, tag.value(), known, options);
        option = now == null ? null : schema.caseOf(type, now);
        if (option == null) {
            return now == null ? null : value;
        }
        Value.Struct named = value.with(ValueTrees.TYPE, Value.of(now));
        if (option.form() == TypeDef.Form.STRUCT) {
            return fields(option, named);
        }
        Value bare = part(BARE, new Kind.Named(option.name()), value.get(BARE));
        return bare == null ? null : named.with(BARE, bare);
    }

    private Value fields(TypeDef type, Value.Struct given) {
        Value.Struct.Builder own = Value.struct();
        Value.Struct.Builder mapped = Value.struct();
        given.fields().forEach((key, value) -> {
            FieldDef field = type.fieldKnownAs(key);
            if (key.equals(ValueTrees.TYPE) || key.equals(ValueTrees.LINKS) || key.equals(ValueTrees.OBJECTS)) {
                own.put(key, value);
            } else if (field != null && field.name().equals(key)) {
                put(own, key, part(key, field.kind(), value));
            } else {
                String known = field == null || given.has(field.name()) ? null : field.name();
                List<String> options =
                        type.fields().stream().map(FieldDef::name).toList();
                String now = resolve(path().key(key), UnknownName.Sort.FIELD, type, key, known, options);
                FieldDef target = now == null ? null : type.field(now);
                if (target != null) {
                    noteOverwrite(target, given, key);
                    put(mapped, target.name(), part(key, target.kind(), value));
                } else if (now != null) {
                    own.put(key, value);
                }
            }
        });
        Value.Struct result = own.putAll(mapped.build()).build();
        for (FieldDef field : type.fields()) {
            if (!result.has(field.name()) && !given.has(field.name()) && !(field.kind() instanceof Kind.Opaque)) {
                listener.absent(schema.nameOf(type) + "." + field.name());
            }
        }
        return result;
    }

    /** A field that was loaded under its new name holds only its default, unless someone has edited it since. */
    private void noteOverwrite(FieldDef target, Value.Struct given, String source) {
        Value held = given.get(target.name());
        if (given.has(target.name()) && !held.equals(given.get(source)) && !held.equals(schema.defaultOf(target))) {
            listener.loses(path().key(target.name()), "its own value, which " + source + " replaces");
        }
    }
}
