package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model of an interface, an abstract class or {@code Object}. A value names its class in {@code $type}: one of the
 * cases of a sealed hierarchy, or any other subtype that a file may name.
 */
public final class SealedModel extends TypeModel {
    /** One concrete type of a sealed hierarchy. */
    public record Permitted(String name, List<String> formerNames, TypeModel model) {
        String shortName() {
            return name.substring(name.lastIndexOf('.') + 1);
        }
    }

    private List<Permitted> permitted = List.of();
    private List<SubtypeResolver.Case> cases = List.of();

    public SealedModel(Class<?> type, String name) {
        super(type, new Kind.Named(name));
    }

    /** The second half of construction: a case may hold the hierarchy itself. */
    public void complete(List<Permitted> all) {
        permitted = List.copyOf(all);
        cases = all.stream()
                .map(option -> new SubtypeResolver.Case(
                        option.equals(find(option.shortName())) ? option.shortName() : option.name(), option.model()))
                .toList();
    }

    public List<String> caseNames() {
        return permitted.stream().map(Permitted::name).toList();
    }

    @Override
    SubtypeResolver.Case caseOf(Object object) {
        for (SubtypeResolver.Case option : cases) {
            if (option.model().type().isInstance(object) && option.model().describes(object)) {
                return option;
            }
        }
        return super.caseOf(object);
    }

    @Override
    SubtypeResolver.Case caseNamed(String name, @Nullable Class<?> trusted) {
        Permitted option = permitted.isEmpty() ? null : find(name);
        if (option != null) {
            return cases.get(permitted.indexOf(option));
        }
        if (!permitted.isEmpty()
                && permitted.stream().noneMatch(each -> each.model().isExtensible())
                && !name.contains(".")) {
            throw expectedCase(Value.of(name));
        }
        return super.caseNamed(name, trusted);
    }

    private ValueException expectedCase(Value found) {
        return ValueException.expected(
                permitted.isEmpty()
                        ? "a $type that names a class of " + type().getSimpleName()
                        : "a $type that is one of " + String.join(", ", caseNames()),
                found);
    }

    private @Nullable Permitted find(String name) {
        Permitted byShortName = null;
        int sharing = 0;
        for (Permitted option : permitted) {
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
        List<Permitted> renamed = permitted.stream()
                .filter(option -> option.formerNames().stream().anyMatch(former -> former.endsWith("." + name)))
                .toList();
        return renamed.size() == 1 ? renamed.get(0) : null;
    }

    @Override
    public Object fresh() {
        return cases.isEmpty() ? super.fresh() : cases.get(0).model().fresh();
    }

    @Override
    List<TypeModel> parts() {
        return cases.stream().map(SubtypeResolver.Case::model).toList();
    }

    @Override
    boolean isExtensible() {
        return true;
    }

    /** A plain {@code Object}, such as a lock, is the only one that no other model describes. */
    @Override
    boolean describes(Object object) {
        return object.getClass() == type();
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return Value.struct().put(ValueTrees.TYPE, Object.class.getName()).build();
    }

    /** Reads what has no {@code $type}: the plain values that a person may write in an {@code Object} field. */
    @Override
    @Nullable
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Value tagged = type() == Object.class ? ValueTrees.tagPlain(value) : value;
        if (tagged.equals(value)) {
            throw expectedCase(value.asStruct().get(ValueTrees.TYPE));
        }
        return decoder.decode(this, tagged, previous);
    }
}
