package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.internal.migration.ReachableTypes;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The subclasses that one archive uses. It lists no others, so its bytes do not depend on what else its writer knew.
 */
final class UsedSubtypes {
    private final Schema schema;
    private final Map<String, Set<String>> byDeclared = new HashMap<>();
    private final Set<TypeDef> inCollections = new LinkedHashSet<>();

    UsedSubtypes(Schema schema) {
        this.schema = schema;
    }

    /**
     * Records a {@code $type}. Returns false if it only names a case of a sealed type, which every release reads.
     *
     * @param declared null where a collection or no type is declared
     */
    boolean add(@Nullable TypeDef declared, String name) {
        if (declared != null
                && byDeclared.getOrDefault(declared.name(), Set.of()).contains(name)) {
            return true;
        }
        TypeDef actual = declared == null ? schema.find(name) : schema.caseOf(declared, name);
        if (declared == null) {
            Stream.ofNullable(actual).forEach(inCollections::add);
            return true;
        }
        if (actual != null && declared.cases().contains(actual.name())) {
            return false;
        }
        if (actual != null && !actual.name().equals(declared.name())) {
            byDeclared.computeIfAbsent(declared.name(), none -> new HashSet<>()).add(actual.name());
        }
        return true;
    }

    private TypeDef narrow(TypeDef type) {
        Set<String> used = byDeclared.getOrDefault(type.name(), Set.of());
        return used.isEmpty() && type.subtypes().isEmpty() ? type : type.withSubtypes(used);
    }

    ComponentTable narrow(ComponentTable table) {
        return new ComponentTable(
                narrow(table.type()), table.globalName(), table.rows(), table.sorted(), table.fields(), table.rest());
    }

    /** These types and all that they name, each with just the subtypes that are used. */
    List<TypeDef> reachable(List<TypeDef> roots) {
        return ReachableTypes.from(
                schema, Stream.concat(roots.stream(), inCollections.stream()).toList(), this::narrow);
    }
}
