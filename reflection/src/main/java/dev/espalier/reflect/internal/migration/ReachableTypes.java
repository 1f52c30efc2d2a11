package dev.espalier.reflect.internal.migration;

import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the types that are reachable from given types through their descriptions. */
public final class ReachableTypes {
    private ReachableTypes() {}

    /** These types and all that their fields, cases and subtypes name, by name, without the untyped ones. */
    public static List<TypeDef> from(Schema schema, Collection<TypeDef> roots) {
        return from(schema, roots, type -> type);
    }

    /** The same, with each description changed before it is followed. */
    public static List<TypeDef> from(Schema schema, Collection<TypeDef> roots, UnaryOperator<TypeDef> change) {
        Map<String, TypeDef> found = new TreeMap<>();
        Deque<TypeDef> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            TypeDef type = change.apply(waiting.pop());
            if (type.form() == TypeDef.Form.UNTYPED || found.putIfAbsent(type.name(), type) != null) {
                continue;
            }
            List<String> named = new ArrayList<>(type.cases());
            named.addAll(type.subtypes());
            KindQueries.eachName(type.kind(), named::add);
            type.fields().forEach(field -> KindQueries.eachName(field.kind(), named::add));
            named.forEach(name -> Stream.ofNullable(schema.find(name)).forEach(waiting::add));
        }
        return List.copyOf(found.values());
    }
}
