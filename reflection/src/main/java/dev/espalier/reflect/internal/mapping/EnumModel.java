package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The model of an enum, stored by constant name. The class is not initialised until a constant is needed. */
public final class EnumModel extends TypeModel {
    private final List<String> names;
    private final Map<String, String> formerNames;
    private volatile @Nullable Map<String, Object> constants;

    /** Each former name maps to the present one. */
    public EnumModel(Class<?> type, String name, List<String> names, Map<String, String> formerNames) {
        super(type, new Kind.Named(name));
        this.names = List.copyOf(names);
        this.formerNames = formerNames;
    }

    public List<String> names() {
        return names;
    }

    public Map<String, String> formerNames() {
        return formerNames;
    }

    private @Nullable Object constant(String name) {
        Map<String, Object> known = constants;
        if (known == null) {
            known = new HashMap<>();
            for (Object constant : type().getEnumConstants()) {
                known.put(((Enum<?>) constant).name(), constant);
            }
            constants = known;
        }
        Object constant = known.get(name);
        return constant != null ? constant : known.get(formerNames.get(name));
    }

    @Override
    public @Nullable Object blank() {
        return names.isEmpty() ? null : constant(names.get(0));
    }

    @Override
    Value encode(Object object, ObjectEncoder encoder) {
        return Value.of(((Enum<?>) object).name());
    }

    @Override
    Object decode(Value value, @Nullable Object previous, ObjectDecoder decoder) {
        Object constant = value instanceof Value.Text name ? constant(name.value()) : null;
        if (constant == null) {
            throw ValueException.expected("a " + type().getSimpleName() + " (" + String.join(", ", names) + ")", value);
        }
        return constant;
    }
}
