package dev.espalier.reflect.internal.drift;

import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Follows the names in types' descriptions. */
public final class Reach {
    private Reach() {}

    /** These types and all that their fields and cases name, by name, without the untyped ones. */
    public static List<TypeDef> from(Schema schema, Collection<TypeDef> roots) {
        Map<String, TypeDef> found = new TreeMap<>();
        Deque<TypeDef> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            TypeDef type = waiting.pop();
            if (type.form() == TypeDef.Form.UNTYPED || found.putIfAbsent(type.name(), type) != null) {
                continue;
            }
            List<String> named = new ArrayList<>(type.cases());
            Kinds.eachName(type.kind(), named::add);
            type.fields().forEach(field -> Kinds.eachName(field.kind(), named::add));
            named.forEach(name -> Stream.ofNullable(schema.find(name)).forEach(waiting::add));
        }
        return List.copyOf(found.values());
    }
}
