package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.catalog.front.RegistryInternals;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a game's own migrations on the stored values of one component type, innermost parts first. Not thread-safe. */
public final class MigrationRunner extends ValueRewriter {
    private final TypeDef root;
    private final Map<String, List<Step>> steps = new HashMap<>();

    private record Step(int from, UnaryOperator<Value> code) {}

    /**
     * Plans the steps.
     *
     * @param stored the types that the values were saved under
     * @param successors each type that a component reaches, itself first, with its current type
     * @throws ValueException if the values are newer than their type, or a step is code that the registry lacks
     */
    public MigrationRunner(Schema stored, List<TypeEvolution> successors, Registry registry) {
        super(stored);
        root = successors.get(0).stored();
        for (TypeEvolution each : successors) {
            List<Step> own = stepsOf(each, registry);
            UnaryOperator<Value> conversions = FieldKindConversions.of(each);
            if (conversions != null) {
                own.add(new Step(each.stored().version(), conversions));
            }
            if (!own.isEmpty()) {
                steps.put(each.stored().name(), own);
            }
        }
    }

    private static List<Step> stepsOf(TypeEvolution type, Registry registry) {
        if (type.isSavedByNewerVersion()) {
            throw new ValueException(FieldPath.root(), type.versions() + "; it needs a newer build of the game");
        }
        List<Step> found = new ArrayList<>();
        for (int from : type.migrations()) {
            TypeInfo<?> info = registry.find(type.current().name());
            UnaryOperator<Value> code = info == null
                    ? null
                    : RegistryInternals.entryOf(info).migrations().get(from);
            if (code == null) {
                throw new ValueException(
                        FieldPath.root(), type.versions() + ", and its migration is code that only the game has");
            }
            found.add(new Step(from, code));
        }
        return found;
    }

    /** Whether {@link #apply} has anything to do. */
    public boolean isNeeded() {
        return !steps.isEmpty();
    }

    /** Throws {@link ValueException}, with the place, if a migration throws. */
    public Value apply(Value component) {
        if (!isNeeded()) {
            return component;
        }
        Kind kind = new Kind.Named(root.name());
        // So that a migration sees every field that its version had, also of a component that was written by hand.
        return Objects.requireNonNull(walk(kind, schema.conform(kind, component, misfit -> {})));
    }

    @Override
    Value named(TypeDef type, Value value) {
        Value result = parts(type, value);
        for (Step step : steps.getOrDefault(type.name(), List.of())) {
            try {
                result = withReserved(Objects.requireNonNull(step.code().apply(result), "it returned null"), result);
            } catch (RuntimeException | AssertionError e) {
                String reason = e instanceof ValueException ? e.getMessage() : e.toString();
                throw new ValueException(
                        path(),
                        "the migration of " + type.shortName() + " from version " + step.from() + " failed: " + reason);
            }
        }
        return result;
    }

    /** Restores the file's reserved keys, so that a migration which builds a new value need not copy them. */
    private static Value withReserved(Value result, Value given) {
        return result instanceof Value.Struct after
                        && given instanceof Value.Struct before
                        && before.has(ValueTrees.LINKS)
                ? after.with(ValueTrees.LINKS, before.get(ValueTrees.LINKS))
                : result;
    }

    private Value parts(TypeDef type, Value value) {
        if (type.form() == TypeDef.Form.VALUE) {
            return Objects.requireNonNull(walk(type.kind(), value));
        }
        if (!(value instanceof Value.Struct struct)) {
            return value;
        }
        if (type.form() == TypeDef.Form.SEALED) {
            TypeDef option =
                    struct.get(ValueTrees.TYPE) instanceof Value.Text name ? schema.caseOf(type, name.value()) : null;
            return option == null || option.form() == TypeDef.Form.SEALED ? value : sealedCase(option, struct);
        }
        Value.Struct.Builder out = Value.struct();
        struct.fields().forEach((key, field) -> put(out, key, field(type.field(key), field)));
        return out.build();
    }

    private @Nullable Value field(@Nullable FieldDef field, Value value) {
        return field == null ? value : part(field.name(), field.kind(), value);
    }

    private Value sealedCase(TypeDef option, Value.Struct value) {
        Value.Struct.Builder out = Value.struct().put(ValueTrees.TYPE, value.get(ValueTrees.TYPE));
        if (option.form() != TypeDef.Form.STRUCT) {
            put(out, BARE, part(BARE, new Kind.Named(option.name()), value.get(BARE)));
            return out.build();
        }
        Value result = named(option, value.without(ValueTrees.TYPE));
        return (result instanceof Value.Struct fields ? out.putAll(fields) : out.put(BARE, result)).build();
    }
}
