package dev.espalier.ecs.internal.inspect.service;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the params that a pack and a graft share. */
final class ArchiveParams {
    private ArchiveParams() {}

    /** An error names the param. */
    static @Nullable URI uri(String param, @Nullable String text) {
        return text == null ? null : ValueTrees.under(param, () -> FileLinks.absolute(Value.of(text)));
    }

    /** Resolves these type names to full names. */
    static @Nullable Set<String> fullNames(Schema schema, @Nullable List<String> names) {
        return names == null
                ? null
                : names.stream()
                        .map(name -> WorldLookup.type(schema, name).name())
                        .collect(Collectors.toSet());
    }
}
