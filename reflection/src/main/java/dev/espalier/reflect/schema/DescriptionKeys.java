package dev.espalier.reflect.schema;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the keys of a stored description, naming the key in any error. */
final class DescriptionKeys {
    private DescriptionKeys() {}

    static <T> T required(Value.Struct stored, String key, Function<Value, T> reader) {
        return ValueTrees.under(key, () -> reader.apply(stored.get(key)));
    }

    static void check(Value.Struct stored, Consumer<Value> reader, String... optionalKeys) {
        for (String key : optionalKeys) {
            if (!stored.get(key).isNull()) {
                required(stored, key, value -> {
                    reader.accept(value);
                    return value;
                });
            }
        }
    }

    static <T> List<T> list(Value value, Function<Value, T> reader) {
        return value.isNull() ? List.of() : value.asList().stream().map(reader).toList();
    }

    static List<String> texts(Value value) {
        return list(value, Value::asText);
    }

    static String text(Value.Struct stored, String key) {
        return stored.get(key) instanceof Value.Text text ? text.value() : "";
    }

    static boolean flag(Value.Struct stored, String key) {
        return stored.get(key) instanceof Value.Bool flag && flag.value();
    }
}
