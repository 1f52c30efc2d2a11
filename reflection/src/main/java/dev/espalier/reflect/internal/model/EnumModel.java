package dev.espalier.reflect.internal.model;

import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum, whose constants go by name. */
public final class EnumModel extends Model {
    private final Map<String, Object> constants = new LinkedHashMap<>();

    public EnumModel(Class<?> type, String name) {
        super(type, new Kind.Named(name));
        for (Object constant : type.getEnumConstants()) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
    }

    public List<String> names() {
        return List.copyOf(constants.keySet());
    }

    @Override
    public @Nullable Object blank() {
        return constants.values().stream().findFirst().orElse(null);
    }

    @Override
    Value encode(Object object, Encoder encoder) {
        return Value.of(((Enum<?>) object).name());
    }

    @Override
    Object decode(Value value, @Nullable Object previous, Decoder decoder) {
        Object constant = value instanceof Value.Text name ? constants.get(name.value()) : null;
        if (constant == null) {
            throw ValueException.expected(
                    "a " + type().getSimpleName() + " (" + String.join(", ", names()) + ")", value);
        }
        return constant;
    }
}
