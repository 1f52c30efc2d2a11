package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the objects in a value that have a field which their type lacks, and lack one that it has. Where that looks like
 * a rename it is reported, and the object stays as it is. Otherwise the absent fields get their defaults, which
 * conforming leaves to this class. Not thread-safe.
 */
public final class RenameCheck extends ValueRewriter {

    private final TypeDef root;
    private final boolean described;
    private final boolean unchanged;
    private final Map<String, TypeEvolution> byCurrentName = new HashMap<>();
    private Consumer<ValueException> renames = rename -> {};

    /** @param evolutions each stored type that a component reaches, itself first, with its current type */
    public RenameCheck(Schema today, List<TypeEvolution> evolutions) {
        super(today);
        root = evolutions.get(0).current();
        described = evolutions.get(0).stored().form() != TypeDef.Form.UNTYPED;
        unchanged = evolutions.stream().allMatch(each -> each.stored().equals(each.current()));
        evolutions.forEach(each -> byCurrentName.putIfAbsent(each.current().name(), each));
    }

    /** Takes a component that has been migrated already. */
    public Value apply(Value component, Consumer<ValueException> found) {
        if (isFlatAndKnown(component)) {
            return component;
        }
        renames = found;
        return Objects.requireNonNull(walk(new Kind.Named(root.name()), component));
    }

    private boolean isFlatAndKnown(Value component) {
        if (!(component instanceof Value.Struct struct)) {
            return false;
        }
        for (Map.Entry<String, Value> field : struct.fields().entrySet()) {
            if (root.field(field.getKey()) == null
                    || field.getValue() instanceof Value.Struct
                    || field.getValue() instanceof Value.Items) {
                return false;
            }
        }
        return true;
    }

    @Override
    Value named(TypeDef declared, Value value) {
        if (declared.form() == TypeDef.Form.VALUE) {
            return Objects.requireNonNull(walk(declared.kind(), value));
        }
        if (!(value instanceof Value.Struct given)) {
            return value;
        }
        TypeDef type = given.get(ValueTrees.TYPE) instanceof Value.Text name
                ? schema.caseOf(declared, name.value())
                : declared;
        if (type == null || type.form() != TypeDef.Form.STRUCT) {
            return value;
        }
        Value.Struct.Builder out = Value.struct();
        List<String> unknown = new ArrayList<>();
        given.fields().forEach((key, part) -> {
            FieldDef field = type.fieldKnownAs(key);
            put(out, key, field == null ? part : part(key, field.kind(), part));
            if (field == null && !key.startsWith("$")) {
                unknown.add(key);
            }
        });
        if (!unknown.isEmpty()) {
            List<FieldDef> absent = type.fields().stream()
                    .filter(field -> !(field.kind() instanceof Kind.Opaque) && nameIn(field, given::has) == null)
                    .toList();
            if (!reportsRename(type, given, unknown, absent) && !hasUnknownDefaults(type)) {
                absent.forEach(field -> out.put(field.name(), schema.defaultOf(field)));
            }
        }
        return out.build();
    }

    private static boolean hasUnknownDefaults(TypeDef type) {
        return type.toValue().has("unknownDefaults");
    }

    private static @Nullable String nameIn(FieldDef field, Predicate<String> names) {
        return Stream.concat(Stream.of(field.name()), field.formerNames().stream())
                .filter(names)
                .findFirst()
                .orElse(null);
    }

    private boolean reportsRename(TypeDef type, Value.Struct given, List<String> unknown, List<FieldDef> absent) {
        for (String key : unknown) {
            List<String> candidates = absent.stream()
                    .filter(field -> mayBeRenamed(type, key, given.get(key), field))
                    .map(FieldDef::name)
                    .toList();
            if (!candidates.isEmpty()) {
                renames.accept(new ValueException(path().key(key), message(type, key, candidates)));
                return true;
            }
        }
        return false;
    }

    private boolean mayBeRenamed(TypeDef type, String key, Value value, FieldDef absent) {
        TypeEvolution change = byCurrentName.get(type.name());
        // The standard components never rename a field.
        if (TypeNames.isStandard(type.name()) || (change != null && change.skipsVersion())) {
            return false;
        }
        if (!described) {
            return fits(value, absent);
        }
        if (change != null && !change.migrations().isEmpty()) {
            return true;
        }
        // A part that is not listed is unchanged, unless the file knows it by another name.
        if (change == null && !unchanged) {
            return true;
        }
        TypeDef stored = change == null ? type : change.stored();
        String former = nameIn(absent, name -> stored.field(name) != null);
        if (stored.field(key) != null) {
            return former == null;
        }
        // The key was kept from an earlier version. If the file also leaves a field of its own out, a tool kept a
        // rename.
        return former != null
                && !(Objects.requireNonNull(stored.field(former)).kind() instanceof Kind.Opaque)
                && (!hasUnknownDefaults(stored) || fits(value, absent));
    }

    /** A hand-written component may omit any field, so only a value that fits an absent field suggests a rename. */
    private boolean fits(Value value, FieldDef field) {
        List<ValueException> misfits = new ArrayList<>();
        var unused = schema.conform(field.kind(), value instanceof Num ? Value.of(0) : value, misfits::add);
        return misfits.isEmpty();
    }

    private String message(TypeDef type, String key, List<String> candidates) {
        String member = schema.nameOf(type) + "." + key;
        return "this looks like a rename: " + type.shortName() + " has no field " + key
                + ", and the file has no value for " + String.join(" or ", candidates)
                + "; put @FormerNames(" + Value.of(key) + ") on the new field, or run espalier migrate --map " + member
                + "=" + (candidates.size() == 1 ? candidates.get(0) : "NAME")
                + "; if they are unrelated, " + (described ? "raise the type's @Version, or " : "")
                + "run espalier migrate --drop " + member;
    }

    /** Whether a class that a file does not mention has just the fields of a type in it that has no class. */
    public static boolean isSameShape(TypeDef stored, TypeDef current) {
        return !stored.fields().isEmpty()
                && stored.fields().size() == current.fields().size()
                && !TypeNames.isStandard(current.name())
                && shapeOf(stored).equals(shapeOf(current));
    }

    private static Set<String> shapeOf(TypeDef type) {
        return type.fields().stream().map(FieldDef::toString).collect(Collectors.toSet());
    }

    /** The error message for when {@link #isSameShape} is true. */
    public static String typeMessage(TypeDef stored, TypeDef current) {
        return "this looks like a rename: no class is named " + stored + ", and " + current
                + " has the same fields; put @FormerNames(" + Value.of(stored.name())
                + ") on it, or run espalier migrate --map " + stored.shortName() + "=" + current.shortName()
                + "; if they are unrelated, register the class of " + stored.shortName()
                + " before the load, or run espalier migrate --drop " + stored.shortName();
    }
}
