package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sealed hierarchy. A value names its case in {@code $type}; a case that is not a struct sits under {@code value}. */
public final class SealedModel extends Model {
    private static final String BARE = "value";

    /** One concrete type of the hierarchy. */
    public record Case(String name, List<String> formerNames, Model model) {
        String shortName() {
            return name.substring(name.lastIndexOf('.') + 1);
        }
    }

    private List<Case> cases = List.of();

    public SealedModel(Class<?> type, String name) {
        super(type, new Kind.Named(name));
    }

    /** The second half of construction: a case may hold the hierarchy itself. */
    public void complete(List<Case> all) {
        cases = List.copyOf(all);
    }

    public List<String> caseNames() {
        return cases.stream().map(Case::name).toList();
    }

    private @Nullable Case caseOf(Object object) {
        for (Case option : cases) {
            if (option.model().type().isInstance(object) && option.model().describes(object)) {
                return option;
            }
        }
        return null;
    }

    private @Nullable Case find(String name) {
        Case byShortName = null;
        int sharing = 0;
        for (Case option : cases) {
            if (option.name().equals(name) || option.formerNames().contains(name)) {
                return option;
            }
            if (option.shortName().equals(name)) {
                byShortName = option;
                sharing++;
            }
        }
        if (sharing > 0) {
            return sharing == 1 ? byShortName : null;
        }
        List<Case> renamed = cases.stream()
                .filter(option -> option.formerNames().stream().anyMatch(former -> former.endsWith("." + name)))
                .toList();
        return renamed.size() == 1 ? renamed.get(0) : null;
    }

    @Override
    public Object fresh() {
        return cases.isEmpty() ? super.fresh() : cases.get(0).model().fresh();
    }

    @Override
    List<Model> parts() {
        return cases.stream().map(Case::model).toList();
    }

    @Override
    boolean describes(Object object) {
        return caseOf(object) != null;
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        Case option = Objects.requireNonNull(caseOf(object));
        Value value = encoder.encode(option.model(), object);
        if (Trees.isOpaque(value)) {
            return value;
        }
        Value.Struct.Builder out = Value.struct()
                .put(Trees.TYPE, option.equals(find(option.shortName())) ? option.shortName() : option.name());
        return (option.model() instanceof StructModel ? out.putAll(value.asStruct()) : out.put(BARE, value)).build();
    }

    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        Value tag = value.asStruct().get(Trees.TYPE);
        Case option = tag instanceof Value.Text name ? find(name.value()) : null;
        if (option == null) {
            throw ValueException.expected("a $type that is one of " + String.join(", ", caseNames()), tag);
        }
        return option.model() instanceof StructModel
                ? decoder.decode(option.model(), value.asStruct().without(Trees.TYPE), previous)
                : decoder.decode(
                        new FieldPath.Key(BARE),
                        option.model(),
                        value.asStruct().get(BARE),
                        previous);
    }

    @Override
    @Nullable
    Object map(Object object, Mapper mapper) {
        return mapper.map(Objects.requireNonNull(caseOf(object)).model(), object);
    }

    @Override
    @Nullable
    Part part(Object object, FieldPath.Step step, Encoder encoder) {
        Model model = Objects.requireNonNull(caseOf(object)).model();
        if (model instanceof StructModel && !step.equals(new FieldPath.Key(Trees.TYPE))) {
            encoder.enter(model, object);
            return model.part(object, step, encoder);
        }
        return step.equals(new FieldPath.Key(BARE)) ? new Part(model, object, Objects::requireNonNull) : null;
    }
}
