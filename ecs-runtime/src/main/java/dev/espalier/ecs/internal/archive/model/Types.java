package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The part of a schema that an archive carries. */
public final class Types {
    /** The key, in a world's file extras, of the names of types that its file declared and did not use. */
    public static final String UNUSED = "types";

    private static final long FNV_BASIS = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private Types() {}

    /** These types and all that their fields and cases name, by name, without the untyped ones. */
    public static List<TypeDef> reachable(Schema schema, Collection<TypeDef> roots) {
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

    /** The declared types together with the tables' untyped ones, which is what names in a file are chosen among. */
    public static Schema withUntyped(Archive archive) {
        List<TypeDef> all = new ArrayList<>(archive.types().types());
        archive.pools().forEach(table -> all.add(table.type()));
        archive.globals().forEach(table -> all.add(table.type()));
        return Schema.of(all);
    }

    /** A hash of what decides the layout of a type's data. Stored in packs, so it never changes. */
    public static long fingerprint(TypeDef type) {
        List<String> parts = new ArrayList<>();
        parts.add(type.name());
        parts.add(type.form().name().toLowerCase(Locale.ROOT));
        parts.add(Integer.toString(type.version()));
        parts.add(type.kind().toString());
        for (FieldDef field : type.fields()) {
            parts.add(field.name());
            parts.add(field.kind().toString());
        }
        parts.addAll(type.constants());
        parts.addAll(type.cases());
        long hash = FNV_BASIS;
        for (byte b : String.join("\n", parts).getBytes(java.nio.charset.StandardCharsets.UTF_8)) {
            hash = (hash ^ (b & 0xff)) * FNV_PRIME;
        }
        return hash;
    }
}
