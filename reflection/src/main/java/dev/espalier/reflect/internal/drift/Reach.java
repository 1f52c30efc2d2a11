package dev.espalier.reflect.internal.drift;

import dev.espalier.reflect.schema.Kind;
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
            names(type.kind(), named);
            type.fields().forEach(field -> names(field.kind(), named));
            named.forEach(name -> Stream.ofNullable(schema.find(name)).forEach(waiting::add));
        }
        return List.copyOf(found.values());
    }

    private static void names(Kind kind, List<String> found) {
        if (kind instanceof Kind.Named named) {
            found.add(named.type());
        } else if (kind instanceof Kind.OptionalOf optional) {
            names(optional.inner(), found);
        } else if (kind instanceof Kind.ListOf list) {
            names(list.item(), found);
        } else if (kind instanceof Kind.SetOf set) {
            names(set.item(), found);
        } else if (kind instanceof Kind.MapOf map) {
            names(map.key(), found);
            names(map.value(), found);
        }
    }
}
