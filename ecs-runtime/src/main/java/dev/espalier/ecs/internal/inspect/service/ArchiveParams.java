package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The optional parameters of a pack or a graft. An error names the parameter. */
record ArchiveParams(Value.Struct given) {
    <T> @Nullable T optional(String key, Function<Value, T> reader) {
        return ValueTrees.under(key, () -> given.get(key).isNull() ? null : reader.apply(given.get(key)));
    }

    boolean flag(String key) {
        return Boolean.TRUE.equals(optional(key, Value::asBoolean));
    }

    @Nullable
    List<String> texts(String key) {
        return optional(
                key, list -> list.asList().stream().map(ArchiveParams::text).toList());
    }

    /** Reads a string or the target of a reference, so that a client can pass an entity back as it received it. */
    static String text(Value value) {
        return value instanceof Value.Ref ref ? ref.target() : value.asText();
    }

    @Nullable
    URI uri(String key) {
        return optional(key, FileLinks::absolute);
    }

    /** Resolves these type names to full names. */
    static @Nullable Set<String> fullNames(Schema schema, @Nullable List<String> names) {
        return names == null
                ? null
                : names.stream()
                        .map(name -> WorldLookup.type(schema, name).name())
                        .collect(Collectors.toSet());
    }

    static Value list(Stream<String> texts) {
        return Value.items(texts.map(Value::of).toList());
    }
}
